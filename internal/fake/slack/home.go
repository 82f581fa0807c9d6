package slack

import (
	"encoding/json"
	"net/url"
	"strconv"

	"daren/internal/fake"
)

const (
	maxViewBlocks = 100
	maxViewBytes  = 250_000
)

// A home is one person's home tab. Its hash is the number of its revisions.
type home struct{ revisions []content }

func (h *home) hash() string { return strconv.Itoa(len(h.revisions)) }

func (s *Server) publishView(args url.Values) (object, error) {
	var view struct {
		Type   string          `json:"type"`
		Blocks json.RawMessage `json:"blocks"`
	}
	user := args.Get("user_id")
	h := s.homes[user]
	if h == nil {
		h = &home{}
	}
	switch err := decodeStrictly(args.Get("view"), &view); {
	case s.app != nil && !s.app.Features.Home.Tab:
		return nil, refuse("not_enabled")
	case err != nil, view.Type != "home", s.users[user] == nil:
		return nil, refuse("invalid_arguments")
	case len(args.Get("view")) > maxViewBytes:
		return nil, refuse("view_too_large")
	case args.Has("hash") && args.Get("hash") != h.hash():
		return nil, refuse("hash_conflict")
	}
	blocks, err := parseBlocks(string(view.Blocks), maxViewBlocks, "invalid_arguments")
	if err != nil {
		return nil, err
	}
	c := content{blocks: blocks}
	s.notify(c)
	h.revisions = append(h.revisions, c)
	s.homes[user] = h
	return object{"view": object{"id": "V" + user, "type": "home", "hash": h.hash()}}, nil
}

// OpenHome opens a tab of the app, "home" or "messages", and waits for the ack.
func (s *Server) OpenHome(user, tab string) {
	s.t.Helper()
	s.deliver(func() []*envelope {
		return s.emit(object{"type": "app_home_opened", "user": user, "channel": s.dm(user), "tab": tab})
	})
}

// Home waits until user has a home tab, and returns it as a post in no room, which can be clicked.
func (s *Server) Home(user string) (post fake.Post) {
	s.t.Helper()
	s.until("a home tab", func() bool {
		h := s.homes[user]
		if h == nil {
			return false
		}
		shown := h.revisions[len(h.revisions)-1].draw()
		post = shown.post()
		post.ID, post.Edits = user, len(h.revisions)-1
		return true
	})
	return post
}
