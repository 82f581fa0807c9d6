package records

import (
	"cmp"
	"iter"
	"slices"
	"sync"
	"unique"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/names"
)

// A ProjectEntry is a project with its names made ready for matching.
type ProjectEntry struct {
	// What a look-up reads of every entry lies together, and the customer's id is
	// interned: among thousands, most of the time goes on waiting for memory.
	prepared sync.Once
	names    *names.Names
	customer unique.Handle[access.CustomerID]

	project campaign.Project
}

func newProjectEntry(p campaign.Project) *ProjectEntry {
	return &ProjectEntry{customer: unique.Make(p.Customer), project: p}
}

// Names returns what the project is called.
func (e *ProjectEntry) Names() *names.Names {
	e.prepared.Do(func() { e.names = names.Prepare(e.project.Names()) })
	return e.names
}

// ID returns the project's id.
func (e *ProjectEntry) ID() campaign.ProjectID { return e.project.ID }

// Customer returns whose project it is.
func (e *ProjectEntry) Customer() access.CustomerID { return e.project.Customer }

// Closed reports whether the project is closed.
func (e *ProjectEntry) Closed() bool { return e.project.Closed }

// Has is [campaign.Project.Has].
func (e *ProjectEntry) Has(member access.MemberID) bool { return e.project.Has(member) }

// Project returns a copy that is the caller's own.
func (e *ProjectEntry) Project() campaign.Project {
	p := e.project
	p.Aliases, p.Team, p.Rates = slices.Clone(p.Aliases), slices.Clone(p.Team), slices.Clone(p.Rates)
	return p
}

// ProjectEntries yields an entry for each project, newest first. It costs little however many there are.
func (r *Reader) ProjectEntries() iter.Seq[*ProjectEntry] {
	all := mirroring[campaign.Project, ProjectEntry]{
		table: "project", row: newProjectEntry, id: func(e *ProjectEntry) string { return string(e.project.ID) },
		order: func(a, b *ProjectEntry) int {
			return cmp.Or(b.project.Created.Compare(a.project.Created), cmp.Compare(a.project.ID, b.project.ID))
		},
	}.rows(r)
	if r.staff() {
		return slices.Values(all)
	}
	var shown []*ProjectEntry
	for _, e := range all {
		if p, visible := r.visibleProject(e.project); visible {
			shown = append(shown, newProjectEntry(p))
		}
	}
	return slices.Values(shown)
}

// NearestProjects returns the projects that a name fits best, newest first. It may include their customer's.
func (r *Reader) NearestProjects(name string) []*ProjectEntry {
	customers := map[unique.Handle[access.CustomerID]]*names.Names{}
	for c := range r.CustomerEntries() {
		customers[c.handle] = c.Names
	}
	nearest, _ := names.Nearest(names.Split(name), r.ProjectEntries(), func(p *ProjectEntry) (own, owner *names.Names) {
		return p.Names(), customers[p.customer]
	})
	return nearest
}

// A CustomerEntry is a customer's names made ready for matching. It holds no
// more, because erasure rewrites notes without a mirror's knowing.
type CustomerEntry struct {
	ID    access.CustomerID
	Names *names.Names

	handle unique.Handle[access.CustomerID]
}

func newCustomerEntry(c campaign.Customer) *CustomerEntry {
	return &CustomerEntry{c.ID, names.Prepare(c.Names()), unique.Make(c.ID)}
}

// CustomerEntries yields an entry for each customer, in the order of ids.
func (r *Reader) CustomerEntries() iter.Seq[CustomerEntry] {
	var all []*CustomerEntry
	if r.staff() {
		all = mirroring[campaign.Customer, CustomerEntry]{
			table: "customer", row: newCustomerEntry, id: func(e *CustomerEntry) string { return string(e.ID) },
			order: func(a, b *CustomerEntry) int { return cmp.Compare(a.ID, b.ID) },
		}.rows(r)
	} else if c, found := r.Customer(r.caller.Scope.Customer); found {
		all = append(all, newCustomerEntry(c))
	}
	return func(yield func(CustomerEntry) bool) {
		for _, e := range all {
			if !yield(*e) {
				return
			}
		}
	}
}
