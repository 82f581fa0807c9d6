package slack

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// A message is a person's or the bot's.
type message struct {
	ts, thread string // thread is the root's ts, in a reply
	fields     object // as they go on the wire
	metadata   object
	revisions  []content // of a post by the bot, oldest first
	file       *file     // that the bot has shared
}

func (m *message) wire() object {
	out := maps.Clone(m.fields)
	out["type"], out["ts"] = "message", m.ts
	if m.thread != "" {
		out["thread_ts"] = m.thread
	}
	return out
}

func (r *room) find(ts string) *message {
	if i := slices.IndexFunc(r.messages, func(m *message) bool { return m.ts == ts }); i >= 0 {
		return r.messages[i]
	}
	return nil
}

func (r *room) hasReplies(ts string) bool {
	return slices.ContainsFunc(r.messages, func(m *message) bool { return m.thread == ts })
}

// event makes fields a message event of this room.
func (r *room) event(fields object) object {
	fields["type"], fields["channel"], fields["channel_type"] = "message", r.id, r.channelType()
	return fields
}

// revise changes a message's fields, and returns the event that says so.
func (s *Server) revise(r *room, m *message, fields object) object {
	previous := m.wire()
	m.fields = fields
	return r.event(object{"subtype": "message_changed", "hidden": true, "ts": s.nextTS(), "message": m.wire(), "previous_message": previous})
}

func (s *Server) history(args url.Values) (object, error) {
	r, err := s.roomFor(args, "history")
	if err != nil {
		return nil, err
	}
	found := r.list(args, func(m *message) bool { return m.thread == "" && inRange(m.ts, args) })
	slices.Reverse(found)
	return paginate("messages", found, args)
}

func (s *Server) replies(args url.Values) (object, error) {
	r, err := s.roomFor(args, "history")
	if err != nil {
		return nil, err
	}
	asked := r.find(args.Get("ts"))
	if asked == nil {
		return nil, refuse("thread_not_found")
	}
	root := cmp.Or(asked.thread, asked.ts)
	return paginate("messages", r.list(args, func(m *message) bool {
		return m.ts == root || (m.thread == root && inRange(m.ts, args))
	}), args)
}

func (r *room) list(args url.Values, keep func(*message) bool) []any {
	var found []any
	for _, m := range r.messages {
		if !keep(m) {
			continue
		}
		out := m.wire()
		if r.hasReplies(m.ts) {
			out["thread_ts"] = m.ts
		}
		if m.metadata != nil && isTrue(args.Get("include_all_metadata")) {
			out["metadata"] = m.metadata
		}
		found = append(found, out)
	}
	return found
}

// inRange compares timestamps as text, which holds while seconds have ten digits.
func inRange(ts string, args url.Values) bool {
	after, before := strings.Compare(ts, args.Get("oldest")), strings.Compare(cmp.Or(args.Get("latest"), "9"), ts)
	return min(after, before) > 0 || (min(after, before) == 0 && isTrue(args.Get("inclusive")))
}
