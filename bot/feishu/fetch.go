package feishu

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"daren/internal/chat"
)

// A storedMessage is a message as the REST API returns it.
type storedMessage struct {
	placement
	Type     string    `json:"msg_type"`
	Deleted  bool      `json:"deleted"`
	Mentions []mention `json:"mentions"`
	Body     struct {
		Content string `json:"content"`
	} `json:"body"`
	Sender struct {
		ID   string `json:"id"` // an app's own id, for its bot
		Name string `json:"sender_name"`
	} `json:"sender"`
}

func (s storedMessage) read(botID string) chat.Message {
	m := s.message(s.Sender.ID)
	newReader(botID, s.Mentions).read(&m, s.Type, s.Body.Content)
	return m
}

// A page is one part of a listing.
type page[T any] struct {
	Items     []T    `json:"items"`
	More      bool   `json:"has_more"`
	Next      string `json:"page_token"`
	Truncated bool   `json:"trigger_security_conf_limit"` // the tenant's settings hide the rest
}

// list returns a whole listing as one page.
func list[T any](ctx context.Context, api *client, path string, query url.Values) (page[T], error) {
	var all page[T]
	for {
		var answer data[page[T]]
		if err := api.call(ctx, request{method: http.MethodGet, path: path, query: query}, &answer); err != nil {
			return page[T]{}, err
		}
		all.Items = append(all.Items, answer.Data.Items...)
		all.Truncated = all.Truncated || answer.Data.Truncated
		if !answer.Data.More {
			return all, nil
		}
		if answer.Data.Next == query.Get("page_token") {
			return page[T]{}, failed(chat.Transient, "GET %s: the listing does not advance", path)
		}
		query.Set("page_token", answer.Data.Next)
	}
}

func messagePath(id chat.MessageID) string { return "/im/v1/messages/" + url.PathEscape(string(id)) }

// fullContent asks for cards as they were sent, and for senders' names.
func fullContent() url.Values {
	return url.Values{"card_msg_content_type": {"user_card_content"}, "with_sender_name": {"true"}}
}

// stored returns a message, and with it everything that it forwards.
func (a *Adapter) stored(ctx context.Context, room chat.RoomID, id chat.MessageID) (storedMessage, []storedMessage, error) {
	found, err := list[storedMessage](ctx, a.api, messagePath(id), fullContent())
	if err != nil {
		return storedMessage{}, nil, err
	}
	// Feishu serves a message from any of the bot's chats, but one room must not read another's.
	i := slices.IndexFunc(found.Items, func(s storedMessage) bool { return s.ID == id && s.Room == room })
	if i < 0 {
		return storedMessage{}, nil, failed(chat.Permanent, "message %s is not in chat %s", id, room)
	}
	message := found.Items[i]
	return message, slices.Delete(found.Items, i, i+1), nil
}

// Fetch reads one message. A bundle comes back as text, a "Name: words" entry for each message in it.
func (a *Adapter) Fetch(ctx context.Context, room chat.RoomID, id chat.MessageID) (chat.Message, error) {
	self, err := a.identity(ctx)
	if err != nil {
		return chat.Message{}, err
	}
	s, forwarded, err := a.stored(ctx, room, id)
	if err != nil {
		return chat.Message{}, err
	}
	if s.Deleted {
		return chat.Message{}, failed(chat.Permanent, "message %s was recalled", id)
	}
	m := s.read(self.OpenID)
	if m.Bundle {
		m.Text = a.transcript(ctx, self.OpenID, forwarded)
		m.Bundle, m.Unreadable = false, m.Text == ""
	}
	return m, nil
}

// transcript writes out forwarded messages. Their files are only named, since Feishu will not serve them.
func (a *Adapter) transcript(ctx context.Context, botID string, forwarded []storedMessage) string {
	var lines []string
	for _, s := range forwarded {
		m := s.read(botID)
		switch {
		case s.Deleted || m.Bundle: // the messages of an inner bundle are listed too
			continue
		case m.Unreadable || s.Type == typeImage:
			m.Text = "[" + s.Type + "]"
		default:
			for _, f := range m.Files {
				m.Text = strings.TrimSpace(m.Text + " [file " + f.Name + "]")
			}
		}
		name := s.Sender.Name
		if name == "" {
			profile, _ := a.Profile(ctx, m.Sender) // the words are worth having without a name
			name = profile.Name
		}
		if name != "" {
			m.Text = name + ": " + m.Text
		}
		lines = append(lines, m.Text)
	}
	return strings.Join(lines, "\n")
}

// Download streams a file or a picture to w.
func (a *Adapter) Download(ctx context.Context, file chat.File, w io.Writer) error {
	message, key, ok := strings.Cut(file.Ref, "/")
	if !ok {
		return failed(chat.Permanent, "%q does not name a file", file.Ref)
	}
	key, kind, _ := strings.Cut(key, "/")
	return a.api.call(ctx, request{
		method: http.MethodGet,
		path:   messagePath(chat.MessageID(message)) + "/resources/" + url.PathEscape(key),
		query:  url.Values{"type": {cmp.Or(kind, typeFile)}},
		file:   w,
	}, nil)
}
