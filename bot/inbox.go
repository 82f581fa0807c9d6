package bot

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"daren/internal/chat"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
)

const (
	// answerWindow is how long a question lets its person answer without a mention.
	answerWindow  = 10 * time.Minute
	maxTalkRunes  = 500
	maxClickBytes = 200
)

type causeKey struct{}

// WithCause marks all the work that follows from an input, for [queue.Runner.Settle].
func WithCause(ctx context.Context, cause string) context.Context {
	return context.WithValue(ctx, causeKey{}, cause)
}

// admit commits an input, unless one with the same key was committed before.
func (s *Surface) admit(ctx context.Context, key string, fn func(*outbox)) error {
	cause, _ := ctx.Value(causeKey{}).(string)
	return s.DB.Update(ctx, func(tx store.Tx) error {
		if queue.First(tx, key) {
			fn(s.outbox(queue.Caused(tx, cause)))
		}
		return nil
	})
}

// Receive implements [Inbox].
func (s *Surface) Receive(ctx context.Context, m chat.Message) error {
	m.Text = text.HideSecrets(m.Text) // before anything is stored
	in := input{ID: records.NewID[string](), Message: m, Received: s.Now(), Stop: isStop(m.Text)}
	place := s.placeOf(m)
	var queued bool
	err := s.admit(ctx, s.label("message", string(s.name), string(m.Room), string(m.ID)), func(o *outbox) {
		if queued = false; !s.addressed(o, m) {
			s.overhear(o, m)
			return
		}
		member := o.whoever(s.name, m.Sender)
		switch minute := strconv.FormatInt(in.Received.Unix()/60, 10); {
		case len(m.Text) > s.Limits.MessageBytes:
			o.tell(place, member.Lang, text.P("input.too_long", s.Limits.MessageBytes>>10))
		case in.Stop || s.turnRate(member.ID).Allow(o.tx, in.Received):
			o.enqueueTurn(place, in)
			queued = true
		case queue.First(o.tx, s.label("flood", string(member.ID), minute)):
			o.tell(place, member.Lang, text.P("input.too_many", s.Limits.TurnsPerMinute))
		}
	})
	if err != nil || !queued {
		return err
	}
	s.running.interrupt(place.Conversation(), in, s.merges())
	return nil
}

func isStop(message string) bool {
	return slices.Contains([]string{"停", "停止", "停下", "停一下", "别做了", "stop"}, text.Fold(message))
}

func (s *Surface) placeOf(m chat.Message) records.Place {
	to := chat.Address{Room: m.Room, Thread: m.Thread, Answers: m.ID}
	if m.Direct {
		to.User = m.Sender
	}
	return records.Place{Surface: s.name, To: to}
}

func (s *Surface) group(room chat.RoomID) records.GroupID {
	return records.GroupID{Surface: s.name, Room: room}
}

// addressed reports whether a message is meant for Daren, and uses up the question that it answers.
func (s *Surface) addressed(o *outbox, m chat.Message) bool {
	if m.Direct {
		return true
	}
	talk := o.db.Talk(s.group(m.Room))
	answers := func(a records.Asked) bool { return a.User == m.Sender && a.Thread == m.Thread }
	if i := slices.IndexFunc(talk.Asked, answers); i >= 0 {
		o.db.EditTalk(s.group(m.Room), func(t *records.Talk) { t.Asked = slices.DeleteFunc(t.Asked, answers) })
		if s.Now().Before(talk.Asked[i].Until) {
			return true
		}
	}
	_, quotesDaren := s.quotedPost(o.db.Reader, m)
	return m.Mentioned || quotesDaren || m.Thread != "" && slices.Contains(talk.Threads, m.Thread)
}

// quotedPost returns the post that a message replies to, or whose thread it is in.
func (s *Surface) quotedPost(db *records.Reader, m chat.Message) (records.Post, bool) {
	return db.PostSentAs(s.name, chat.Sent{Room: m.Room, ID: cmp.Or(m.Quotes, m.Root)})
}

// overhear keeps a message that was not for Daren, in case the next one points at it.
func (s *Surface) overhear(o *outbox, m chat.Message) {
	if m.Text = text.Clip(m.Text, maxTalkRunes); m.Text != "" || len(m.Files) > 0 || m.Bundle {
		o.db.EditTalk(s.group(m.Room), func(t *records.Talk) { t.Recent = append(t.Recent, m) })
	}
}

// Click implements [Inbox].
func (s *Surface) Click(ctx context.Context, c chat.Click) error {
	c.Button = text.Clip(c.Button, maxClickBytes)
	button, _ := parseButton(c.Button)
	return s.admit(ctx, s.label("click", string(s.name), c.ID), func(o *outbox) {
		if post, found := o.db.Post(button.post); found {
			s.afterClick(post.To).Use(o.tx, time.Now())
		}
		// One lane for each card: its clicks take turns, and wait for nothing else.
		o.tx.Enqueue(store.Work{Kind: s.kind(clickWork, s.name), Lane: s.label("card", string(button.post)), Body: store.Encode(o.tx, c)})
	})
}

// Notice implements [Inbox].
func (s *Surface) Notice(ctx context.Context, e chat.Event) error {
	return s.admit(ctx, s.label("event", string(s.name), e.ID), func(o *outbox) {
		if e.Kind == chat.Recalled {
			if len(o.db.Talk(s.group(e.Room)).Recent) > 0 {
				o.db.EditTalk(s.group(e.Room), func(t *records.Talk) { t.Forget(e.Message) })
			}
			return
		}
		o.tx.Enqueue(store.Work{
			Kind: s.kind(eventWork, s.name), Lane: s.label("events", string(s.name), string(e.Room)), Body: store.Encode(o.tx, e),
		})
	})
}

// Shared implements [Inbox].
func (s *Surface) Shared() bool { return s.DB.Shared() }
