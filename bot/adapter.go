package bot

import (
	"context"
	"io"
	"time"

	"daren/internal/chat"
)

// An Adapter translates between one platform and package chat, and decides
// nothing. It makes one attempt at each call and classifies a failure as a
// [chat.PlatformError]; pacing, paging, splitting and retries are the bot's.
// Its methods are safe for concurrent use, also before Listen has connected.
type Adapter interface {
	// Listen feeds in until ctx ends, reconnecting as needed. It acks an event
	// only after in returned nil, and drops edits, unfurls and posts by bots.
	// It returns an error only when reconnecting cannot help.
	Listen(ctx context.Context, in Inbox) error

	Send(ctx context.Context, d chat.Delivery) (chat.Sent, error)

	// Update replaces a post that was sent with a card. The new one may have none.
	Update(ctx context.Context, at chat.Sent, post chat.Post) error

	// Audience says who can read a group now. It is asked before each turn and
	// each delivery, so it should cost one call.
	Audience(ctx context.Context, room chat.RoomID) (chat.Audience, error)

	// Fetch reads a message that was quoted, or the content of a bundle.
	Fetch(ctx context.Context, room chat.RoomID, id chat.MessageID) (chat.Message, error)

	// Download copies a file to w, and stops with w's error if w refuses more.
	Download(ctx context.Context, file chat.File, w io.Writer) error

	Profile(ctx context.Context, user chat.UserID) (chat.Profile, error)

	Limits() Limits
}

// A HomeTab is an adapter whose platform gives each person a home page.
// Elsewhere the home card is sent as a DM.
type HomeTab interface {
	PublishHome(ctx context.Context, user chat.UserID, cards []chat.Card) error
}

// Limits are what a platform can take. A zero field means no limit.
type Limits struct {
	PageRows  int           // rows on one card
	BodyBytes int           // UTF-8 bytes of words in one post
	Interval  time.Duration // between calls that write to one room, on average
	Burst     int           // such calls that may go at once
	// AfterClick is how long after a click the platform may still undo an update of its card.
	AfterClick time.Duration
}

// An Inbox takes what happens on a platform. Each method commits before it
// returns nil, takes a few milliseconds, and ignores what it has seen before.
type Inbox interface {
	Receive(ctx context.Context, m chat.Message) error
	Click(ctx context.Context, c chat.Click) error
	Notice(ctx context.Context, e chat.Event) error
	// Shared reports whether another process may be the one to answer what this one takes.
	Shared() bool
}
