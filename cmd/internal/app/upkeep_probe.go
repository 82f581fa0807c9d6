package app

import (
	"context"
	"sync"
	"time"

	"daren/store"
)

const (
	// probeTime is how long an answer about the store stands, so that asking cannot load the disk.
	probeTime = 2 * time.Second
	// stalledAfter is how long a trial commit may take.
	stalledAfter = 2 * time.Second
)

// A storeProbe finds out whether the store commits: a full disk still reads.
// A commit that has begun cannot be called off, so nobody who asks makes one.
type storeProbe struct {
	*App
	asked chan struct{}

	mu     sync.Mutex
	trial  chan struct{} // closed when the commit under way ends; nil if there is none
	stalls time.Time     // when that one is late
	at     time.Time     // when the last one ended
	err    error
}

// run makes the trial commits, one at a time.
func (p *storeProbe) run(ctx context.Context) error {
	for {
		select {
		case <-p.asked:
		case <-ctx.Done():
			return nil
		}
		err := p.DB.Update(ctx, func(tx store.Tx) error {
			store.Save(tx, store.K("checked"), p.Now())
			return nil
		})
		if err != nil && ctx.Err() == nil {
			p.Log.Error("the store does not commit", "err", err)
		}
		p.mu.Lock()
		close(p.trial)
		p.trial, p.at, p.err = nil, p.Now(), err
		p.mu.Unlock()
	}
}

func (p *storeProbe) commits(ctx context.Context) bool {
	p.mu.Lock()
	if p.trial == nil && p.Now().Sub(p.at).Abs() >= probeTime {
		p.trial, p.stalls = make(chan struct{}), time.Now().Add(stalledAfter)
		p.asked <- struct{}{}
	}
	trial, stalls := p.trial, p.stalls
	p.mu.Unlock()
	if trial != nil {
		select {
		case <-trial:
		case <-time.After(time.Until(stalls)):
			return false
		case <-ctx.Done():
			return false
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err == nil
}
