package outreach

import (
	"time"

	"daren/internal/text"
)

// A Status is where a creator stands in a project's outreach.
type Status string

// The statuses.
const (
	NotContacted Status = "not_contacted"
	Drafted      Status = "drafted" // for a person to send
	Queued       Status = "queued"
	Sent         Status = "sent"
	Replied      Status = "replied"
	NoReply      Status = "no_reply"
	Held         Status = "held"
	Stopped      Status = "stopped"
	Bounced      Status = "bounced"
	OptedOut     Status = "opted_out"
	Uncertain    Status = "uncertain" // a mail may or may not have left
)

// Say implements [text.Sayer].
func (s Status) Say(l text.Lang) string {
	switch s {
	case Drafted:
		return l.T("outreach.drafted")
	case Queued:
		return l.T("outreach.queued")
	case Sent:
		return l.T("outreach.sent")
	case Replied:
		return l.T("outreach.replied")
	case NoReply:
		return l.T("outreach.no_reply")
	case Held:
		return l.T("outreach.held")
	case Stopped:
		return l.T("outreach.stopped")
	case Bounced:
		return l.T("outreach.bounced")
	case OptedOut:
		return l.T("outreach.opted_out")
	case Uncertain:
		return l.T("outreach.uncertain")
	default:
		return l.T("outreach.not_contacted")
	}
}

// patience is how long after the last letter silence becomes [NoReply].
const patience = 7 * 24 * time.Hour

// Status returns where the thread stands. That of the zero thread is [NotContacted].
func (t *Thread) Status(now time.Time) Status {
	last, contacted := t.LastContact()
	upcoming := t.Upcoming()
	switch {
	case t.Ended == AskedToStop:
		return OptedOut
	case t.InDoubt() != nil:
		return Uncertain
	case t.Ended == Undeliverable:
		return Bounced
	case t.LastReply() != nil:
		return Replied
	case t.Ended != "", upcoming != nil && t.Brake.Final:
		return Stopped
	case upcoming != nil && t.Brake.On():
		return Held
	case contacted && upcoming == nil && now.Sub(last.At) > patience:
		return NoReply
	case contacted:
		return Sent
	case upcoming == nil:
		return NotContacted
	case upcoming.ByHand():
		return Drafted
	default:
		return Queued
	}
}

// A Funnel counts the threads of each status.
type Funnel map[Status]int

// Count returns the funnel of some threads.
func Count(threads []Thread, now time.Time) Funnel {
	funnel := Funnel{}
	for _, t := range threads {
		funnel[t.Status(now)]++
	}
	return funnel
}

// Say implements [text.Sayer].
func (f Funnel) Say(l text.Lang) string {
	if len(f) == 0 {
		return NotContacted.Say(l)
	}
	var parts []string
	for _, s := range []Status{Drafted, Queued, Sent, Replied, NoReply, Held, Stopped, Bounced, OptedOut, Uncertain} {
		if f[s] > 0 {
			parts = append(parts, l.T("pipeline.count", f[s], s))
		}
	}
	return text.Dots(parts...)
}

// A Move is what must happen next in a thread.
type Move string

// The moves. All but the last are the thread's owner's.
const (
	CheckSent  Move = "check_sent"
	AnswerThem Move = "answer"
	WriteThem  Move = "write_by_hand"
	TheirReply Move = "their_reply"
)

// Say implements [text.Sayer].
func (m Move) Say(l text.Lang) string {
	switch m {
	case CheckSent:
		return l.T("move.check_sent")
	case AnswerThem:
		return l.T("move.answer")
	case WriteThem:
		return l.T("move.write")
	case TheirReply:
		return l.T("move.their_reply")
	default:
		return ""
	}
}

// Waits returns the move that the thread waits for, and since when. It is empty if there is none.
func (t *Thread) Waits(now time.Time) (Move, time.Time) {
	last, _ := t.LastContact()
	next, reply := t.Next(), t.LastReply()
	switch status := t.Status(now); {
	case status == Uncertain:
		return CheckSent, t.InDoubt().At
	case next != nil && next.ByHand() && !next.NotBefore.After(now):
		return WriteThem, next.NotBefore
	case status == Sent:
		return TheirReply, last.At
	case status != Replied, next != nil, reply.Class == Declined, t.Brake.Final && !t.Brake.At.Before(reply.At):
		return "", time.Time{}
	case t.spokeAfter(reply.At):
		return TheirReply, last.At
	default:
		return AnswerThem, reply.At
	}
}

// spokeAfter reports whether the agency has answered, by mail or by hand, since a reply came.
func (t *Thread) spokeAfter(reply time.Time) bool {
	return t.find(func(l Letter) bool { return l.Answer && l.State == Gone && !l.At.Before(reply) }) != nil ||
		len(t.Attempts) > 0 && t.Attempts[len(t.Attempts)-1].At.After(reply)
}
