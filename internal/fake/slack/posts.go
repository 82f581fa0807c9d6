package slack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"daren/internal/fake"
)

const (
	maxBlocks     = 50
	maxBlockText  = 11_000 // over all the blocks of a message; Slack does not state it
	maxText       = 40_000
	maxUpdateText = 4000 // bytes
	postBurst     = 5    // in one room, beyond one a second
)

var eventType = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func (s *Server) postMessage(args url.Values) (object, error) {
	r, err := s.writableRoom(args)
	if err != nil {
		return nil, err
	}
	c, err := readContent(args)
	if err != nil {
		return nil, err
	}
	metadata, err := s.readMetadata(args.Get("metadata"))
	if err = cmp.Or(err, s.spend("post to "+r.id, 60, postBurst)); err != nil {
		return nil, err
	}
	if !isFalse(args.Get("unfurl_links")) || !isFalse(args.Get("unfurl_media")) {
		s.mistake("a post may unfurl: both unfurl flags must be off")
	}
	m := &message{ts: s.nextTS(), fields: s.show(c), metadata: metadata, revisions: []content{c}}
	s.publish(r, m, args.Get("thread_ts"))
	return object{"channel": r.id, "ts": m.ts, "message": m.wire()}, nil
}

// publish adds a message of the bot's to a room. A reply to one that is gone lands in the channel.
func (s *Server) publish(r *room, m *message, thread string) {
	if parent := r.find(thread); parent != nil {
		if parent.thread != "" {
			s.mistake("thread_ts %s is a reply, not a thread's root", parent.ts)
		}
		m.thread = cmp.Or(parent.thread, parent.ts)
	}
	r.messages = append(r.messages, m)
	s.emit(r.event(m.wire()))
	s.shown(r, m)
}

func (s *Server) updateMessage(args url.Values) (object, error) {
	r, err := s.writableRoom(args)
	if err != nil {
		return nil, err
	}
	m := r.find(args.Get("ts"))
	c, err := readContent(args)
	switch {
	case m == nil:
		return nil, refuse("message_not_found")
	case m.revisions == nil || m.file != nil:
		return nil, refuse("cant_update_message")
	case err != nil:
		return nil, err
	case len(c.text) > maxUpdateText:
		return nil, refuse("msg_too_long")
	case len(c.blocks) > 0 && m.latest().isRich() && !c.isRich():
		return nil, refuse("block_mismatch")
	}
	m.revisions = append(m.revisions, c)
	s.emit(s.revise(r, m, s.show(c)))
	s.shown(r, m)
	return object{"channel": r.id, "ts": m.ts, "text": c.text}, nil
}

func (m *message) latest() content { return m.revisions[len(m.revisions)-1] }

func (c content) isRich() bool {
	return slices.ContainsFunc(c.blocks, func(b node) bool { return b.Type == "rich_text" })
}

func readContent(args url.Values) (content, error) {
	c := content{text: args.Get("text"), linksNames: isTrue(args.Get("link_names")) || args.Get("parse") == "full"}
	switch {
	case args.Has("markdown_text") && (args.Has("text") || args.Has("blocks")):
		return c, refuse("markdown_text_conflict")
	case args.Has("markdown_text"), args.Has("attachments"):
		return c, &refusal{code: "invalid_arguments", detail: "not modelled"}
	}
	var err error
	if c.blocks, err = parseBlocks(cmp.Or(args.Get("blocks"), "[]"), maxBlocks, "invalid_blocks"); err != nil {
		return c, err
	}
	shown := c.draw()
	switch {
	case c.text == "" && len(c.blocks) == 0:
		return c, refuse("no_text")
	case utf8.RuneCountInString(c.text) > maxText:
		return c, refuse("msg_too_long")
	case len(c.blocks) > 0 && utf8.RuneCountInString(strings.Join(append(shown.lines, shown.links...), "")) > maxBlockText:
		return c, refuse("msg_blocks_too_long")
	}
	return c, nil
}

func (s *Server) readMetadata(arg string) (object, error) {
	if arg == "" || s.quirks.DropMetadata {
		return nil, nil
	}
	var metadata struct {
		Type    string `json:"event_type"`
		Payload object `json:"event_payload"`
	}
	if err := json.Unmarshal([]byte(arg), &metadata); err != nil || metadata.Payload == nil {
		return nil, refuse("invalid_metadata_format")
	}
	if !eventType.MatchString(metadata.Type) {
		s.mistake("metadata is dropped for its event_type %q", metadata.Type)
		return nil, nil
	}
	return object{"event_type": metadata.Type, "event_payload": metadata.Payload}, nil
}

// show lets content take effect, and returns the fields of a message that has it.
func (s *Server) show(c content) object {
	if c.text == "" {
		s.mistake("blocks have no text for the notification")
	}
	s.notify(c)
	return object{"user": BotUser, "bot_id": botID, "app_id": appID, "text": c.text, "blocks": c.blocks}
}

func (s *Server) notify(c content) {
	if pings := c.draw().pings; len(pings) > 0 {
		s.pinged = append(s.pinged, pings...)
		s.mistake("a mention took effect: %q", pings)
	}
}

// Pinged returns every mention that took effect. Each has also failed the test.
func (s *Server) Pinged() []string {
	return look(s, func() []string { return slices.Clone(s.pinged) })
}

// Posts returns the bot's posts in a room as they look now, oldest first.
func (s *Server) Posts(room string) []fake.Post {
	return look(s, func() (posts []fake.Post) {
		for _, m := range s.rooms[room].messages {
			if m.revisions != nil {
				posts = append(posts, m.post(room))
			}
		}
		return posts
	})
}

func (m *message) post(room string) fake.Post {
	shown := m.latest().draw()
	post := shown.post()
	post.Room, post.ID, post.Thread, post.Edits = room, m.ts, m.thread, len(m.revisions)-1
	if m.file != nil {
		post.Text, post.FileName, post.FileData = m.file.name, m.file.name, m.file.data
	}
	return post
}

func (s *Server) shown(r *room, m *message) {
	if s.watch != nil {
		s.watch(m.post(r.id))
	}
}

// Watch has see called with each post and each edit from now on. It must not call the server.
func (s *Server) Watch(see func(fake.Post)) {
	defer s.lock()()
	s.watch = see
}

// Await returns the newest post in a room that matches, waiting for one.
func (s *Server) Await(room string, match func(fake.Post) bool) (found fake.Post) {
	s.t.Helper()
	s.wait(func() bool {
		for _, found = range slices.Backward(s.Posts(room)) {
			if match(found) {
				return true
			}
		}
		return false
	}, func() string { return fmt.Sprintf("a post; the room has %+v", s.Posts(room)) })
	return found
}

// Links returns the addresses that a post or a home tab links to, top to bottom.
func (s *Server) Links(on fake.Post) []string {
	return look(s, func() []string { return s.seen(on).draw().links })
}

// Blocks returns the blocks of a post or a home tab, as JSON.
func (s *Server) Blocks(on fake.Post) string {
	return look(s, func() string { return string(encode(s.seen(on).blocks)) })
}

// seen returns the content of a post as it was when the post was read.
func (s *Server) seen(on fake.Post) content {
	if on.Room == "" {
		return s.homes[on.ID].revisions[on.Edits]
	}
	return s.rooms[on.Room].find(on.ID).revisions[on.Edits]
}
