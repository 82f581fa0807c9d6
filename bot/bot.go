// Package bot stands between chat platforms and the harness. An input is
// committed and then acked; a turn or a click is work on the queue; and what
// Daren says is a stored post that a delivery brings to the platform.
//
//	Adapter → Inbox → turn → agent ┐
//	                → click → gate ┴→ outbox → deliver → Adapter
//
// Whatever all platforms need is here, once: who is addressing Daren, what a
// room may see, paging, pacing, splitting and retries.
package bot

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"daren/agent"
	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// InputLimits bound what one person may send.
type InputLimits struct {
	MessageBytes   int `yaml:"message_bytes"`
	UploadBytes    int `yaml:"upload_bytes"`
	TurnsPerMinute int `yaml:"turns_per_minute"`
}

// Timing lets tests and benchmarks take the wall clock out of a run. The zero value is the product's.
type Timing struct {
	Patience time.Duration // before a sign of life is shown
	Unpaced  bool          // platforms' rate limits are ignored
}

// Config is what a [Bot] is made of.
type Config struct {
	Tenant access.TenantID
	DB     store.DB
	Runner *queue.Runner
	Gate   *gate.Gate
	Agent  *agent.Agent // nil when no model is configured; buttons still work
	Site   string       // the browser's URL; empty when this process does not serve it
	// Platforms are all that Daren is built with, whether or not this process is on them.
	Platforms []access.Platform
	Limits    InputLimits
	Timing    Timing
	Log       *slog.Logger
	Now       func() time.Time
}

// A Bot is one tenant's Daren, on any number of surfaces.
type Bot struct {
	Config
}

// New returns a bot that is on no surface yet.
func New(c Config) *Bot {
	b := &Bot{Config: c}
	c.Runner.Handle(gate.ProgressKind(c.Tenant), queue.Handler{Run: b.showProgress, Crashes: queue.Persistent})
	c.Runner.Handle(tools.AnnouncementKind(c.Tenant), queue.Handler{Run: b.announce, Crashes: queue.Persistent})
	return b
}

// A Surface is a bot on one platform. It is that platform's [Inbox].
type Surface struct {
	*Bot
	name    access.Surface
	adapter Adapter
	running runningTurns
}

// deliveryTries spans about an hour, which is as long as platforms remember a post's key.
const deliveryTries = 35

// Attach puts the bot on a platform. It must be called before the runner runs.
func (b *Bot) Attach(name access.Surface, adapter Adapter) *Surface {
	s := &Surface{Bot: b, name: name, adapter: adapter}
	b.Runner.Handle(b.kind(turnWork, name), queue.Handler{Run: s.runTurn, GiveUp: s.turnGivenUp, Tries: 3, Owner: senderOf, Turn: turnOf})
	b.Runner.Handle(b.kind(clickWork, name), queue.Handler{Run: s.runClick, GiveUp: s.clickGivenUp, Tries: 3})
	b.Runner.Handle(b.kind(eventWork, name), queue.Handler{Run: s.runEvent})
	b.Runner.Handle(b.kind(deliveryWork, name), queue.Handler{Run: s.deliver, GiveUp: s.deliveryGivenUp, Tries: deliveryTries, Crashes: queue.Persistent})
	return s
}

// Listen takes the platform's events until ctx ends.
func (s *Surface) Listen(ctx context.Context) error { return s.adapter.Listen(ctx, s) }

type work string

const (
	turnWork     work = "turn"
	clickWork    work = "click"
	eventWork    work = "event"
	deliveryWork work = "deliver"
)

// kind includes the surface, so that a process takes only the work of platforms that it is connected to.
func (b *Bot) kind(w work, surface access.Surface) store.Kind {
	return store.Kind(b.label(string(w), string(surface)))
}

// label makes a lane, key or kind that no other tenant has.
func (b *Bot) label(what string, parts ...string) string {
	return what + "/" + string(b.Tenant) + "/" + strings.Join(parts, "/")
}

// books reads as Daren itself. What it reads goes to no room and no model
// without a check of the scope that it was written under.
func (b *Bot) books(ctx context.Context, fn func(*records.Reader)) error {
	return b.DB.View(ctx, func(snapshot store.Reader) error {
		fn(records.Read(snapshot, access.System(b.Tenant)))
		return nil
	})
}
