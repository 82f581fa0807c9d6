package bot

import (
	"context"
	"slices"

	"daren/internal/chat"
	"daren/internal/view"
	"daren/store/records"
)

// stop ends the turn of the person whom a progress line is for.
func (c *click) stop(ctx context.Context) error {
	in := c.inputAt(c.post.Place, c.Sender, "")
	in.Pressed, in.Stop = true, true
	err := c.finish(ctx, func(o *outbox) error {
		asker, _ := o.db.Member(c.post.For)
		in.Message.Sender, _ = asker.On(c.name)
		c.speak(o, in)
		return nil
	})
	if err == nil {
		c.running.interrupt(c.post.Conversation(), in, false)
	}
	return err
}

// dismiss closes a card, and so declines any request that it carried.
func (c *click) dismiss(ctx context.Context, offer view.Offer) error {
	return c.finish(ctx, func(o *outbox) error {
		c.close(o, offer)
		c.answerApplicant(o)
		return nil
	})
}

// answer says an option of a question, as if the person had typed it.
func (c *click) answer(ctx context.Context, offer view.Offer) error {
	in := c.inputAt(c.post.Place, c.Sender, "")
	if in.Pressed = true; offer.Answer != nil {
		in.Message.Text, in.Chosen = offer.Answer.Text, offer.Answer.Project
	}
	return c.finish(ctx, func(o *outbox) error {
		c.close(o, offer)
		c.speak(o, in)
		return nil
	})
}

// close leaves of the card only its title and what was chosen.
func (c *click) close(o *outbox, chosen view.Offer) {
	post := c.post
	post.View = view.View{Title: post.View.Title, Subject: post.View.Subject, Lines: []string{"→ " + chosen.Label}, Tone: chat.Closed}
	o.put(post)
}

// speak queues a turn, which uses up any question that the person could have answered without a mention.
func (c *click) speak(o *outbox, in input) {
	if group, inGroup := c.post.Group(); inGroup {
		o.db.EditTalk(group, func(t *records.Talk) {
			t.Asked = slices.DeleteFunc(t.Asked, func(a records.Asked) bool { return a.User == c.Sender })
		})
	}
	o.enqueueTurn(c.post.Place, in)
}
