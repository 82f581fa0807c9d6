package shortlist

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/tools"
)

type confirmArgs struct {
	Project  string   `json:"project,omitempty"`
	Creators []string `json:"creators,omitempty" jsonschema:"default: all approved"`
}

func confirmShortlist() *tools.Tool {
	return tools.Def[confirmArgs, tools.None]{
		Name: "confirm_shortlist", Line: "Freeze approved candidates as the next round. It is not sent to the client.",
		Effect: tools.Write, Role: access.Manager,
		Run: runConfirmShortlist,
	}.Tool()
}

func runConfirmShortlist(env *tools.Env, args confirmArgs, _ tools.None) (tools.Result, error) {
	p, err := env.OpenProject(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	chosen, err := chosenFor(env, p, args.Creators)
	if err != nil {
		return tools.Result{}, err
	}
	round := campaign.Shortlist{
		Project: p.ID, Round: len(env.DB.Shortlists(p.ID)) + 1, BriefVersion: env.DB.Brief(p.ID).Version,
		By: env.Caller.Member, At: env.Now,
	}
	l := env.Lang
	result := tools.Result{
		View: env.Card(l.T("shortlist.confirm", round.Round), p), Confirm: l.T("shortlist.confirm_these", len(chosen)), Creators: len(chosen),
	}
	for i := range chosen {
		e := &chosen[i]
		if err := cmp.Or(env.DB.CheckBlocks(p.Customer, e.creator), e.Join(round.Round)); err != nil {
			return tools.Result{}, err
		}
		env.DB.PutCandidate(e.Candidate)
		round.Creators = append(round.Creators, e.Creator)
		result.View.Rows = append(result.View.Rows, e.row(env, state(l, e.Candidate)))
		result.Touches = append(result.Touches, touch(e.Candidate))
	}
	env.DB.PutShortlist(round)
	result.View.Notes = []string{lockNote(env, p)}

	data := newListData(p, chosen)
	data.Round = round.Round
	result.Data = tools.JSON(data)
	result.ReadBack = func() view.View { return roundReceipt(env, p, round.Round) }
	return result, nil
}

func chosenFor(env *tools.Env, p campaign.Project, refs []string) ([]entry, error) {
	if len(refs) > 0 {
		return candidatesNamed(env, p, refs)
	}
	ready := slices.DeleteFunc(env.DB.Candidates(p.ID), func(c campaign.Candidate) bool { return !c.Ready() })
	if len(ready) == 0 {
		return nil, fault.New(fault.Conflict, "shortlist.none_approved")
	}
	return entries(env, ready), nil
}

func lockNote(env *tools.Env, p campaign.Project) string {
	if version := env.DB.Brief(p.ID).Version; version > 0 {
		return env.Lang.T("shortlist.locks", version)
	}
	return env.Lang.T("shortlist.locks_without_brief")
}

func roundReceipt(env *tools.Env, p campaign.Project, number int) view.View {
	l, round := env.Lang, env.DB.Shortlists(p.ID)[number-1]
	receipt := env.Card(l.T("shortlist.confirmed", round.Round), p)
	receipt.Lines = []string{l.T("shortlist.size", len(round.Creators))}
	if round.BriefVersion > 0 {
		receipt.Lines[0] += " · " + l.T("brief.version", round.BriefVersion)
	}
	members := slices.DeleteFunc(env.DB.Candidates(p.ID), func(c campaign.Candidate) bool { return c.Round != number })
	for _, e := range entries(env, members) {
		receipt.Rows = append(receipt.Rows, e.row(env, state(l, e.Candidate)))
	}
	receipt.Offers = []view.Offer{tools.Button(l.T("button.status"), "get_project_status", tools.InProject{Project: p.ID})}
	return receipt
}
