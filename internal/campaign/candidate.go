package campaign

import (
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
)

// A Selection is how far a candidate has come towards being chosen.
type Selection string

// The selections: first the agency's own, then those of a round that the client has.
const (
	Pending  Selection = "pending"
	Approved Selection = "approved"
	Rejected Selection = "rejected"
	Maybe    Selection = "maybe"

	Submitted      Selection = "submitted"
	ClientApproved Selection = "client_approved"
	ClientRejected Selection = "client_rejected"
	Backup         Selection = "backup"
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
	case Submitted:
		return l.T("selection.submitted")
	case ClientApproved:
		return l.T("selection.client_approved")
	case ClientRejected:
		return l.T("selection.client_rejected")
	case Backup:
		return l.T("selection.backup")
	default:
		return l.T("selection.pending")
	}
}

// Out reports whether the agency or the client has turned the candidate down.
func (s Selection) Out() bool { return s == Rejected || s == ClientRejected }

// Chosen reports whether the candidate counts against the budget.
func (s Selection) Chosen() bool { return s == Approved || s == Submitted || s == ClientApproved }

// A Candidate is a creator in one project. All of it is private until a round freezes it.
type Candidate struct {
	Project   ProjectID       `json:"project"`
	Creator   creator.ID      `json:"creator"`
	Number    int             `json:"number"` // the same on every card and sheet of the project
	Name      string          `json:"name"`   // when added, for messages about the candidate
	Selection Selection       `json:"selection"`
	Reason    string          `json:"reason,omitempty"` // the agency's own, which no client sees
	Round     int             `json:"round,omitempty"`  // the latest that holds the candidate
	Verdict   Verdict         `json:"verdict,omitzero"` // the client's, on that round
	Quotes    []quote.Quote   `json:"quotes,omitempty"` // one for each format
	Format    string          `json:"format,omitempty"` // of the quote that a person chose to go by
	Pitch     Pitch           `json:"pitch,omitzero"`
	AddedBy   access.MemberID `json:"added_by"`
	Added     time.Time       `json:"added"`
}

// A Pitch is what the agency writes about a candidate for the client to read.
type Pitch struct {
	Why   string `json:"why,omitempty"`   // 推荐理由
	Dates string `json:"dates,omitempty"` // 档期
}

// Say implements [text.Sayer].
func (p Pitch) Say(l text.Lang) string {
	if p.Dates == "" {
		return p.Why
	}
	return text.Dots(l.T("pitch.dates", p.Dates), p.Why)
}

// Say says where the candidate stands: 淘汰（数据差）.
func (c Candidate) Say(l text.Lang) string {
	switch {
	case c.Verdict.Selection != "":
		return c.Verdict.Say(l)
	case c.Shortlisted():
		return l.T("shortlist.in_round", c.Round)
	case c.Round == 0 && c.Reason != "":
		return l.T("shortlist.with_reason", c.Selection, c.Reason)
	default:
		return c.Selection.Say(l)
	}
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

// Ready reports whether the candidate waits for their first round.
func (c Candidate) Ready() bool { return c.Selection == Approved && c.Round == 0 }

// Follow brings a candidate who is, or was, in a round in line with the latest of rounds that holds them.
func (c *Candidate) Follow(rounds []Shortlist) {
	c.Round, c.Selection, c.Verdict = 0, Approved, Verdict{}
	if round, pick, found := LatestPick(rounds, c.Number); found {
		c.Round, c.Selection, c.Verdict = round.Round, round.SelectionOf(pick), pick.Verdict
	}
}
