package bot

import (
	"cmp"
	"context"
	"sync"
	"time"

	"daren/internal/access"
)

// patience is how long a person waits before they see a sign of life.
const patience = 600 * time.Millisecond

// whenSlow calls show unless calm is called soon. Calm waits for show, and may be called again.
func (s *Surface) whenSlow(ctx context.Context, show func(context.Context) error) (calm func()) {
	if s.name == access.Terminal {
		return func() {} // its prompt shows that it is busy
	}
	shown := make(chan struct{})
	timer := time.AfterFunc(cmp.Or(s.Timing.Patience, patience), func() {
		defer close(shown)
		if err := show(ctx); err != nil && ctx.Err() == nil {
			s.Log.WarnContext(ctx, "show progress", "err", err)
		}
	})
	return sync.OnceFunc(func() {
		if !timer.Stop() {
			<-shown
		}
	})
}
