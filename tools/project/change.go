package project

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

const undoTool = "undo_brief_change"

type changeData struct {
	briefData
	Misfits []misfit `json:"no_longer_fit,omitempty"`
}

// A misfit is a candidate whom a change to the brief leaves outside it.
type misfit struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Round  int    `json:"round,omitempty"`
	Why    string `json:"why"`
}

func saveBrief() *tools.Tool {
	return tools.Def[briefArgs, tools.None]{
		Name:   "save_current_requirements",
		Line:   `Change a project's brief. Give only the fields that change; a value replaces the old one; "none" clears.`,
		Effect: tools.Write, Role: access.Manager, Patch: true, Assumes: true,
		Run: runSaveBrief,
	}.Tool()
}

func runSaveBrief(env *tools.Env, args briefArgs, _ tools.None) (tools.Result, error) {
	p, err := env.OpenProject(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	edit := briefEdit{Brief: env.DB.Brief(p.ID).Brief}
	if err := edit.apply(args); err != nil {
		return tools.Result{}, err
	}
	result := revise(env, p, campaign.BriefVersion{Brief: edit.Brief}, slices.Concat(env.Inferred, edit.assumed))
	if len(edit.assumed) > 0 && result.ReadBack != nil {
		result.View.Notes = append(result.View.Notes, env.Lang.T("brief.currency_assumed"))
	}
	return result, nil
}

type undoArgs struct {
	Project string `json:"project,omitempty"`
	Version int    `json:"version"`
}

func undoBriefChange() *tools.Tool {
	return tools.Def[undoArgs, tools.None]{
		Name: undoTool, Line: "Save the brief as it was before its latest version.",
		Effect: tools.Write, Role: access.Manager, ButtonOnly: true,
		Run: func(env *tools.Env, args undoArgs, _ tools.None) (tools.Result, error) {
			p, err := env.OpenProject(args.Project)
			if err != nil {
				return tools.Result{}, err
			}
			if err := checkUndo(env, p, args.Version); err != nil {
				return tools.Result{}, err
			}
			earlier := env.DB.BriefVersion(p.ID, args.Version-1)
			return revise(env, p, campaign.BriefVersion{Brief: earlier.Brief, Undoes: args.Version}, nil), nil
		},
	}.Tool()
}

// checkUndo refuses to undo a version on which something later depends.
func checkUndo(env *tools.Env, p campaign.Project, version int) error {
	switch latest := env.DB.Brief(p.ID).Version; {
	case version < 1 || version > latest:
		return fault.New(fault.NotFound, "brief.no_version", version, latest)
	case version < latest:
		return fault.New(fault.Conflict, "brief.undo_superseded", latest)
	}
	for _, round := range env.DB.Shortlists(p.ID) {
		if round.BriefVersion == version {
			return fault.New(fault.Conflict, "brief.undo_judged", round.Round, version)
		}
	}
	return nil
}

// revise saves next as the project's newest version, unless it changes nothing.
func revise(env *tools.Env, p campaign.Project, next campaign.BriefVersion, assumed []string) tools.Result {
	l, current := env.Lang, env.DB.Brief(p.ID)
	preview := env.Card(l.T("brief.change"), p)
	result := tools.Result{View: preview, Confirm: l.T("card.save"), Touches: []string{"brief/" + text.Fold(preview.Subject)}}

	changes := campaign.Diff(current.Brief, next.Brief)
	if len(changes) == 0 {
		result.Data = tools.JSON(briefData{p.Name, current.Version, current.Brief})
		return result
	}
	next.Project, next.Version, next.Author, next.At = p.ID, current.Version+1, env.Caller.Member, env.Now
	env.DB.PutBrief(next)

	if current.Version == 0 {
		result.View.Title = l.T("brief.create")
	}
	for _, change := range changes {
		before, after := change.Say(l)
		if slices.Contains(assumed, change.After.Name) {
			after = l.T("card.assumed", after)
		}
		if current.Version == 0 {
			before = ""
		}
		result.View.Lines = append(result.View.Lines, env.Change(change.After.Label, before, after))
	}
	left := misfits(env, p, current.Brief, next.Brief)
	result.View.Lines = append(result.View.Lines, misfitLines(l, left)...)
	result.Data = tools.JSON(changeData{briefData{p.Name, next.Version, next.Brief}, left})
	result.ReadBack = func() view.View { return briefReceipt(env, p, current) }
	return result
}

func briefReceipt(env *tools.Env, p campaign.Project, before campaign.BriefVersion) view.View {
	l, saved := env.Lang, env.DB.Brief(p.ID)
	receipt := env.Card(l.T("brief.saved", saved.Version), p)
	left := misfits(env, p, before.Brief, saved.Brief)
	receipt.Lines = slices.Concat(briefLines(env, campaign.Diff(before.Brief, saved.Brief)), misfitLines(l, left))
	receipt.Offers = nextSteps(env, p, len(left) > 0)
	switch {
	case saved.Undoes > 0:
		receipt.Title = l.T("brief.undone", saved.Undoes, saved.Version)
	case checkUndo(env, p, saved.Version) == nil:
		undo := tools.Button(l.T("brief.undo"), undoTool, undoArgs{string(p.ID), saved.Version})
		undo.Call.Shown, undo.Call.Basis = true, []view.Seen{env.DB.SeenBrief(p.ID)}
		receipt.Offers = append(receipt.Offers, undo)
	}
	return receipt
}

func misfits(env *tools.Env, p campaign.Project, before, after campaign.Brief) []misfit {
	customer, _ := env.DB.Customer(p.Customer)
	terms := quote.Terms{Markup: quote.Percent(customer.Markup), Currency: after.MaxPrice.Currency(), Convert: p.Convert}
	var found []misfit
	for _, candidate := range env.DB.Candidates(p.ID) {
		if candidate.Selection.Out() {
			continue
		}
		c, _ := env.DB.Creator(candidate.Creator) // of one that is gone, nothing is known
		if q := candidate.Quote(after.Formats); !q.Amount.IsZero() || !q.ClientPrice.IsZero() {
			// The cap is on what the client pays, which a quote tells better than a rate card.
			c.Price = &creator.Price{Amount: terms.Price(q, env.Now).Client}
		}
		var reasons []string
		for _, m := range campaign.NewMisfits(before, after, c, p) {
			reasons = append(reasons, m.Why.Say(env.Lang))
		}
		if len(reasons) > 0 {
			found = append(found, misfit{candidate.Number, candidate.Name, candidate.Round, text.Dots(reasons...)})
		}
	}
	return found
}

func misfitLines(l text.Lang, misfits []misfit) []string {
	if len(misfits) == 0 {
		return nil
	}
	lines := []string{l.T("brief.misfits", len(misfits))}
	for _, m := range misfits[:min(len(misfits), maxListed)] {
		line := l.T("brief.misfit", m.Number, m.Name, m.Why)
		if m.Round > 0 {
			line = text.Dots(line, l.T("brief.misfit.in_round", m.Round))
		}
		lines = append(lines, line)
	}
	if more := len(misfits) - maxListed; more > 0 {
		lines = append(lines, l.T("brief.misfits_more", more))
	}
	return lines
}
