package gate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/fault"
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

// previewWithOpen previews calls together with the actor's open card, which it
// names, if they edit the same record or build on what it would create.
func (g *Gate) previewWithOpen(ctx context.Context, actor Actor, calls []records.Call) (preview, access.ProposalID, error) {
	chosen, err := g.preview(ctx, actor, calls)
	for _, open := range g.openProposals(ctx, actor) {
		if err == nil && sameCalls(open.Calls, chosen.proposal.Calls) {
			return chosen, open.ID, nil
		}
		related := err == nil && overlap(open.Touches, chosen.touches()) || err != nil && buildsOn(err)
		kept := open.Calls
		if related && err == nil {
			kept = g.notRestated(ctx, actor, open, chosen)
		}
		// "预算是12w", under the card of a new project, is about that project and not the one before it.
		under := calls[0].Focus.Last.Proposal == open.ID
		if !related && !under || open.Outside && len(kept) == len(open.Calls) {
			continue
		}
		if both, bothErr := g.preview(ctx, actor, slices.Concat(kept, calls)); bothErr == nil && (related || both.amendsNewProject(len(kept))) {
			both.origin = both.origin[len(kept):]
			return both, open.ID, nil
		}
	}
	return chosen, "", err
}

// notRestated returns the calls of an open card whose place no newer call takes.
// A mail that has been reworded must not stay one click from leaving.
func (g *Gate) notRestated(ctx context.Context, actor Actor, open records.Proposal, newer preview) (kept []records.Call) {
	var restated []string
	for i, call := range newer.calls {
		if call.tool.Restates {
			restated = append(restated, newer.results[i].Touches...)
		}
	}
	if !overlap(restated, open.Touches) {
		return open.Calls
	}
	older, err := g.dryRun(ctx, actor.Member, open)
	if err != nil {
		return nil // it could not be confirmed either
	}
	for i, call := range open.Calls {
		if !overlap(restated, older.results[i].Touches) {
			kept = append(kept, call)
		}
	}
	return kept
}

// amendsNewProject reports whether the first calls create a project, and the rest are all about it.
func (pv preview) amendsNewProject(first int) bool {
	project := pv.results[pv.origin[first-1]].View.Project
	return pv.opens && project != "" && !slices.ContainsFunc(pv.origin[first:], func(at int) bool { return pv.results[at].View.Project != project })
}

// buildsOn reports whether a call may have failed for want of what an open card holds.
func buildsOn(err error) bool {
	return fault.CodeOf(err) == fault.NotFound || fault.CodeOf(err) == fault.Conflict
}

func (g *Gate) openProposals(ctx context.Context, actor Actor) (open []records.Proposal) {
	if actor.Conversation == "" {
		return nil
	}
	// If this read fails, the worst that follows is a second card.
	_ = g.db.View(ctx, func(snapshot store.Reader) error {
		open = OpenIn(records.Read(snapshot, actor.Caller()), actor, g.now())
		return nil
	})
	return open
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
			// The later edit leant on what it replaces, as "3万" does on "2万刀" for its currency.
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

// foldPatches makes one call of those that set fields of the same record, so
// that a brief edited twice is still one change and one version.
func (pv preview) foldPatches() (folded []records.Call, origin []int) {
	for i, call := range pv.calls {
		earlier := slices.IndexFunc(pv.results[:i], func(r tools.Result) bool { return overlap(r.Touches, pv.results[i].Touches) })
		if earlier < 0 || !call.tool.Patch || pv.calls[earlier].Tool != call.Tool {
			origin, folded = append(origin, len(folded)), append(folded, call.Call)
			continue
		}
		origin = append(origin, origin[earlier])
		folded[origin[earlier]] = patch(folded[origin[earlier]], call.Call)
	}
	return folded, origin
}

func patch(older, newer records.Call) records.Call {
	var fields, changes map[string]json.RawMessage
	_, _ = json.Unmarshal(older.Args, &fields), json.Unmarshal(newer.Args, &changes) // Parse made both objects
	maps.Copy(fields, changes)
	older.Args = tools.JSON(fields)
	older.Assumed = slices.DeleteFunc(slices.Clone(older.Assumed), func(name string) bool { return changes[name] != nil })
	older.Assumed = append(older.Assumed, newer.Assumed...)
	older.Then = cmp.Or(newer.Then, older.Then)
	return older
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

func sameCalls(a, b []records.Call) bool {
	return slices.EqualFunc(a, b, func(x, y records.Call) bool {
		return x.Tool == y.Tool && bytes.Equal(x.Args, y.Args) && x.Focus.Project == y.Focus.Project &&
			slices.Equal(x.Focus.Rows, y.Focus.Rows) && slices.Equal(x.Focus.Files, y.Focus.Files) && x.Focus.Pasted == y.Focus.Pasted
	})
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
