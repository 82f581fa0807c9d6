package feishu

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
	larkws "github.com/larksuite/oapi-sdk-go/v3/ws"

	"daren/bot"
	"daren/internal/chat"
)

// Listen holds the long connection until ctx ends, and then returns nil.
//
// The SDK mends a broken link by itself, at the pace that Feishu sets. This
// loop covers the rest: a start with the network down, an app with no
// connection to spare, and an SDK that has given up. Only a refusal at the start
// ends it: after that the settings are known to be right, and the fault is Feishu's.
func (a *Adapter) Listen(ctx context.Context, in bot.Inbox) error {
	conn := connection{Adapter: a, in: in}
	_, err := backoff.Retry(ctx,
		func() (struct{}, error) {
			err := conn.run(ctx)
			if final(err) && !conn.proven {
				err = backoff.Permanent(err)
			}
			return struct{}{}, err
		},
		backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, wait time.Duration) {
			a.log.WarnContext(ctx, "not connected", "error", err, "retry_in", wait)
		}),
	)
	if errors.Is(err, context.Cause(ctx)) {
		return nil
	}
	return err
}

// A connection lasts across the attempts to hold it. The SDK calls its hooks within Start, so it needs no lock.
type connection struct {
	*Adapter
	in     bot.Inbox
	proven bool // it has connected at some time
	// unused is a client that has yet to connect, and so can be started again.
	// Each new one leaves a goroutine behind, and prints a line to standard output.
	unused *larkws.Client
}

// run runs an SDK client until it stops.
func (c *connection) run(ctx context.Context) error {
	self, err := c.identity(ctx)
	switch {
	case refusedWith(err, codeNoBot):
		return fmt.Errorf("add the Bot feature at %s, then publish a version: %w", c.console("bot"), err)
	case final(err):
		return fmt.Errorf("check feishu.app_id, app_secret and base_url: %w", err)
	case err != nil:
		return err
	}
	if c.unused == nil {
		ready := func() { c.proven, c.unused = true, nil }
		c.unused = larkws.NewClient(c.cfg.AppID, c.cfg.AppSecret,
			larkws.WithDomain(c.cfg.baseURL()),
			larkws.WithEventHandler(listener{c.Adapter, c.in, self.OpenID}.dispatcher()),
			larkws.WithLogger(sdkLogger{c.log}),
			larkws.WithOnReady(ready), larkws.WithOnReconnected(ready),
			larkws.WithOnError(func(err error) { c.log.WarnContext(ctx, "connection failed", "error", err) }),
		)
	}
	err = c.unused.Start(ctx)
	// Too many connections, which passes, is ExceedConnLimit at discovery and AuthFailed at the handshake.
	if refused, ok := errors.AsType[*larkws.ClientError](err); ok && refused.Code != larkws.ExceedConnLimit && refused.Code != larkws.AuthFailed {
		return failed(chat.Permanent, "the long connection was refused; check app_id, app_secret and base_url: %w", err)
	}
	return fmt.Errorf("feishu: long connection: %w", err)
}

type botInfo struct {
	OpenID string `json:"open_id"`
	Status int    `json:"activate_status"`
}

// botActive is the status of a bot whose app is published and enabled.
const botActive = 2

// identity returns the bot's own details, which mentions are matched against.
func (a *Adapter) identity(ctx context.Context) (botInfo, error) {
	if self := a.self.Load(); self != nil {
		return *self, nil
	}
	return a.fetchIdentity(ctx)
}

func (a *Adapter) fetchIdentity(ctx context.Context) (botInfo, error) {
	var answer struct {
		Bot botInfo `json:"bot"`
	}
	if err := a.api.call(ctx, request{method: http.MethodGet, path: "/bot/v3/info"}, &answer); err != nil {
		return botInfo{}, err
	}
	if answer.Bot.OpenID == "" {
		return botInfo{}, failed(chat.Permanent, "the app has no bot")
	}
	a.self.Store(&answer.Bot)
	return answer.Bot, nil
}
