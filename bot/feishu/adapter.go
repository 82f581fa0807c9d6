// Package feishu connects Daren to Feishu and Lark over the SDK's long
// connection, so it needs no public address.
//
// It translates and decides nothing. An event is acked only after the inbox
// has taken it, a post is sent once however often it is tried, and what is
// shown is escaped so that it can neither mention anyone nor become markup.
//
// Users are open ids, rooms are chat ids, and a thread is named by the id of
// the message that starts it.
package feishu

import (
	"log/slog"
	"sync/atomic"
	"time"

	"daren/bot"
	"daren/internal/chat"
)

// An Adapter is one Feishu or Lark app. It implements [bot.Adapter].
type Adapter struct {
	cfg Config
	log *slog.Logger
	now func() time.Time
	api *client

	self        atomic.Pointer[botInfo]
	clicks      clickLog
	audiences   cache[chat.RoomID, chat.Audience]
	profiles    cache[chat.UserID, knownProfile]
	memberNames cache[chat.UserID, string]
}

var _ bot.Adapter = (*Adapter)(nil)

// New returns an adapter for a valid config. It makes no call until it is used.
func New(cfg Config, log *slog.Logger) *Adapter {
	log = log.With("platform", "feishu")
	return &Adapter{cfg: cfg, log: log, now: time.Now, api: newClient(cfg, log, time.Now)}
}

// Limits leaves room below Feishu's own: a request of 30 KB, which escaping
// eats into, and five writes in any second to a chat.
func (a *Adapter) Limits() bot.Limits {
	return bot.Limits{PageRows: 10, BodyBytes: 8000, Interval: 400 * time.Millisecond, Burst: 2, AfterClick: settleTime}
}
