// Package youtube is a client of the YouTube Data API, for public data.
//
// It costs no credits, but a project gets few searches a day, so each is a
// cost and is sent once. The key travels in a header, never in an address.
package youtube

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	_ "time/tzdata" // the quota's day is California's, on any machine

	"daren/internal/creator"
	"daren/internal/health"
	"daren/internal/provider"
	"daren/internal/text"
)

// Name is the provider's name in the config and in the argument "source".
const Name = "youtube"

const (
	label           = creator.Lender
	defaultBaseURL  = "https://youtube.googleapis.com/youtube/v3"
	defaultSearches = 100
)

// Config is the block providers.youtube.
type Config struct {
	provider.Endpoint `yaml:",inline"`
	DailySearches     int `yaml:"daily_searches"`
}

// Validate returns the first mistake, starting with its key.
func (c Config) Validate() error {
	if c.DailySearches < 0 {
		return errors.New("daily_searches: it cannot be negative")
	}
	return c.Endpoint.Validate()
}

// A Client is a [provider.Provider].
type Client struct {
	key, base string
	searches  int
	line      *provider.Line
	now       func() time.Time
}

// New returns a client that dates figures by now.
func New(c Config, now func() time.Time) *Client {
	client := &Client{
		key: c.APIKey, base: strings.TrimRight(cmp.Or(c.BaseURL, defaultBaseURL), "/"),
		searches: cmp.Or(c.DailySearches, defaultSearches), now: now,
	}
	client.line = provider.NewLine(client)
	return client
}

// Name implements [provider.Provider].
func (*Client) Name() string { return Name }

// Say implements [text.Sayer].
func (*Client) Say(text.Lang) string { return label }

// Covers implements [provider.Provider].
func (*Client) Covers(p creator.Platform) bool { return p == creator.YouTube }

// Pace implements [provider.Provider]. One call at a time is far below YouTube's rate limit.
func (*Client) Pace(context.Context) error { return nil }

// Quote implements [provider.Provider]. The API cannot say how many searches are left, so the caller counts them.
func (c *Client) Quote(_ context.Context, items ...provider.Item) (provider.Quote, error) {
	pacific, err := time.LoadLocation("America/Los_Angeles")
	if err != nil {
		return provider.Quote{}, err
	}
	year, month, day := c.now().In(pacific).Date()
	quote := provider.Quote{
		Prices: map[provider.Item]provider.Credits{},
		Ration: &provider.Ration{Searches: c.searches, Since: time.Date(year, month, day, 0, 0, 0, 0, pacific)},
	}
	for _, item := range items {
		if item == provider.Search || item == provider.Content {
			quote.Prices[item] = 0
		}
	}
	return quote, nil
}

// Check tests the key by looking up YouTube's own channel, which uses no search.
func (c *Client) Check(ctx context.Context) health.Finding {
	_, err := lookUp[channel](ctx, c, "channels", url.Values{"part": {"id"}, "forHandle": {"@youtube"}})
	return provider.Finding(Name, err)
}

type list[Item any] struct {
	Kind  string `json:"kind"`
	Items []Item `json:"items"` // absent when nothing matches
	Next  string `json:"nextPageToken"`
	Error *struct {
		Message string `json:"message"`
		Errors  []struct {
			Reason string `json:"reason"`
		} `json:"errors"`
	} `json:"error"`
}

// get sends one request.
func get[Item any](ctx context.Context, c *Client, resource string, query url.Values) (found list[Item], err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/"+resource+"?"+query.Encode(), nil)
	if err != nil {
		return found, err
	}
	request.Header.Set("X-Goog-Api-Key", c.key)
	reply, err := c.line.Send(request)
	if err != nil {
		return found, err
	}
	switch err := json.Unmarshal(reply.Body, &found); {
	case err == nil && found.Error != nil:
		reason := ""
		if len(found.Error.Errors) > 0 {
			reason = found.Error.Errors[0].Reason
		}
		return found, c.fail(troubleOf(reply.Status, reason, found.Error.Message), text.Dots(reason, found.Error.Message))
	case reply.Status != http.StatusOK:
		return found, c.fail(provider.Broken, fmt.Sprintf("HTTP %d, and not from the API", reply.Status))
	case err != nil:
		return found, c.fail(provider.Unreadable, err.Error())
	case !strings.HasSuffix(found.Kind, "ListResponse"):
		return found, c.fail(provider.Unreadable, "it is not a list")
	}
	return found, nil
}

// lookUp makes a call that uses no search, and so may be repeated.
func lookUp[Item any](ctx context.Context, c *Client, resource string, query url.Values) (items []Item, err error) {
	err = provider.Retrying(ctx, func() error {
		found, err := get[Item](ctx, c, resource, query)
		items = found.Items
		return err
	})
	return items, err
}

func troubleOf(status int, reason, message string) provider.Trouble {
	switch {
	// Only its words tell the end of the day's searches from a passing rate limit.
	case reason == "quotaExceeded", reason == "dailyLimitExceeded", strings.Contains(message, "per day"):
		return provider.DailyLimit
	case reason == "rateLimitExceeded", reason == "userRateLimitExceeded", status == http.StatusTooManyRequests:
		return provider.RateLimit
	// These are about one channel, although most come as a 403.
	case strings.HasPrefix(reason, "channel"), strings.HasPrefix(reason, "playlist"):
		return provider.NoCreator
	case reason == "keyInvalid", strings.Contains(message, "API key"), status == http.StatusForbidden, status == http.StatusUnauthorized:
		return provider.BadKey
	case status == http.StatusNotFound:
		return provider.NoCreator
	case status == http.StatusBadRequest:
		return provider.Rejected
	}
	return provider.Broken
}

func (c *Client) fail(trouble provider.Trouble, detail string) *provider.Error {
	return &provider.Error{Provider: c, Trouble: trouble, Detail: provider.Quoting(detail, c.key)}
}
