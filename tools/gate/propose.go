package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A Draft is a proposal that is not stored yet.
type Draft struct {
	Proposal *records.Proposal // nil if the calls failed, or would change nothing
	Replaces access.ProposalID // the open card whose changes it takes over, if any

	plan  *plan
	opens bool // it creates a project, which cannot be the focus until it exists
}

// A preview is a plan that was run on a snapshot.
type preview struct {
	*plan
	run
	origin []int // for each of the calls that were asked for, the call of the plan that holds it
}

// propose previews calls as one card, and says what came of each.
func (g *Gate) propose(ctx context.Context, actor Actor, calls []records.Call) (Draft, []tools.Result) {
	chosen, replaces, err := g.previewWithOpen(ctx, actor, calls)
	if err != nil {
		results := heldBack(len(calls), actor)
		failed := 0
		if e, ok := errors.AsType[*callError](err); ok {
			failed = e.index
		}
		results[failed] = g.failure(ctx, calls[failed].Tool, err, actor.Member.Lang)
		return Draft{}, results
	}
	draft := Draft{Replaces: replaces}
	undecided := slices.ContainsFunc(chosen.results, func(r tools.Result) bool { return r.Status == tools.NeedsChoice })
	if undecided {
		draft.Replaces = ""
	} else if chosen.digest != "" {
		draft.Proposal, draft.plan, draft.opens = new(chosen.shown(chosen.run)), chosen.plan, chosen.opens
	}
	results := make([]tools.Result, len(calls))
	for i, at := range chosen.origin {
		results[i] = chosen.results[at]
		switch r := &results[i]; {
		case chosen.changed[at] && draft.Proposal != nil:
			r.Status = tools.NeedsConfirmation
		case chosen.changed[at] && chosen.digest != "":
			*r = heldBack(1, actor)[0]
		case r.Answered:
			r.Status = cmp.Or(r.Status, tools.OK)
		case r.Status != tools.NeedsChoice:
			r.Status, r.Quiet = cmp.Or(r.Status, tools.OK), true
			r.Reason = cmp.Or(r.Reason, actor.Member.Lang.T("gate.no_change"))
			r.View.Lines = slices.Insert(r.View.Lines, 0, r.Reason)
		}
	}
	return draft, results
}

// OpenIn returns the actor's cards that wait in their conversation, newest first.
func OpenIn(db *records.Reader, actor Actor, now time.Time) []records.Proposal {
	return slices.DeleteFunc(db.OpenProposals(actor.Member.ID, now), func(p records.Proposal) bool {
		return p.Conversation != actor.Conversation || p.Scope != actor.Caller().Scope
	})
}

// preview runs calls on a snapshot, as a new proposal.
func (g *Gate) preview(ctx context.Context, actor Actor, calls []records.Call) (preview, error) {
	p := records.Proposal{
		ID: records.NewID[access.ProposalID](), Requester: actor.Member.ID, Scope: actor.Caller().Scope,
		Lang: actor.Member.Lang, Conversation: actor.Conversation, At: g.now(), Calls: calls,
	}
	pv, err := g.dryRun(ctx, actor.Member, p)
	if err != nil {
		return pv, err
	}
	folded, origin := pv.foldPatches()
	if len(folded) < len(calls) {
		p.Calls = folded
		if one, err := g.dryRun(ctx, actor.Member, p); err == nil {
			pv = one
		} else {
			// The later edit leant on what it replaces.
			for i := range origin {
				origin[i] = i
			}
		}
	}
	pv.origin = origin
	return pv, nil
}

func (g *Gate) dryRun(ctx context.Context, requester access.Member, p records.Proposal) (pv preview, err error) {
	if pv.plan, err = g.newPlan(ctx, requester, p); err != nil {
		return pv, err
	}
	err = g.db.View(ctx, func(snapshot store.Reader) (err error) {
		pv.run, err = pv.plan.run(snapshot)
		return err
	})
	return pv, err
}

// Store commits a draft, and closes the card that it replaces, which it returns.
//
// If that card was decided in the meantime it stays as it is. The draft's
// digest then no longer fits, and approving it gives a fresh preview.
func (g *Gate) Store(tx store.Tx, actor Actor, draft Draft) (replaced *records.Proposal) {
	db := records.Write(tx, actor.Caller())
	if draft.Proposal != nil {
		db.PutProposal(*draft.Proposal)
	}
	old, found := db.Proposal(draft.Replaces)
	if !found || old.State != records.Open {
		return nil
	}
	g.close(db, &old, records.Replaced, actor.Member, old.Lang.T("card.replaced"))
	return &old
}
