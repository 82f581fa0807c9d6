package bot

import (
	"context"
	"errors"
	"slices"
	"strings"

	"daren/agent"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools/gate"
)

// A turn is the bot's side of answering an input.
type turn struct {
	*Surface
	job    *queue.Job
	inputs []input // one, or a quick run of them
	member access.Member
	place  records.Place
	heard  []chat.MessageID // the group talk that the model was given
}

func (t *turn) first() input { return t.inputs[0] }

// reply returns the post that answers the input. It is the one that showed progress, if any did.
func (t *turn) reply() records.Post {
	return records.Post{ID: records.PostID(t.first().ID), Place: t.place, For: t.member.ID, Lang: t.member.Lang}
}

func (t *turn) actor() gate.Actor {
	return gate.Actor{Member: t.member, Scope: t.place.Scope, Conversation: t.place.Conversation()}
}

func (t *turn) finish(ctx context.Context, fn func(*outbox)) error {
	return t.job.Finish(ctx, t.within(func(o *outbox) error {
		fn(o)
		return nil
	}))
}

// say ends the turn with one sentence that any room may read.
func (t *turn) say(ctx context.Context, what string, offers ...view.Offer) error {
	return t.finish(ctx, func(o *outbox) {
		post := t.reply()
		post.Scope, post.Body, post.View.Offers = access.Scope{}, plain(what), offers
		o.put(post)
	})
}

func (s *Surface) runTurn(ctx context.Context, job *queue.Job) error {
	in, err := queue.Decode[input](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	t := &turn{Surface: s, job: job, inputs: []input{in}, place: s.answerPlace(in)}
	if err := s.books(ctx, func(db *records.Reader) { t.member = whoever(db, s.name, in.Message.Sender) }); err != nil {
		return err
	}
	l := t.member.Lang
	switch {
	case in.Stop:
		return t.finish(ctx, t.stopped)
	case !t.member.Role.Valid():
		words, ask := strangersWelcome(l)
		return t.say(ctx, words, ask)
	}

	working := t.working() // made now, because the turn goes on to change what it is made from
	calm := s.whenSlow(ctx, func(ctx context.Context) error {
		return job.Update(ctx, s.within(func(o *outbox) error {
			o.put(working)
			return nil
		}))
	})
	defer calm()
	t.place.Scope, err = s.scopeOf(ctx, t.place.To)
	if err != nil && failureOf(err) == chat.Transient && job.Since.IsZero() {
		return retry(err) // once; after that the room counts as full of outsiders
	}
	if t.place.Scope = t.actor().Caller().Scope; t.place.Scope == (access.Scope{}) {
		calm()
		return t.finish(ctx, t.moveToDM)
	}
	for {
		end, err := t.attempt(ctx)
		if errors.Is(err, errOvertaken) {
			continue
		}
		if calm(); err != nil {
			return err
		}
		return t.finish(ctx, end)
	}
}

// attempt thinks, and returns what to commit.
func (t *turn) attempt(parent context.Context) (func(*outbox), error) {
	conversation := t.place.Conversation()
	ctx, leave := t.running.enter(parent, conversation, t.inputs[len(t.inputs)-1])
	defer leave()
	if err := t.absorb(parent); err != nil {
		return nil, err
	}
	if err := t.heed(parent); err != nil {
		return nil, err
	}
	if t.DB.Shared() {
		defer t.keepHeeding(ctx)()
	}

	in, err := t.read(ctx)
	var outcome *agent.Outcome
	switch {
	case errors.Is(context.Cause(ctx), errOvertaken):
		return nil, errOvertaken
	case err != nil && ctx.Err() == nil && fault.CodeOf(err) != fault.Internal:
		return t.notify(fault.Say(err, t.member.Lang)), nil
	case err != nil && !errors.Is(context.Cause(ctx), agent.ErrStopped):
		return nil, err
	case t.Agent == nil:
		home := t.home(parent, t.actor(), in.Files)
		return t.withoutModel(t.member.Lang.T("model.none"), home, records.Focus{Files: in.Files}), nil
	}
	if outcome, err = t.Agent.Turn(ctx, in); err != nil {
		return nil, err
	}
	if outcome.ModelFailed {
		outcome.Views = withButtons(outcome.Views, t.home(parent, t.actor(), in.Files))
	}
	stopped := errors.Is(context.Cause(ctx), agent.ErrStopped)
	return func(o *outbox) { t.commit(o, outcome, stopped) }, nil
}

func (t *turn) words() string {
	var lines []string
	// A platform may hand over a quick run of messages in any order.
	for _, in := range slices.SortedStableFunc(slices.Values(t.inputs), func(a, b input) int { return a.Message.Sent.Compare(b.Message.Sent) }) {
		if in.Message.Text != "" {
			lines = append(lines, in.Message.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// working returns the progress line.
func (t *turn) working() records.Post {
	post := t.reply()
	post.Scope = access.Scope{}
	post.View = view.View{
		Lines:  []string{post.Lang.T("turn.working")},
		Offers: []view.Offer{{Label: post.Lang.T("button.stop"), Command: view.Stop}},
	}
	return post
}

func (s *Surface) turnGivenUp(tx store.Tx, w store.Work, _ error) error {
	in, err := queue.Decode[input](w)
	if err != nil {
		return err
	}
	o := s.outbox(tx)
	member, place := o.whoever(s.name, in.Message.Sender), s.answerPlace(in)
	o.db.PutTask(records.Task{
		ID: in.ID, Conversation: place.Conversation(), Member: member.ID, Input: text.Mask(in.Message.Text),
		Started: in.Received, State: records.TaskFailed, Reason: "it crashed or failed three times",
	}, records.Prefix{})
	o.put(records.Post{ID: records.PostID(in.ID), Place: place, Lang: member.Lang, Body: plain(member.Lang.T("turn.given_up"))})
	return nil
}
