// Package view is a card together with what its rows and buttons mean. Tools
// build views, the store keeps them, and only their faces go to a platform.
package view

import (
	"encoding/json"
	"strconv"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/text"
)

// A View is shown as one card.
type View struct {
	Title   string             `json:"title,omitempty"`
	Subject string             `json:"subject,omitempty"` // follows the title, such as "华为 / Mate 90"
	Project campaign.ProjectID `json:"project,omitempty"` // becomes the focus of whoever it is shown to
	Tone    chat.Tone          `json:"tone,omitempty"`
	Lines   []string           `json:"lines,omitempty"`
	Rows    []Row              `json:"rows,omitempty"`
	Notes   []string           `json:"notes,omitempty"`
	Offers  []Offer            `json:"offers,omitempty"`
	// Totals are those of Notes that a later change to the project makes stale. [Join] keeps the last view's.
	Totals []string `json:"-"`
	// SignIn has a link to the browser made as the card is delivered to its reader's own DM. No view ever holds one.
	SignIn bool `json:"sign_in,omitempty"`
	// Document follows the card, as a message of its own.
	Document *chat.Document `json:"document,omitempty"`
	// Reveals names a creator whose contacts are added, unmasked, as the card is
	// drawn in its reader's own DM. No view ever holds them.
	Reveals creator.ID `json:"reveals,omitempty"`
}

// A Row is a line of a list. Its id is given when the view is shown.
type Row struct {
	chat.Row
	Creator creator.ID `json:"creator,omitempty"`
	Basis   []Seen     `json:"basis,omitempty"` // what a tick on it vouches for
}

// Seen is a fingerprint of stored data that a card shows.
type Seen struct {
	Key string `json:"key"`
	Sum string `json:"sum"`
}

// An Offer is a button. Exactly one of the fields after Label is set.
type Offer struct {
	Label   string            `json:"label"`
	Call    *Call             `json:"call,omitempty"`
	Decide  *Decision         `json:"decide,omitempty"`
	Answer  *Answer           `json:"answer,omitempty"`
	Recall  access.ProposalID `json:"recall,omitempty"` // shows an open card again
	Command Command           `json:"command,omitempty"`
}

// A Call runs a tool as whoever clicks.
type Call struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
	// Ticks names the list argument that receives the ticked rows' creators.
	Ticks string `json:"ticks,omitempty"`
	// Shown says that the card shows exactly what a local write will do, so the
	// click is its confirmation, for as long as Basis and the ticked rows' hold.
	Shown bool   `json:"shown,omitempty"`
	Basis []Seen `json:"basis,omitempty"`
	// ForRoom, with Shown, lets anyone in the room confirm it, however old the
	// card is. The tool itself must then say who may, and for how long.
	ForRoom bool `json:"for_room,omitempty"`
}

// A Decision approves or rejects a proposal.
type Decision struct {
	Proposal access.ProposalID `json:"proposal"`
	Approve  bool              `json:"approve,omitempty"`
}

// An Answer starts a turn, as if whoever clicks had typed Text.
type Answer struct {
	Text    string             `json:"text"`
	Project campaign.ProjectID `json:"project,omitempty"` // the one chosen, if that was the question
}

// A Command is a button that the bot itself acts on.
type Command string

// The commands.
const (
	Stop      Command = "stop"
	AskAccess Command = "ask_access"
	Dismiss   Command = "dismiss"
)

// Kind says how the offer's button looks.
func (o Offer) Kind() chat.ButtonKind {
	switch {
	case o.Decide == nil:
		return chat.Action
	case o.Decide.Approve:
		return chat.Approve
	default:
		return chat.Reject
	}
}

// IsZero reports whether there is nothing to show.
func (v View) IsZero() bool {
	return v.Title == "" && v.Document == nil && len(v.Lines)+len(v.Rows)+len(v.Notes)+len(v.Offers) == 0
}

// Heading returns the title with its subject.
func (v View) Heading() string { return text.Dots(v.Title, v.Subject) }

// Text returns the words on the card, a row a line, without its buttons.
func (v View) Text() []string {
	var lines []string
	if heading := v.Heading(); heading != "" {
		lines = append(lines, heading)
	}
	lines = append(lines, v.Lines...)
	for _, row := range v.Rows {
		line := text.Dots(row.Title, row.Facts, row.Detail)
		if row.Number > 0 {
			line = strconv.Itoa(row.Number) + " " + line
		}
		lines = append(lines, line)
	}
	return append(lines, v.Notes...)
}

func (v View) String() string { return strings.Join(v.Text(), "\n") }
