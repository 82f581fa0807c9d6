package records

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store"
)

//	("customer", tenant, customer) → campaign.Customer
//	("project", tenant, project)   → campaign.Project

// What a client's room sees is built field by field, so a new field is private until it is listed.

func (r *Reader) visibleCustomer(c campaign.Customer) (campaign.Customer, bool) {
	if r.staff() {
		return c, true
	}
	return campaign.Customer{ID: c.ID, Name: c.Name}, r.caller.Scope.Sees(c.ID)
}

func (r *Reader) visibleProject(p campaign.Project) (campaign.Project, bool) {
	if r.staff() {
		return p, true
	}
	shown := campaign.Project{ID: p.ID, Customer: p.Customer, Name: p.Name, Owner: p.Owner, Closed: p.Closed, Created: p.Created}
	return shown, r.caller.Scope.Sees(p.Customer)
}

// Customer returns one customer.
func (r *Reader) Customer(id access.CustomerID) (campaign.Customer, bool) {
	return load(r, r.key("customer", string(id)), r.visibleCustomer)
}

// Customers returns all customers.
func (r *Reader) Customers() []campaign.Customer {
	return slices.Collect(each(r, store.Under(r.key("customer")), r.visibleCustomer))
}

// PutCustomer saves a customer.
func (w *Writer) PutCustomer(c campaign.Customer) { saveMirrored(w, "customer", string(c.ID), c) }

// Project returns one project.
func (r *Reader) Project(id campaign.ProjectID) (campaign.Project, bool) {
	return load(r, r.key("project", string(id)), r.visibleProject)
}

// Projects returns all projects, newest first.
func (r *Reader) Projects() []campaign.Project {
	return r.ProjectsWhere(func(*ProjectEntry) bool { return true })
}

// ProjectsWhere returns the projects that wanted picks, newest first. It copies no others.
func (r *Reader) ProjectsWhere(wanted func(*ProjectEntry) bool) (projects []campaign.Project) {
	for e := range r.ProjectEntries() {
		if wanted(e) {
			projects = append(projects, e.Project())
		}
	}
	return projects
}

// PutProject saves a project.
func (w *Writer) PutProject(p campaign.Project) { saveMirrored(w, "project", string(p.ID), p) }

// Label names a project as cards do: "华为 / Mate 90 新品推广".
func (r *Reader) Label(p campaign.Project) string {
	customer, _ := r.Customer(p.Customer)
	return customer.Name + " / " + p.Name
}

func (r *Reader) seesProject(id campaign.ProjectID) bool {
	if r.staff() {
		return true
	}
	_, found := r.Project(id)
	return found
}
