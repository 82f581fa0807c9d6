package tools

// A Name is what a customer, or one of their projects, is called.
type Name struct{ Customer, Project string }

func (n Name) String() string {
	if n.Project == "" {
		return n.Customer
	}
	return n.Customer + " / " + n.Project
}

// A Naming says what a call that saves a customer or a project calls it. By
// that the gate can put a name right on the open card that would create it.
type Naming struct {
	Name
	Becomes Name // what the call would have it called

	NewCustomer, NewProject bool
	FromFocus               bool // the call left the customer out
	Another                 bool // the call says that it corrects nothing
}

// Creates reports whether what is named does not exist yet.
func (n Naming) Creates() bool { return n.NewCustomer || n.NewProject }
