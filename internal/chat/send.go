package chat

import (
	"fmt"
	"time"
)

// An Address is where a post goes: a room, or with Room empty, User's DM.
type Address struct {
	Room   RoomID   `json:"room,omitempty"`
	User   UserID   `json:"user,omitempty"` // set for every DM, and only for a DM
	Thread ThreadID `json:"thread,omitempty"`
	// Answers is the message that the post answers, if any. It is always set
	// with Thread. An adapter uses it where its platform has quote replies.
	Answers MessageID `json:"answers,omitempty"`
}

// A Delivery is one attempt to send a post.
type Delivery struct {
	To   Address
	Post Post
	Key  string // the same on every attempt at this post; at most 50 letters, digits and '_'
	// Since is zero on a first attempt. Otherwise an attempt made at or after
	// that time may have arrived, and the adapter must not post a second copy.
	Since time.Time
}

// Sent says where a post arrived.
type Sent struct {
	Room RoomID    `json:"room"`
	ID   MessageID `json:"id"`
}

// A Failure says what can be done about a failed platform call.
type Failure string

// The failures.
const (
	Transient  Failure = "transient"  // try again; the call may have taken effect
	BadContent Failure = "content"    // refused as invalid or too large: a simpler post may pass
	Uneditable Failure = "uneditable" // the message is gone or too old: send a new one
	Permanent  Failure = "permanent"  // no access, no scope, no quota: trying again will not help
)

// A PlatformError is a classified failure. An adapter's other errors count as [Transient].
type PlatformError struct {
	Failure Failure
	Wait    time.Duration // what the platform asked for, if it did
	Err     error
}

func (e *PlatformError) Error() string { return fmt.Sprintf("%s: %v", e.Failure, e.Err) }
func (e *PlatformError) Unwrap() error { return e.Err }
