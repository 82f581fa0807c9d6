package feishu

import (
	"encoding/json"
	"slices"
	"time"

	"daren/internal/fake"
)

const (
	perSecond = 5 // writes to one chat, or updates of one message
	uuidLife  = time.Hour
	cardLife  = 14 * 24 * time.Hour
)

// outgoing is the body of a send, a reply or an update.
type outgoing struct {
	Receiver string `json:"receive_id"`
	Type     string `json:"msg_type"`
	Content  string `json:"content"`
	InThread bool   `json:"reply_in_thread"`
	UUID     string `json:"uuid"`
}

func decodeOutgoing(c call) (outgoing, *Refusal) {
	var out outgoing
	if err := json.Unmarshal(c.body, &out); err != nil || len(out.UUID) > 50 {
		return out, refuse(99992402, "field validation failed: content must be a string, and uuid at most 50 characters")
	}
	limit := 30 << 10
	if out.Type == typeText {
		limit = 150 << 10
	}
	if len(c.body) > limit {
		return out, refuse(230025, "the length of the message content reaches its limit")
	}
	return out, nil
}

func (s *Server) send(c call) (any, *Refusal) {
	out, refused := decodeOutgoing(c)
	if refused != nil {
		return nil, refused
	}
	switch c.URL.Query().Get("receive_id_type") {
	case "chat_id":
	case "open_id":
		if s.users[out.Receiver] == nil {
			return nil, refuse(230034, "the receive_id is invalid")
		}
		out.Receiver = s.dm(out.Receiver).id
	default:
		return nil, refuse(99992402, "field validation failed: receive_id_type")
	}
	r, refused := s.botRoom(out.Receiver)
	if refused != nil {
		return nil, refused
	}
	return s.post(r, nil, out)
}

func (s *Server) reply(c call) (any, *Refusal) {
	out, target, refused := s.aimed(c)
	if refused != nil {
		return nil, refused
	}
	return s.post(target.room, target, out)
}

// aimed decodes a call that writes to, or in answer to, the message in its path.
func (s *Server) aimed(c call) (outgoing, *message, *Refusal) {
	out, refused := decodeOutgoing(c)
	if refused != nil {
		return out, nil, refused
	}
	target, refused := s.botMessage(c.PathValue("id"))
	if refused == nil && target.recalled {
		refused = refuse(230011, "the message was withdrawn")
	}
	return out, target, refused
}

// botMessage returns a message that a call named, if the bot is in its room.
func (s *Server) botMessage(id string) (*message, *Refusal) {
	m := s.message(id)
	if m == nil {
		return nil, refuse(99992354, "no message %q", id)
	}
	_, refused := s.botRoom(m.room.id)
	return m, refused
}

func (s *Server) post(r *room, target *message, out outgoing) (any, *Refusal) {
	if i := slices.IndexFunc(s.messages, func(m *message) bool {
		return out.UUID != "" && m.uuid == out.UUID && s.now().Sub(m.created) < uuidLife
	}); i >= 0 {
		if s.opts.Contrary {
			return nil, refuse(undocumented, "the uuid has been used")
		}
		return success(s.item(s.messages[i], false)), nil
	}
	shown, refused := s.render(r, out.Type, out.Content)
	if refused != nil {
		return nil, refused
	}
	if s.tooFast(r.id, perSecond, time.Second) {
		return nil, refuse(230020, "this operation triggers the frequency limit")
	}
	m := &message{
		room: r, sender: AppID, kind: out.Type, content: out.Content, uuid: out.UUID,
		view: shown, pinged: shown.pinged, fileKey: shown.file.key, file: shown.file.data,
	}
	s.shown(s.add(m, target, out.InThread))
	return success(s.item(m, false)), nil
}

func (s *Server) patch(c call) (any, *Refusal) {
	out, m, refused := s.aimed(c)
	switch {
	case refused != nil:
		return nil, refused
	case m.sender != AppID || m.kind != typeCard:
		return nil, refuse(230001, "the message is not a card of this app")
	case s.now().Sub(m.created) > cardLife:
		return nil, refuse(230031, "only a message of the last 14 days can be updated")
	}
	shown, refused := s.render(m.room, typeCard, out.Content)
	switch {
	case refused != nil:
		return nil, refused
	case !m.view.shared || !shown.shared:
		return nil, refuse(undocumented, "update_multi must be true before and after an update")
	case s.tooFast(m.id, perSecond, time.Second):
		return nil, refuse(230020, "this operation triggers the frequency limit")
	case !s.beingClicked(m):
		s.replace(m, out.Content, shown)
	case !s.opts.Contrary:
		return nil, badCard(11310, "card action is lock")
	}
	return success(object{}), nil
}

func (s *Server) replace(m *message, content string, shown view) {
	m.content, m.view, m.pinged = content, shown, slices.Concat(m.pinged, shown.pinged)
	m.edits++
	s.shown(m)
}

func (s *Server) shown(m *message) {
	if s.watch != nil {
		s.watch(m.post())
	}
}

// Watch has see called with each post and each edit from now on. It must not call the server.
func (s *Server) Watch(see func(fake.Post)) { s.edit(func() { s.watch = see }) }

// Posts implements [fake.Platform].
func (s *Server) Posts(room string) []fake.Post {
	return look(s, func() (posts []fake.Post) {
		for _, m := range s.messages {
			if m.room.id == room && m.sender == AppID && !m.recalled {
				posts = append(posts, m.post())
			}
		}
		return posts
	})
}

// Await implements [fake.Platform].
func (s *Server) Await(room string, match func(fake.Post) bool) (found fake.Post) {
	s.t.Helper()
	if !s.until(func() bool {
		for _, found = range slices.Backward(s.Posts(room)) {
			if match(found) {
				return true
			}
		}
		return false
	}) {
		s.t.Fatalf("fake Feishu: waited %v for a post in %s\nposts: %+v\nrefusals: %v", patience, room, s.Posts(room), s.Refusals())
	}
	return found
}

// Pinged implements [fake.Platform].
func (s *Server) Pinged() []string {
	return look(s, func() (all []string) {
		for _, m := range s.messages {
			all = append(all, m.pinged...)
		}
		return all
	})
}

// Links returns where the links in a post lead.
func (s *Server) Links(p fake.Post) []string {
	return look(s, func() []string { return slices.Clone(s.message(p.ID).view.links) })
}

// Quoted returns the message that a post quotes, if any.
func (s *Server) Quoted(p fake.Post) string {
	return look(s, func() string {
		if m := s.message(p.ID); m.thread == "" {
			return m.parent
		}
		return ""
	})
}
