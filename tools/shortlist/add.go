package shortlist

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/tools"
)

type addArgs struct {
	Project  string   `json:"project,omitempty"`
	Creators []string `json:"creators" jsonschema:"rows (3, 1-20), names or links"`
}

func addTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[addArgs, tools.None]{
		Name: "add_candidates", Line: "Add creators to a project.",
		Effect: tools.Write, Role: access.Manager, Leads: true,
		Run: runAddCandidates,
	}.Tool()}
}

func runAddCandidates(env *tools.Env, args addArgs, _ tools.None) (tools.Result, error) {
	d, err := openDesk(env, args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	l, p := env.Lang, d.project
	creators, err := listedOrNamed(env, p, args.Creators)
	if err != nil {
		return tools.Result{}, err
	}
	var already []string
	creators = slices.DeleteFunc(creators, func(c creator.Creator) bool {
		_, known := env.DB.CandidateOf(p.ID, c)
		if known {
			already = append(already, c.Name)
		}
		return known
	})

	result := tools.Result{View: d.card(l.T("shortlist.add")), Confirm: l.T("shortlist.add_these", len(creators)), Creators: len(creators)}
	added, numbers := make([]entry, len(creators)), number(env, p, creators)
	for i, c := range creators {
		if err := env.DB.CheckBlocks(p.Customer, c); err != nil {
			return tools.Result{}, err
		}
		added[i] = entry{campaign.Candidate{
			Project: p.ID, Creator: c.ID, Number: numbers[i], Name: c.Name,
			Selection: campaign.Pending, AddedBy: env.Caller.Member, Added: env.Now,
		}, c}
		d.edit(&result, added[i], d.brief.Warnings(c, p, l))
	}
	if len(already) > 0 {
		result.Reason = l.T("shortlist.already_candidates", l.List(already))
		result.View.Notes = []string{result.Reason}
	}
	result.Data, result.ReadBack = tools.JSON(d.data(added)), d.receipt(l.T("shortlist.added", len(added)), added)
	return result, nil
}

func listedOrNamed(env *tools.Env, p campaign.Project, refs []string) ([]creator.Creator, error) {
	var listed []int
	for _, row := range env.Listed(p.ID) {
		listed = append(listed, row.Number)
	}
	refs, err := tools.Spread(refs, listed)
	if err != nil {
		return nil, err
	}
	return env.Creators(p.ID, refs)
}

// number gives each creator the number of their row in the last list, where
// that is free, and otherwise one that no candidate or row has.
func number(env *tools.Env, p campaign.Project, creators []creator.Creator) []int {
	taken := map[int]bool{}
	for _, c := range env.DB.Candidates(p.ID) {
		taken[c.Number] = true
	}
	next, listed := env.NextNumber(p.ID), map[creator.ID]int{}
	for _, row := range env.Listed(p.ID) {
		next = max(next, row.Number+1)
		if !taken[row.Number] {
			listed[row.Creator] = row.Number
		}
	}
	numbers := make([]int, len(creators))
	for i, c := range creators {
		if numbers[i] = listed[c.ID]; numbers[i] == 0 {
			numbers[i] = next
			next++
		}
	}
	return numbers
}
