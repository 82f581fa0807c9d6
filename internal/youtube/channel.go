package youtube

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/provider"
	"daren/internal/text"
)

// Counts are strings, and are absent when their owner hides them.
type channel struct {
	ID      string `json:"id"`
	Snippet struct {
		Title       string `json:"title"`
		Description string `json:"description"`
		CustomURL   string `json:"customUrl"`
		Country     string `json:"country"`
		Language    string `json:"defaultLanguage"`
	} `json:"snippet"`
	Statistics struct {
		Subscribers *int64 `json:"subscriberCount,string"`
		Hidden      bool   `json:"hiddenSubscriberCount"`
	} `json:"statistics"`
	Content struct {
		Playlists struct {
			Uploads string `json:"uploads"`
		} `json:"relatedPlaylists"`
	} `json:"contentDetails"`
	Topics struct {
		Pages []string `json:"topicCategories"` // Wikipedia's
	} `json:"topicDetails"`
}

type upload struct {
	Content struct {
		Video     string    `json:"videoId"`
		Published time.Time `json:"videoPublishedAt"` // absent for a private video
	} `json:"contentDetails"`
}

type video struct {
	ID      string `json:"id"`
	Snippet struct {
		Title       string    `json:"title"`
		Description string    `json:"description"`
		Channel     string    `json:"channelId"`
		ChannelName string    `json:"channelTitle"`
		Published   time.Time `json:"publishedAt"`
		Broadcast   string    `json:"liveBroadcastContent"`
	} `json:"snippet"`
	Placement struct {
		Paid bool `json:"hasPaidProductPlacement"`
	} `json:"paidProductPlacementDetails"`
	Statistics struct {
		Views    *int64 `json:"viewCount,string"`
		Likes    *int64 `json:"likeCount,string"`
		Comments *int64 `json:"commentCount,string"`
	} `json:"statistics"`
}

func (ch channel) creator(now time.Time) creator.Creator {
	const longestName, longestBio = 100, 500
	c := creator.Creator{
		Platform: creator.YouTube, PlatformID: ch.ID, Loan: &creator.Loan{Since: now},
		Name: text.Clip(text.Clean(ch.Snippet.Title), longestName), Bio: text.Clip(text.Clean(ch.Snippet.Description), longestBio),
	}
	if handle, isHandle := strings.CutPrefix(ch.Snippet.CustomURL, "@"); isHandle {
		c.Handle = handle
	}
	c.Country, _ = geo.Country(ch.Snippet.Country)
	c.Language, _ = geo.Language(ch.Snippet.Language)
	if ch.Statistics.Subscribers != nil && !ch.Statistics.Hidden {
		c.Followers = &creator.Figure{Value: *ch.Statistics.Subscribers, Source: label, AsOf: now}
	}
	for _, page := range ch.Topics.Pages {
		topic, _, _ := strings.Cut(path.Base(page), "_(")
		c.Categories = append(c.Categories, strings.ReplaceAll(topic, "_", " "))
	}
	return c
}

// selector returns the parameter that finds a creator's channel. The name in a
// /c/ link is not a handle, and as one could find somebody else.
func selector(c creator.Creator) (name, value string) {
	switch {
	case c.Platform != creator.YouTube:
		return "", ""
	case c.PlatformID != "":
		return "id", c.PlatformID
	case strings.Contains(c.Link, "/c/"):
		return "", ""
	case strings.Contains(c.Link, "/user/"):
		return "forUsername", c.Handle
	}
	return "forHandle", c.Handle
}

// Knows implements [provider.Provider].
func (*Client) Knows(c creator.Creator) bool {
	_, value := selector(c)
	return value != ""
}

// Read implements [provider.Provider]. Its one item is the channel with its latest uploads.
func (c *Client) Read(ctx context.Context, _ provider.Item, about provider.Subject) (provider.Reading, error) {
	name, value := selector(about.Creator)
	channels, err := c.channels(ctx, name, value)
	if err != nil {
		return provider.Reading{}, err
	}
	if len(channels) == 0 {
		return provider.Reading{}, c.fail(provider.NoCreator, "")
	}
	readings, err := c.withUploads(ctx, channels[:1])
	if err != nil {
		return provider.Reading{}, err
	}
	return readings[0], nil
}

// Reread returns creators as YouTube has them now, by channel id, but for
// those that are gone. It uses no search. With an error it returns what it had read by then.
func (c *Client) Reread(ctx context.Context, creators []creator.Creator) (map[string]creator.Creator, error) {
	var ids []string
	for _, each := range creators {
		if each.PlatformID != "" {
			ids = append(ids, each.PlatformID)
		}
	}
	fresh := map[string]creator.Creator{}
	for batch := range slices.Chunk(ids, mostIDs) {
		channels, err := c.channels(ctx, "id", strings.Join(batch, ","))
		if err != nil {
			return fresh, err
		}
		readings, err := c.withUploads(ctx, channels)
		if err != nil {
			return fresh, err
		}
		for _, r := range readings {
			fresh[r.Creator.PlatformID] = r.Creator
		}
	}
	return fresh, nil
}

func (c *Client) channels(ctx context.Context, selector, value string) ([]channel, error) {
	channels, err := lookUp[channel](ctx, c, "channels", url.Values{
		"part": {"snippet,statistics,contentDetails,topicDetails"}, selector: {value}, "maxResults": {strconv.Itoa(mostIDs)},
	})
	if slices.ContainsFunc(channels, func(ch channel) bool { return ch.ID == "" }) {
		return nil, c.fail(provider.Unreadable, "a channel has no id")
	}
	return channels, err
}

// withUploads returns each channel with the dates and the averages of its latest videos.
func (c *Client) withUploads(ctx context.Context, channels []channel) ([]provider.Reading, error) {
	uploads, err := c.uploads(ctx, channels)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, u := range slices.Concat(uploads...) {
		ids = append(ids, u.Content.Video)
	}
	videos := map[string]video{}
	for batch := range slices.Chunk(ids, mostIDs) {
		found, err := lookUp[video](ctx, c, "videos", url.Values{"part": {"snippet,statistics"}, "id": {strings.Join(batch, ",")}})
		if err != nil {
			return nil, err
		}
		for _, v := range found {
			videos[v.ID] = v
		}
	}

	now, readings := c.now(), make([]provider.Reading, len(channels))
	for i, ch := range channels {
		r := provider.Reading{Creator: ch.creator(now), Facts: provider.Facts{Posts: []time.Time{}}}
		var views, likes, comments mean
		for _, u := range uploads[i] {
			v := videos[u.Content.Video]
			if v.Snippet.Broadcast == "upcoming" {
				continue // a premiere or a stream is listed, with no views, from when it is announced
			}
			r.Posts = append(r.Posts, u.Content.Published)
			counts := v.Statistics
			views.add(counts.Views)
			likes.add(counts.Likes)
			comments.add(counts.Comments)
		}
		r.Creator.AvgViews, r.Creator.AvgLikes, r.Creator.AvgComments = views.figure(now), likes.figure(now), comments.figure(now)
		readings[i] = r
	}
	return readings, nil
}

// uploads returns each channel's latest public videos.
func (c *Client) uploads(ctx context.Context, channels []channel) ([][]upload, error) {
	const latest, atOnce = 10, 4
	all := make([][]upload, len(channels))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, ch := range channels {
		if ch.Content.Playlists.Uploads == "" {
			continue // one that YouTube generates has none, and to ask is an error
		}
		group.Go(func() error {
			found, err := lookUp[upload](ctx, c, "playlistItems", url.Values{
				"part": {"contentDetails"}, "playlistId": {ch.Content.Playlists.Uploads}, "maxResults": {strconv.Itoa(latest)},
			})
			if provider.TroubleOf(err) == provider.NoCreator {
				return nil // a channel with no uploads has no playlist, and a closed one hides it
			}
			all[i] = slices.DeleteFunc(found, func(u upload) bool { return u.Content.Published.IsZero() })
			return err
		})
	}
	return all, group.Wait()
}

// A mean is of the counts that are known.
type mean struct{ sum, n int64 }

func (m *mean) add(count *int64) {
	if count != nil {
		m.sum, m.n = m.sum+*count, m.n+1
	}
}

func (m mean) figure(now time.Time) *creator.Figure {
	if m.n == 0 {
		return nil
	}
	return &creator.Figure{Value: (m.sum + m.n/2) / m.n, Source: label, AsOf: now}
}
