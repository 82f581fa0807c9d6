package campaign

import (
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
)

// A Selection is how far a candidate has come towards being chosen.
type Selection string

// The selections.
const (
	Pending  Selection = "pending"
	Approved Selection = "approved"
	Rejected Selection = "rejected"
	Maybe    Selection = "maybe"
)

// Say implements [text.Sayer].
func (s Selection) Say(l text.Lang) string {
	switch s {
	case Approved:
		return l.T("selection.approved")
	case Rejected:
		return l.T("selection.rejected")
	case Maybe:
		return l.T("selection.maybe")
	default:
		return l.T("selection.pending")
	}
}

// A Candidate is a creator in one project.
type Candidate struct {
	Project   ProjectID       `json:"project"`
	Creator   creator.ID      `json:"creator"`
	Number    int             `json:"number"` // the same on every card of the project
	Name      string          `json:"name"`   // when added, for messages about the candidate
	Selection Selection       `json:"selection"`
	Reason    string          `json:"reason,omitempty"` // private
	Round     int             `json:"round,omitempty"`  // of the shortlist that holds the candidate
	AddedBy   access.MemberID `json:"added_by"`
	Added     time.Time       `json:"added"`
}

// Review records the agency's own verdict. A confirmed round is past reviewing.
func (c *Candidate) Review(verdict Selection, reason string) error {
	if c.Round > 0 {
		return fault.New(fault.Conflict, "candidate.frozen", c.Name, c.Round)
	}
	if verdict != c.Selection || reason != "" {
		c.Selection, c.Reason = verdict, reason
	}
	return nil
}

// Ready reports whether the candidate can join the next round.
func (c Candidate) Ready() bool { return c.Selection == Approved && c.Round == 0 }

// Join puts the candidate on a round.
func (c *Candidate) Join(round int) error {
	switch {
	case c.Round > 0:
		return fault.New(fault.Conflict, "candidate.frozen", c.Name, c.Round)
	case !c.Ready():
		return fault.New(fault.Conflict, "candidate.not_approved", c.Name, c.Selection)
	}
	c.Round = round
	return nil
}

// A Shortlist is one confirmed round, frozen with the brief that it was judged on.
type Shortlist struct {
	Project      ProjectID       `json:"project"`
	Round        int             `json:"round"`
	BriefVersion int             `json:"brief_version"`
	Creators     []creator.ID    `json:"creators"`
	By           access.MemberID `json:"by"`
	At           time.Time       `json:"at"`
}

// A Pipeline counts a project's candidates. Approved leaves out the Shortlisted.
type Pipeline struct {
	Pending     int `json:"pending"`
	Approved    int `json:"approved"`
	Maybe       int `json:"maybe"`
	Rejected    int `json:"rejected"`
	Shortlisted int `json:"shortlisted"`
}

// Count returns the pipeline of some candidates.
func Count(candidates []Candidate) Pipeline {
	var p Pipeline
	for _, c := range candidates {
		switch {
		case c.Round > 0:
			p.Shortlisted++
		case c.Selection == Approved:
			p.Approved++
		case c.Selection == Maybe:
			p.Maybe++
		case c.Selection == Rejected:
			p.Rejected++
		default:
			p.Pending++
		}
	}
	return p
}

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
		count(Rejected, p.Rejected), count(text.P("selection.shortlisted"), p.Shortlisted))
}
