package outreach

import (
	"time"

	"daren/internal/access"
)

// A Letter is one approved text, word for word as it goes: a mail or, with no
// address, a draft that a person sends by hand.
type Letter struct {
	ID      string   `json:"id,omitempty"` // its Message-ID, without the brackets
	To      string   `json:"to,omitempty"`
	Subject string   `json:"subject,omitempty"`
	Body    string   `json:"body,omitempty"`
	Footer  string   `json:"footer,omitempty"`
	Follows []string `json:"follows,omitempty"` // the Message-IDs before it in the thread
	Answer  bool     `json:"answer,omitempty"`  // to a reply, and so outside the sequence, its hours and its cap

	Grant    access.ProposalID `json:"grant,omitempty"`
	By       access.MemberID   `json:"by"`
	Approved time.Time         `json:"approved"`
	Expires  time.Time         `json:"expires"`

	WaitDays  int       `json:"wait_days,omitempty"` // working days after the letter before
	NotBefore time.Time `json:"not_before"`
	State     State     `json:"state"`
	At        time.Time `json:"at,omitzero"` // when it left, or may have
	Refusals  int       `json:"refusals,omitempty"`
	Late      bool      `json:"late,omitempty"` // whoever waits for it has been told
}

// A State is how far a letter has come.
type State string

// The states.
const (
	Waiting State = "waiting"
	Leaving State = "leaving" // committed before the server is called
	Gone    State = "sent"
	Refused State = "refused"
	Unknown State = "unknown" // only a person moves it on
)

// ByHand reports whether a person sends the letter.
func (l Letter) ByHand() bool { return l.To == "" }

// out reports whether the letter is a mail that did, or may have, left.
func (l Letter) out() bool { return !l.ByHand() && l.State != Waiting && l.State != Refused }

// Text returns a mail's whole body.
func (l Letter) Text() string { return l.Body + "\n\n-- \n" + l.Footer + "\n" }

// Postpone keeps the letter until at least the given time.
func (l *Letter) Postpone(until time.Time) {
	if until.After(l.NotBefore) {
		l.NotBefore = until
	}
}
