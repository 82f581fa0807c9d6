package youtube

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Channel is an account, which a search finds if its videos are about the query.
type Channel struct {
	Title, Handle, Country string
	About                  string
	Subscribers            int64   // hidden if 0
	Videos                 []Video // newest first

	Generated bool // by YouTube, so it names no playlist of uploads
	Closed    bool // its uploads may not be read
}

// A Video is one upload. Likes are hidden if 0.
type Video struct {
	Published              time.Time
	Views, Likes, Comments int64
	Title, Description     string // a search also finds it by these
	Paid                   bool
	Upcoming               bool // a premiere that has not begun
}

// within reports whether the video was published within a search's bounds.
func (v Video) within(query url.Values) bool {
	at := v.Published.UTC().Format(time.RFC3339)
	return at >= query.Get("publishedAfter") && (!query.Has("publishedBefore") || at <= query.Get("publishedBefore"))
}

// ID returns the channel's id.
func (c Channel) ID() string { return "UC" + c.Handle }

func (c Channel) videoID(i int) string { return fmt.Sprintf("%s-%d", c.Handle, i) }

func count(n int64) string { return strconv.FormatInt(n, 10) }

func (s *Server) search(query url.Values) (object, error) {
	if query.Get("q") == "" || query.Get("type") != "video" {
		return nil, errors.New("it searches videos, by q")
	}
	if language := query.Get("relevanceLanguage"); language == "zh" || len(language) > 2 && language != "zh-Hans" && language != "zh-Hant" {
		return nil, errors.New("relevanceLanguage takes two letters, zh-Hans or zh-Hant")
	}
	if query.Has("regionCode") && len(query.Get("regionCode")) != len("GB") {
		return nil, errors.New("regionCode takes two letters")
	}
	for _, bound := range []string{"publishedAfter", "publishedBefore"} {
		if _, err := time.Parse(time.RFC3339, query.Get(bound)); query.Has(bound) && err != nil {
			return nil, fmt.Errorf("%s: %w", bound, err)
		}
	}
	var hits []object
	for _, c := range s.channels {
		if strings.EqualFold(query.Get("q"), c.Title) { // Google lists a channel of that very name, whatever the type
			hits = append(hits, object{"id": object{"kind": "youtube#channel", "channelId": c.ID()}, "snippet": object{"channelId": c.ID()}})
		}
		for i, v := range c.Videos {
			about := slices.Contains(strings.Split(query.Get("q"), "|"), c.About) || strings.Contains(v.Title+" "+v.Description, query.Get("q"))
			if about && v.within(query) {
				hits = append(hits, object{"id": object{"kind": "youtube#video", "videoId": c.videoID(i)}, "snippet": object{"channelId": c.ID()}})
			}
		}
	}
	from, _ := strconv.Atoi(query.Get("pageToken"))
	to := min(len(hits), from+pageSize(query))
	body := listOf(hits[from:to], query)
	if to < len(hits) {
		body["nextPageToken"] = strconv.Itoa(to)
	}
	return body, nil
}

func (s *Server) listChannels(query url.Values) (object, error) {
	if len(slices.DeleteFunc([]string{"id", "forHandle", "forUsername"}, func(name string) bool { return query.Get(name) == "" })) != 1 {
		return nil, errors.New("it takes exactly one of id, forHandle and forUsername")
	}
	var items []object
	for _, c := range slices.Backward(s.channels) { // Google does not keep the order of ids
		if !slices.Contains(strings.Split(query.Get("id"), ","), c.ID()) && !strings.EqualFold(strings.TrimPrefix(query.Get("forHandle"), "@"), c.Handle) {
			continue
		}
		playlists := object{"likes": ""}
		if !c.Generated {
			playlists["uploads"] = "UU" + c.Handle
		}
		items = append(items, object{
			"id":             c.ID(),
			"snippet":        object{"title": c.Title, "description": "All about " + c.About, "customUrl": "@" + strings.ToLower(c.Handle), "country": c.Country},
			"statistics":     object{"subscriberCount": count(c.Subscribers), "hiddenSubscriberCount": c.Subscribers == 0},
			"contentDetails": object{"relatedPlaylists": playlists},
			"topicDetails":   object{"topicCategories": []string{"https://en.wikipedia.org/wiki/Technology", "https://en.wikipedia.org/wiki/Lifestyle_(sociology)"}},
		})
	}
	return listOf(items[:min(len(items), pageSize(query))], query), nil
}

func (s *Server) playlistItems(query url.Values) (object, error) {
	if query.Get("playlistId") == "" {
		return nil, errors.New("it takes a playlistId")
	}
	at := slices.IndexFunc(s.channels, func(c Channel) bool { return "UU"+c.Handle == query.Get("playlistId") && len(c.Videos) > 0 })
	if at < 0 {
		return nil, errNoPlaylist
	}
	c := s.channels[at]
	if c.Closed {
		return nil, errClosed
	}
	var items []object
	for i, v := range c.Videos[:min(len(c.Videos), pageSize(query))] {
		items = append(items, object{"contentDetails": object{"videoId": c.videoID(i), "videoPublishedAt": v.Published}})
	}
	return listOf(items, query), nil
}

func (s *Server) videos(query url.Values) (object, error) {
	if query.Get("id") == "" {
		return nil, errors.New("it takes an id")
	}
	var items []object
	for _, c := range s.channels {
		for i, v := range c.Videos {
			statistics := object{"viewCount": count(v.Views), "commentCount": count(v.Comments)}
			if v.Likes > 0 {
				statistics["likeCount"] = count(v.Likes)
			}
			broadcast := "none"
			if v.Upcoming {
				broadcast = "upcoming"
			}
			if slices.Contains(strings.Split(query.Get("id"), ","), c.videoID(i)) {
				items = append(items, object{
					"id": c.videoID(i), "statistics": statistics, "paidProductPlacementDetails": object{"hasPaidProductPlacement": v.Paid},
					"snippet": object{
						"title": v.Title, "description": v.Description, "channelId": c.ID(), "channelTitle": c.Title,
						"publishedAt": v.Published, "liveBroadcastContent": broadcast,
					},
				})
			}
		}
	}
	return listOf(items, query), nil
}
