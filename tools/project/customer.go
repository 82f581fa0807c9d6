package project

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/names"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

type queryArgs struct {
	Query string `json:"query,omitempty"`
}

type customerData struct {
	Match    string            `json:"match,omitempty"`
	Customer campaign.Customer `json:"customer"`
	Projects []string          `json:"projects,omitempty"`
}

func customerTools() []*tools.Tool {
	return []*tools.Tool{resolveCustomer(), saveCustomer()}
}

func resolveCustomer() *tools.Tool {
	return tools.Def[queryArgs, tools.None]{
		Name: "resolve_customer", Line: "Find a customer and their projects.",
		Effect: tools.Read, Role: access.Client, ClientSafe: true,
		Run: func(env *tools.Env, args queryArgs, _ tools.None) (tools.Result, error) {
			customer, err := env.Customer(args.Query)
			if err != nil {
				return tools.Result{}, err
			}
			data := customerData{Match: "one", Customer: customer}
			for _, p := range projectsOf(env, customer.ID) {
				if !p.Closed {
					data.Projects = append(data.Projects, p.Name)
				}
			}
			return tools.Result{Data: tools.JSON(data)}, nil
		},
	}.Tool()
}

func projectsOf(env *tools.Env, customer access.CustomerID) []campaign.Project {
	return env.DB.ProjectsWhere(func(p *records.ProjectEntry) bool { return p.Customer() == customer })
}

type customerArgs struct {
	Customer string   `json:"customer"`
	New      bool     `json:"new,omitempty" jsonschema:"despite a look-alike"`
	Rename   string   `json:"rename,omitempty" rare:"true"`
	Aliases  []string `json:"aliases,omitempty" jsonschema:"replaces all"`
	Industry string   `json:"industry,omitempty" rare:"true"`
	Markup   string   `json:"markup,omitempty" jsonschema:"% over net cost"`
	Notes    string   `json:"notes,omitempty"`
}

func saveCustomer() *tools.Tool {
	return tools.Def[customerArgs, tools.None]{
		Name: "preview_customer_update", Line: "Create or change a customer.",
		Help:   `A list replaces the old one; "none" clears a field.`,
		Effect: tools.Write, Role: access.Manager, Patch: true,
		Run: runSaveCustomer,
	}.Tool()
}

func runSaveCustomer(env *tools.Env, args customerArgs, _ tools.None) (tools.Result, error) {
	before, isNew, notes, err := customerToSave(env, args.Customer, args.New)
	if err != nil {
		return tools.Result{}, err
	}
	after := before
	if args.Rename != "" {
		if after.Name, err = cleanName(args.Rename); err != nil {
			return tools.Result{}, err
		}
	}
	if err := cmp.Or(
		setList(&after.Aliases, args.Aliases, asName), setText(&after.Industry, args.Industry), setText(&after.Notes, args.Notes),
		tools.Set(&after.Markup, args.Markup, asPercent(maxMarkup)),
	); err != nil {
		return tools.Result{}, err
	}
	if err := checkCustomerNames(env, before, after, isNew); err != nil {
		return tools.Result{}, err
	}
	env.DB.PutCustomer(after)

	l := env.Lang
	preview := view.View{Title: l.T("customer.change"), Subject: before.Name, Notes: notes}
	preview.Lines = env.Changes(customerFacts(l, before), customerFacts(l, after))
	if isNew {
		preview.Title = l.T("customer.create")
	}
	return tools.Result{
		View: preview, Confirm: l.T("card.save"), Data: tools.JSON(customerData{Customer: after}),
		Touches: []string{"customer/" + text.Fold(before.Name)},
		Names: tools.Naming{
			Name: tools.Name{Customer: before.Name}, Becomes: tools.Name{Customer: after.Name}, NewCustomer: isNew, Another: args.New,
		},
		ReadBack: func() view.View {
			saved, _ := env.DB.Customer(after.ID)
			return view.View{Title: l.T("customer.saved"), Subject: saved.Name, Lines: env.Changes(nil, customerFacts(l, saved)[1:])}
		},
	}, nil
}

// customerToSave returns the customer with this whole name, or else a new one.
// A name that is merely close makes a new customer, with a note that says so.
func customerToSave(env *tools.Env, name string, mustBeNew bool) (c campaign.Customer, isNew bool, notes []string, err error) {
	nearest, match := env.MatchCustomers(name)
	if match == names.Exact || match == names.Sounded && !mustBeNew {
		c, err = env.Customer(name)
		return c, false, nil, err
	}
	if len(nearest) > 0 {
		notes = []string{env.Lang.T("customer.lookalike", nearest[0].Name)}
	}
	c = campaign.Customer{ID: access.CustomerID(env.NewID())}
	c.Name, err = cleanName(name)
	return c, true, notes, err
}

// maxMarkup, in percent, catches a price that was given as a markup.
const maxMarkup = 1000

func checkCustomerNames(env *tools.Env, before, c campaign.Customer, isNew bool) error {
	if !isNew && slices.Equal(before.Names(), c.Names()) {
		return nil
	}
	for _, other := range env.DB.Customers() {
		if name, taken := sharedName(c.Names(), other.Names()); taken && other.ID != c.ID {
			return fault.New(fault.Conflict, "project.name_taken", name, other.Name)
		}
	}
	return nil
}

func sharedName(mine, theirs []string) (string, bool) {
	for _, name := range mine {
		if slices.ContainsFunc(theirs, func(other string) bool { return text.Fold(other) == text.Fold(name) }) {
			return name, true
		}
	}
	return "", false
}

func customerFacts(l text.Lang, c campaign.Customer) []tools.Fact {
	markup := c.Markup
	if markup != "" {
		markup += "%"
	}
	return []tools.Fact{
		{Label: text.P("project.name"), Value: c.Name},
		{Label: text.P("project.aliases"), Value: l.List(c.Aliases)},
		{Label: text.P("customer.industry"), Value: c.Industry},
		{Label: text.P("customer.markup"), Value: markup},
		{Label: text.P("customer.notes"), Value: c.Notes},
	}
}
