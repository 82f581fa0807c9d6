package slack

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/chat"
)

// Fetch reads one message, in a thread or not. Slack has no bundles to fetch:
// a forwarded message arrives with its content.
func (a *Adapter) Fetch(ctx context.Context, room chat.RoomID, id chat.MessageID) (chat.Message, error) {
	self, err := a.self(ctx)
	if err != nil {
		return chat.Message{}, err
	}
	ts := string(id)
	p, err := a.readMessages(ctx, "conversations.replies", url.Values{
		"channel": {string(room)}, "ts": {ts}, "oldest": {ts}, "latest": {ts}, "inclusive": {"true"},
	})
	if err != nil {
		return chat.Message{}, err
	}
	for _, m := range p.Messages {
		if m.TS == id && m.Subtype != "tombstone" {
			return a.translate(ctx, chat.UserID(self.UserID), room, m), nil
		}
	}
	return chat.Message{}, failure(chat.Permanent, "the message is gone")
}

func (a *Adapter) translate(ctx context.Context, me chat.UserID, room chat.RoomID, m message) chat.Message {
	r := reader{me: me, name: func(user chat.UserID) string {
		profile, err := a.Profile(ctx, user)
		if err != nil {
			a.log.Warn("cannot name a mentioned Slack user", "user", user, "err", err)
		}
		return cmp.Or(profile.Name, string(user))
	}}
	out := chat.Message{ID: m.TS, Room: room, Sender: chat.UserID(m.User), Sent: timeOf(m.TS)}
	out.Text = r.message(m)
	out.Mentioned = r.mentioned
	if m.ThreadTS != "" && m.ThreadTS != m.TS {
		out.Thread, out.Root = chat.ThreadID(m.ThreadTS), m.ThreadTS
	}
	files := slices.Clone(m.Files)
	for _, attached := range m.Attachments {
		if attached.forwarded() {
			files = append(files, attached.Files...)
		}
	}
	for _, f := range files {
		if f.External || f.Subtype == "slack_audio" || f.Subtype == "slack_video" {
			out.Unreadable = true
			continue
		}
		out.Files = append(out.Files, chat.File{Name: a.fileName(ctx, f), Ref: f.ID})
	}
	return out
}

// timeOf reads the time in a message's id, which is seconds.microseconds.
func timeOf(ts chat.MessageID) time.Time {
	micros, err := strconv.ParseInt(strings.Replace(string(ts), ".", "", 1), 10, 64)
	if err != nil {
		return time.Time{}
	}
	return time.UnixMicro(micros).UTC()
}
