// Package youtube is a strict YouTube Data API on loopback, for tests. A
// request that Google would refuse, or that has the key in its address, fails
// the test.
//
// Its resources are search, channels, playlistItems and videos.
package youtube

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"daren/internal/fake/mishap"
)

// Key is the key that the server accepts.
const Key = "fake-youtube-key"

// A Server is YouTube. Its methods are safe for concurrent use.
type Server struct {
	mishap.Script
	t        testing.TB
	url      string
	channels []Channel
}

type object = map[string]any

// A resource is a list that the API serves, with the parts and other parameters that it takes.
type resource struct {
	kind, parts, parameters string
	list                    func(url.Values) (object, error)
}

// Start serves some channels until the test ends.
func Start(t testing.TB, channels ...Channel) *Server {
	t.Helper()
	s := &Server{t: t, channels: channels}
	resources := map[string]resource{
		"search":        {"search", "snippet", "q type maxResults pageToken regionCode relevanceLanguage publishedAfter publishedBefore", s.search},
		"channels":      {"channel", "id snippet statistics contentDetails topicDetails", "id forHandle forUsername maxResults", s.listChannels},
		"playlistItems": {"playlistItem", "contentDetails", "playlistId maxResults", s.playlistItems},
		"videos":        {"video", "snippet statistics contentDetails paidProductPlacementDetails", "id", s.videos},
	}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/youtube/v3/")
		s.Play(name, w, r, func(w http.ResponseWriter, r *http.Request) { s.answer(resources[name], r)(w, r, nil) })
	}))
	t.Cleanup(listener.Close)
	s.url = listener.URL + "/youtube/v3"
	return s
}

// URL returns the base URL.
func (s *Server) URL() string { return s.url }

// Refuse answers with one of Google's errors, such as 403 quotaExceeded.
func Refuse(status int, reason string) mishap.Mishap {
	return refuse(status, reason, "The request was refused.")
}

// SearchesSpent answers as Google does once the day's searches are used, which looks like a rate limit.
func SearchesSpent() mishap.Mishap {
	return refuse(http.StatusTooManyRequests, "rateLimitExceeded", "Quota exceeded for quota metric 'Search Queries' and limit 'Search Queries per day'")
}

func refuse(status int, reason, message string) mishap.Mishap {
	return reply(status, object{"error": object{"code": status, "message": message, "errors": []object{{"domain": "youtube", "reason": reason}}}})
}

func reply(status int, body object) mishap.Mishap {
	encoded, _ := json.Marshal(body) // it holds only strings, numbers and times
	return mishap.Reply(status, string(encoded))
}

var (
	errNoPlaylist = errors.New("playlistNotFound")
	errClosed     = errors.New("playlistItemsNotAccessible")
)

func (s *Server) answer(of resource, r *http.Request) mishap.Mishap {
	var body object
	err := of.check(r)
	if err == nil && r.Header.Get("X-Goog-Api-Key") != Key {
		return refuse(http.StatusBadRequest, "badRequest", "API key not valid. Please pass a valid API key.")
	}
	if err == nil {
		body, err = of.list(r.URL.Query())
	}
	switch {
	case errors.Is(err, errNoPlaylist):
		return Refuse(http.StatusNotFound, err.Error())
	case errors.Is(err, errClosed):
		return Refuse(http.StatusForbidden, err.Error())
	case err != nil:
		s.t.Errorf("YouTube refuses %s: %v", r.URL.Path, err)
		return Refuse(http.StatusBadRequest, "invalidParameter")
	}
	body["kind"] = "youtube#" + of.kind + "ListResponse"
	return reply(http.StatusOK, body)
}

func (of resource) check(r *http.Request) error {
	query := r.URL.Query()
	if of.list == nil || r.Method != http.MethodGet {
		return errors.New("there is no such call")
	}
	for name := range query {
		if name != "part" && !slices.Contains(strings.Fields(of.parameters), name) {
			return fmt.Errorf("it takes no parameter %s", name)
		}
	}
	for part := range strings.SplitSeq(query.Get("part"), ",") {
		if !slices.Contains(strings.Fields(of.parts), part) {
			return fmt.Errorf("it has no part %q", part)
		}
	}
	if pageSize(query) > 50 || strings.Count(query.Get("id"), ",") >= 50 {
		return errors.New("a call takes at most 50")
	}
	return nil
}

func pageSize(query url.Values) int {
	if n, err := strconv.Atoi(query.Get("maxResults")); err == nil {
		return n
	}
	return 5
}

// listOf returns items with only the parts that were asked for. No items is no list at all.
func listOf(items []object, query url.Values) object {
	if len(items) == 0 {
		return object{}
	}
	for _, item := range items {
		for part := range item {
			if part != "id" && !slices.Contains(strings.Split(query.Get("part"), ","), part) {
				delete(item, part)
			}
		}
	}
	return object{"items": items}
}
