package eval

import (
	"cmp"
	"context"

	"daren/bot/term"
)

// wait moves the clock on, and returns what Daren posts as work falls due.
func (p *player) wait(ctx context.Context, step Step) (events []term.Event, err error) {
	caughtUp := make(chan error, 1)
	go func() {
		before := p.Runner.CatchUp(ctx) // so that the clock does not jump under a running job
		p.clock.skipped.Add(int64(step.Wait))
		caughtUp <- cmp.Or(before, p.Runner.CatchUp(ctx))
	}()
	// A delivery does not end until its event has been read.
	for posted := p.terminal.Events; ; {
		select {
		case event, open := <-posted:
			if !open {
				posted = nil
				continue
			}
			events = append(events, event)
		case err := <-caughtUp:
			// The last event may still be on its way. Talk that is not for Daren gets an idle, which comes after it.
			last, lastErr := p.terminal.Do(term.Input{User: step.user(), Chat: "elsewhere", Text: "…", Aside: true})
			events = append(events, last...)
			p.screen.show(events)
			return events, cmp.Or(err, lastErr)
		}
	}
}
