package gate

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A person who changes their mind gets one card, and the one that it revises can no longer be clicked.

// previewWithOpen previews calls together with the actor's open card, which it
// names, if they edit the same record or build on what it would create.
func (g *Gate) previewWithOpen(ctx context.Context, actor Actor, calls []records.Call) (preview, access.ProposalID, error) {
	chosen, err := g.preview(ctx, actor, calls)
	var doubt error // which another card may yet settle
	for _, open := range g.openProposals(ctx, actor) {
		if err == nil && sameCalls(open.Calls, chosen.proposal.Calls) {
			return chosen, open.ID, nil
		}
		switch r := g.revise(ctx, actor, open, calls, chosen, err); r.kinship {
		case unrelated:
		case doubtful:
			if doubt == nil {
				doubt = r.question(actor.Member.Lang)
			}
			continue
		case sibling, correction:
			if both, err := g.preview(ctx, actor, r.calls); err == nil {
				return both.asRevision(len(open.Calls), r.kinship), open.ID, nil
			}
			if r.kinship == correction && err == nil {
				return chosen, open.ID, nil // the rest of the card leant on the wrong name
			}
		}
		if both, joined := g.join(ctx, actor, open, calls, chosen, err); joined {
			return both, open.ID, nil
		}
	}
	return chosen, "", cmp.Or(doubt, err)
}

// join previews calls after those of an open card, if they belong on it.
// Alone and failure are what came of the calls without that card.
func (g *Gate) join(ctx context.Context, actor Actor, open records.Proposal, calls []records.Call, alone preview, failure error) (both preview, joined bool) {
	related, kept := buildsOn(failure), open.Calls
	if failure == nil && overlap(open.Touches, alone.touches()) {
		related, kept = true, g.notRestated(ctx, actor, open, alone)
	}
	// "预算是12w", under the card of a new project, is about that project and not the one before it.
	under := calls[0].Focus.Opening == open.ID
	if !related && !under || open.Outside && len(kept) == len(open.Calls) {
		return both, false
	}
	both, err := g.preview(ctx, actor, slices.Concat(kept, calls))
	if err != nil || !related && !both.amendsNewProject(len(kept)) {
		return both, false
	}
	both.origin = both.origin[len(kept):]
	return both, true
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

// foldPatches makes one call of those that set fields of the same record, so
// that a brief edited twice is still one change and one version.
func (pv preview) foldPatches() (folded []records.Call, origin []int) {
	var parts []string // of each folded call
	for i, call := range pv.calls {
		part := pv.results[i].Part
		// Only the last edit will do: behind it, this one would be overwritten.
		last := i - 1
		for last >= 0 && !overlap(pv.results[last].Touches, pv.results[i].Touches) {
			last--
		}
		if last >= 0 && pv.calls[last].Tool == call.Tool && slices.Equal(pv.results[last].Touches, pv.results[i].Touches) {
			at, newer, fits := origin[last], call.Call, false
			if newer.Args, fits = call.tool.Amends(folded[at].Args, call.Args); fits && cmp.Or(parts[at], part) == cmp.Or(part, parts[at]) {
				parts[at] = cmp.Or(part, parts[at])
				origin, folded[at] = append(origin, at), patch(folded[at], newer)
				continue
			}
		}
		origin, folded, parts = append(origin, len(folded)), append(folded, call.Call), append(parts, part)
	}
	return folded, origin
}

func patch(older, newer records.Call) records.Call {
	fields, changes := arguments(older), arguments(newer)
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
