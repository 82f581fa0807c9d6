// Package campaign holds an agency's work for its customers, and the rules for
// changing it: projects, briefs, candidates and shortlists. It does no I/O.
package campaign

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/fault"
)

// A Customer is one of the agency's clients.
type Customer struct {
	ID       access.CustomerID `json:"id"`
	Name     string            `json:"name"`
	Aliases  []string          `json:"aliases,omitempty"`
	Industry string            `json:"industry,omitempty"`
	Notes    string            `json:"notes,omitempty"`  // private
	Markup   string            `json:"markup,omitempty"` // private: percent over net cost, as a decimal; empty if not set
}

// Names returns everything that the customer is called.
func (c Customer) Names() []string { return append([]string{c.Name}, c.Aliases...) }

// A ProjectID names a project.
type ProjectID string

// A Project is one campaign for one customer.
type Project struct {
	ID       ProjectID         `json:"id"`
	Customer access.CustomerID `json:"customer"`
	Name     string            `json:"name"`
	Aliases  []string          `json:"aliases,omitempty"`
	Owner    access.MemberID   `json:"owner"`
	Team     []access.MemberID `json:"team,omitempty"`    // besides the owner
	Credits  int               `json:"credits,omitempty"` // private: its cap on provider credits; 0 is none
	Rates    []Rate            `json:"rates,omitempty"`   // private: one for each pair of currencies
	Closed   bool              `json:"closed,omitempty"`
	Created  time.Time         `json:"created"`
}

// Names returns everything that the project is called.
func (p Project) Names() []string { return append([]string{p.Name}, p.Aliases...) }

// Has reports whether a member owns the project or is on its team.
func (p Project) Has(member access.MemberID) bool {
	return p.Owner == member || slices.Contains(p.Team, member)
}

// CheckOpen refuses work on a closed project.
func (p Project) CheckOpen() error {
	if p.Closed {
		return fault.New(fault.Conflict, "project.closed", p.Name)
	}
	return nil
}
