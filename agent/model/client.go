// Package model talks to language models, over chat completions or the
// Responses API, and hides how their providers differ.
//
// A message is encoded once, as a [Wire], and those bytes are what every later
// request carries: providers' caches hit, and a long history costs no encoding.
// A Wire holds the reasoning state that its provider wants back, so storing it
// is all it takes to survive a restart. Only that provider is sent the state.
//
// Whatever [Client.Complete] returns is safe to append to the history. A reply
// that is empty, partial or garbled is an [Error], and a call whose arguments
// are unusable is marked [Call.Broken].
package model

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"
)

// benchTime is how long the fallback goes first after the primary timed out.
// Without it, every step of every turn would wait out the timeout again.
const benchTime = 5 * time.Minute

// A Client calls one model and, when that fails, its fallback. It is safe for concurrent use.
type Client struct {
	log       *slog.Logger
	endpoints []*endpoint // the primary, then any fallback
	now       func() time.Time
	sleep     func(context.Context, time.Duration) error

	benchedUntil atomic.Int64 // in Unix seconds
}

// New returns a client for primary and an optional fallback. It does no I/O.
func New(log *slog.Logger, primary Config, fallback *Config) (*Client, error) {
	t, err := primary.resolve()
	if err != nil {
		return nil, err
	}
	c := &Client{log: log, endpoints: []*endpoint{newEndpoint(t)}, now: time.Now, sleep: sleep}
	if fallback != nil {
		if t, err = fallback.resolve(); err != nil {
			return nil, fmt.Errorf("fallback: %w", err)
		}
		c.endpoints = append(c.endpoints, newEndpoint(t))
	}
	return c, nil
}

// Name returns the name of the primary model.
func (c *Client) Name() string { return c.endpoints[0].Name }

// A Prefix is the start that requests share: the settings, the tools and the
// system text. It belongs to the client that made it, and never changes.
type Prefix struct {
	heads map[*endpoint][]byte
	err   error
}

// Prefix encodes the system text and the tools, of which there may be none.
// A schema that is not a JSON object fails each request that uses the result.
func (c *Client) Prefix(system string, tools []Tool) *Prefix {
	tools, err := portable(tools)
	if err != nil {
		return &Prefix{err: err}
	}
	p := &Prefix{heads: map[*endpoint][]byte{}}
	for _, e := range c.endpoints {
		p.heads[e] = e.codec.head(system, tools)
	}
	return p
}

// Encode returns m in the primary's dialect. For a model's own message, keep
// [Reply.Wire] instead: it also holds the reasoning state.
func (c *Client) Encode(m Message) Wire { return c.endpoints[0].encode(m) }

// A Request asks for the model's next step.
type Request struct {
	Prefix *Prefix
	// History may mix dialects. Each call in it must be followed by its result.
	History []Wire
	// CacheKey is the same for requests that share a history, such as one conversation's.
	CacheKey string
}

// Complete returns the model's next step. When ctx ends first, it returns
// ctx's error. When both models fail, it returns the primary's [Error].
func (c *Client) Complete(ctx context.Context, r Request) (Reply, error) {
	if r.Prefix.err != nil {
		return Reply{}, r.Prefix.err
	}
	primary, order := c.endpoints[0], c.endpoints
	if len(order) > 1 && c.now().Unix() < c.benchedUntil.Load() {
		order = []*endpoint{order[1], primary}
	}
	var primaryErr error
	for _, e := range order {
		reply, err := c.persist(ctx, e, r)
		failure, failed := errors.AsType[*Error](err)
		if !failed {
			c.checkRead(ctx, e, r.Prefix, reply.Usage)
			return reply, err
		}
		if e == primary {
			if failure.Kind == Moderation || failure.Kind == Overflow {
				return Reply{}, err // the request itself must change
			}
			if failure.timedOut {
				c.benchedUntil.Store(c.now().Add(benchTime).Unix())
			}
			primaryErr = err
		}
		if len(order) > 1 {
			c.log.WarnContext(ctx, "one of the two models failed", "err", err)
		}
	}
	return Reply{}, primaryErr
}

// checkRead warns, once, of a server that counts too few tokens to have read the
// prefix. llama.cpp drops tools that a template lacks, and Ollama truncates, in silence.
func (c *Client) checkRead(ctx context.Context, e *endpoint, p *Prefix, used Usage) {
	const mostBytesAToken, tooShortToTell = 12, 2048
	size := len(p.heads[e])
	if used.Reported && size > tooShortToTell && used.Input*mostBytesAToken < size && !e.warned.Swap(true) {
		c.log.WarnContext(ctx, "the model read only part of the request; check that its chat template supports tools and that its context is large enough",
			"model", e.Name, "tokens", used.Input, "bytes", size)
	}
}
