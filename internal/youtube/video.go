package youtube

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/provider"
	"daren/internal/text"
)

// A Video is one public upload. Its words are its owner's, and a nil count is hidden.
type Video struct {
	ID, Title, Description string
	Channel, ChannelName   string
	Published              time.Time
	Paid                   bool // its owner declared a paid promotion
	Views, Likes, Comments *int64
}

// Counts returns those that the video's owner has not hidden.
func (v Video) Counts() deal.Counts {
	counts := deal.Counts{}
	for metric, n := range map[deal.Metric]*int64{deal.Views: v.Views, deal.Likes: v.Likes, deal.Comments: v.Comments} {
		if n != nil {
			counts[metric] = *n
		}
	}
	return counts
}

var videoLink = regexp.MustCompile(`^https://(?:youtu\.be/|(?:www\.|m\.)?youtube\.com/(?:shorts/|live/|embed/|watch\?(?:[^#]*&)?v=))([\w-]{1,64})(?:[/?&#]|$)`)

// VideoID returns the video that a link leads to, if it is one of YouTube's.
func VideoID(link string) (string, bool) {
	if m := videoLink.FindStringSubmatch(link); m != nil {
		return m[1], true
	}
	return "", false
}

// VideoLink returns the address of a video.
func VideoLink(id string) string { return "https://www.youtube.com/watch?v=" + url.QueryEscape(id) }

// Videos returns those of some videos that are public. It uses no search.
func (c *Client) Videos(ctx context.Context, ids []string) (videos []Video, err error) {
	for batch := range slices.Chunk(ids, mostIDs) {
		found, err := lookUp[video](ctx, c, "videos", url.Values{
			"part": {"snippet,statistics,paidProductPlacementDetails"}, "id": {strings.Join(batch, ",")},
		})
		if err != nil {
			return nil, err
		}
		for _, v := range found {
			videos = append(videos, Video{
				ID: v.ID, Title: text.Clean(v.Snippet.Title), Description: text.Clean(v.Snippet.Description),
				Channel: v.Snippet.Channel, ChannelName: text.Clean(v.Snippet.ChannelName), Published: v.Snippet.Published,
				Paid: v.Placement.Paid, Views: v.Statistics.Views, Likes: v.Statistics.Likes, Comments: v.Statistics.Comments,
			})
		}
	}
	return videos, nil
}

// Owners returns the channels behind some videos, by their ids. It uses no search.
func (c *Client) Owners(ctx context.Context, videos []Video) (map[string]creator.Creator, error) {
	ids := make([]string, len(videos))
	for i, v := range videos {
		ids[i] = v.Channel
	}
	slices.Sort(ids)
	owners := map[string]creator.Creator{}
	for batch := range slices.Chunk(slices.Compact(ids), mostIDs) {
		channels, err := c.channels(ctx, "id", strings.Join(batch, ","))
		if err != nil {
			return nil, err
		}
		for _, ch := range channels {
			owners[ch.ID] = ch.creator(c.now())
		}
	}
	return owners, nil
}

// Mentions uses one search. It returns the most relevant videos about a name that
// were published since a time, and whether there are more. A lone country ranks them.
func (c *Client) Mentions(ctx context.Context, name string, since time.Time, countries []string) (ids []string, more bool, err error) {
	type videoHit struct {
		ID struct {
			Kind  string `json:"kind"`
			Video string `json:"videoId"`
		} `json:"id"`
	}
	query := url.Values{
		"part": {"snippet"}, "type": {"video"}, "q": {name}, "maxResults": {strconv.Itoa(mostIDs)},
		"publishedAfter": {since.UTC().Format(time.RFC3339)}, "publishedBefore": {c.now().UTC().Format(time.RFC3339)},
	}
	if len(countries) == 1 {
		query.Set("regionCode", countries[0])
	}
	hits, err := get[videoHit](ctx, c, "search", query)
	if provider.TroubleOf(err) == provider.Rejected {
		return nil, false, usedSearch(err)
	}
	for _, hit := range hits.Items {
		switch {
		case hit.ID.Video != "":
			ids = append(ids, hit.ID.Video)
		case hit.ID.Kind != "youtube#channel" && hit.ID.Kind != "youtube#playlist": // which come although only videos were asked for
			return nil, false, c.fail(provider.Unreadable, "a video has no id")
		}
	}
	return ids, hits.Next != "", err
}
