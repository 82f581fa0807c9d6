package feishu

import (
	"context"
	"encoding/json"

	larkevent "github.com/larksuite/oapi-sdk-go/v3/event"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher"

	"daren/bot"
	"daren/internal/chat"
)

const (
	messageEvent  = "im.message.receive_v1"
	clickCallback = "card.action.trigger"
)

// notices lists the other events that the app subscribes to, and what each means.
func notices() map[string]chat.EventKind {
	return map[string]chat.EventKind{
		"im.message.recalled_v1":                       chat.Recalled,
		"im.chat.member.bot.added_v1":                  chat.BotAdded,
		"im.chat.member.bot.deleted_v1":                chat.MembersChanged,
		"im.chat.member.user.added_v1":                 chat.MembersChanged,
		"im.chat.member.user.deleted_v1":               chat.MembersChanged,
		"im.chat.member.user.withdrawn_v1":             chat.MembersChanged,
		"im.chat.access_event.bot_p2p_chat_entered_v1": chat.HomeOpened,
	}
}

// A listener turns the events of one connection into calls on an inbox. The
// SDK acks an event when its handler returns nil, and only then.
type listener struct {
	*Adapter
	in    bot.Inbox
	botID string
}

func (l listener) dispatcher() *dispatcher.EventDispatcher {
	d := dispatcher.NewEventDispatcher("", "") // the long connection's events are not signed
	d.OnP2CardActionTrigger(l.click)
	on(l, d, messageEvent, l.message)
	for name, kind := range notices() {
		on(l, d, name, func(ctx context.Context, id string, n notice) error { return l.notice(ctx, id, kind, n) })
	}
	// An app made from one of Feishu's templates may subscribe to these.
	// Unhandled, each would be retried for hours.
	for _, name := range []string{
		"im.message.message_read_v1", "im.message.reaction.created_v1", "im.message.reaction.deleted_v1",
		"im.chat.updated_v1", "im.chat.disbanded_v1",
	} {
		on(l, d, name, func(context.Context, string, struct{}) error { return nil })
	}
	return d
}

// on registers handle for the named event. One that cannot be decoded is
// logged and acked, since a redelivery would read no better.
func on[E any](l listener, d *dispatcher.EventDispatcher, name string, handle func(ctx context.Context, id string, event E) error) {
	d.OnCustomizedEvent(name, func(ctx context.Context, req *larkevent.EventReq) error {
		var envelope struct {
			Header larkevent.EventHeader `json:"header"`
			Event  E                     `json:"event"`
		}
		if err := json.Unmarshal(req.Body, &envelope); err != nil {
			l.log.ErrorContext(ctx, "dropped an unreadable event", "type", name, "error", err)
			return nil
		}
		return handle(ctx, envelope.Header.EventID, envelope.Event)
	})
}

type userRef struct {
	OpenID string `json:"open_id"`
}

type messageReceived struct {
	Sender struct {
		ID   userRef `json:"sender_id"`
		Type string  `json:"sender_type"`
	} `json:"sender"`
	Message struct {
		placement
		ChatType string `json:"chat_type"`
		Type     string `json:"message_type"`
		Content  string `json:"content"`
		Mentions []struct {
			Key  string  `json:"key"`
			ID   userRef `json:"id"`
			Name string  `json:"name"`
		} `json:"mentions"`
	} `json:"message"`
}

func (l listener) message(ctx context.Context, _ string, e messageReceived) error {
	raw := e.Message
	// A message that was recalled before its event left has no content.
	if e.Sender.Type != "user" || raw.Type == "system" || raw.Content == "" {
		return nil
	}
	mentions := make([]mention, len(raw.Mentions))
	for i, m := range raw.Mentions {
		mentions[i] = mention{Key: m.Key, ID: m.ID.OpenID, Name: m.Name}
	}
	m := raw.message(e.Sender.ID.OpenID)
	m.Direct = raw.ChatType == "p2p"
	if raw.Type == typeCard {
		m.Bundle = true // the event has only a placeholder for a forwarded card
	} else {
		newReader(l.botID, mentions).read(&m, raw.Type, raw.Content)
	}
	return l.in.Receive(ctx, m)
}

// A notice holds the fields of every event in [notices].
type notice struct {
	Room     chat.RoomID    `json:"chat_id"`
	Message  chat.MessageID `json:"message_id"`
	Operator userRef        `json:"operator_id"`
}

func (l listener) notice(ctx context.Context, id string, kind chat.EventKind, n notice) error {
	e := chat.Event{ID: id, Kind: kind, Room: n.Room, Message: n.Message}
	if kind == chat.BotAdded || kind == chat.HomeOpened {
		e.User = chat.UserID(n.Operator.OpenID)
	}
	return l.in.Notice(ctx, e)
}
