package progress

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/internal/quote"
	"daren/internal/text"
)

// A Task is something that somebody has to do. Every [outreach.Move] is one too.
type Task string

// The tasks.
const (
	Shortlist Task = "shortlist"
	Review    Task = "review"
	Submit    Task = "submit"
	Agree     Task = "agree"
	Measure   Task = "measure"
	SignOff   Task = "client_sign_off"
	Draft     Task = "draft"
	Publish   Task = "publish"
)

// rank puts the agency's own tasks first, then the client's, then creators'.
func (t Task) rank() int {
	return slices.Index([]Task{Review, Submit, Agree, Measure, SignOff, Task(outreach.TheirReply), Draft, Publish}, t)
}

// Say implements [text.Sayer].
func (t Task) Say(l text.Lang) string {
	switch t {
	case Shortlist:
		return l.T("progress.task.shortlist")
	case Review:
		return l.T("progress.task.review")
	case Submit:
		return l.T("progress.task.submit")
	case Agree:
		return l.T("progress.task.agree")
	case Measure:
		return l.T("progress.task.measure")
	case SignOff:
		return l.T("progress.task.sign_off")
	case Draft:
		return l.T("progress.task.draft")
	case Publish:
		return l.T("progress.task.publish")
	case Task(outreach.AnswerThem):
		return l.T("progress.task.answer")
	case Task(outreach.WriteThem):
		return l.T("progress.task.write")
	case Task(outreach.CheckSent):
		return l.T("progress.task.check_sent")
	default:
		return l.T("progress.task.reply")
	}
}

// Lines returns those lines of a status card that have something to say.
func (p Progress) Lines(l text.Lang) []string {
	lines := []string{p.sayFunnel(l), p.SayBudget(l)}
	if p.Spend != (Spend{}) {
		lines = append(lines, p.Spend.Say(l))
	}
	if len(p.Overdue) > 0 {
		lines = append(lines, l.T("progress.overdue", SayDues(l, p.Overdue)))
	}
	if len(p.Waiting) > 0 {
		lines = append(lines, l.T("progress.waiting", p.SayWaiting(l)))
	}
	return lines
}

type step struct {
	name  text.Phrase
	count int
}

func (f Funnel) steps() []step {
	return []step{
		{text.P("progress.candidates"), f.Candidates}, {text.P("progress.shortlisted"), f.Shortlisted},
		{text.P("progress.client_approved"), f.ClientApproved}, {text.P("progress.contacted"), f.Contacted},
		{text.P("progress.replied"), f.Replied}, {text.P("progress.confirmed"), f.Confirmed}, {text.P("progress.published"), f.Published},
	}
}

// Say implements [text.Sayer]. It leaves out empty steps, since projects take them in different orders and skip some.
func (f Funnel) Say(l text.Lang) string {
	var said []string
	for _, s := range f.steps() {
		if s.count > 0 {
			said = append(said, s.name.Say(l)+" "+strconv.Itoa(s.count))
		}
	}
	return strings.Join(said, " → ")
}

func (p Progress) sayFunnel(l text.Lang) string {
	funnel := cmp.Or(p.Funnel.Say(l), l.T("pipeline.empty"))
	if p.wanted > 0 {
		return l.T("progress.wanted", funnel, p.wanted)
	}
	return funnel
}

// Since says what has changed from an earlier funnel, which may be nothing.
func (f Funnel) Since(earlier Funnel, l text.Lang) string {
	var said []string
	for i, s := range f.steps() {
		if was := earlier.steps()[i].count; was != s.count {
			said = append(said, l.T("progress.moved", s.name, was, s.count))
		}
	}
	return text.Dots(said...)
}

// SayBudget says what is committed and what is left.
func (p Progress) SayBudget(l text.Lang) string {
	total := p.Committed
	var parts []string
	if len(total.Known) > 0 {
		parts = append(parts, l.T("progress.committed", total.Known))
	} else if total.Unknown == 0 {
		parts = append(parts, l.T("progress.nothing_committed"))
	}
	switch {
	case p.Budget.IsZero():
		parts = append(parts, l.T("progress.no_budget"))
	case p.Left.IsZero():
		parts = append(parts, l.T("quote.no_rate"))
	case p.Left.Sign() < 0:
		over, _ := p.Left.Mul("-1")
		parts = append(parts, l.T("quote.over_budget", over))
	case total.Unknown+total.Untaxed > 0:
		parts = append(parts, l.T("progress.left_at_most", p.Left))
	default:
		parts = append(parts, l.T("progress.left", p.Left))
	}
	if total.Unknown > 0 {
		parts = append(parts, l.T("quote.count_unknown", total.Unknown))
	}
	if total.Untaxed > 0 {
		parts = append(parts, l.T("quote.count_untaxed", total.Untaxed))
	}
	return l.T("progress.budget", quote.Clauses(l, parts...))
}

// Say implements [text.Sayer].
func (s Spend) Say(l text.Lang) string {
	parts := []string{s.Cost.Say(l)}
	if s.Cap > 0 {
		parts = append(parts, l.T("progress.cap", s.Cap))
	}
	if s.Unsure > 0 {
		parts = append(parts, l.T("progress.unsure", s.Unsure))
	}
	return l.T("progress.spend", quote.Clauses(l, parts...))
}

// SayDues names the first few, and counts the rest.
func SayDues(l text.Lang, dues []Due) string {
	const named = 3
	var said []string
	for _, d := range dues[:min(len(dues), named)] {
		if day := deal.SayDay(l, d.Day); d.Of == "" {
			said = append(said, l.T("progress.due", d.Task, day))
		} else {
			said = append(said, l.T("progress.due_of", d.Of, d.Task, day))
		}
	}
	if len(dues) > named {
		said = append(said, l.T("progress.more", len(dues)-named))
	}
	return l.List(said)
}

// SayWaiting says who has what to do, which may be nothing.
func (p Progress) SayWaiting(l text.Lang) string {
	var parties []string
	tasks := map[string][]string{}
	for _, w := range p.Waiting {
		party := cmp.Or(w.On, l.T("progress.creators"))
		if w.Task == SignOff {
			party = l.T("progress.client")
		}
		if tasks[party] == nil {
			parties = append(parties, party)
		}
		tasks[party] = append(tasks[party], l.T("progress.count", w.Task, w.Count))
	}
	for i, party := range parties {
		parties[i] = l.T("progress.party", party, l.List(tasks[party]))
	}
	return text.Dots(parties...)
}
