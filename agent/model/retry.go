package model

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// longestWait bounds Retry-After: someone is waiting for this reply.
const longestWait = time.Minute

// persist sends r to one endpoint until it answers or trying again is pointless.
func (c *Client) persist(ctx context.Context, e *endpoint, r Request) (Reply, error) {
	body, err := e.body(r)
	if err != nil {
		return Reply{}, err
	}
	delays := backoff.ExponentialBackOff{
		InitialInterval: 500 * time.Millisecond, MaxInterval: 8 * time.Second, Multiplier: 2, RandomizationFactor: 0.25,
	}
	askedAgain := false
	for left := orElse(e.Retries, defaultRetries); ; left-- {
		reply, err := e.attempt(ctx, body)
		failure, failed := errors.AsType[*Error](err)
		if !failed || left == 0 {
			return reply, err
		}
		var wait time.Duration
		switch {
		case failure.Kind == BadReply && !askedAgain:
			askedAgain = true
		case failure.passing:
			if wait = orElse(failure.retryAfter, delays.NextBackOff()); wait > longestWait {
				return Reply{}, err
			}
		default:
			return Reply{}, err
		}
		c.log.WarnContext(ctx, "asking the model again", "wait", wait, "err", err)
		if err := c.sleep(ctx, wait); err != nil {
			return Reply{}, err
		}
	}
}

// retryAfter returns the wait that a provider asks for, or nil.
func retryAfter(h http.Header) *time.Duration {
	span := func(header string, unit time.Duration) *time.Duration {
		if n, err := strconv.ParseFloat(h.Get(header), 64); err == nil && n >= 0 {
			return new(time.Duration(min(n*float64(unit), float64(24*time.Hour))))
		}
		return nil
	}
	if wait := span("Retry-After-Ms", time.Millisecond); wait != nil {
		return wait
	}
	// A date is measured against the provider's clock, which may not be ours.
	until, errUntil := http.ParseTime(h.Get("Retry-After"))
	now, errNow := http.ParseTime(h.Get("Date"))
	if errUntil == nil && errNow == nil {
		return new(max(0, until.Sub(now)))
	}
	return span("Retry-After", time.Second)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
