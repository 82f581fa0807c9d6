package shortlist

import (
	"cmp"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type reviewArgs struct {
	Project  string             `json:"project,omitempty"`
	Creators []string           `json:"creators"`
	Decision campaign.Selection `json:"decision,omitempty" enum:"approved,rejected,maybe" jsonschema:"default approved; 过 approves, pass rejects"`
	Reason   string             `json:"reason,omitempty"`
}

const maxReasonRunes = 200

func recordReview() *tools.Tool {
	return tools.Def[reviewArgs, tools.None]{
		Name: "record_creator_review", Line: "Record the agency's verdict on candidates; one call for each verdict.",
		Effect: tools.Write, Role: access.Manager,
		Run: runRecordReview,
	}.Tool()
}

func reviewButton(label string, p campaign.Project, decision campaign.Selection) view.Offer {
	offer := tools.Button(label, "record_creator_review", reviewArgs{Project: string(p.ID), Decision: decision})
	offer.Call.Ticks, offer.Call.Shown = "creators", true
	return offer
}

func runRecordReview(env *tools.Env, args reviewArgs, _ tools.None) (tools.Result, error) {
	p, err := env.OpenProject(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	reviewed, err := candidatesNamed(env, p, args.Creators)
	if err != nil {
		return tools.Result{}, err
	}
	l, reason := env.Lang, text.Clean(args.Reason)
	if text.Clip(reason, maxReasonRunes) != reason {
		return tools.Result{}, fault.New(fault.Limit, "project.text_too_long", maxReasonRunes)
	}

	result := tools.Result{View: env.Card(l.T("shortlist.review"), p), Confirm: l.T("card.save"), Creators: len(reviewed)}
	for i := range reviewed {
		e := &reviewed[i]
		change := state(l, e.Candidate)
		if err := e.Review(cmp.Or(args.Decision, campaign.Approved), reason); err != nil {
			return tools.Result{}, err
		}
		env.DB.PutCandidate(e.Candidate)
		if after := state(l, e.Candidate); after != change {
			change += " → " + after
		}
		result.View.Rows = append(result.View.Rows, e.row(env, change))
		result.Touches = append(result.Touches, touch(e.Candidate))
	}
	result.Data = tools.JSON(newListData(p, reviewed))
	result.ReadBack = func() view.View { return board(env, l.T("shortlist.reviewed"), p, inPlay(env, p, reviewed)) }
	return result, nil
}

// candidatesNamed resolves creators, each of whom must be a candidate already.
func candidatesNamed(env *tools.Env, p campaign.Project, refs []string) ([]entry, error) {
	creators, err := env.Creators(p.ID, refs)
	if err != nil {
		return nil, err
	}
	named := make([]entry, len(creators))
	for i, c := range creators {
		candidate, found := env.DB.Candidate(p.ID, c.ID)
		if !found {
			return nil, fault.New(fault.Conflict, "shortlist.not_a_candidate", c.Name)
		}
		named[i] = entry{candidate, c}
	}
	return named, nil
}
