package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"daren/internal/fault"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// progressEvery spaces a long import's updates, each of which costs a platform call.
const progressEvery = 2 * time.Second

// decide answers a proposal. The decision, its effect, its receipt and "this
// click is done" are one commit.
func (c *click) decide(ctx context.Context, d view.Decision) error {
	status := func(ctx context.Context, words string) error {
		return c.job.Update(ctx, c.within(func(o *outbox) error {
			o.edit(c.post.ID, func(p *records.Post) { p.Status = words })
			return nil
		}))
	}
	calm := c.whenSlow(ctx, func(ctx context.Context) error { return status(ctx, c.post.Lang.T("turn.working")) })
	defer calm()
	decision, err := c.Gate.Decide(ctx, c.member, d.Proposal, d.Approve)
	if err != nil {
		return err
	}
	spaced := rate.NewLimiter(rate.Every(progressEvery), 1)
	err = decision.Stage(ctx, func(done, total int) {
		if done < total && spaced.Allow() {
			_ = status(ctx, c.post.Lang.T("click.progress", done, total)) // the commit will report any trouble
		}
	})
	if calm(); err != nil {
		return err
	}
	return c.finish(ctx, func(o *outbox) error {
		p, err := decision.Commit(o.tx)
		if err == nil {
			o.mirror(p)
			o.conclude(p)
		}
		return err
	})
}

// call runs a button's tool as whoever clicked.
func (c *click) call(ctx context.Context, call view.Call) error {
	call, err := c.withTicks(call)
	if err != nil {
		return err
	}
	focus := c.post.Focus
	focus.Follow(c.post.View)
	step := c.Gate.Step(ctx, c.actor(), focus, []gate.Call{{Tool: call.Tool, Args: call.Args}})
	next := records.Post{Place: c.post.Place, For: c.member.ID, Lang: c.member.Lang, Focus: c.post.Focus}

	draft := step.Draft.Proposal
	switch {
	case draft == nil:
		return c.finish(ctx, func(o *outbox) error {
			o.show(step.Results[0], next, c.member.ID)
			return nil
		})
	case call.Shown && !draft.Outside && step.Draft.Replaces == "":
		return c.confirmShown(ctx, step.Draft, call, next)
	default:
		return c.finish(ctx, func(o *outbox) error { return c.offerCard(o, step.Draft, next) })
	}
}

// withTicks adds the ticked creators to a call's arguments, and what their rows show to its basis.
func (c *click) withTicks(call view.Call) (view.Call, error) {
	if call.Ticks == "" {
		return call, nil
	}
	if len(c.rows) == 0 {
		return call, fault.New(fault.Invalid, "click.tick_first")
	}
	basis, creators := slices.Clone(call.Basis), make([]string, len(c.rows))
	for i, row := range c.rows {
		basis, creators[i] = append(basis, row.Basis...), string(row.Creator)
	}
	var args map[string]json.RawMessage
	if err := json.Unmarshal(call.Args, &args); err != nil {
		return call, err
	}
	args[call.Ticks] = tools.JSON(creators)
	call.Args, call.Basis = tools.JSON(args), basis
	return call, nil
}

func (c *click) offerCard(o *outbox, draft gate.Draft, post records.Post) error {
	if replaced := c.Gate.Store(o.tx, c.actor(), draft); replaced != nil {
		o.mirror(*replaced)
	}
	o.propose(*draft.Proposal, post)
	return nil
}

// confirmShown applies a write for which the click is the confirmation. If the
// card no longer shows what would be written, or the write is too large for
// this person, an ordinary preview follows instead.
func (c *click) confirmShown(ctx context.Context, draft gate.Draft, call view.Call, next records.Post) error {
	var entitled, mayAsk error
	if err := c.books(ctx, func(db *records.Reader) {
		// The card is the proposal of whoever it was shown to.
		offered := *draft.Proposal
		if !call.ForRoom {
			offered.Requester = c.post.For
		}
		entitled, mayAsk = gate.MayDecide(db, c.member, offered, true), gate.MayDecide(db, c.member, offered, false)
	}); err != nil || mayAsk != nil {
		return cmp.Or(err, mayAsk)
	}
	if entitled != nil {
		return c.finish(ctx, func(o *outbox) error { return c.offerCard(o, draft, next) })
	}

	draft.Proposal.Posts = []records.PostID{c.post.ID}
	decision, err := c.Gate.Accept(ctx, c.actor(), draft)
	if err == nil {
		err = decision.Stage(ctx, nil)
	}
	if err != nil {
		return err
	}
	return c.finish(ctx, func(o *outbox) error {
		expired, restored := !call.ForRoom && c.Now().Sub(c.post.Changed) > records.ProposalLife, c.post.Changed.Before(o.db.Restore().At)
		if expired || restored || !o.db.Holds(call.Basis) {
			fresh := gate.Reconsider(*draft.Proposal, expired, restored)
			fresh.Posts = nil
			return c.offerCard(o, gate.Draft{Proposal: &fresh}, next)
		}
		p, err := decision.Commit(o.tx)
		if err != nil {
			return err
		}
		o.mirror(p)
		o.conclude(p)
		c.answerApplicant(o)
		return nil
	})
}
