package tools

import (
	"fmt"
	"strings"

	"daren/internal/campaign"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
)

// Describe returns all that the model needs in order to carry on with a project.
func Describe(db *records.Reader, p campaign.Project) string {
	customer, _ := db.Customer(p.Customer)
	var out strings.Builder
	fmt.Fprintf(&out, "project: %s\ncustomer: %s\nowner: %s\n", p.Name, customer.Name, db.MemberName(p.Owner))
	if p.Closed {
		out.WriteString("closed: true\n")
	}
	if pipeline := campaign.Count(db.Candidates(p.ID)); pipeline != (campaign.Pipeline{}) {
		fmt.Fprintf(&out, "candidates: %s\n", pipeline.Say(text.EN))
	}
	if rounds := db.Shortlists(p.ID); len(rounds) > 0 {
		fmt.Fprintf(&out, "confirmed rounds: %d\n%s", len(rounds), campaign.Lessons(rounds))
	}
	if brief := db.Brief(p.ID); brief.Version > 0 {
		fmt.Fprintf(&out, "brief, version %d:\n%s", brief.Version, brief.Exact())
	} else {
		out.WriteString("brief: none saved")
	}
	return out.String()
}

// NextNumber returns the first row number that none of a project's candidates
// has. A search counts from it, so that its rows keep their numbers when added.
func (e *Env) NextNumber(project campaign.ProjectID) int {
	next := 1
	for _, c := range e.DB.Candidates(project) {
		next = max(next, c.Number+1)
	}
	return next
}

// Card returns an empty card about a project.
func (e *Env) Card(title string, p campaign.Project) view.View {
	return view.View{Title: title, Subject: e.DB.Label(p), Project: p.ID}
}
