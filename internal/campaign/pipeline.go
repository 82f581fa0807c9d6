package campaign

import "daren/internal/text"

// A Pipeline counts a project's candidates, each once. The Shortlisted are in
// a round that the client has not been sent.
type Pipeline struct {
	Pending        int `json:"pending"`
	Approved       int `json:"approved"`
	Maybe          int `json:"maybe"`
	Rejected       int `json:"rejected"`
	Shortlisted    int `json:"shortlisted"`
	Submitted      int `json:"submitted"`
	ClientApproved int `json:"client_approved"`
	ClientRejected int `json:"client_rejected"`
	Backup         int `json:"backup"`
}

// Count returns the pipeline of some candidates.
func Count(candidates []Candidate) Pipeline {
	n, shortlisted := map[Selection]int{}, 0
	for _, c := range candidates {
		if c.Shortlisted() {
			shortlisted++
		} else {
			n[c.Selection]++
		}
	}
	return Pipeline{n[Pending], n[Approved], n[Maybe], n[Rejected], shortlisted, n[Submitted], n[ClientApproved], n[ClientRejected], n[Backup]}
}

// Shortlisted reports whether the candidate is in a round that has not reached the client.
func (c Candidate) Shortlisted() bool { return c.Round > 0 && c.Selection == Approved }

// Say implements [text.Sayer].
func (p Pipeline) Say(l text.Lang) string {
	if p == (Pipeline{}) {
		return l.T("pipeline.empty")
	}
	count := func(label text.Sayer, n int) string {
		if n == 0 {
			return ""
		}
		return l.T("pipeline.count", n, label)
	}
	return text.Dots(count(Pending, p.Pending), count(Approved, p.Approved), count(Maybe, p.Maybe),
		count(Rejected, p.Rejected), count(text.P("selection.shortlisted"), p.Shortlisted), count(Submitted, p.Submitted),
		count(ClientApproved, p.ClientApproved), count(ClientRejected, p.ClientRejected), count(Backup, p.Backup))
}
