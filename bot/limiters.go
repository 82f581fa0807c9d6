package bot

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store/queue"
)

// limiters holds a rate limiter for each person or room that was active lately.
type limiters[K comparable] struct {
	every time.Duration // zero is no limit
	burst int

	mu      sync.Mutex
	byKey   map[K]*rate.Limiter
	sweepAt int
}

func newLimiters[K comparable](every time.Duration, burst int) *limiters[K] {
	return &limiters[K]{every: every, burst: max(1, burst), byKey: map[K]*rate.Limiter{}}
}

func (l *limiters[K]) get(key K) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if limiter, found := l.byKey[key]; found {
		return limiter
	}
	if len(l.byKey) >= l.sweepAt {
		// A full limiter is no different from a new one.
		maps.DeleteFunc(l.byKey, func(_ K, limiter *rate.Limiter) bool { return l.every == 0 || limiter.Tokens() >= float64(l.burst) })
		l.sweepAt = 2*len(l.byKey) + 1024
	}
	l.byKey[key] = rate.NewLimiter(rate.Every(l.every), l.burst)
	return l.byKey[key]
}

// turnRate bounds the turns that one person may start.
func (b *Bot) turnRate(member access.MemberID) queue.Rate {
	perMinute := b.Limits.TurnsPerMinute
	return queue.Rate{Name: b.label("turns", string(member)), Every: time.Minute / time.Duration(perMinute), Burst: perMinute}
}

// pace is the platform's limit on posts and updates in one room.
func (s *Surface) pace(to chat.Address) queue.Rate {
	if s.Timing.Unpaced {
		return queue.Rate{}
	}
	limits := s.adapter.Limits()
	return queue.Rate{Name: s.label("posts", string(s.name), roomKey(to)), Every: limits.Interval, Burst: limits.Burst}
}

// afterClick is the pause that a click asks of a room's updates. Feishu undoes an
// update that comes before the click's answer, and an adapter knows only of its own clicks.
func (s *Surface) afterClick(to chat.Address) queue.Rate {
	if s.name != access.Feishu || !s.DB.Shared() {
		return queue.Rate{}
	}
	return queue.Rate{Name: s.label("clicks", string(s.name), roomKey(to)), Every: 200 * time.Millisecond}
}
