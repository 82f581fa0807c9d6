package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/sync/errgroup"

	"daren/bot"
	"daren/internal/chat"
)

const (
	// maxUnacked bounds the envelopes in hand. Past it, the socket is not read.
	maxUnacked = 1024
	// maxPause is short because Slack gives up on an event within minutes.
	maxPause = 30 * time.Second
)

// Listen feeds in until ctx ends or Slack refuses a token. A room's events reach
// it one at a time, in the order of their arrival; rooms do not wait for each other.
func (a *Adapter) Listen(ctx context.Context, in bot.Inbox) error {
	rooms, mentions := newLanes(), newTwins()
	defer rooms.wait()
	pauses := backoff.NewExponentialBackOff()
	pauses.MaxInterval = maxPause
	visit := func(e socketmode.Event, ack acker) {
		a.logSocket(e)
		if e.Type == socketmode.EventTypeHello {
			pauses.Reset()
		}
		if env, ok := a.open(e); ok {
			rooms.run(mentions.order(ctx, env, func() { a.handle(ctx, in, env, ack) }))
		}
	}
	_, err := backoff.Retry(ctx,
		func() (struct{}, error) { return struct{}{}, heedWait(a.connect(ctx, visit)) },
		backoff.WithBackOff(pauses),
		backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, wait time.Duration) {
			a.log.Warn("cannot connect to Slack", "err", err, "retry_in", wait)
		}),
	)
	if ctx.Err() == nil {
		return err
	}
	return nil
}

// connect runs a socket until it fails. A failure that only a new token can mend is marked permanent.
func (a *Adapter) connect(ctx context.Context, visit func(socketmode.Event, acker)) error {
	switch _, err := a.self(ctx); {
	case isPermanent(err):
		return backoff.Permanent(fmt.Errorf("check slack.bot_token: %w", err))
	case err != nil:
		return err
	}
	err := a.runSocket(ctx, visit)
	switch refusalCode(err) {
	case "invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "missing_scope", "not_allowed_token_type":
		return backoff.Permanent(fmt.Errorf("check slack.app_token: %w", err))
	default:
		return err
	}
}

// heedWait makes the next attempt wait as long as a rate limit has asked.
func heedWait(err error) error {
	if limited, ok := errors.AsType[*chat.PlatformError](err); ok && limited.Wait > 0 {
		return fmt.Errorf("%w: %w", err, &backoff.RetryAfterError{Duration: limited.Wait})
	}
	return err
}

func (a *Adapter) logSocket(e socketmode.Event) {
	if failed, ok := e.Data.(*socketmode.ErrorWriteFailed); ok {
		a.log.Warn("an ack did not reach Slack", "err", failed.Cause)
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

func (a *Adapter) handle(ctx context.Context, in bot.Inbox, env envelope, ack acker) {
	if ctx.Err() != nil {
		return
	}
	err := a.dispatch(ctx, in, env.Payload)
	if err == nil {
		err = ack(env.ID)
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
