package gate

import (
	"encoding/json"
	"slices"

	"daren/internal/campaign"
	"daren/store/records"
	"daren/tools"
)

// A rename puts one name in the place of another on an open card.
type rename struct {
	was, now tools.Name
	customer bool // all else that the card says of the customer goes to the newer one too
}

// newRename leaves a customer on the card if it creates another project of theirs, unless their name is only respelt.
func newRename(created []tools.Naming, was, now tools.Name) rename {
	another := slices.ContainsFunc(created, func(n tools.Naming) bool { return n.Customer == was.Customer && n.Name != was })
	return rename{was, now, was.Project == "" || !another || alike(was.Customer, now.Customer)}
}

// renamesOf returns what later calls do to the names that a card would create, in their order.
func renamesOf(created []tools.Naming, later []tools.Result) (renames []rename) {
	created = slices.Clone(created)
	for _, r := range later {
		n := r.Names
		if n.Becomes == n.Name || !slices.ContainsFunc(created, func(old tools.Naming) bool { return holds(old, n.Name) }) {
			continue
		}
		next := newRename(created, n.Name, n.Becomes)
		for i := range created {
			created[i].Name = mended(created[i].Name, next)
		}
		renames = append(renames, next)
	}
	return renames
}

// holds reports whether a creation gives rise to what a name means.
func holds(created tools.Naming, name tools.Name) bool {
	return created.Name == name || created.NewCustomer && name == tools.Name{Customer: created.Customer}
}

func mended(name tools.Name, renames ...rename) tools.Name {
	for _, r := range renames {
		if name == r.was {
			name = r.now
		} else if r.customer && equal(name.Customer, r.was.Customer) {
			name.Customer = r.now.Customer
		}
	}
	return name
}

// renamed returns the preview's calls with the newer names, wherever they meant the older.
func (pv preview) renamed(renames ...rename) []records.Call {
	calls, created := slices.Clone(pv.proposal.Calls), map[campaign.ProjectID]tools.Name{}
	for i, r := range pv.results {
		given, name := arguments(calls[i]), mended(r.Names.Name, renames...)
		if r.Names.NewProject {
			created[r.View.Project] = name
		}
		switch project, isNew := created[r.View.Project]; {
		case isNew && name.Project != "":
			given["customer"], given["name"] = tools.JSON(project.Customer), tools.JSON(project.Project)
			delete(given, "project")
		case isNew && given["project"] != nil:
			given["project"] = tools.JSON(project.String())
		case name.Project == "" && name != r.Names.Name:
			given["customer"] = tools.JSON(name.Customer)
			delete(given, "rename")
		case name.Customer == "":
			mendReferences(given, renames)
		}
		calls[i].Args = tools.JSON(given)
	}
	return calls
}

// mendReferences mends a call that only refers to a customer, such as one that remembers something of them.
func mendReferences(given map[string]json.RawMessage, renames []rename) {
	for _, argument := range []string{"customer", "about"} {
		var name tools.Name
		if json.Unmarshal(given[argument], &name.Customer) == nil {
			given[argument] = tools.JSON(mended(name, renames...).Customer)
		}
	}
}
