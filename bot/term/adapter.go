package term

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"daren/bot"
	"daren/internal/chat"
)

// A room's id is its kind, and then a user or a group's name.
const (
	dmPrefix    = "dm:"
	groupPrefix = "group:"
)

// An Adapter is the terminal as a chat platform, with any number of sessions.
type Adapter struct {
	settle func(ctx context.Context, cause string) error
	ready  chan struct{} // closed once inbox is set
	inbox  bot.Inbox

	mu        sync.Mutex
	sessions  []*session
	attached  chan struct{} // closed and replaced when a session begins
	audiences map[chat.RoomID]*audience
}

type audience struct {
	outsiders bool
	speakers  map[chat.UserID]bool
}

// New returns an adapter. Settle waits for all the work with a cause, or with any cause if that is empty.
func New(settle func(ctx context.Context, cause string) error) *Adapter {
	return &Adapter{settle: settle, ready: make(chan struct{}), attached: make(chan struct{}), audiences: map[chat.RoomID]*audience{}}
}

// Listen implements [bot.Adapter].
func (a *Adapter) Listen(ctx context.Context, in bot.Inbox) error {
	a.inbox = in
	close(a.ready)
	<-ctx.Done()
	return nil
}

// Send implements [bot.Adapter].
func (a *Adapter) Send(ctx context.Context, d chat.Delivery) (chat.Sent, error) {
	sent := chat.Sent{Room: d.To.Room, ID: chat.MessageID(d.Key)}
	if d.To.User != "" {
		sent.Room = chat.RoomID(dmPrefix + d.To.User)
	}
	return sent, a.show(ctx, Message, sent, d.Post)
}

// Update implements [bot.Adapter].
func (a *Adapter) Update(ctx context.Context, at chat.Sent, post chat.Post) error {
	if post.Card == nil {
		post.Card = &chat.Card{}
	}
	return a.show(ctx, Update, at, post)
}

// show writes to the sessions that have spoken in a room, or else to all of
// them. With no session it waits for one, so an answer outlives a closed terminal.
func (a *Adapter) show(ctx context.Context, kind EventType, at chat.Sent, post chat.Post) error {
	event := Event{Type: kind, ID: at.ID, Text: post.Body.String(), Card: post.Card}
	if user, isDM := strings.CutPrefix(string(at.Room), dmPrefix); isDM {
		event.User = chat.UserID(user)
	} else {
		event.Chat = chat.RoomID(strings.TrimPrefix(string(at.Room), groupPrefix))
	}
	for {
		sessions, attached := a.watching(at.Room)
		shown := false
		for _, s := range sessions {
			if post.Document != nil {
				var err error
				if event.File, err = Save(s.Dir, *post.Document); err != nil {
					event.Text = err.Error()
				}
			}
			shown = s.write(event) == nil || shown
		}
		switch {
		case shown:
			return nil
		case len(sessions) > 0:
			return errors.New("the terminal has gone")
		}
		select {
		case <-attached:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (a *Adapter) watching(room chat.RoomID) ([]*session, <-chan struct{}) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if in := slices.DeleteFunc(slices.Clone(a.sessions), func(s *session) bool { return !s.rooms[room] }); len(in) > 0 {
		return in, a.attached
	}
	return slices.Clone(a.sessions), a.attached
}

// Audience implements [bot.Adapter]. A group's members are those who have spoken in it.
func (a *Adapter) Audience(_ context.Context, room chat.RoomID) (chat.Audience, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if known := a.audiences[room]; known != nil {
		return chat.Audience{Outsiders: known.outsiders, Members: slices.Collect(maps.Keys(known.speakers))}, nil
	}
	return chat.Audience{}, nil
}

// Fetch implements [bot.Adapter]. People's lines have no ids, so none can be quoted.
func (a *Adapter) Fetch(context.Context, chat.RoomID, chat.MessageID) (chat.Message, error) {
	return chat.Message{}, &chat.PlatformError{Failure: chat.Permanent, Err: errors.New("no such message")}
}

// Download implements [bot.Adapter].
func (a *Adapter) Download(_ context.Context, file chat.File, w io.Writer) error {
	f, err := os.Open(file.Ref)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// Profile implements [bot.Adapter].
func (a *Adapter) Profile(_ context.Context, user chat.UserID) (chat.Profile, error) {
	return chat.Profile{Name: string(user)}, nil
}

// Limits implements [bot.Adapter]. A terminal has none.
func (a *Adapter) Limits() bot.Limits { return bot.Limits{} }
