package term

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"daren/bot"
	"daren/internal/chat"
)

// maxLineBytes is far above the limit on a message, so that the bot is the one to refuse a long one.
const maxLineBytes = 16 << 20

// A Session says who is at a terminal, and where.
type Session struct {
	User chat.UserID // who speaks, unless a line says
	Dir  string      // what a relative path starts from
	Now  func() time.Time
}

type session struct {
	Session
	rooms  map[chat.RoomID]bool // guarded by the adapter's mutex
	hangUp context.CancelCauseFunc

	mu  sync.Mutex
	out *json.Encoder
}

func (s *session) write(e Event) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.out.Encode(e)
	if err != nil {
		s.hangUp(err)
	}
	return err
}

// Serve speaks the protocol until in ends and every input has been handled.
// It takes each line at once, so a click or a "stop" does not wait for a turn.
func (a *Adapter) Serve(ctx context.Context, who Session, in io.Reader, out io.Writer) error {
	select {
	case <-a.ready:
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	s := &session{Session: who, rooms: map[chat.RoomID]bool{}, hangUp: hangUp, out: json.NewEncoder(out)}
	s.out.SetEscapeHTML(false)
	defer a.attach(s)()

	var handling sync.WaitGroup
	defer handling.Wait()
	lines, readErr := readLines(ctx, in)
	for line := range lines {
		cause := rand.Text()
		if err := a.take(bot.WithCause(ctx, cause), s, line); err != nil {
			_ = s.write(Event{Type: Error, Text: err.Error()}) // a failed write hangs up
		}
		handling.Go(func() {
			if a.settle(ctx, cause) == nil {
				_ = s.write(Event{Type: Idle})
			}
		})
	}
	handling.Wait()
	if sessions, _ := a.watching(""); len(sessions) == 1 {
		_ = a.settle(ctx, "") // what an earlier process left has nobody else to answer to
	}
	return cmp.Or(context.Cause(ctx), readErr())
}

// readLines yields lines until in or ctx ends. A read cannot be cancelled, so
// its goroutine may outlive ctx, until its owner closes in.
func readLines(ctx context.Context, in io.Reader) (iter.Seq[[]byte], func() error) {
	lines, failed := make(chan []byte), make(chan error, 1)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLineBytes)
		for scanner.Scan() {
			if line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\uFEFF"))); len(line) > 0 {
				select {
				case lines <- bytes.Clone(line):
				case <-ctx.Done():
					return
				}
			}
		}
		if err := scanner.Err(); err != nil {
			failed <- fmt.Errorf("read a line of at most %d MB: %w", maxLineBytes>>20, err)
		}
	}()
	each := func(yield func([]byte) bool) {
		for {
			select {
			case line, more := <-lines:
				if !more || !yield(line) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
	return each, func() error {
		select {
		case err := <-failed:
			return err
		default:
			return nil
		}
	}
}

func (a *Adapter) attach(s *session) (detach func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions = append(a.sessions, s)
	close(a.attached)
	a.attached = make(chan struct{})
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.sessions = slices.DeleteFunc(a.sessions, func(other *session) bool { return other == s })
	}
}

// take translates one line, and hands it to the bot.
func (a *Adapter) take(ctx context.Context, s *session, line []byte) error {
	var in Input
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&in); err != nil {
		return fmt.Errorf(`each line must be a JSON object such as {"user":"manager","text":"hello"}: %w`, err)
	}
	user := cmp.Or(in.User, s.User)
	room := a.enter(s, user, in)
	switch {
	case in.Click != "":
		click := chat.Click{ID: rand.Text(), Sender: user, Button: in.Click, Ticked: in.Ticked}
		if in.Chat != "" {
			click.Room = room
		}
		return a.inbox.Click(ctx, click)
	case in.Home:
		return a.inbox.Notice(ctx, chat.Event{ID: rand.Text(), Kind: chat.HomeOpened, User: user})
	case in.Text == "" && in.File == "":
		return errors.New(`a line needs "text", "file" or "click"`)
	}

	m := chat.Message{
		ID: chat.MessageID(rand.Text()), Room: room, Direct: in.Chat == "", Sender: user, Sent: s.Now(),
		Mentioned: in.Chat != "" && !in.Aside, Text: in.Text, Quotes: in.Quote,
	}
	if path := in.File; path != "" {
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.Dir, path)
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("there is no file %s", in.File)
		}
		m.Files = []chat.File{{Name: filepath.Base(path), Ref: path}}
	}
	return a.inbox.Receive(ctx, m)
}

// enter notes that a user is in the room of an input, and returns that room.
func (a *Adapter) enter(s *session, user chat.UserID, in Input) chat.RoomID {
	a.mu.Lock()
	defer a.mu.Unlock()
	room := chat.RoomID(dmPrefix + user)
	if in.Chat != "" {
		room = groupPrefix + in.Chat
		known := cmp.Or(a.audiences[room], &audience{speakers: map[chat.UserID]bool{}})
		known.speakers[user], known.outsiders = true, known.outsiders || in.Outsiders
		a.audiences[room] = known
	}
	s.rooms[room] = true
	return room
}
