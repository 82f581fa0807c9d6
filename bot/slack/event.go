package slack

import (
	"context"
	"slices"
	"time"

	"daren/bot"
	"daren/internal/chat"
)

// lookupBudget bounds the calls that put names to ids in a message. Slack wants
// the ack within three seconds, so past it the ids stand in for the names.
const lookupBudget = time.Second

// dispatch hands a payload to in, or returns nil for one that means nothing to Daren.
func (a *Adapter) dispatch(ctx context.Context, in bot.Inbox, p payload) error {
	switch p.Type {
	case "event_callback":
		return a.dispatchEvent(ctx, in, p.EventID, p.Event)
	case "block_actions":
		if click, ok := p.click(); ok {
			return in.Click(ctx, click)
		}
	case "app_rate_limited":
		a.log.Warn("Slack is dropping events: the workspace is over its hourly limit")
	}
	return nil
}

func (a *Adapter) dispatchEvent(ctx context.Context, in bot.Inbox, id string, e event) error {
	self, err := a.self(ctx)
	if err != nil {
		return err
	}
	me := chat.UserID(self.UserID)
	if e.Type == "user_change" {
		a.people.forget(chat.UserID(e.User))
		return nil
	}
	if notice, ok := e.notice(me); ok {
		notice.ID = id
		return in.Notice(ctx, notice)
	}
	if !e.written(me) {
		return nil
	}
	lookups, cancel := context.WithTimeout(ctx, lookupBudget)
	defer cancel()
	m := a.translate(lookups, me, chat.RoomID(e.Channel), e.message)
	m.Direct = e.ChannelType == "im"
	m.ID = a.firstID(e)
	return in.Receive(ctx, m)
}

// written reports whether e is a person's new message. A mention arrives twice,
// as app_mention and as message, and both are read alike. See [twin].
func (e event) written(me chat.UserID) bool {
	return (e.Type == "message" || e.Type == "app_mention") &&
		slices.Contains([]string{"", "file_share", "thread_broadcast", "me_message"}, e.Subtype) &&
		e.Edited == nil && // adding a mention by editing fires app_mention
		e.BotID == "" && chat.UserID(e.User) != me && e.User != "USLACKBOT" &&
		e.User != "" && e.Channel != "" && e.TS != ""
}

func (e event) notice(me chat.UserID) (chat.Event, bool) {
	room, user := chat.RoomID(e.Channel), chat.UserID(e.User)
	switch {
	case e.Subtype == "message_deleted":
		return chat.Event{Kind: chat.Recalled, Room: room, Message: e.DeletedTS}, true
	case e.Subtype == "message_changed" && e.Changed.Subtype == "tombstone":
		return chat.Event{Kind: chat.Recalled, Room: room, Message: e.Changed.TS}, true
	case e.Type == "member_joined_channel" && user == me:
		return chat.Event{Kind: chat.BotAdded, Room: room, User: e.Inviter}, true
	case e.Type == "member_joined_channel", e.Type == "member_left_channel",
		e.Type == "channel_shared", e.Type == "channel_unshared":
		return chat.Event{Kind: chat.MembersChanged, Room: room, User: user}, true
	case e.Type == "app_home_opened" && e.Tab == "messages":
		return chat.Event{Kind: chat.HomeOpened, Room: room, User: user}, true
	case e.Type == "app_home_opened":
		return chat.Event{Kind: chat.HomeOpened, User: user}, true
	}
	return chat.Event{}, false
}

// A clientSend is one press of Enter, which Slack has been seen to turn into two messages.
type clientSend struct {
	room, user scalar
	id         string
}

// firstID gives every copy of a send the id of the first, so that the inbox keeps one.
func (a *Adapter) firstID(e event) chat.MessageID {
	if e.ClientMsgID == "" {
		return e.TS
	}
	send := clientSend{e.Channel, e.User, e.ClientMsgID}
	if first, ok := a.sends.get(send); ok {
		return first
	}
	a.sends.put(send, e.TS)
	return e.TS
}
