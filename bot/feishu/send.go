package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"daren/internal/chat"
)

// uuidLife is how long Feishu's promise of one message for each uuid is relied on. It is good for an hour.
const uuidLife = 50 * time.Minute

// An outgoing is the body of a call that sends, replies or updates.
type outgoing struct {
	Receiver string `json:"receive_id,omitempty"`
	Type     string `json:"msg_type,omitempty"`
	Content  string `json:"content"`
	InThread bool   `json:"reply_in_thread,omitempty"`
	UUID     string `json:"uuid,omitempty"`
}

// Send posts words as rich text, a document as a file, and anything with a card as a card.
//
// The delivery's key is the uuid by which Feishu drops a repeat. When that may
// have been forgotten, or a repeat is not answered with the first message,
// the earlier copy is looked for in the chat's history.
func (a *Adapter) Send(ctx context.Context, d chat.Delivery) (chat.Sent, error) {
	out, err := a.compose(ctx, d)
	if err != nil {
		return chat.Sent{}, err
	}

	repeat := !d.Since.IsZero()
	if repeat && a.now().Sub(d.Since) > uuidLife {
		// With no history to read, a second copy is the lesser harm than none.
		if sent, err := a.earlierCopy(ctx, d, out); !final(err) {
			return sent, err
		}
		repeat = false
	}
	sent, err := a.post(ctx, d.To, out)
	if repeat && final(err) {
		if sent, err := a.earlierCopy(ctx, d, out); !final(err) {
			return sent, err
		}
	}
	return sent, err
}

func (a *Adapter) compose(ctx context.Context, d chat.Delivery) (out outgoing, err error) {
	out.UUID = d.Key
	var content any
	switch {
	case d.Post.Document != nil:
		out.Type = typeFile
		if content, err = a.upload(ctx, *d.Post.Document); err != nil {
			return out, err
		}
	case d.Post.Card != nil:
		out.Type, content = typeCard, newCard(d.Post)
	default:
		out.Type, content = typePost, map[string]richText{"zh_cn": newRichText(d.Post.Body)} // the only locale is shown to all
	}
	out.Content, err = encode(content)
	return out, err
}

// post answers the message that to names. If that has gone it answers the
// start of its thread, and failing that it writes to the room.
func (a *Adapter) post(ctx context.Context, to chat.Address, out outgoing) (chat.Sent, error) {
	if to.Room == "" { // a reply would land wherever the answered message is
		return a.create(ctx, "open_id", string(to.User), out)
	}
	for _, target := range slices.Compact([]chat.MessageID{to.Answers, chat.MessageID(to.Thread)}) {
		if target == "" {
			continue
		}
		reply := out
		reply.InThread = to.Thread != ""
		sent, err := a.submit(ctx, request{path: messagePath(target) + "/reply", body: reply})
		if !messageGone(err) && !refusedWith(err, codeThreadGone, codeNoThreads) {
			return sent, err
		}
	}
	return a.create(ctx, "chat_id", string(to.Room), out)
}

func (a *Adapter) create(ctx context.Context, idType, id string, out outgoing) (chat.Sent, error) {
	out.Receiver = id
	return a.submit(ctx, request{path: "/im/v1/messages", query: url.Values{"receive_id_type": {idType}}, body: out})
}

func (a *Adapter) submit(ctx context.Context, r request) (chat.Sent, error) {
	r.method = http.MethodPost
	var answer data[placement]
	if err := a.api.call(ctx, r, &answer); err != nil {
		return chat.Sent{}, err
	}
	if answer.Data.ID == "" {
		return chat.Sent{}, failed(chat.Permanent, "POST %s: the answer names no message", r.path)
	}
	return chat.Sent{Room: answer.Data.Room, ID: answer.Data.ID}, nil
}

// earlierCopy finds a message of the bot's, no older than d.Since, that reads
// as out does. Finding none is a [final] error.
func (a *Adapter) earlierCopy(ctx context.Context, d chat.Delivery, out outgoing) (chat.Sent, error) {
	if d.To.Room == "" {
		return chat.Sent{}, failed(chat.Permanent, "history cannot be read without a chat id")
	}
	since := d.Since.Truncate(time.Second).Add(-2 * time.Second) // the two clocks differ
	query := fullContent()
	query.Set("page_size", "50")
	if d.To.Thread == "" {
		query.Set("container_id_type", "chat")
		query.Set("container_id", string(d.To.Room))
		query.Set("start_time", strconv.FormatInt(since.Unix(), 10))
	} else {
		root, _, err := a.stored(ctx, d.To.Room, chat.MessageID(d.To.Thread))
		if err != nil {
			return chat.Sent{}, err
		}
		query.Set("container_id_type", "thread")
		query.Set("container_id", root.Thread)
	}
	history, err := list[storedMessage](ctx, a.api, "/im/v1/messages", query)
	if err != nil {
		return chat.Sent{}, err
	}
	for _, s := range history.Items {
		if s.readsAs(d.Post, out) && s.Sender.ID == a.cfg.AppID && !s.message("").Sent.Before(since) {
			return chat.Sent{Room: s.Room, ID: s.ID}, nil
		}
	}
	return chat.Sent{}, failed(chat.Permanent, "no earlier copy of post %s", d.Key)
}

// readsAs reports whether s shows what out does. Each attempt at a file has a
// key of its own, so a file is known by its name.
func (s storedMessage) readsAs(post chat.Post, out outgoing) bool {
	if post.Document != nil {
		files := s.read("").Files
		return len(files) == 1 && files[0].Name == post.Document.Name
	}
	want, _ := words(out.Type, out.Content)
	got, ok := words(s.Type, s.Body.Content)
	return ok && got == want
}

// Update replaces a card, once every click on it has been answered. Feishu
// cannot turn a card into rich text, so words alone become a card with no header.
func (a *Adapter) Update(ctx context.Context, at chat.Sent, post chat.Post) error {
	content, err := encode(newCard(post))
	if err != nil {
		return err
	}
	a.clicks.offer(at.ID, json.RawMessage(content))
	err = a.clicks.between(ctx, at.ID, func() error {
		return a.api.call(ctx, request{method: http.MethodPatch, path: messagePath(at.ID), body: outgoing{Content: content}}, nil)
	})
	if messageGone(err) || refusedWith(err, codeTooOld) {
		return &chat.PlatformError{Failure: chat.Uneditable, Err: errors.Unwrap(err)}
	}
	return err
}

// encode returns content as the JSON string that a request carries.
func encode(content any) (string, error) {
	raw, err := compactJSON{}.Serialize(content)
	if err != nil {
		return "", failed(chat.BadContent, "encode a post: %w", err)
	}
	return string(raw), nil
}
