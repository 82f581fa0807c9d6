package shortlist

import (
	"cmp"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/tools"
)

type reviewArgs struct {
	Project  string             `json:"project,omitempty"`
	Creators []string           `json:"creators"`
	Decision campaign.Selection `json:"decision,omitempty" enum:"approved,rejected,maybe" jsonschema:"过 approves, pass rejects"`
	Reason   string             `json:"reason,omitempty" jsonschema:"internal"`
}

func reviewTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[reviewArgs, tools.None]{
		Name: reviewTool, Line: "Record the agency's verdict; a call per verdict.",
		Effect: tools.Write, Role: access.Manager,
		Run: runRecordReview,
	}.Tool()}
}

func runRecordReview(env *tools.Env, args reviewArgs, _ tools.None) (tools.Result, error) {
	d, err := openDesk(env, args.Project, args.Creators...)
	if err != nil {
		return tools.Result{}, err
	}
	named, badName := d.roll().named(args.Creators...)
	reason, badReason := words(args.Reason, maxReasonRunes)
	if err := cmp.Or(badName, badReason); err != nil {
		return tools.Result{}, err
	}

	l, reviewed := env.Lang, make([]entry, len(named))
	result := tools.Result{View: d.card(l.T("shortlist.review")), Confirm: l.T("card.save"), Creators: len(named)}
	for i, e := range named {
		before := e.Say(l)
		if err := e.Review(cmp.Or(args.Decision, campaign.Approved), reason); err != nil {
			return tools.Result{}, err
		}
		reviewed[i] = *e
		d.edit(&result, *e, changed(before, e.Say(l)))
	}
	result.Data, result.ReadBack = tools.JSON(d.data(reviewed)), d.receipt(l.T("shortlist.reviewed"), reviewed)
	return result, nil
}
