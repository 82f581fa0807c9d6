package slack

import (
	"context"
	"errors"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/sync/errgroup"
)

const maxFrame = 8 << 20

var (
	errSocketModeOff = errors.New("the app has Socket Mode turned off, so no event can arrive")
	errTurnedAway    = errors.New("the socket was closed with no greeting, as it is when the app has ten connections already")
)

// An acker acks an envelope, if its socket is still running.
type acker func(envelope string) error

// runSocket keeps a socket open and passes on what happens to it, until ctx
// ends or an attempt to connect fails. Left to itself, the SDK would let five
// minutes pass between attempts, and no time after a socket that Slack turns away.
func (a *Adapter) runSocket(ctx context.Context, visit func(socketmode.Event, acker)) error {
	const call = "apps.connections.open"
	socket := socketmode.New(a.api, socketmode.OptionReadLimit(maxFrame))
	group, ctx := errgroup.WithContext(ctx)
	ack := func(envelope string) error { return socket.AckCtx(ctx, envelope, nil) }
	group.Go(func() error { return classify(call, socket.RunContext(ctx)) })
	group.Go(func() error {
		var ungreeted bool
		for {
			var e socketmode.Event
			select {
			case <-ctx.Done():
				return nil
			case e = <-socket.Events:
			}
			if failed, ok := e.Data.(*slack.ConnectionErrorEvent); ok {
				return classify(call, failed.ErrorObj)
			}
			if ungreeted && e.Type == socketmode.EventTypeConnecting { // the SDK hides the disconnect itself
				return classify(call, errTurnedAway)
			}
			ungreeted = e.Type == socketmode.EventTypeConnected || ungreeted && e.Type != socketmode.EventTypeHello
			visit(e, ack)
		}
	})
	return group.Wait()
}
