// Package chat is the vocabulary that every chat surface translates to and from.
// Each string in it is plain text: an adapter must show it as it is, never as markup.
package chat

import "time"

// Platform ids are opaque: only the adapter that made one may parse it.
type (
	// A UserID names a person on one surface.
	UserID string
	// A RoomID names a group, channel or DM.
	RoomID string
	// A ThreadID names a thread within a room.
	ThreadID string
	// A MessageID names a message within a room.
	MessageID string
)

// A Message is something that a person wrote, whether or not it was meant for Daren.
type Message struct {
	ID        MessageID `json:"id"`
	Room      RoomID    `json:"room"`
	Direct    bool      `json:"direct,omitempty"` // a DM between Sender and Daren
	Thread    ThreadID  `json:"thread,omitempty"` // set only inside a thread or topic
	Root      MessageID `json:"root,omitempty"`   // the message that starts Thread, unless it is this one
	Sender    UserID    `json:"sender"`
	Sent      time.Time `json:"sent"`
	Mentioned bool      `json:"mentioned,omitempty"` // Daren itself; @all does not count
	// Text has Daren's mention removed, other mentions as @Name, links as
	// their address, and tables as tab-separated lines.
	Text   string    `json:"text,omitempty"`
	Quotes MessageID `json:"quotes,omitempty"` // the message that this one replies to
	Files  []File    `json:"files,omitempty"`
	// Bundle marks forwarded messages whose content must still be fetched.
	Bundle bool `json:"bundle,omitempty"`
	// Unreadable marks a voice note, sticker, location or the like.
	Unreadable bool `json:"unreadable,omitempty"`
}

// A File is an attachment that has not been downloaded.
type File struct {
	Name string `json:"name"`
	Ref  string `json:"ref"` // all that the adapter needs to download it
}

// A Click is a press of a button.
type Click struct {
	ID      string    `json:"id"`                // the same for a redelivery, new for a second press
	Room    RoomID    `json:"room,omitempty"`    // empty on a home tab
	Message MessageID `json:"message,omitempty"` // empty where the surface does not say
	Sender  UserID    `json:"sender"`
	Button  string    `json:"button"`
	Ticked  []string  `json:"ticked,omitempty"` // row ids
}

// An EventKind is something that happens in a room and is not a message.
type EventKind string

// The kinds of event.
const (
	Recalled       EventKind = "recalled"        // Message was withdrawn from Room
	BotAdded       EventKind = "bot_added"       // User added Daren to Room
	MembersChanged EventKind = "members_changed" // Room's audience may have changed
	HomeOpened     EventKind = "home_opened"     // User opened Daren's home tab, or its DM
)

// An Event reports an [EventKind].
type Event struct {
	ID      string    `json:"id"` // the same for a redelivery
	Kind    EventKind `json:"kind"`
	Room    RoomID    `json:"room,omitempty"`
	User    UserID    `json:"user,omitempty"`
	Message MessageID `json:"message,omitempty"`
}

// An Audience is who can read a group.
type Audience struct {
	Name      string // of the group, if the platform gives one
	Outsiders bool   // an external group, a shared channel, or one with a guest
	Members   []UserID
}

// A Profile is what a platform says about a person. Any field may be empty.
type Profile struct {
	Name     string
	Locale   string // such as zh-CN
	TimeZone string // such as Asia/Shanghai
	Outsider bool   // a guest, or from another organisation
}
