package nox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/provider"
	"daren/internal/text"
)

// longestName, in runes, keeps a creator's name to one line of a card.
const longestName = 100

type searchRequest struct {
	Platform      creator.Platform `json:"platform"`
	Keywords      []string         `json:"keywords"`
	Country       []string         `json:"country,omitempty"`
	Language      []string         `json:"language,omitempty"`
	FollowerMin   int64            `json:"follower_min,omitempty"`
	FollowerMax   int64            `json:"follower_max,omitempty"`
	AvgViewMin    int64            `json:"avg_view_min,omitempty"`
	EngagementMin float64          `json:"engagement_rate_min,omitempty"` // a fraction
	PageSize      int              `json:"page_size"`
	cursor
}

type cursor struct {
	Page  int               `json:"page_num"`
	After []json.RawMessage `json:"search_after,omitempty"` // returned untouched
}

type searchReply struct {
	Items []struct {
		ID       string `json:"id"`
		Nickname string `json:"nickname"`
		Tags     words  `json:"tags"`
		figures
	} `json:"items"`
	Pages number            `json:"total_page"`
	After []json.RawMessage `json:"search_after"`
}

// Admit implements [provider.Provider].
func (c *Client) Admit(q provider.Query) error {
	switch {
	case len(q.Platforms) != 1:
		return fault.New(fault.Invalid, "provider.one_platform", c)
	case len(q.Keywords()) == 0:
		return fault.New(fault.Invalid, "provider.needs_topic", c)
	}
	return nil
}

// Search implements [provider.Provider]. Every row is masked.
func (c *Client) Search(ctx context.Context, q provider.Query, limit int, from provider.Cursor) (provider.Page, error) {
	if err := c.Admit(q); err != nil {
		return provider.Page{}, err
	}
	request := searchRequest{
		Platform: q.Platforms[0], Keywords: q.Keywords(), Country: q.Countries, Language: q.Languages,
		FollowerMin: q.Followers.Min, FollowerMax: q.Followers.Max, AvgViewMin: q.MinViews, EngagementMin: q.MinEngagement / 100,
		PageSize: limit, cursor: cursor{Page: 1},
	}
	if from != nil {
		if err := json.Unmarshal(from, &request.cursor); err != nil {
			return provider.Page{}, fmt.Errorf("read a search's cursor: %w", err)
		}
	}
	body, err := json.Marshal(request)
	if err != nil {
		return provider.Page{}, err
	}
	reply, err := call[searchReply](ctx, c, "/creators/search", body)
	if err != nil {
		return provider.Page{}, err
	}
	if reply.Items == nil {
		return provider.Page{}, c.fail(provider.Unreadable, "no list of items")
	}

	var page provider.Page
	for _, item := range reply.Items {
		if item.ID == "" {
			return provider.Page{}, c.fail(provider.Unreadable, "a row has no id")
		}
		row := provider.Subject{Token: item.ID}
		row.Platform, row.Categories = request.Platform, item.Tags.clean()
		row.Name = cmp.Or(text.Clip(text.Clean(item.Nickname), longestName), "***")
		item.describe(&row.Creator, c.now())
		page.Rows = append(page.Rows, row)
	}
	last := len(page.Rows) < limit || reply.Pages.known && float64(request.Page) >= reply.Pages.value
	if len(reply.After) > 0 && !last {
		page.Next, err = json.Marshal(cursor{request.Page + 1, reply.After})
	}
	return page, err
}
