package shortlist

import (
	"context"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/tools"
)

// A decision is a client's verdict as an argument names it.
type decision string

const (
	approve decision = "approved"
	reject  decision = "rejected"
	backUp  decision = "backup"
)

func (d decision) selection() campaign.Selection {
	return map[decision]campaign.Selection{approve: campaign.ClientApproved, reject: campaign.ClientRejected, backUp: campaign.Backup}[d]
}

type verdictArgs struct {
	Project  string   `json:"project,omitempty"`
	Creators []string `json:"creators,omitempty"`
	Decision decision `json:"decision,omitempty" enum:"approved,rejected,backup"`
	Reason   string   `json:"reason,omitempty"`
}

type signOffArgs struct {
	verdictArgs
	Round int `json:"round,omitempty"`
	Card  int `json:"card,omitempty" jsonschema:"for buttons"`
}

func verdictTools(returned sheetReader) []*tools.Tool {
	return []*tools.Tool{recordFeedback(returned), signOff(returned)}
}

func recordFeedback(returned sheetReader) *tools.Tool {
	return tools.Def[verdictArgs, []answer]{
		Name: feedbackTool, Line: "Relay the client's verdict (default: on all unanswered), or with none read their sheet.",
		Effect: tools.Write, Role: access.Manager, Leads: true,
		Prepare: returned.answers, Run: runRecordFeedback,
	}.Tool()
}

func runRecordFeedback(env *tools.Env, args verdictArgs, answers []answer) (tools.Result, error) {
	h, err := newHearing(env, signOffArgs{verdictArgs: args}, answers)
	if err != nil {
		return tools.Result{}, err
	}
	l, result := env.Lang, h.record()
	if slices.ContainsFunc(h.rulings, func(r ruling) bool { return r.verdict.Reason != "" }) {
		result.View.Notes = append(result.View.Notes, l.T("verdict.reasons_kept"))
	}
	result.ReadBack = newDesk(env, h.project).roundReceipt(l.T("verdict.recorded"), h.latest())
	return result, nil
}

func signOff(returned sheetReader) *tools.Tool {
	return tools.Def[signOffArgs, []answer]{
		Name: signOffTool, Line: "Record the speaking client's verdict on submitted creators (default: all unanswered), one call for each verdict; with no verdict, read the sheet they sent back.",
		Effect: tools.Write, Role: access.Client, ClientOnly: true,
		Prepare: func(ctx context.Context, r tools.Request, args signOffArgs) ([]answer, error) {
			// The scope has already shut out every other customer's clients.
			if r.Caller.Role != access.Client {
				return nil, fault.New(fault.Forbidden, "verdict.clients_only")
			}
			return returned.answers(ctx, r, args.verdictArgs)
		},
		Run: runSignOff,
	}.Tool()
}

func runSignOff(env *tools.Env, args signOffArgs, answers []answer) (tools.Result, error) {
	h, err := newHearing(env, args, answers)
	if err != nil {
		return tools.Result{}, err
	}
	p := h.project
	for _, r := range h.rulings {
		if err := r.round.CheckSignOff(args.Card, env.Now); err != nil {
			return tools.Result{}, err
		}
	}
	result := h.record()
	for _, number := range h.news {
		tell := view.Call{Tool: listTool, Args: tools.JSON(listArgs{Project: string(p.ID), Round: number})}
		env.Announce(tools.Announcement{As: p.Owner, Call: tell}, time.Time{})
	}
	result.ReadBack = func() view.View {
		copies := env.DB.ClientCopies(p.ID)
		round, _ := roundOf(copies, h.latest()) // a round that was sent stays
		card := clientCard(env, p, copies, round)
		card.Title = env.Lang.T("verdict.received", round.Round)
		return card
	}
	return result, nil
}
