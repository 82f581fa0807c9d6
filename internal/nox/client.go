// Package nox is a client of NoxInfluencer's Skill HTTP API.
//
// A paid call is sent once. A field whose shape the vendor has not confirmed
// is read tolerantly, and a reply that cannot be read is an error, never an
// empty result.
package nox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"daren/internal/creator"
	"daren/internal/provider"
	"daren/internal/text"
)

// Name is the provider's name in the config and in the argument "source".
const Name = "noxinfluencer"

const (
	label            = "NoxInfluencer"
	defaultBaseURL   = "https://skill.noxinfluencer.com/api/v1"
	defaultPerMinute = 30
	leastPerMinute   = 10
)

// Config is the block providers.noxinfluencer.
type Config struct {
	provider.Endpoint `yaml:",inline"`
	RequestsPerMinute int `yaml:"requests_per_minute"`
}

// Validate returns the first mistake, starting with its key.
func (c Config) Validate() error {
	if c.RequestsPerMinute != 0 && c.RequestsPerMinute < leastPerMinute {
		return fmt.Errorf("requests_per_minute: it must be at least %d", leastPerMinute)
	}
	return c.Endpoint.Validate()
}

// A Client is a [provider.Provider]. It holds its key's rate limit, so make one for each key.
type Client struct {
	key, base string
	line      *provider.Line
	now       func() time.Time
	limiter   *rate.Limiter
	wait      func(context.Context) error // for the rate limit
	others    SharedRest                  // nil while the key is this process's alone

	mu      sync.Mutex
	resting time.Time // until when the provider has asked to be left alone
	prices  priceList
	priced  time.Time // when prices was fetched
}

// New returns a client that dates figures by now.
func New(c Config, now func() time.Time) *Client {
	// A burst and a minute's refill together stay within the limit.
	perMinute := cmp.Or(c.RequestsPerMinute, defaultPerMinute)
	burst := perMinute / 5
	client := &Client{
		key: c.APIKey, base: strings.TrimRight(cmp.Or(c.BaseURL, defaultBaseURL), "/"), now: now,
		limiter: rate.NewLimiter(rate.Limit(perMinute-burst)/60, burst),
	}
	client.line, client.wait = provider.NewLine(client), client.limiter.Wait
	return client
}

// Limit returns the key's rate limit.
func (c *Client) Limit() (every time.Duration, burst int) {
	return time.Duration(float64(time.Second) / float64(c.limiter.Limit())), c.limiter.Burst()
}

// A SharedRest is a pause that every process with one key keeps.
type SharedRest interface {
	Begin(ctx context.Context, length time.Duration)
	Wait(context.Context) error
}

// PaceBy leaves the rate limit to wait, and shares the rest after a 429, for a
// key that several processes use. It must come before any call.
func (c *Client) PaceBy(wait func(context.Context) error, rest SharedRest) {
	c.wait, c.others = wait, rest
}

// Name implements [provider.Provider].
func (*Client) Name() string { return Name }

// Say implements [text.Sayer].
func (*Client) Say(text.Lang) string { return label }

// Covers implements [provider.Provider].
func (*Client) Covers(p creator.Platform) bool {
	return p == creator.YouTube || p == creator.TikTok || p == creator.Instagram
}

// Pace implements [provider.Provider].
func (c *Client) Pace(ctx context.Context) error {
	c.mu.Lock()
	rest := time.Until(c.resting)
	c.mu.Unlock()
	select {
	case <-time.After(rest):
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.others != nil {
		if err := c.others.Wait(ctx); err != nil {
			return err
		}
	}
	return c.wait(ctx)
}

// rest holds back paid calls after a rate limit.
func (c *Client) rest(ctx context.Context, header http.Header) {
	wait := time.Minute
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		wait = min(wait, time.Duration(seconds)*time.Second)
	}
	c.mu.Lock()
	c.resting = time.Now().Add(wait)
	c.mu.Unlock()
	if c.others != nil {
		c.others.Begin(ctx, wait)
	}
}

type envelope struct {
	Success *bool           `json:"success"`
	Data    json.RawMessage `json:"data"`
	Code    string          `json:"error_code"`
	Summary string          `json:"summary"`
	Action  struct {
		URL  string `json:"url"`
		Hint string `json:"hint"`
	} `json:"action"`
}

// call sends one request, a POST if it has a body, and decodes the reply's data.
func call[Data any](ctx context.Context, c *Client, path string, body []byte) (data Data, err error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return data, err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	reply, err := c.line.Send(request)
	if err != nil {
		return data, err
	}

	// The envelope decides, whatever the status: a proxy's 403 is no bad key.
	var e envelope
	switch err := json.Unmarshal(reply.Body, &e); {
	case err != nil || e.Success == nil:
		return data, c.fail(provider.Broken, fmt.Sprintf("HTTP %d, and not from the API", reply.Status))
	case !*e.Success:
		return data, c.refusal(ctx, e, reply.Header)
	case !bytes.HasPrefix(e.Data, []byte("{")):
		return data, c.fail(provider.Unreadable, "no data")
	}
	if err := json.Unmarshal(e.Data, &data); err != nil {
		return data, c.fail(provider.Unreadable, err.Error())
	}
	return data, nil
}

// free makes a call that costs nothing, and so may be repeated.
func free[Data any](ctx context.Context, c *Client, path string) (data Data, err error) {
	err = provider.Retrying(ctx, func() (err error) {
		switch err := c.wait(ctx); {
		case errors.Is(err, context.Canceled):
			return err
		case errors.Is(err, context.DeadlineExceeded): // an earlier call took all the time
			return c.fail(provider.NoAnswer, err.Error())
		case err != nil:
			return c.fail(provider.RateLimit, "too many calls are waiting")
		}
		data, err = call[Data](ctx, c, path, nil)
		return err
	})
	return data, err
}

func (c *Client) fail(trouble provider.Trouble, detail string) *provider.Error {
	return &provider.Error{Provider: c, Trouble: trouble, Detail: provider.Quoting(detail, c.key)}
}

func (c *Client) refusal(ctx context.Context, e envelope, header http.Header) error {
	trouble := provider.Broken
	switch {
	case e.Code == "SCOPE_REQUIRED", strings.Contains(e.Code+e.Summary, "40017"):
		trouble = provider.PlanLimit
	case e.Code == "INVALID_API_KEY":
		trouble = provider.BadKey
	case e.Code == "INSUFFICIENT_CREDIT":
		trouble = provider.OutOfCredit
	case e.Code == "INVALID_REQUEST":
		trouble = provider.Rejected
	case e.Code == "RATE_LIMITED":
		trouble = provider.RateLimit
		c.rest(ctx, header)
	}
	err := c.fail(trouble, text.Dots(e.Code, e.Summary))
	err.Hint = text.Dots(provider.Quoting(e.Action.Hint, c.key), provider.Quoting(ownLink(e.Action.URL), c.key))
	return err
}

// ownLink returns a link if it leads to the vendor's site, without its query.
func ownLink(link string) string {
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "https" || !strings.HasSuffix("."+u.Host, ".noxinfluencer.com") {
		return ""
	}
	return "https://" + u.Host + u.EscapedPath()
}
