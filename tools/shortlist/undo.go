package shortlist

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

type undoArgs struct {
	Project  campaign.ProjectID `json:"project"`
	Proposal access.ProposalID  `json:"proposal"`
}

func undoTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[undoArgs, tools.None]{
		Name: undoTool, Line: "Take back what one card did to a project's candidates, if none of them has changed since.",
		Effect: tools.Write, Role: access.Manager, ButtonOnly: true,
		Run: runUndoCandidates,
	}.Tool()}
}

// undoable returns a proposal's edits, if nothing later depends on any of them.
func (d *desk) undoable(proposal access.ProposalID) ([]records.Edit, error) {
	edits := d.DB.Edits(d.project.ID, proposal)
	if len(edits) == 0 {
		return nil, fault.New(fault.Conflict, "undo_edit.nothing")
	}
	for _, edit := range edits {
		c, _ := d.DB.Creator(edit.Creator)
		switch ties := d.DB.Ties(d.project.ID, edit.Creator); {
		case !d.DB.Holds([]view.Seen{edit.After}):
			return nil, fault.New(fault.Conflict, "undo_edit.changed_since", c.Name)
		case ties.Outreach != edit.Ties.Outreach:
			return nil, fault.New(fault.Conflict, "undo_edit.approached", c.Name)
		case ties != edit.Ties:
			return nil, fault.New(fault.Conflict, "undo_edit.dealt", c.Name)
		}
	}
	return edits, nil
}

func runUndoCandidates(env *tools.Env, args undoArgs, _ tools.None) (tools.Result, error) {
	d, err := openDesk(env, string(args.Project))
	if err != nil {
		return tools.Result{}, err
	}
	edits, err := d.undoable(args.Proposal)
	if err != nil {
		return tools.Result{}, err
	}
	l := env.Lang
	result := tools.Result{View: d.card(l.T("undo_edit.title")), Confirm: l.T("button.undo_edit"), Creators: len(edits)}
	var restored []entry
	for _, e := range d.entries(everyone) {
		at := slices.IndexFunc(edits, func(edit records.Edit) bool { return edit.Creator == e.Creator })
		if at < 0 {
			continue
		}
		env.DB.Undo(d.project.ID, args.Proposal, edits[at])
		if before := edits[at].Before; before == nil {
			d.list(&result, e, l.T("undo_edit.removed"))
		} else {
			d.list(&result, e, d.goingBack(e.Candidate, *before))
			restored = append(restored, entry{*before, e.creator})
		}
	}
	result.Data, result.ReadBack = tools.JSON(d.data(restored)), d.receipt(l.T("undo_edit.done", len(edits)), restored)
	return result, nil
}

func (d *desk) goingBack(now, before campaign.Candidate) string {
	l := d.Lang
	quotes := func(c campaign.Candidate) string {
		var said []string
		for _, q := range c.Quotes {
			price := ""
			if !q.ClientPrice.IsZero() {
				price = l.T("price.for_client", q.ClientPrice)
			}
			said = append(said, quote.Clauses(l, q.Say(l), price))
		}
		return cmp.Or(l.List(said), l.T("undo_edit.no_quote"))
	}
	detail := changed(now.Say(l), before.Say(l))
	if quotes(now) != quotes(before) {
		detail = text.Dots(detail, changed(quotes(now), quotes(before)))
	}
	if now.Format != before.Format {
		detail = text.Dots(detail, changed(now.Quote(d.brief.Formats).Format, before.Quote(d.brief.Formats).Format))
	}
	if now.Pitch != before.Pitch {
		detail = text.Dots(detail, changed(now.Pitch.Say(l), cmp.Or(before.Pitch.Say(l), l.T("pitch.none"))))
	}
	return detail
}
