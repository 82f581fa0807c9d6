package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"daren/internal/names"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

// A customer or a project cannot be deleted, so a card with a name that has been
// put right must not stay one click from being saved.

// A kinship is what a newer name is to one that an open card would create.
type kinship int

const (
	unrelated  kinship = iota
	sibling            // it needs the card's customer, so it joins the card
	doubtful           // a correction or an addition: only the person's words can tell
	correction         // the card is made again, with the newer name throughout
)

// A revision is an open card's calls followed by newer ones, as one card would have them.
type revision struct {
	kinship
	calls    []records.Call
	was, now tools.Name
}

// revise finds what some calls do to the names that an open card would create.
// Alone and failure are what came of the calls without that card.
func (g *Gate) revise(ctx context.Context, actor Actor, open records.Proposal, calls []records.Call, alone preview, failure error) revision {
	if failure != nil {
		alone = preview{}
	}
	if !buildsOn(failure) && !slices.ContainsFunc(alone.results, func(r tools.Result) bool { return r.Names.Customer != "" }) {
		return revision{}
	}
	card, err := g.dryRun(ctx, actor.Member, open)
	older := creations(card.results)
	if err != nil || len(older) == 0 {
		return revision{}
	}
	both := open
	both.Calls = slices.Concat(open.Calls, calls)
	newer := creations(alone.results)
	if joint, err := g.dryRun(ctx, actor.Member, both); err == nil {
		after := joint.results[len(open.Calls):]
		if renames := renamesOf(older, after); len(renames) > 0 {
			return revision{kinship: correction, calls: joint.renamed(renames...)}
		}
		// Under the card of a new project, a customer who is left out is that project's.
		if calls[0].Focus.Opening == open.ID && slices.ContainsFunc(after, func(r tools.Result) bool { return r.Names.FromFocus }) {
			newer = creations(after)
		}
	}

	closest := closestNames(older, newer, onlyNames(open.Calls, calls))
	if closest.calls = both.Calls; closest.kinship == correction {
		closest.calls = slices.Concat(card.renamed(newRename(older, closest.was, closest.now)), calls)
	}
	return closest
}

// creations returns what some calls create. A new customer is judged with their project, if they have one.
func creations(results []tools.Result) (created []tools.Naming) {
	for _, r := range results {
		at := slices.IndexFunc(created, func(n tools.Naming) bool { return n.NewCustomer && n.Customer == r.Names.Customer })
		switch n := r.Names; {
		case !n.Creates():
		case at < 0:
			created = append(created, n)
		case created[at].Project == "":
			created[at].Name, created[at].NewProject, created[at].Another = n.Name, true, n.Another
		default:
			n.NewCustomer = true
			created = append(created, n)
		}
	}
	return created
}

// onlyNames reports whether calls bring nothing but names to those of a card. A second project tends to come with a brief of its own.
func onlyNames(card, calls []records.Call) bool {
	return len(calls) == 1 || !slices.ContainsFunc(calls, func(call records.Call) bool {
		given := arguments(call)
		return given["customer"] == nil && given["name"] == nil &&
			!slices.ContainsFunc(card, func(old records.Call) bool { return old.Tool == call.Tool && bytes.Equal(old.Args, call.Args) })
	})
}

// closestNames returns the pair that is most akin. A name that is given again is not being corrected.
func closestNames(older, newer []tools.Naming, bare bool) (closest revision) {
	among := func(all []tools.Naming, n tools.Naming) bool {
		return slices.ContainsFunc(all, func(other tools.Naming) bool { return text.Fold(other.String()) == text.Fold(n.String()) })
	}
	for _, now := range newer {
		for _, was := range older {
			kin := unrelated
			if equal(was.Customer, now.Customer) && (was.NewCustomer || now.FromFocus) {
				kin = sibling
			}
			if !now.Another && !among(older, now) && !among(newer, was) {
				kin = max(kin, judge(was, now, bare))
			}
			if kin <= closest.kinship {
				continue
			}
			if closest = (revision{kinship: kin, was: was.Name, now: now.Name}); was.Project == "" || now.Project == "" {
				closest.was.Project, closest.now.Project = "", ""
			}
		}
	}
	return closest
}

// judge never takes one project's name for a slip of another: 春季种草 and 秋季种草 are as alike as any.
func judge(was, now tools.Naming, bare bool) kinship {
	sameCustomer := equal(was.Customer, now.Customer)
	respelt := !sameCustomer && was.NewCustomer && alike(was.Customer, now.Customer)
	if was.Project == "" || now.Project == "" {
		switch {
		case respelt:
			return correction
		case was.NewCustomer && !sameCustomer && now.Project == "":
			return doubtful
		default:
			return unrelated
		}
	}
	switch sameProject := equal(was.Project, now.Project); {
	case sameProject && (respelt || was.NewCustomer && now.NewCustomer && bare):
		return correction
	case sameProject, sameCustomer, respelt:
		return doubtful
	default:
		return unrelated
	}
}

func equal(a, b string) bool { return text.Fold(a) == text.Fold(b) }

// alike reports whether two names differ by no more than a slip, or a word left out.
func alike(a, b string) bool {
	fit := func(a, b string) names.Match { return names.Score(names.Split(a), []names.Words{names.Split(b)}, nil) }
	return max(fit(a, b), fit(b, a)) > names.None
}

// asRevision returns the preview as that of the calls after the first few, which were the open card's.
func (pv preview) asRevision(first int, kin kinship) preview {
	pv.origin = pv.origin[first:]
	for i, at := range pv.origin {
		if kin == correction && !pv.changed[at] && pv.results[at].Names.Customer != "" {
			pv.origin[i] = max(0, slices.Index(pv.changed, true)) // the mended calls have done its work
		}
	}
	return pv
}

func arguments(call records.Call) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(call.Args, &fields) // Parse made it an object
	return fields
}

// question leaves a doubtful name to the model, which has the person's words, or else to the person.
func (r revision) question(l text.Lang) *tools.Choice {
	mend := fmt.Sprintf("preview_customer_update with customer %q and rename %q", r.was.Customer, r.now.Customer)
	if r.was.Project != "" {
		mend = fmt.Sprintf("save_project with project %q, customer %q and name %q", r.was, r.now.Customer, r.now.Project)
	}
	return &tools.Choice{
		Question: text.P("gate.corrects_or_adds", r.was.String(), r.now.String()),
		Hint:     "If the user was correcting the name, call " + mend + ". If they want both, repeat your calls with new: true. Ask only if you cannot tell.",
		Options:  []tools.Option{{Name: l.T("gate.corrects")}, {Name: l.T("gate.adds")}},
	}
}
