// Package term is Daren at a terminal: a protocol of one JSON object a line,
// an adapter that serves it, and a console that shows it to a person.
//
// Whoever can run the command is trusted to say who they are.
package term

import (
	"daren/internal/chat"
)

// An Input is one line from the user's side: a message, a click, or a request for the home card.
type Input struct {
	User chat.UserID `json:"user,omitempty"` // default: the session's
	Chat chat.RoomID `json:"chat,omitempty"` // a group; default: the user's DM

	Text  string         `json:"text,omitempty"`
	File  string         `json:"file,omitempty"`  // a path
	Quote chat.MessageID `json:"quote,omitempty"` // one of Daren's messages
	// Aside is group talk that does not mention Daren.
	Aside bool `json:"aside,omitempty"`
	// Outsiders marks the group, for as long as this process runs, as one that outsiders can read.
	Outsiders bool `json:"outsiders,omitempty"`

	Click  string   `json:"click,omitempty"`
	Ticked []string `json:"ticked,omitempty"`

	Home bool `json:"home,omitempty"`
}

// An EventType says what a line from Daren's side is.
type EventType string

// The types.
const (
	Message EventType = "message"
	Update  EventType = "update" // replaces the message with the same id
	Error   EventType = "error"  // an input line could not be read
	Idle    EventType = "idle"   // once for each input, when all that follows from it is done
)

// An Event is one line from Daren's side.
type Event struct {
	Type EventType      `json:"type"`
	ID   chat.MessageID `json:"id,omitempty"`
	User chat.UserID    `json:"user,omitempty"` // whose DM it is in
	Chat chat.RoomID    `json:"chat,omitempty"` // or which group
	Text string         `json:"text,omitempty"`
	Card *chat.Card     `json:"card,omitempty"`
	File string         `json:"file,omitempty"` // the path at which a document was saved
}
