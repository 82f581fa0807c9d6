package slack

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"daren/internal/fake"
)

// Say sends a person's message, and returns once the bot has acked it. A
// mention in a channel arrives twice, as app_mention and as message.
func (s *Server) Say(m fake.Message) string {
	s.t.Helper()
	return s.SayWith(m, "{}")
}

// SayWith is Say with the fields of a JSON object laid over those of the
// message, such as blocks, attachments or a subtype. A null removes a field.
func (s *Server) SayWith(m fake.Message, fields string) (id string) {
	s.t.Helper()
	extra := s.parse(fields)
	s.deliver(func() (sent []*envelope) {
		id, sent = s.say(m, extra)
		return sent
	})
	return id
}

// Type is Say without the wait for an ack.
func (s *Server) Type(m fake.Message) string {
	defer s.lock()()
	id, _ := s.say(m, nil)
	return id
}

// PastedTable returns the fields, for SayWith, of cells pasted from a spreadsheet.
func PastedTable(rows ...[]string) string {
	table := make([][]any, len(rows))
	for i, row := range rows {
		table[i] = make([]any, len(row))
		for j, cell := range row {
			if cell != "" {
				table[i][j] = object{"type": "raw_text", "text": cell}
			}
		}
	}
	return string(encode(object{"attachments": []object{{
		"fallback": "[no preview available]", "blocks": []object{{"type": "table", "rows": table}},
	}}}))
}

func (s *Server) say(m fake.Message, extra object) (string, []*envelope) {
	r := s.rooms[m.Room]
	fields := typed(m.Text, m.Mention)
	fields["user"], fields["team"], fields["client_msg_id"] = m.User, s.users[m.User].team, s.nextID("send")
	if m.FileName != "" {
		fields["subtype"], fields["files"] = "file_share", []object{s.upload(r, m.FileName, m.FileData)}
	}
	maps.Copy(fields, extra)
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil })

	msg := &message{ts: s.nextTS(), thread: cmp.Or(m.Thread, m.Quotes), fields: fields}
	if parent := r.find(msg.thread); parent != nil {
		msg.thread = cmp.Or(parent.thread, parent.ts)
	}
	r.messages = append(r.messages, msg)

	events := r.withMention(r.event(msg.wire()), msg)
	if !s.quirks.MessageFirst {
		slices.Reverse(events)
	}
	sent := s.emit(events...)
	s.lastSay = nil
	for _, e := range sent {
		s.lastSay = append(s.lastSay, e.payload)
	}
	return msg.ts, sent
}

// withMention returns event, and after it the app_mention that m causes, if any.
func (r *room) withMention(event object, m *message) []object {
	if text, _ := m.fields["text"].(string); r.kind == "im" || !strings.Contains(text, "<@"+BotUser+">") {
		return []object{event}
	}
	mention := m.wire()
	mention["type"], mention["channel"] = "app_mention", r.id
	for _, lacking := range []string{"client_msg_id", "subtype", "team", "files"} {
		delete(mention, lacking)
	}
	return []object{event, mention}
}

// typed returns the text and blocks that Slack's client makes of what a person types.
func typed(words string, mention bool) object {
	text := escape(words)
	var elements []object
	if mention {
		text, words = strings.TrimSpace("<@"+BotUser+"> "+text), " "+words
		elements = append(elements, object{"type": "user", "user_id": BotUser})
	}
	if text == "" {
		return object{"text": ""}
	}
	elements = append(elements, object{"type": "text", "text": words})
	section := object{"type": "rich_text_section", "elements": elements}
	return object{"text": text, "blocks": []object{{"type": "rich_text", "elements": []object{section}}}}
}

// Redeliver sends the events of the last message again, as retries.
func (s *Server) Redeliver() {
	s.t.Helper()
	s.deliver(func() (sent []*envelope) {
		for _, payload := range s.lastSay {
			sent = append(sent, s.push("events_api", payload, 1))
		}
		return sent
	})
}

// Edit replaces a person's message with the text and the mention of m, in m's room.
func (s *Server) Edit(id string, m fake.Message) {
	s.t.Helper()
	s.announce(func() []*envelope {
		r := s.rooms[m.Room]
		msg := r.find(id)
		fields := maps.Clone(msg.fields)
		maps.Copy(fields, typed(m.Text, m.Mention))
		fields["edited"] = object{"user": fields["user"], "ts": s.nextTS()}
		return s.emit(r.withMention(s.revise(r, msg, fields), msg)...)
	})
}

// Recall deletes a message, the bot's too. One that has replies leaves a tombstone.
func (s *Server) Recall(room, id string) {
	s.t.Helper()
	s.announce(func() []*envelope {
		r := s.rooms[room]
		if m := r.find(id); r.hasReplies(id) {
			m.revisions, m.metadata = nil, nil
			return s.emit(s.revise(r, m, object{"subtype": "tombstone", "user": "USLACKBOT", "text": "This message was deleted."}))
		}
		r.messages = slices.DeleteFunc(r.messages, func(m *message) bool { return m.ts == id })
		return s.emit(r.event(object{"subtype": "message_deleted", "hidden": true, "ts": s.nextTS(), "deleted_ts": id}))
	})
}

// Push sends an envelope of any type with any JSON payload, and waits for its ack.
func (s *Server) Push(kind, payload string) {
	s.t.Helper()
	parsed := s.parse(payload)
	s.deliver(func() []*envelope { return []*envelope{s.push(kind, parsed, 0)} })
}

func (s *Server) parse(text string) object {
	s.t.Helper()
	var parsed object
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		s.t.Fatalf("fake Slack: the test's JSON: %v", err)
	}
	return parsed
}
