package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"daren/agent"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

const maxFilesInTurn = 5

// read turns the inputs into what the agent takes, fetching what they only point at.
// A fault is a short, honest reply about what could not be read.
func (t *turn) read(ctx context.Context) (agent.Input, error) {
	first := t.first()
	in := agent.Input{ID: first.ID, Text: t.words(), Resumed: first.Resumed, Chosen: first.Chosen, Moved: first.ReplyTo != chat.Address{}}
	if first.typed() && !t.member.LangChosen {
		t.member.Lang = cmp.Or(writtenIn(in.Text), t.member.Lang)
	}
	in.Actor = t.actor()
	if !first.Message.Direct {
		in.Group = t.group(first.Message.Room)
	}

	var messages []chat.Message
	for _, each := range t.inputs {
		messages = append(messages, each.Message)
	}
	var quotes chat.MessageID
	if err := t.books(context.WithoutCancel(ctx), func(db *records.Reader) {
		quotes = t.readQuote(db, &in, messages)
		// What is sent or quoted now is what the person means; failing that, what they posted last.
		earlier := t.readTalk(db, &in)
		if quotes == "" && !slices.ContainsFunc(messages, func(m chat.Message) bool { return len(m.Files) > 0 }) {
			messages = append(messages, newest(earlier)...)
		}
	}); err != nil {
		return in, err
	}

	var files []chat.File
	if quotes != "" {
		messages = append(messages, chat.Message{ID: quotes, Bundle: true})
	}
	for _, m := range messages {
		if m.Bundle {
			fetched, err := t.adapter.Fetch(ctx, first.Message.Room, m.ID)
			if err != nil {
				t.Log.WarnContext(ctx, "fetch a quoted or forwarded message", "surface", t.name, "err", err)
				return in, fault.New(fault.Unavailable, "input.quote_unreadable")
			}
			m, in.Quoted = fetched, strings.TrimSpace(in.Quoted+"\n"+text.Clip(fetched.Text, t.Limits.MessageBytes))
		}
		files = append(files, m.Files...)
	}
	if in.Text == "" && in.Quoted == "" && len(files) == 0 && first.Message.Unreadable {
		return in, fault.New(fault.Invalid, "input.unreadable")
	}
	var err error
	in.Files, err = t.download(ctx, slices.Compact(files))
	return in, err
}

// readQuote gives the agent the post of Daren's that a message quotes. If it
// quotes a person, it returns the message to fetch.
func (t *turn) readQuote(db *records.Reader, in *agent.Input, messages []chat.Message) chat.MessageID {
	for _, m := range messages {
		post, ours := t.quotedPost(db, m)
		// A thread's root is news only to the thread's first turn.
		begun := m.Quotes == "" && slices.Contains(db.Talk(t.group(m.Room)).Threads, m.Thread)
		switch {
		case begun:
		case ours && t.place.Scope.Covers(post.Scope):
			in.Quoted, in.QuotedCard = post.Body.String(), post.View
			return ""
		case !ours && m.Quotes != "":
			return m.Quotes
		case !ours && m.Root != "" && !m.Direct:
			return m.Root
		}
	}
	return ""
}

// readTalk gives the agent what the group has said, and returns the files and
// bundles that this person has just posted there, which cannot mention anyone.
func (t *turn) readTalk(db *records.Reader, in *agent.Input) (own []chat.Message) {
	group, inGroup := t.place.Group()
	if !inGroup {
		return nil
	}
	in.Pinned, t.heard = db.Group(group).Project, nil
	first := t.first()
	for _, m := range db.Talk(group).Recent {
		if m.Thread != t.place.To.Thread {
			continue
		}
		t.heard = append(t.heard, m.ID)
		if m.Text != "" {
			in.Talk = append(in.Talk, cmp.Or(whoever(db, t.name, m.Sender).Name, "someone")+": "+m.Text)
		}
		if m.Sender == first.Message.Sender && m.ID != first.Message.Quotes && first.typed() && first.Received.Sub(m.Sent) < answerWindow {
			own = append(own, m)
		}
	}
	return own
}

// newest returns the last messages whose files fit one turn.
func newest(messages []chat.Message) []chat.Message {
	files := 0
	for i, m := range slices.Backward(messages) {
		if files += len(m.Files); files > maxFilesInTurn {
			return messages[i+1:]
		}
	}
	return messages
}

var errTooLarge = errors.New("the file is over the limit")

type cappedBuffer struct {
	data  bytes.Buffer
	limit int
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > b.limit {
		return 0, errTooLarge
	}
	return b.data.Write(p)
}

func (t *turn) download(ctx context.Context, files []chat.File) ([]records.Attachment, error) {
	if len(files) > maxFilesInTurn {
		return nil, fault.New(fault.Limit, "input.too_many_files", maxFilesInTurn)
	}
	attachments := make([]records.Attachment, len(files))
	for i, file := range files {
		name, buffer := text.Clip(text.Clean(file.Name), 200), cappedBuffer{limit: t.Limits.UploadBytes}
		if slices.ContainsFunc(attachments, func(a records.Attachment) bool { return a.Name == name }) {
			name = fmt.Sprintf("%d-%s", i+1, name) // Slack calls every screenshot image.png
		}
		switch err := t.adapter.Download(ctx, file, &buffer); {
		case errors.Is(err, errTooLarge):
			return nil, fault.New(fault.Limit, "input.file_too_large", name, t.Limits.UploadBytes>>20)
		case err != nil:
			t.Log.WarnContext(ctx, "download a file", "surface", t.name, "err", err)
			return nil, fault.New(fault.Unavailable, "input.file_unreadable", name)
		}
		if err := t.job.Update(ctx, func(tx store.Tx) error {
			attachments[i] = records.Write(tx, access.Caller{Tenant: t.Tenant, Scope: t.place.Scope}).PutAttachment(name, buffer.data.Bytes())
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return attachments, nil
}

// writtenIn returns the language of a message's first line, or "" if it does
// not show one. Names say nothing, so only lower-case words count as English.
func writtenIn(message string) text.Lang {
	line, _, _ := strings.Cut(message, "\n")
	han := 0
	for _, r := range line {
		if unicode.Is(unicode.Han, r) {
			han++
		}
	}
	english := 0
	for word := range strings.FieldsSeq(line) {
		if word = strings.TrimRight(word, ".,?!"); len(word) > 1 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
			english++
		}
	}
	switch {
	case english >= 2 && english*3 > han:
		return text.EN
	case han >= 2 && english <= han/8:
		return text.ZH
	default:
		return ""
	}
}
