package feishu

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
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
	var connected atomic.Bool
	_, err := backoff.Retry(ctx,
		func() (struct{}, error) {
			err := a.connect(ctx, in, func() { connected.Store(true) })
			if final(err) && !connected.Load() {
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

// connect runs one SDK client until it stops.
func (a *Adapter) connect(ctx context.Context, in bot.Inbox, ready func()) error {
	self, err := a.identity(ctx)
	if err != nil {
		return err
	}
	err = larkws.NewClient(a.cfg.AppID, a.cfg.AppSecret,
		larkws.WithDomain(a.cfg.baseURL()),
		larkws.WithEventHandler(listener{a, in, self.OpenID}.dispatcher()),
		larkws.WithLogger(sdkLogger{a.log}),
		larkws.WithOnReady(ready), larkws.WithOnReconnected(ready),
		larkws.WithOnError(func(err error) { a.log.WarnContext(ctx, "connection failed", "error", err) }),
	).Start(ctx)
	// The SDK gives up on AuthFailed only when the app has too many connections, which passes.
	if refused, ok := errors.AsType[*larkws.ClientError](err); ok && refused.Code != larkws.AuthFailed {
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
