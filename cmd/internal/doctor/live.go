package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"daren/bot"
	"daren/cmd/internal/app"
	"daren/internal/chat"
	"daren/internal/health"
)

const liveSubject = "live check"

// Live posts each kind of card to an admin on every platform, and gives them
// so long to tick and click. It says what it waits for on progress.
//
// The app is nil unless this process holds the store. It must not be running:
// it only stores what other people send meanwhile, for serve to answer.
func Live(ctx context.Context, a *app.App, held Holding, wait time.Duration, progress io.Writer) Report {
	if a == nil {
		return Report{fail(liveSubject, "it needs the store and the apps to itself, or it would take events that are not its own",
			"Stop daren serve and daren chat, mend any fault with the store, and run it again.")}
	}
	var printing sync.Mutex
	var checks []func() Report
	for _, p := range presences(a.Config, held) {
		tenant, err := a.Tenant(p.tenant)
		if err != nil {
			return Unloadable(err)
		}
		limits := p.adapter.Limits()
		r := &rehearsal{
			presence: p, Inbox: tenant.Bot.Attach(p.surface, p.adapter), cards: deck{p.lang, "doctor_" + rand.Text()[:12] + "_"},
			pace: rate.NewLimiter(rate.Every(limits.Interval), limits.Burst), clicks: make(chan chat.Click, 1), wait: wait,
			waiting: func() {
				printing.Lock()
				defer printing.Unlock()
				fmt.Fprintf(progress, "%s%s: in the admin's DM, tick rows 1 and 3 of the last card and press its button, within %v.\n", p.agency, p.name, wait)
			},
		}
		checks = append(checks, func() Report { return p.label(r.run(ctx)) })
	}
	if len(checks) == 0 {
		return Report{fail(liveSubject, "the config has no platform", "Add a "+a.Config.PlatformKeys(" or a ")+" block.")}
	}
	return sideBySide(checks)
}

// A rehearsal is the live check of one platform. It is that platform's inbox for the while.
type rehearsal struct {
	presence
	bot.Inbox
	cards   deck
	pace    *rate.Limiter
	clicks  chan chat.Click
	wait    time.Duration
	waiting func()
}

// Click keeps presses of the rehearsal's own buttons, and stores any other.
func (r *rehearsal) Click(ctx context.Context, c chat.Click) error {
	if !strings.HasPrefix(c.Button, r.cards.prefix) {
		return r.Inbox.Click(ctx, c)
	}
	if c.Button == r.cards.tickButton() {
		select {
		case r.clicks <- c:
		default: // a second press
		}
	}
	return nil
}

func (r *rehearsal) run(ctx context.Context) (report Report) {
	switch checked, others := r.checkApp(ctx); {
	case others > 0:
		return Report{fail(liveSubject, "another process uses this app, and the two would take each other's events", "Stop it, and run this again.")}
	case checked.Count(health.Fail) > 0 || r.admin == "":
		return Report{fail(liveSubject, "it was not tried", "Mend the faults above first.")}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.adapter.Listen(ctx, r) })
	report = r.perform(ctx)
	stop()
	if err := group.Wait(); err != nil {
		report = append(report, fail("connection", err.Error(), r.seeManual()))
	}
	return report
}

func (r *rehearsal) perform(ctx context.Context) (report Report) {
	note := func(subject string, err error) bool {
		if err != nil {
			report = append(report, fail(subject, err.Error(), "Check the admin's id, and that the app is available to them. "+r.seeManual()))
		} else {
			report = append(report, ok(subject))
		}
		return err == nil
	}
	var last chat.Sent
	for i, s := range r.cards.samples() {
		sent, err := r.send(ctx, i, s.post)
		if err == nil && s.then != nil {
			err = r.update(ctx, sent, s.then)
		}
		if !note("card: "+s.name, err) {
			return report
		}
		last = sent
	}

	r.waiting()
	ticks := r.awaitTicks(ctx)
	report = append(report, ticks)
	if ctx.Err() == nil {
		note("card: update at the end", r.update(ctx, last, r.cards.outcome(ticks.Level == health.OK)))
	}
	return report
}

func (r *rehearsal) send(ctx context.Context, n int, post chat.Post) (chat.Sent, error) {
	if err := r.pace.Wait(ctx); err != nil {
		return chat.Sent{}, err
	}
	return r.adapter.Send(ctx, chat.Delivery{To: chat.Address{User: r.admin}, Post: post, Key: fmt.Sprint(r.cards.prefix, n)})
}

func (r *rehearsal) update(ctx context.Context, at chat.Sent, card *chat.Card) error {
	if err := r.pace.Wait(ctx); err != nil {
		return err
	}
	return r.adapter.Update(ctx, at, chat.Post{Card: card})
}

func (r *rehearsal) awaitTicks(ctx context.Context) health.Finding {
	const subject = "click and ticks"
	ctx, cancel := context.WithTimeoutCause(ctx, r.wait, errors.New("no click arrived in "+r.wait.String()))
	defer cancel()
	select {
	case click := <-r.clicks:
		if got := slices.Sorted(slices.Values(click.Ticked)); !slices.Equal(got, wantedTicks()) {
			return fail(subject, fmt.Sprintf("the click arrived with the ticks %v, and not %v", got, wantedTicks()),
				"Try again, ticking just those. If you did, ticks do not work with this client: update it, and report the fault.")
		}
		return ok(subject)
	case <-ctx.Done():
		return fail(subject, context.Cause(ctx).Error(), "If you pressed the button, the app does not send its clicks to Daren. "+r.seeManual())
	}
}

func (r *rehearsal) seeManual() string {
	return fmt.Sprintf("Compare the app's settings with docs/%s.md.", r.surface)
}
