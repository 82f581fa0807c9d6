package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/sync/errgroup"

	"daren/bot"
	"daren/internal/chat"
)

const (
	maxFrame = 8 << 20
	// maxUnacked bounds the envelopes in hand. Past it, the socket is not read.
	maxUnacked = 1024
)

// Listen feeds in until ctx ends. A room's events reach it one at a time, in
// the order of their arrival; rooms do not wait for each other.
func (a *Adapter) Listen(ctx context.Context, in bot.Inbox) error {
	err := a.awaitIdentity(ctx)
	if err == nil {
		rooms, mentions := newLanes(), newTwins()
		err = a.runSocket(ctx, func(ctx context.Context, socket *socketmode.Client, e socketmode.Event) error {
			a.logSocket(e)
			if env, ok := a.open(e); ok {
				rooms.run(mentions.order(ctx, env, func() { a.handle(ctx, socket, in, env) }))
			}
			return nil
		})
		rooms.wait()
	}
	if ctx.Err() == nil {
		return err
	}
	return nil
}

// awaitIdentity outlasts an outage at start-up, but not a bad token.
func (a *Adapter) awaitIdentity(ctx context.Context) error {
	_, err := backoff.Retry(ctx, func() (*slack.AuthTestResponse, error) {
		self, err := a.self(ctx)
		if isPermanent(err) {
			return nil, backoff.Permanent(fmt.Errorf("check slack.bot_token: %w", err))
		}
		return self, err
	}, backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(err error, wait time.Duration) {
		a.log.Warn("cannot reach Slack", "err", err, "retry_in", wait)
	}))
	return err
}

// runSocket keeps a socket open and passes on what happens to it, until ctx
// ends, visit fails, or Slack refuses the app token.
func (a *Adapter) runSocket(ctx context.Context, visit func(context.Context, *socketmode.Client, socketmode.Event) error) error {
	refused := func(err error) error {
		return fmt.Errorf("check slack.app_token: %w", classify("apps.connections.open", err))
	}
	socket := socketmode.New(a.api, socketmode.OptionReadLimit(maxFrame))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return refused(socket.RunContext(ctx)) })
	group.Go(func() error {
		for {
			select {
			case <-ctx.Done():
				return nil
			case e := <-socket.Events:
				if failed, ok := e.Data.(*slack.ConnectionErrorEvent); ok && hopeless(failed.ErrorObj) {
					return refused(failed.ErrorObj)
				}
				if err := visit(ctx, socket, e); err != nil {
					return err
				}
			}
		}
	})
	return group.Wait()
}

// hopeless picks out the refusals that the SDK would retry for ever.
func hopeless(err error) bool {
	code := refusalCode(err)
	return code == "missing_scope" || code == "not_allowed_token_type" || code == "token_expired"
}

func (a *Adapter) logSocket(e socketmode.Event) {
	switch data := e.Data.(type) {
	case *slack.ConnectionErrorEvent:
		a.log.Warn("cannot connect to Slack", "err", data.ErrorObj, "retry_in", data.Backoff)
	case *socketmode.ErrorWriteFailed:
		a.log.Warn("an ack did not reach Slack", "err", data.Cause)
	}
	if e.Type != socketmode.EventTypeHello {
		return
	}
	a.log.Info("connected to Slack")
	if n := e.Request.NumConnections; n > 1 {
		a.log.Warn("another process is connected to this Slack app; unless it is a replica on this store, the events that it takes are lost here", "connections", n)
	}
}

// open returns the envelope in e, also one that the SDK gave up on.
func (a *Adapter) open(e socketmode.Event) (envelope, bool) {
	req := e.Request
	if bad, ok := e.Data.(*socketmode.ErrorBadMessage); ok {
		req = new(socketmode.Request)
		if err := lenient(json.Unmarshal(bad.Message, req)); err != nil {
			a.log.Warn("unreadable frame from Slack", "err", err)
		}
	}
	if req == nil || req.EnvelopeID == "" {
		return envelope{}, false
	}
	env := envelope{ID: req.EnvelopeID}
	if err := lenient(json.Unmarshal(req.Payload, &env.Payload)); err != nil {
		// It is still acked: a retry would be no easier to read.
		a.log.Warn("unreadable envelope from Slack", "envelope", env.ID, "err", err)
	}
	return env, true
}

func (e envelope) room() chat.RoomID {
	return cmp.Or(chat.RoomID(e.Payload.Event.Channel), e.Payload.Container.Channel)
}

func (a *Adapter) handle(ctx context.Context, socket *socketmode.Client, in bot.Inbox, env envelope) {
	if ctx.Err() != nil {
		return
	}
	err := a.dispatch(ctx, in, env.Payload)
	if err == nil {
		err = socket.AckCtx(ctx, env.ID, nil)
	}
	if err != nil && ctx.Err() == nil {
		a.log.Error("Slack event left unacked", "envelope", env.ID, "room", env.room(), "err", err)
	}
}

// lanes runs the jobs of a room in order, and rooms side by side.
type lanes struct {
	jobs errgroup.Group

	mu   sync.Mutex
	last map[chat.RoomID]chan struct{} // closed when the room's newest job is done
}

func newLanes() *lanes {
	l := &lanes{last: map[chat.RoomID]chan struct{}{}}
	l.jobs.SetLimit(maxUnacked)
	return l
}

func (l *lanes) run(room chat.RoomID, job func()) {
	done := make(chan struct{})
	l.mu.Lock()
	previous := l.last[room]
	l.last[room] = done
	l.mu.Unlock()

	l.jobs.Go(func() error {
		defer close(done)
		if previous != nil {
			<-previous
		}
		job()
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.last[room] == done {
			delete(l.last, room)
		}
		return nil
	})
}

func (l *lanes) wait() { _ = l.jobs.Wait() } // no job returns an error
