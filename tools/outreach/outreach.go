// Package outreach holds the tools for writing to creators, and the [Postman]
// that sends and reads their mail in the weeks that follow.
//
// A tool stores each mail word for word, so the card that approves it covers
// its text, its recipient and its expiry. The postman composes nothing: it sends
// what is stored, at most once, and only after it has read the inbox.
package outreach

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

// A Mailbox is an agency's mail account, who it says it is, and how fast it sends.
type Mailbox struct {
	*mail.Account
	Name, PostalAddress string
	Notice              string // a further line of each footer, such as where addresses come from

	DailyCap int           // of first mails and follow-ups
	Batch    int           // the most that one round sends
	Every    time.Duration // between rounds
}

// footer returns the end of a mail: in Chinese if its words are, and otherwise in English.
func (m Mailbox) footer(words string) string {
	has := func(script *unicode.RangeTable) bool {
		return strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(script, r) })
	}
	l := text.EN
	if has(unicode.Han) && !has(unicode.Hiragana) {
		l = text.ZH
	}
	return tidy(text.Dots(text.Clean(m.Name), text.Clean(m.PostalAddress)) + "\n" + l.T("letter.commercial") + " " + m.Notice + "\n" + l.T("letter.opt_out"))
}

// Mailboxes are those of the agencies that have one.
type Mailboxes map[access.TenantID]Mailbox

func (m Mailboxes) of(env *tools.Env) (Mailbox, error) {
	box, found := m[env.Caller.Tenant]
	if !found {
		return box, fault.New(fault.Conflict, "outreach.no_mailbox")
	}
	return box, nil
}

// Area returns the package's tools.
func Area(m Mailboxes) tools.Area {
	return tools.Area{Tools: slices.Concat(
		m.startTools(), m.answerTools(), manageTools(), boardTools(), newsTools(), revealTools(),
	)}
}

// forbidden returns why nothing at all may go to c, or to the address, which may be empty.
func forbidden(db *records.Reader, p campaign.Project, c creator.Creator, address string) outreach.Reason {
	if db.OptedOut(c) {
		return outreach.AskedToStop
	}
	if _, blocked := db.Blocked(p.Customer, c); blocked {
		return outreach.Blocked
	}
	return db.BarAt(address).Why
}

// unwelcome returns why c may not be approached, or chased, for a project.
func unwelcome(db *records.Reader, p campaign.Project, c creator.Creator, address string) outreach.Reason {
	candidate, found := db.CandidateOf(p.ID, c)
	deal, _ := db.Deal(p.ID, candidate.Creator)
	switch why := forbidden(db, p, c, address); {
	case why != "":
		return why
	case p.Closed:
		return outreach.ProjectClosed
	case !found:
		return outreach.NotCandidate
	case deal.Stage.Settled():
		return outreach.DealSettled
	case candidate.Selection.Out():
		return outreach.TurnedDown
	}
	return ""
}

// threadOf returns c's thread in a project, or a new one.
func threadOf(env *tools.Env, p campaign.Project, c creator.Creator) outreach.Thread {
	if t, found := env.DB.Thread(p.ID, c.ID); found {
		return t
	}
	return outreach.Thread{Project: p.ID, Creator: c.ID, Name: c.Name, Owner: env.Caller.Member}
}

// lettersTo names what a card would send to c, so that a rewording replaces that card.
func lettersTo(p campaign.Project, c creator.Creator) string {
	return "letters/" + string(p.ID) + "/" + string(c.ID)
}

// A subject is the one creator whom a call is about.
type subject struct {
	project campaign.Project
	creator creator.Creator
	thread  outreach.Thread
}

func subjectOf(env *tools.Env, project, ref string) (s subject, err error) {
	if s.project, err = env.ProjectOf(project, ref); err != nil {
		return s, err
	}
	if s.creator, err = env.Creator(s.project.ID, ref); err != nil {
		return s, err
	}
	s.thread = threadOf(env, s.project, s.creator)
	return s, nil
}

// optOut puts a thread's creator and addresses on the do-not-contact list, and ends all that it now forbids.
func optOut(db *records.Writer, t outreach.Thread, now time.Time) {
	c, _ := db.Creator(t.Creator)
	t.End(outreach.AskedToStop, now)
	db.PutThread(t)
	bar(db, c, t.Addresses(), records.Bar{Why: outreach.AskedToStop, At: now})
}

// bar adds to the do-not-contact list, and returns the threads, in any project, that this has ended.
func bar(db *records.Writer, c creator.Creator, addresses []string, entry records.Bar) (ended []outreach.Thread) {
	db.PutBar(c, addresses, entry)
	threads := db.ThreadsOf(c)
	for _, address := range addresses {
		threads = append(threads, db.ThreadsAt(address)...)
	}
	for _, t := range threads {
		upcoming := t.Upcoming()
		movedOn := entry.Why == outreach.Undeliverable && upcoming != nil && !slices.Contains(addresses, upcoming.To)
		if t.Live() && !movedOn {
			t.End(entry.Why, entry.At)
			db.PutThread(t)
			ended = append(ended, t)
		}
	}
	return ended
}
