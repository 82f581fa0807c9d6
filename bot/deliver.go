package bot

import (
	"context"
	"errors"
	"strconv"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// deliver brings a post to its platform as it is now, which may be newer than
// when this work was enqueued. So it is safe to repeat, and quick edits cost one call.
func (s *Surface) deliver(ctx context.Context, job *queue.Job) error {
	id, err := queue.Decode[records.PostID](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	var (
		post    records.Post
		content chat.Post
	)
	if err := s.books(ctx, func(db *records.Reader) {
		post, _ = db.Post(id)
		content = render(db, post, s.adapter.Limits())
	}); err != nil {
		return err
	}
	look := digest(string(tools.JSON(content)))
	if look == post.Shown {
		return nil
	}

	began, err := s.awaitRoom(ctx, job, post)
	if err != nil {
		return err
	}
	if post.Scope != (access.Scope{}) {
		switch scope, err := s.scopeOf(ctx, post.To); {
		case scope.Covers(post.Scope):
		case err != nil && failureOf(err) == chat.Transient:
			return retry(err)
		default:
			return job.Finish(ctx, s.within(func(o *outbox) error { return o.divert(id) }))
		}
	}

	if err := s.addSignIn(ctx, job, post, &content); err != nil {
		return err
	}
	sent, err := s.transmit(ctx, job, post, content, string(post.ID))
	if err != nil && failureOf(err) == chat.BadContent {
		s.Log.Warn("a post was refused, and goes in a simpler form", "surface", s.name, "err", err)
		sent, err = s.transmit(ctx, job, post, simpler(content), string(post.ID)+"_simple")
	}
	if err != nil && failureOf(err) == chat.BadContent {
		sent, err = s.transmit(ctx, job, post, chat.Post{Body: plain(post.Lang.T("delivery.refused"))}, string(post.ID)+"_refused")
	}
	if err != nil {
		return retry(err)
	}
	// The platform has it, so record that even if the process is stopping.
	return job.Finish(context.WithoutCancel(ctx), s.within(func(o *outbox) error {
		s.pace(post.To).Use(o.tx, began)
		undone := post.Sent.ID != "" && s.afterClick(post.To).Delay(o.tx, began) > 0
		post, _ := o.db.Post(id)
		if post.Sent, post.Shown = sent, look; undone {
			post.Shown = ""
			o.redraw(post)
		} else {
			o.db.PutPost(post)
		}
		return nil
	}))
}

// awaitRoom waits by the wall clock until a room may be written to, and returns that
// moment. The room's lane has one job at a time, so the use is counted only when it finishes.
func (s *Surface) awaitRoom(ctx context.Context, job *queue.Job, post records.Post) (time.Time, error) {
	for {
		var delay time.Duration
		now := time.Now()
		if err := s.DB.View(ctx, func(snapshot store.Reader) error {
			if !job.Held(snapshot) {
				return queue.ErrLeaseLost // newer content may be there by now
			}
			if delay = s.pace(post.To).Delay(snapshot, now); post.Sent.ID != "" {
				delay = max(delay, s.afterClick(post.To).Delay(snapshot, now))
			}
			return nil
		}); err != nil || delay == 0 {
			return now, err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return now, ctx.Err()
		}
	}
}

func (s *Surface) transmit(ctx context.Context, job *queue.Job, post records.Post, content chat.Post, key string) (chat.Sent, error) {
	if tab, has := s.adapter.(HomeTab); has && post.Home && content.Card != nil {
		return chat.Sent{}, tab.PublishHome(ctx, post.To.User, []chat.Card{*content.Card})
	}
	if post.Sent.ID != "" {
		err := s.adapter.Update(ctx, post.Sent, content)
		if err == nil || failureOf(err) != chat.Uneditable {
			return post.Sent, err
		}
		key += "_" + strconv.Itoa(post.Revision)
	}
	sent, err := s.adapter.Send(ctx, chat.Delivery{To: post.To, Post: content, Key: key, Since: job.Since})
	if err == nil && !job.Since.IsZero() && post.Revision > 1 {
		// An earlier attempt may have arrived, with earlier content.
		if err = s.adapter.Update(ctx, sent, content); err != nil && failureOf(err) != chat.Transient {
			err = nil
		}
	}
	return sent, err
}

// deliveryGivenUp tries the person's DM with what a group would not take.
func (s *Surface) deliveryGivenUp(tx store.Tx, w store.Work, why error) error {
	id, err := queue.Decode[records.PostID](w)
	if err != nil {
		return err
	}
	o := s.outbox(tx)
	if post, _ := o.db.Post(id); post.To.User != "" || post.Scope == (access.Scope{}) {
		return why // there is no other way to them, so it is left for an admin
	}
	return o.divert(id)
}

func failureOf(err error) chat.Failure {
	if classified, ok := errors.AsType[*chat.PlatformError](err); ok {
		return classified.Failure
	}
	return chat.Transient
}

func retry(err error) error {
	classified, ok := errors.AsType[*chat.PlatformError](err)
	switch {
	case !ok:
		return err
	case classified.Failure == chat.Transient:
		return queue.After(classified.Wait, err)
	default:
		return queue.Hopeless(err)
	}
}
