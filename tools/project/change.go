package project

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

const undoTool = "undo_brief_change"

type changeData struct {
	briefData
	Misfits []misfit `json:"no_longer_fit,omitempty"`
}

func changeTools() []*tools.Tool {
	return []*tools.Tool{saveBrief(), undoBriefChange()}
}

func saveBrief() *tools.Tool {
	return tools.Def[briefArgs, tools.None]{
		Name:   "save_current_requirements",
		Line:   `Change a brief: only fields that change. Values replace; none clears.`,
		Effect: tools.Write, Role: access.Manager, Leads: true, Patch: true, Amends: amendBrief, Assumes: true,
		Run: runSaveBrief,
	}.Tool()
}

// amendBrief lays any change over an earlier one, whose currency a bare sum keeps.
func amendBrief(older, newer briefArgs) (briefArgs, bool) {
	newer.Budget = tools.InCurrencyOf(bare(older.Budget), bare(newer.Budget))
	newer.MaxPrice = tools.InCurrencyOf(bare(older.MaxPrice), bare(newer.MaxPrice))
	return newer, true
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
		result.View.Notes = append(result.View.Notes, edit.because.Say(env.Lang))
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
	} else if next.Undoes > 0 {
		result.View.Title, result.Confirm = l.T("brief.undo_version", next.Undoes), l.T("brief.undo")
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
		// A receipt does not show the old values, so the button leads to a card that does.
		receipt.Offers = append(receipt.Offers, tools.Button(l.T("brief.undo"), undoTool, undoArgs{string(p.ID), saved.Version}))
	}
	return receipt
}
