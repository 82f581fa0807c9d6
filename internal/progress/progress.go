// Package progress works out where a project stands, from its records. The
// status card and the digests both say what it finds. It does no I/O.
package progress

import (
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/outreach"
	"daren/internal/provider"
	"daren/internal/quote"
)

// Books are a project's records, as its staff read them.
type Books struct {
	Project    campaign.Project
	Brief      campaign.Brief
	Candidates []campaign.Candidate
	Rounds     []campaign.Shortlist
	Threads    []outreach.Thread
	Deals      []deal.Deal
	Spend      Spend
	NameOf     func(access.MemberID) string
}

// Spend is what a project's paid calls have used.
type Spend struct {
	provider.Cost
	Cap    int `json:"cap,omitempty"`    // on credits
	Unsure int `json:"unsure,omitempty"` // calls that are counted at their greatest cost
}

// Progress is where a project stands.
type Progress struct {
	Funnel    Funnel       `json:"funnel"`
	Budget    money.Amount `json:"budget,omitzero"`
	Committed quote.Total  `json:"committed"` // client prices of the agreed deals
	Left      money.Amount `json:"left,omitzero"`
	Spend     Spend        `json:"data_spend"`
	Overdue   []Due        `json:"overdue"`  // oldest first
	Soon      []Due        `json:"due_soon"` // today or tomorrow
	Waiting   []Wait       `json:"waiting"`

	wanted int64 // creators, by the brief
}

// A Funnel counts the creators who have come at least as far as each step.
type Funnel struct {
	Candidates     int `json:"candidates"`
	Shortlisted    int `json:"shortlisted"`
	ClientApproved int `json:"client_approved"`
	Contacted      int `json:"contacted"`
	Replied        int `json:"replied"`
	Confirmed      int `json:"confirmed"`
	Published      int `json:"published"`
}

// A Due is something that has a date.
type Due struct {
	Task Task      `json:"task"`
	Of   string    `json:"of,omitempty"` // the creator whom it concerns
	Day  quote.Day `json:"day"`
}

// A Wait is how many of one task somebody has yet to do.
type Wait struct {
	Task  Task   `json:"task"`
	On    string `json:"on,omitempty"` // a colleague's name; otherwise the task says whose it is
	Count int    `json:"count"`
}

// replyWithin is how long the agency's own move in a thread may wait.
const replyWithin = 2 * 24 * time.Hour

// At returns the progress at a time, on whose calendar its dates are read.
func (b Books) At(now time.Time) Progress {
	s := survey{Books: b, now: now, stages: map[creator.ID]deal.Stage{}, unready: map[creator.ID]bool{}}
	s.Progress = Progress{Budget: b.Brief.Budget, Spend: b.Spend, Overdue: []Due{}, Soon: []Due{}, Waiting: []Wait{}, wanted: b.Brief.CreatorCount}
	s.deals()
	s.threads()
	s.selection()
	if left, err := s.Committed.Left(s.Budget); err == nil {
		s.Left = left
	}
	slices.SortStableFunc(s.Overdue, func(a, b Due) int { return strings.Compare(string(a.Day), string(b.Day)) })
	slices.SortStableFunc(s.Waiting, func(a, b Wait) int { return a.Task.rank() - b.Task.rank() })
	return s.Progress
}

type survey struct {
	Books
	Progress
	now     time.Time
	stages  map[creator.ID]deal.Stage
	unready map[creator.ID]bool // for a deal: their outreach has a next step, or they have said no
}

// due and wait note nothing in a project that has closed.
func (s *survey) due(task Task, of string, day quote.Day) {
	switch {
	case s.Project.Closed:
	case day.Over(s.now):
		s.Overdue = append(s.Overdue, Due{task, of, day})
	case day.Over(s.now.AddDate(0, 0, 2)):
		s.Soon = append(s.Soon, Due{task, of, day})
	}
}

func (s *survey) wait(task Task, on string) {
	switch at := slices.IndexFunc(s.Waiting, func(w Wait) bool { return w.Task == task && w.On == on }); {
	case s.Project.Closed:
	case at < 0:
		s.Waiting = append(s.Waiting, Wait{task, on, 1})
	default:
		s.Waiting[at].Count++
	}
}

func (s *survey) deals() {
	for _, d := range s.Deals {
		if s.stages[d.Creator] = d.Stage; !d.Stage.Agreed() {
			continue
		}
		s.Funnel.Confirmed++
		s.Committed.Add(quote.Price{Client: d.Price, Tax: deal.ClientPrice(d).Tax})
		if d.Stage.Reached(deal.Published) {
			s.Funnel.Published++
		}
		for _, p := range d.Posts {
			s.post(d, p)
		}
	}
}

func (s *survey) post(d deal.Deal, p deal.Post) {
	if p.Out() {
		if _, measured := p.Figures.Count(deal.Views); !measured {
			s.wait(Measure, s.NameOf(s.Project.Owner))
		}
		return
	}
	next := Publish
	if p.DraftDue != "" && p.Draft == "" {
		next = Draft
		s.due(Draft, d.Label(p), p.DraftDue)
	}
	s.wait(next, "")
	s.due(Publish, d.Label(p), p.PublishDue)
}

func (s *survey) selection() {
	owner := s.NameOf(s.Project.Owner)
	if len(s.Rounds) == 0 && s.Funnel.Confirmed == 0 {
		s.due(Shortlist, "", quote.Day(s.Brief.Deadline))
	}
	for _, c := range s.Candidates {
		s.Funnel.Candidates++
		if c.Round > 0 {
			s.Funnel.Shortlisted++
		}
		if c.Selection == campaign.ClientApproved {
			s.Funnel.ClientApproved++
		}
		switch {
		case s.stages[c.Creator].Settled():
		case c.Selection == campaign.Pending:
			s.wait(Review, owner)
		case c.Selection == campaign.Approved:
			s.wait(Submit, owner)
		case c.Selection == campaign.Submitted:
			s.wait(SignOff, "")
			round, _, _ := campaign.LatestPick(s.Rounds, c.Number)
			s.due(SignOff, c.Name, quote.DayOf(round.Closes().In(s.now.Location())))
		case c.Selection == campaign.ClientApproved && !s.unready[c.Creator]:
			s.wait(Agree, owner)
		}
	}
}

func (s *survey) threads() {
	for _, t := range s.Threads {
		if _, contacted := t.LastContact(); contacted || t.LastReply() != nil {
			s.Funnel.Contacted++
		}
		if t.LastReply() != nil {
			s.Funnel.Replied++
		}
		move, since := t.Waits(s.now)
		reply := t.LastReply()
		s.unready[t.Creator] = move != "" || t.Ended == outreach.AskedToStop || reply != nil && reply.Class == outreach.Declined
		switch {
		case move == "" || s.stages[t.Creator].Settled() && move != outreach.CheckSent:
		case move == outreach.TheirReply:
			s.wait(Task(move), "")
		default:
			s.wait(Task(move), s.NameOf(t.Owner))
			if day := quote.DayOf(since.Add(replyWithin).In(s.now.Location())); day.Over(s.now) {
				s.due(Task(move), t.Name, day)
			}
		}
	}
}
