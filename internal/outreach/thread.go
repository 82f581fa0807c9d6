// Package outreach holds the rules for writing to creators: what may go next
// and when, what ends it, and where each creator stands. It does no I/O.
//
// A [Thread] keeps facts, and its status is derived from them, so the two cannot disagree.
package outreach

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
)

// A Thread is all that has passed, or is approved to pass, between the agency
// and one creator about one project. Its JSON holds addresses, and is not for showing.
type Thread struct {
	Project campaign.ProjectID `json:"project"`
	Creator creator.ID         `json:"creator"`
	Name    string             `json:"name"`
	Owner   access.MemberID    `json:"owner"`           // who started it
	Grant   access.ProposalID  `json:"grant,omitempty"` // the card on which they did
	Hours   Hours              `json:"hours"`

	Letters  []Letter  `json:"letters,omitempty"`
	Attempts []Attempt `json:"attempts,omitempty"`
	Replies  []Reply   `json:"replies,omitempty"`

	Ended   Reason    `json:"ended,omitempty"`
	EndedAt time.Time `json:"ended_at,omitzero"`
	// Brake is stored apart, so that a card which holds everyone does not go stale with each mail that leaves.
	Brake Brake `json:"-"`
}

// A Brake is a person's hold or stop. The zero value is none.
type Brake struct {
	Final bool      `json:"final,omitempty"` // a stop: going on takes a new approval
	At    time.Time `json:"at"`
}

// On reports whether there is a brake.
func (b Brake) On() bool { return !b.At.IsZero() }

// Holds reports whether the brake is one that can be lifted.
func (b Brake) Holds() bool { return b.On() && !b.Final }

// An Attempt is a contact that a person made by hand, and logged.
type Attempt struct {
	By   access.MemberID `json:"by"`
	At   time.Time       `json:"at"`
	Note string          `json:"note,omitempty"`
}

// Begin adds a newly approved sequence, in place of whatever was left of an earlier one.
func (t *Thread) Begin(sequence []Letter) {
	t.drop(func(Letter) bool { return true })
	t.Letters, t.Ended, t.EndedAt, t.Brake = append(t.Letters, sequence...), "", time.Time{}, Brake{}
}

// Answer adds an approved answer, in place of any that has not left yet.
func (t *Thread) Answer(l Letter) {
	t.drop(func(l Letter) bool { return l.Answer })
	t.Letters = append(t.Letters, l)
}

// End drops all that has not left. Nothing replaces an opt-out as the reason.
func (t *Thread) End(why Reason, at time.Time) {
	t.drop(func(Letter) bool { return true })
	if t.Ended != AskedToStop {
		t.Ended, t.EndedAt = why, at
	}
}

func (t *Thread) drop(which func(Letter) bool) {
	t.Letters = slices.DeleteFunc(t.Letters, func(l Letter) bool { return l.State == Waiting && which(l) })
}

func (t *Thread) find(match func(Letter) bool) *Letter {
	if i := slices.IndexFunc(t.Letters, match); i >= 0 {
		return &t.Letters[i]
	}
	return nil
}

// Letter returns the mail with the given Message-ID, or nil.
func (t *Thread) Letter(id string) *Letter {
	return t.find(func(l Letter) bool { return l.ID == id && id != "" })
}

// InDoubt returns the mail of which nobody knows whether it left, or nil.
func (t *Thread) InDoubt() *Letter { return t.find(func(l Letter) bool { return l.State == Unknown }) }

// Upcoming returns the first mail or follow-up that has not left, whatever keeps it, or nil.
func (t *Thread) Upcoming() *Letter {
	return t.find(func(l Letter) bool { return l.State == Waiting && !l.Answer })
}

// Next returns the letter that goes next, from its NotBefore on, or nil if none may.
func (t *Thread) Next() *Letter {
	if t.unsettled() {
		return nil
	}
	if answer := t.find(func(l Letter) bool { return l.State == Waiting && l.Answer }); answer != nil && !t.Brake.At.After(answer.Approved) {
		return answer
	}
	if t.Brake.On() || t.LastReply() != nil {
		return nil
	}
	return t.Upcoming()
}

// Left records that one of the thread's letters has gone, and starts the wait for its follow-up.
func (t *Thread) Left(l *Letter, at time.Time) {
	l.State, l.At = Gone, at
	if next := t.Upcoming(); next != nil && !l.Answer {
		next.Postpone(t.Hours.After(at, next.WaitDays))
	}
}

// Log records a contact by hand. It uses up the draft that was next, and never a mail.
func (t *Thread) Log(a Attempt) {
	t.Attempts = append(t.Attempts, a)
	if next := t.Upcoming(); next != nil && next.ByHand() {
		t.Left(next, a.At)
	}
}

// awayDays is how many working days an out-of-office puts the next follow-up off.
const awayDays = 5

// Away records an out-of-office.
func (t *Thread) Away(at time.Time) {
	if next := t.Upcoming(); next != nil {
		next.Postpone(t.Hours.After(at, awayDays))
	}
}

// Live reports whether anything is still to be sent.
func (t *Thread) Live() bool {
	return t.Next() != nil || t.Upcoming() != nil && !t.Brake.Final && t.LastReply() == nil
}

// Underway reports whether a new sequence would cut across the thread: mail is
// still to go, or is in doubt, or the creator has replied. Drafts can be replaced.
func (t *Thread) Underway() bool {
	upcoming := t.Upcoming()
	return t.LastReply() != nil || t.unsettled() || upcoming != nil && !upcoming.ByHand() && !t.Brake.Final
}

func (t *Thread) unsettled() bool {
	return t.find(func(l Letter) bool { return l.State == Leaving || l.State == Unknown }) != nil
}

// LastMailTo returns the latest mail that did, or may have, left for an address, or nil.
func (t *Thread) LastMailTo(address string) *Letter {
	for i, l := range slices.Backward(t.Letters) {
		if l.To == address && l.out() {
			return &t.Letters[i]
		}
	}
	return nil
}

// Addresses returns those that the thread has had a mail for, or from.
func (t *Thread) Addresses() (all []string) {
	for _, l := range t.Letters {
		all = append(all, l.To)
	}
	for _, r := range t.Replies {
		all = append(all, r.From)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(address string) bool { return address == "" })
}

// A Contact says who last wrote to a creator, when, and for which project.
type Contact struct {
	Project campaign.ProjectID
	By      access.MemberID
	At      time.Time
}

// LastContact returns the latest word from the agency that did, or may have, reached the creator.
func (t *Thread) LastContact() (last Contact, found bool) {
	note := func(by access.MemberID, at time.Time) {
		if !at.Before(last.At) {
			last, found = Contact{t.Project, by, at}, true
		}
	}
	for _, l := range t.Letters {
		if l.out() {
			note(l.By, l.At)
		}
	}
	for _, a := range t.Attempts {
		note(a.By, a.At)
	}
	return last, found
}
