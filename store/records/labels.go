package records

import (
	"daren/internal/access"
	"daren/internal/campaign"
)

// CustomersByID returns all customers, for a list that would otherwise look one up for each row.
func (r *Reader) CustomersByID() map[access.CustomerID]campaign.Customer {
	byID := map[access.CustomerID]campaign.Customer{}
	for _, c := range r.Customers() {
		byID[c.ID] = c
	}
	return byID
}

// Labels returns the [Reader.Label] of every project, for the same kind of list.
func (r *Reader) Labels() map[campaign.ProjectID]string {
	labels, customers := map[campaign.ProjectID]string{}, r.CustomersByID()
	for e := range r.ProjectEntries() {
		labels[e.project.ID] = label(customers[e.project.Customer], e.project)
	}
	return labels
}

func label(c campaign.Customer, p campaign.Project) string { return c.Name + " / " + p.Name }
