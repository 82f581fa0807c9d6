package feishu

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"daren/internal/fake"
)

const (
	scopeDMs       = "im:message.p2p_msg:readonly"
	scopeMentions  = "im:message.group_at_msg:readonly"
	scopeGroupTalk = "im:message.group_msg"
)

type message struct {
	id            string
	room          *room
	sender        string // an open id, or an app's id
	kind, content string
	created       time.Time
	root, parent  string
	thread        string
	recalled      bool

	fileKey string
	file    []byte

	// A person's message may have these.
	mentions  []string
	forwarded []*message

	// The bot's has these.
	uuid   string
	view   view
	pinged []string // by any version of it
	edits  int
}

func (m *message) byApp() bool { return strings.HasPrefix(m.sender, "cli_") }

func (s *Server) message(id string) *message {
	if i := slices.IndexFunc(s.messages, func(m *message) bool { return m.id == id }); i >= 0 {
		return s.messages[i]
	}
	return nil
}

// add puts m in its room as a reply to target, if there is one. A reply to a
// message in a thread stays in that thread.
func (s *Server) add(m, target *message, inThread bool) *message {
	m.id, m.created = s.newID("om"), s.now()
	switch {
	case target == nil && m.room.mode == "topic":
		m.thread = s.newID("omt")
	case target == nil:
	case target.thread != "":
		m.thread, m.root = target.thread, cmp.Or(target.root, target.id)
		m.parent = m.root
	case inThread:
		target.thread, target.root, target.parent = s.newID("omt"), "", ""
		m.thread, m.root, m.parent = target.thread, target.id, target.id
	default:
		m.root, m.parent = cmp.Or(target.root, target.id), target.id
	}
	s.messages = append(s.messages, m)
	return m
}

// A Raw is a message in Feishu's own terms.
type Raw struct {
	Room           string
	Sender         string // a person, or another app's id, which starts with cli_
	Type, Content  string
	Mentions       []string // whom @_user_1, @_user_2 and so on stand for
	Thread, Quotes string
	Forwards       []string // the messages in a merge_forward

	fileKey string
	file    []byte
}

// Say implements [fake.Platform].
func (s *Server) Say(m fake.Message) string {
	s.t.Helper()
	raw := Raw{Room: m.Room, Sender: m.User, Thread: m.Thread, Quotes: m.Quotes}
	if m.Mention {
		raw.Mentions = []string{BotID}
	}
	if m.FileName != "" {
		file := raw
		file.Type, file.fileKey, file.file = typeFile, look(s, func() string { return s.newID("file") }), m.FileData
		file.Content = string(s.marshal(object{"file_key": file.fileKey, "file_name": m.FileName}))
		if among(path.Ext(m.FileName), ".png .jpg") {
			file.Type, file.Content = typeImage, string(s.marshal(object{"image_key": file.fileKey}))
		} else if m.Text != "" || m.Mention {
			file.Type, file.Content = typePost, s.captioned(m, file.fileKey)
			return s.SayRaw(file)
		}
		file.Mentions = nil
		if raw.Quotes = s.SayRaw(file); m.Text == "" && !m.Mention {
			return raw.Quotes
		}
	}
	if m.Mention {
		m.Text = "@_user_1 " + m.Text
	}
	raw.Type, raw.Content = typeText, string(s.marshal(object{"text": m.Text}))
	return s.SayRaw(raw)
}

// captioned returns the rich text that a file with words becomes. The file is beside its lines, not in them.
func (s *Server) captioned(m fake.Message, key string) string {
	line := []object{{"tag": "text", "text": m.Text}}
	if m.Mention {
		line = slices.Insert(line, 0, object{"tag": "at", "user_id": "@_user_1", "user_name": botName})
	}
	return string(s.marshal(object{
		"title": "", "content": [][]object{line}, "files": []object{{"file_key": key, "file_name": m.FileName, "is_folder": false}},
	}))
}

// SayRaw is like Say, for any type of message.
func (s *Server) SayRaw(raw Raw) (id string) {
	s.t.Helper()
	s.deliver(func() *event {
		m := s.add(&message{
			room: s.room(raw.Room), sender: raw.Sender, kind: raw.Type, content: raw.Content,
			mentions: raw.Mentions, fileKey: raw.fileKey, file: raw.file,
		}, s.message(cmp.Or(raw.Thread, raw.Quotes)), raw.Thread != "")
		for _, original := range raw.Forwards {
			m.forwarded = append(m.forwarded, s.message(original))
		}
		id = m.id
		return s.announce(m)
	})
	return id
}

// announce raises the event for a new message, if the app's scopes let it hear it.
func (s *Server) announce(m *message) *event {
	if m.room.botGone {
		return nil
	}
	chatType, senderType, scope := "group", "user", scopeGroupTalk
	if m.room.direct() {
		chatType, scope = "p2p", scopeDMs
	} else if slices.Contains(m.mentions, BotID) && s.app.withheld[scopeGroupTalk] {
		scope = scopeMentions
	}
	if m.byApp() {
		senderType = "bot"
	}
	body := &larkim.EventMessage{
		MessageId: &m.id, ChatId: &m.room.id, ChatType: &chatType, CreateTime: millis(m.created),
		RootId: optional(m.root), ParentId: optional(m.parent), ThreadId: optional(m.thread),
		MessageType: &m.kind, Content: &m.content,
	}
	for _, at := range s.mentionsOf(m) {
		body.Mentions = append(body.Mentions, &larkim.MentionEvent{Key: at.Key, Name: at.Name, Id: &larkim.UserId{OpenId: at.Id}})
	}
	e := s.raise("im.message.receive_v1", larkim.P2MessageReceiveV1Data{
		Sender:  &larkim.EventSender{SenderId: &larkim.UserId{OpenId: &m.sender}, SenderType: &senderType},
		Message: body,
	}, scope)
	s.link.last = cmp.Or(e, s.link.last)
	return e
}

func (s *Server) mentionsOf(m *message) []*larkim.Mention {
	var all []*larkim.Mention
	for i, id := range m.mentions {
		all = append(all, &larkim.Mention{Key: new("@_user_" + strconv.Itoa(i+1)), Id: &id, IdType: new("open_id"), Name: new(s.nameOf(id))})
	}
	return all
}

func (s *Server) nameOf(id string) string {
	if u := s.users[id]; u != nil {
		return u.name
	}
	return botName
}

func millis(t time.Time) *string { return new(strconv.FormatInt(t.UnixMilli(), 10)) }

// Recall implements [fake.Platform]. As a group's owner may, it can withdraw the bot's posts too.
func (s *Server) Recall(room, id string) {
	s.t.Helper()
	s.deliver(func() *event {
		s.message(id).recalled = true
		return s.raise("im.message.recalled_v1", larkim.P2MessageRecalledV1Data{
			MessageId: &id, ChatId: &room, RecallTime: millis(s.now()), RecallType: new("message_owner"),
		}, "im:message:readonly")
	})
}
