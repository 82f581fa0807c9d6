package slack

import (
	"context"
	"net/url"
	"strconv"
	"time"

	"github.com/slack-go/slack"

	"daren/internal/chat"
)

const (
	// postMark is the type of the metadata that carries a delivery's key.
	// Slack has no idempotency key, so this is how a post is found again.
	postMark = "daren_post"
	// clockSkew is how far ahead of Slack's clock this machine's may be.
	clockSkew     = 5 * time.Minute
	maxHomeBlocks = 100
)

// Send posts to a room, or to a thread if the address has one. It fails rather
// than post when it cannot tell whether an earlier attempt arrived.
func (a *Adapter) Send(ctx context.Context, d chat.Delivery) (chat.Sent, error) {
	room, err := a.roomOf(ctx, d.To)
	if err != nil {
		return chat.Sent{}, err
	}
	if d.Post.Document != nil {
		return a.sendDocument(ctx, room, d)
	}
	content, err := render(d.Post, firstDrawing(d.Key))
	if err != nil {
		return chat.Sent{}, err
	}
	if !d.Since.IsZero() {
		id, err := a.findEarlier(ctx, room, d, func(m message) (bool, error) { return m.marked(d.Key), nil })
		if err != nil {
			return chat.Sent{}, err
		}
		if id != "" {
			return chat.Sent{Room: room, ID: id}, nil
		}
	}
	options := []slack.MsgOption{
		content,
		slack.MsgOptionDisableLinkUnfurl(),
		slack.MsgOptionDisableMediaUnfurl(),
		slack.MsgOptionDisableMarkdown(),
		slack.MsgOptionMetadata(slack.SlackMetadata{EventType: postMark, EventPayload: map[string]any{"key": d.Key}}),
	}
	if d.To.Thread != "" {
		options = append(options, slack.MsgOptionTS(string(d.To.Thread)))
	}
	_, ts, err := a.api.PostMessageContext(ctx, string(room), options...)
	if err != nil {
		return chat.Sent{}, classify("chat.postMessage", err)
	}
	return chat.Sent{Room: room, ID: chat.MessageID(ts)}, nil
}

// marked reports whether m is the post of a delivery. Its blocks' ids say so too,
// since Slack may drop in silence metadata that the app has not declared.
func (m message) marked(key string) bool {
	return m.Metadata.Type == postMark && m.Metadata.Payload.Key == key || len(m.Blocks) > 0 && cardOf(m.Blocks[0].BlockID) == firstDrawing(key)
}

// Update replaces a post. Slack keeps its metadata, so it can still be found.
func (a *Adapter) Update(ctx context.Context, at chat.Sent, post chat.Post) error {
	content, err := render(post, newDrawing())
	if err != nil {
		return err
	}
	_, _, _, err = a.api.UpdateMessageContext(ctx, string(at.Room), string(at.ID), content)
	return classify("chat.update", err)
}

// PublishHome shows as many of the cards as fit on the tab, from the first.
func (a *Adapter) PublishHome(ctx context.Context, user chat.UserID, cards []chat.Card) error {
	blocks := []slack.Block{}
	for i, card := range cards {
		next := blocksOf(chat.Post{Card: &card}, newDrawing())
		if i > 0 {
			next = append([]slack.Block{slack.NewDividerBlock()}, next...)
		}
		if i > 0 && len(blocks)+len(next) > maxHomeBlocks {
			break
		}
		blocks = append(blocks, next...)
	}
	_, err := a.api.PublishViewContext(ctx, slack.PublishViewContextRequest{
		UserID: string(user),
		View:   slack.HomeTabViewRequest{Type: slack.VTHomeTab, Blocks: slack.Blocks{BlockSet: blocks}},
	})
	return classify("views.publish", err)
}

func (a *Adapter) roomOf(ctx context.Context, to chat.Address) (chat.RoomID, error) {
	if to.Room != "" {
		return to.Room, nil
	}
	return a.dms.load(to.User, func() (chat.RoomID, error) {
		dm, _, _, err := a.api.OpenConversationContext(ctx, &slack.OpenConversationParameters{Users: []string{string(to.User)}})
		if err != nil {
			return "", classify("conversations.open", err)
		}
		return chat.RoomID(dm.ID), nil
	})
}

// A recogniser says whether a message of the bot's is the one that is looked for.
type recogniser func(message) (bool, error)

// findEarlier returns the post that an earlier attempt at d made, or "".
func (a *Adapter) findEarlier(ctx context.Context, room chat.RoomID, d chat.Delivery, is recogniser) (chat.MessageID, error) {
	args := url.Values{
		"channel":              {string(room)},
		"oldest":               {strconv.FormatInt(d.Since.Add(-clockSkew).Unix(), 10)},
		"limit":                {strconv.Itoa(pageSize)},
		"include_all_metadata": {"true"},
	}
	if d.To.Thread != "" {
		args.Set("ts", string(d.To.Thread))
		id, err := a.search(ctx, "conversations.replies", args, is)
		if id != "" || (err != nil && refusalCode(err) != "thread_not_found") {
			return id, err
		}
		// A reply to a deleted message lands in the channel.
		args.Del("ts")
		args.Del("cursor")
	}
	return a.search(ctx, "conversations.history", args, is)
}

func (a *Adapter) search(ctx context.Context, method string, args url.Values, is recogniser) (chat.MessageID, error) {
	self, err := a.self(ctx)
	if err != nil {
		return "", err
	}
	for {
		p, err := a.readMessages(ctx, method, args)
		if err != nil {
			return "", err
		}
		for _, m := range p.Messages {
			if m.BotID != self.BotID && string(m.User) != self.UserID {
				continue
			}
			switch found, err := is(m); {
			case err != nil:
				return "", err
			case found:
				return m.TS, nil
			}
		}
		if p.Metadata.Next == "" {
			return "", nil
		}
		args.Set("cursor", p.Metadata.Next)
	}
}
