package mcp

import (
	"context"
	"encoding/json"

	"daren/bot"
	"daren/internal/access"
	"daren/internal/fault"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

const outcomeName = "get_outcome"

type outcomeArgs struct {
	Proposal access.ProposalID `json:"proposal"`
}

// outcomeTool is the desk's own, and in no catalogue: in chat, the card itself shows the outcome.
func outcomeTool() *tools.Tool {
	return tools.Def[outcomeArgs, tools.None]{
		Name: outcomeName, Line: "Report what became of a proposal that waited for a click, or was still running.", Effect: tools.Read,
	}.Tool()
}

func (v *visit) lookUp(ctx context.Context) (Reply, error) {
	parsed, err := outcomeTool().Parse(v.Args)
	if err != nil {
		return Reply{}, err
	}
	var args outcomeArgs
	if err := json.Unmarshal(parsed.JSON, &args); err != nil {
		return Reply{}, err
	}
	return v.report(ctx, args.Proposal)
}

// report says where one of the member's own proposals stands.
func (v *visit) report(ctx context.Context, id access.ProposalID) (Reply, error) {
	if err := v.wait(ctx, id); err != nil {
		return Reply{}, err
	}
	var (
		p      records.Proposal
		mayNot error
	)
	if err := v.books(ctx, func(db *records.Reader) {
		p = successor(db, id)
		mayNot = gate.MayDecide(db, v.member, p, true)
	}); err != nil {
		return Reply{}, err
	}
	if !v.owns(p) {
		return Reply{}, fault.New(fault.NotFound, "mcp.no_proposal")
	}

	l := v.member.Lang
	result := tools.Result{Status: tools.Status(p.State), Reason: p.View.Heading()}
	switch p.State {
	case records.Open:
		result = tools.Result{Status: tools.NeedsConfirmation, Reason: v.waitsFor(mayNot != nil), View: p.View}
	case records.Running:
		result.Reason, result.View, result.Applied = l.T("mcp.running"), p.View, true
	case records.Applied, records.Failed:
		result = gate.Receipt(p)
		v.Focus.Follow(p.View)
	}
	return v.reply(result, p.ID), nil
}

// successor returns a proposal or, if a click found it stale, the one that its card shows now.
func successor(db *records.Reader, id access.ProposalID) records.Proposal {
	p, _ := db.Proposal(id)
	if p.State == records.Replaced && len(p.Posts) > 0 {
		post, _ := db.Post(p.Posts[0])
		if fresh, found := db.Proposal(post.Proposal); found {
			return fresh
		}
	}
	return p
}

func (v *visit) waitsFor(owner bool) string {
	l := v.member.Lang
	switch _, surface := bot.InDM(v.member); {
	case surface != access.Terminal && !v.Served:
		return l.T("mcp.card_held", string(surface))
	case owner:
		return l.T("mcp.card_with_owner")
	case surface == access.Terminal:
		return l.T("mcp.card_in_terminal")
	default:
		return l.T("mcp.card_in_dm", string(surface))
	}
}
