package mcp

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"daren/internal/access"
	"daren/internal/fault"
)

// callsInTurn is about how many tools a client's model calls for one message of its person's.
const callsInTurn = 10

// A pace bounds each member's calls, whatever their tokens. It counts in
// memory, so that a read never waits for the store's writer.
type pace struct {
	perMinute int

	mu      sync.Mutex
	members map[access.MemberID]*rate.Limiter
}

// admit counts a new call. An answer is free, so that no person's approval is lost.
func (p *pace) admit(member access.MemberID, r Request, now time.Time) error {
	if r.Tool == "" || r.Answer != nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.members[member] == nil {
		p.members[member] = rate.NewLimiter(rate.Every(time.Minute/time.Duration(p.perMinute)), p.perMinute)
	}
	if !p.members[member].AllowN(now, 1) {
		return fault.New(fault.Limit, "mcp.too_many", p.perMinute)
	}
	return nil
}
