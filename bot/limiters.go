package bot

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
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
