package mcp

import (
	"bytes"
	"context"
	"errors"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// propose stores a draft, and puts it to a person: as a form if the client can
// show one and this member may approve it, and otherwise as a card.
func (v *visit) propose(ctx context.Context, draft gate.Draft) (Reply, error) {
	p := *draft.Proposal
	err := v.Bot.DB.Update(ctx, func(tx store.Tx) error {
		p = v.place(tx, draft, v.CanAsk)
		return nil
	})
	if err != nil {
		return Reply{}, err
	}
	return v.askOrReport(ctx, p)
}

// place returns the proposal as it has stored it.
func (v *visit) place(tx store.Tx, draft gate.Draft, asForm bool) records.Proposal {
	db := records.Write(tx, access.System(v.member.Tenant))
	if asForm && gate.MayDecide(db.Reader, v.member, *draft.Proposal, true) == nil {
		db.PutProposal(*draft.Proposal)
	} else {
		v.Bot.OfferInDM(tx, v.member, draft, v.member.Lang.T("mcp.asked_elsewhere"))
	}
	p, _ := db.Proposal(draft.Proposal.ID)
	return p
}

// isForm reports whether a proposal was put as a form. A card belongs to a
// conversation, so a client that is told a card's id still cannot answer it.
func isForm(p records.Proposal) bool { return p.Conversation == "" }

// owns reports whether the member asked for a proposal, and may still see what it shows.
func (v *visit) owns(p records.Proposal) bool {
	return p.Requester == v.member.ID && v.member.Scope().Covers(p.Scope)
}

func (v *visit) askOrReport(ctx context.Context, p records.Proposal) (Reply, error) {
	if p.State != records.Open || !isForm(p) {
		return v.report(ctx, p.ID)
	}
	question := Question{Proposal: p.ID, Preview: text.Mask(p.View.String()), Confirm: text.Mask(p.View.Offers[0].Label)}
	return Reply{Question: &question, Focus: v.Focus}, nil
}

// answer acts on a verdict, if it is on a form that was put to this member about this very call.
func (v *visit) answer(ctx context.Context, tool *tools.Tool) (Reply, error) {
	args, err := tool.Parse(v.Args)
	if err != nil {
		return Reply{}, err
	}
	var p records.Proposal
	if err := v.books(ctx, func(db *records.Reader) { p, _ = db.Proposal(v.Answer.Proposal) }); err != nil {
		return Reply{}, err
	}
	if !v.owns(p) || !isForm(p) || len(p.Calls) != 1 || p.Calls[0].Tool != v.Tool || !bytes.Equal(p.Calls[0].Args, args.JSON) {
		return Reply{}, fault.New(fault.Forbidden, "mcp.not_asked")
	}
	if v.Answer.Verdict == Unanswered {
		p, err = v.moveToDM(ctx, p.ID)
	} else {
		p, err = v.decide(ctx, p.ID, v.Answer.Verdict == Approved)
	}
	if err != nil {
		return Reply{}, err
	}
	return v.askOrReport(ctx, p)
}

// moveToDM gives a form that nobody answered, as in an unattended run, to its person as a card.
func (v *visit) moveToDM(ctx context.Context, id access.ProposalID) (p records.Proposal, err error) {
	err = v.Bot.DB.Update(ctx, func(tx store.Tx) error {
		if p, _ = records.Read(tx, access.System(v.member.Tenant)).Proposal(id); p.State != records.Open {
			return gate.ErrDecided
		}
		p = v.place(tx, gate.Draft{Proposal: &p}, false)
		return nil
	})
	return p, err
}

// decide returns the proposal closed or applied, or a fresh one if its preview no longer holds.
func (v *visit) decide(ctx context.Context, id access.ProposalID, approve bool) (p records.Proposal, err error) {
	err = gate.Retrying(func() error {
		decision, err := v.Bot.Gate.Decide(ctx, v.member, id, approve)
		if err == nil {
			err = decision.Stage(ctx, nil)
		}
		if err != nil {
			return err
		}
		return v.Bot.DB.Update(ctx, func(tx store.Tx) (err error) {
			if p, err = decision.Commit(queue.Caused(tx, causeOf(id))); err != nil {
				return err
			}
			v.Bot.Redraw(tx, p) // its person may have called it up from their home card
			if p.State == records.Open {
				p = v.place(tx, gate.Draft{Proposal: &p}, true)
			}
			return nil
		})
	})
	return p, err
}

func causeOf(id access.ProposalID) string { return gate.ScriptCause + string(id) }

// wait gives the jobs that a form has started some time to end.
func (v *visit) wait(ctx context.Context, id access.ProposalID) error {
	patient, cancel := context.WithTimeout(ctx, v.Patience)
	defer cancel()
	if err := v.Bot.Runner.Settle(patient, causeOf(id)); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return ctx.Err()
}
