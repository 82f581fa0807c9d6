package campaign

import (
	"slices"
	"strings"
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

// A Candidate is a creator in one project. All of it is private.
type Candidate struct {
	Project   ProjectID       `json:"project"`
	Creator   creator.ID      `json:"creator"`
	Number    int             `json:"number"` // the same on every card and sheet of the project
	Name      string          `json:"name"`   // when added, for messages about the candidate
	Selection Selection       `json:"selection"`
	Reason    string          `json:"reason,omitempty"` // the agency's
	Round     int             `json:"round,omitempty"`  // the latest that holds the candidate
	Verdict   Verdict         `json:"verdict,omitzero"` // the client's, on that round
	Quotes    []quote.Quote   `json:"quotes,omitempty"` // one for each format
	Format    string          `json:"format,omitempty"` // of the quote that a person chose to go by
	AddedBy   access.MemberID `json:"added_by"`
	Added     time.Time       `json:"added"`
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

// Quote returns the quote to go by: the one that a person chose, or else the
// first in a format that the brief wants, or else the first.
func (c Candidate) Quote(wanted []string) quote.Quote {
	if at := c.quoteOf(c.Format); at >= 0 {
		return c.Quotes[at]
	}
	for _, q := range c.Quotes {
		if q.Format != "" && slices.ContainsFunc(wanted, func(w string) bool { return strings.Contains(creator.Loose(w), creator.Loose(q.Format)) }) {
			return q
		}
	}
	if len(c.Quotes) == 0 {
		return quote.Quote{}
	}
	return c.Quotes[0]
}

func (c Candidate) quoteOf(format string) int {
	return slices.IndexFunc(c.Quotes, func(q quote.Quote) bool { return creator.Loose(q.Format) == creator.Loose(format) })
}

// EditQuote changes the quote for a format, or adds it, and returns it as it
// was and as it is. No format means the quote to go by, and the first format
// that is named belongs to a quote that had none.
func (c *Candidate) EditQuote(format string, wanted []string, edit func(quote.Quote) (quote.Quote, error)) (before, after quote.Quote, err error) {
	if format == "" {
		format = c.Quote(wanted).Format
	}
	quotes, at := slices.Clone(c.Quotes), c.quoteOf(format)
	if at < 0 {
		at = c.quoteOf("")
	}
	if at < 0 {
		at, quotes = len(quotes), append(quotes, quote.Quote{})
	}
	before = quotes[at]
	if after, err = edit(before); err != nil {
		return before, after, err
	}
	if after.Format == "" {
		after.Format = format
	}
	if quotes[at] = after; after == (quote.Quote{Format: after.Format}) {
		quotes = slices.Delete(quotes, at, at+1) // all of it was taken back
	}
	c.Quotes = quotes
	return before, after, nil
}

// Choose makes a format's quote the one to go by.
func (c *Candidate) Choose(format string) error {
	at := c.quoteOf(format)
	if at < 0 || format == "" {
		return fault.New(fault.Invalid, "candidate.no_such_quote", c.Name)
	}
	c.Format = c.Quotes[at].Format
	return nil
}
