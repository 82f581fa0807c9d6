package outreach

import (
	"slices"
	"time"

	"daren/internal/money"
	"daren/internal/text"
)

// A Reply is what a creator wrote, or what a person logged that they said. Its words are untrusted.
type Reply struct {
	Key       string    `json:"key"`
	MessageID string    `json:"message_id,omitempty"`
	From      string    `json:"from,omitempty"` // empty if it was logged
	At        time.Time `json:"at"`
	Text      string    `json:"text,omitempty"`
	Elsewhere bool      `json:"elsewhere,omitempty"` // From was never written to
	Among     int       `json:"among,omitempty"`     // how many threads it may belong to, if several
	Reading
}

// A Reading is what was made of a reply. Any of it may be missing.
type Reading struct {
	Class   Class        `json:"class,omitempty"`
	Summary string       `json:"summary,omitempty"`
	Price   money.Amount `json:"price,omitzero"`
	Draft   string       `json:"draft,omitempty"`
}

// A Class says what a reply comes to. The empty one leaves that to a person.
type Class string

// The classes.
const (
	Interested  Class = "interested"
	Conditional Class = "conditional"
	Question    Class = "question"
	Terms       Class = "terms"
	Later       Class = "later"
	Declined    Class = "declined"
	OptOut      Class = "opt_out"
	Automatic   Class = "automatic"
)

// Valid reports whether c is one of the classes.
func (c Class) Valid() bool {
	return slices.Contains([]Class{Interested, Conditional, Question, Terms, Later, Declined, OptOut, Automatic}, c)
}

// Say implements [text.Sayer].
func (c Class) Say(l text.Lang) string {
	switch c {
	case Interested:
		return l.T("reply.interested")
	case Conditional:
		return l.T("reply.conditional")
	case Question:
		return l.T("reply.question")
	case Terms:
		return l.T("reply.terms")
	case Later:
		return l.T("reply.later")
	case Declined:
		return l.T("reply.declined")
	case OptOut:
		return l.T("reply.opt_out")
	case Automatic:
		return l.T("reply.automatic")
	default:
		return ""
	}
}

// maxReplies bounds a record that outsiders can add to. The mailbox keeps them all.
const maxReplies = 50

// Receive records a reply, which stops the follow-ups.
func (t *Thread) Receive(r Reply) {
	if len(t.Replies) == maxReplies {
		t.drop(func(l Letter) bool { return !l.Answer })
		out := 0
		if r.At.Sub(t.Replies[0].At) < 24*time.Hour {
			out = maxReplies / 2 // a flood's first replies are the ones that still wait for their cards
		}
		if t.LastReply() == &t.Replies[out] {
			out++ // automatic replies do not push out a person's
		}
		t.Replies = slices.Delete(t.Replies, out, out+1)
	}
	t.Replies = append(t.Replies, r)
	if t.Ended == Undeliverable {
		t.Ended = ""
	}
}

// Reply returns the reply with the given key, or nil.
func (t *Thread) Reply(key string) *Reply {
	return t.last(func(r Reply) bool { return r.Key == key })
}

// LastReply returns the latest reply from a person, or nil.
func (t *Thread) LastReply() *Reply {
	return t.last(func(r Reply) bool { return r.Class != Automatic })
}

// LastMail returns the latest reply that can be answered by mail, or nil.
func (t *Thread) LastMail() *Reply { return t.last(func(r Reply) bool { return r.From != "" }) }

func (t *Thread) last(match func(Reply) bool) *Reply {
	for i, r := range slices.Backward(t.Replies) {
		if match(r) {
			return &t.Replies[i]
		}
	}
	return nil
}

// OptIn withdraws an opt-out.
func (t *Thread) OptIn() {
	if t.Ended == AskedToStop {
		t.Ended, t.EndedAt = "", time.Time{}
	}
	for i := range t.Replies {
		if t.Replies[i].Class == OptOut {
			t.Replies[i].Class = ""
		}
	}
}
