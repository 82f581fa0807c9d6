package youtube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/provider"
)

// mostIDs is as many results, or ids, as one call takes.
const mostIDs = 50

type hit struct {
	Snippet struct {
		Channel string `json:"channelId"`
	} `json:"snippet"`
}

// Admit implements [provider.Provider].
func (c *Client) Admit(q provider.Query) error {
	if len(q.Keywords()) == 0 {
		return fault.New(fault.Invalid, "provider.needs_topic", c)
	}
	return nil
}

// Search implements [provider.Provider]. It finds videos on the topic, and
// returns every channel behind them that fits: more rows cost no more.
func (c *Client) Search(ctx context.Context, q provider.Query, _ int, from provider.Cursor) (provider.Page, error) {
	query := url.Values{"part": {"snippet"}, "type": {"video"}, "q": {strings.Join(q.Keywords(), "|")}, "maxResults": {strconv.Itoa(mostIDs)}}
	if len(q.Countries) == 1 {
		query.Set("regionCode", q.Countries[0]) // only ranks: it is where the viewer is
	}
	if language, ranks := relevanceLanguage(q); ranks {
		query.Set("relevanceLanguage", language)
	}
	if from != nil {
		var token string
		if err := json.Unmarshal(from, &token); err != nil {
			return provider.Page{}, fmt.Errorf("read a search's cursor: %w", err)
		}
		query.Set("pageToken", token)
	}
	hits, err := get[hit](ctx, c, "search", query)
	if provider.TroubleOf(err) == provider.Rejected {
		return provider.Page{}, usedSearch(err) // Google counts an invalid request too
	} else if err != nil {
		return provider.Page{}, err
	}

	var page provider.Page
	if page.Rows, err = c.channelsBehind(ctx, hits.Items, q); err != nil {
		return provider.Page{}, usedSearch(err)
	}
	if hits.Next != "" {
		page.Next, err = json.Marshal(hits.Next)
	}
	return page, err
}

// relevanceLanguage spells a query's lone language as the API takes it: in two letters, or Chinese with its script.
func relevanceLanguage(q provider.Query) (string, bool) {
	switch {
	case len(q.Languages) != 1 || len(q.Languages[0]) != len("en"):
		return "", false
	case q.Languages[0] != "zh":
		return q.Languages[0], true
	case slices.ContainsFunc(q.Countries, func(c string) bool { return c == "TW" || c == "HK" || c == "MO" }):
		return "zh-Hant", true
	}
	return "zh-Hans", true
}

func usedSearch(err error) error {
	if e, ok := errors.AsType[*provider.Error](err); ok {
		e.Used.Searches = 1
	}
	return err
}

// channelsBehind returns the channels that fit, in the order of their best videos.
func (c *Client) channelsBehind(ctx context.Context, hits []hit, q provider.Query) (rows []provider.Subject, err error) {
	var ids []string
	for _, h := range hits {
		if h.Snippet.Channel == "" {
			return nil, c.fail(provider.Unreadable, "a video has no channel")
		}
		if !slices.Contains(ids, h.Snippet.Channel) {
			ids = append(ids, h.Snippet.Channel)
		}
	}
	if ids == nil {
		return nil, nil
	}
	channels, err := c.channels(ctx, "id", strings.Join(ids, ","))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(channels, func(a, b channel) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	channels = slices.DeleteFunc(channels, func(ch channel) bool { return !fits(ch.creator(c.now()), q) })
	readings, err := c.withUploads(ctx, channels)
	for _, r := range readings {
		views, rate := r.Creator.AvgViews, r.Creator.EngagementRate()
		if (views == nil || views.Value >= q.MinViews) && (rate == nil || rate.Percent >= q.MinEngagement) {
			rows = append(rows, provider.Subject{Creator: r.Creator})
		}
	}
	return rows, err
}

// fits applies the filters that the API lacks. Many channels state no country
// or language, and those are kept for a person to judge.
func fits(c creator.Creator, q provider.Query) bool {
	among := func(wanted []string, stated string) bool {
		return len(wanted) == 0 || stated == "" || slices.Contains(wanted, stated)
	}
	sized := q.Followers == campaign.Range{} || c.Followers != nil && q.Followers.Contains(c.Followers.Value)
	return sized && among(q.Countries, c.Country) && among(q.Languages, c.Language)
}
