package shortlist

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type confirmArgs struct {
	Project  string   `json:"project,omitempty"`
	Creators []string `json:"creators,omitempty" jsonschema:"default: all approved"`
}

func confirmTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[confirmArgs, tools.None]{
		Name: confirmTool, Line: "Freeze approved candidates as the next round, unsent.",
		Effect: tools.Write, Role: access.Manager, Leads: true,
		Run: runConfirmShortlist,
	}.Tool()}
}

func runConfirmShortlist(env *tools.Env, args confirmArgs, _ tools.None) (tools.Result, error) {
	d, err := openDesk(env, args.Project, args.Creators...)
	if err != nil {
		return tools.Result{}, err
	}
	chosen, err := d.toConfirm(args.Creators)
	if err != nil {
		return tools.Result{}, err
	}
	l, p := env.Lang, d.project
	round := campaign.Shortlist{
		Project: p.ID, Round: len(d.rounds) + 1, ID: env.NewID(), BriefVersion: d.brief.Version, Budget: d.budget, Rates: p.Rates,
		By: env.Caller.Member, At: env.Now,
	}
	result := tools.Result{
		View: d.card(l.T("shortlist.confirm", round.Round)), Confirm: l.T("shortlist.confirm_these", len(chosen)), Creators: len(chosen),
	}
	for _, e := range chosen {
		pick := d.fresh(*e)
		if err := cmp.Or(env.DB.CheckBlocks(p.Customer, e.creator), round.Admit(e.Candidate, pick, d.rounds)); err != nil {
			return tools.Result{}, err
		}
		detail := text.Dots(d.priced(pick), pick.Pitch.Say(l))
		if e.Round > 0 {
			detail = text.Dots(detail, l.T("round.replaces_price", e.Round))
		}
		if e.Verdict.Selection != "" {
			detail = text.Dots(detail, l.T("round.asks_again", e.Verdict.Selection))
		}
		d.list(&result, *e, detail)
	}
	env.DB.PutShortlist(round)
	d = d.afresh()
	result.View.Notes = slices.Concat(d.roundTotals(round), cpmNote(l, round.Creators...), []string{d.lockNote()})
	result.Data, result.ReadBack = tools.JSON(d.roundData(round)), d.roundReceipt(l.T("shortlist.confirmed", round.Round), round.Round)
	return result, nil
}

// toConfirm returns those who are named, or else all who wait for a round. If
// nobody does, it is those whose price has changed since theirs.
func (d *desk) toConfirm(refs []string) ([]*entry, error) {
	if len(refs) > 0 {
		return d.roll().named(refs...)
	}
	var ready, repriced []*entry
	for _, e := range d.entries(everyone) {
		if e.Ready() {
			ready = append(ready, &e)
		} else if d.requoted(e) {
			repriced = append(repriced, &e)
		}
	}
	if len(ready)+len(repriced) == 0 {
		return nil, fault.New(fault.Conflict, "shortlist.none_approved")
	}
	if len(ready) == 0 {
		return repriced, nil
	}
	return ready, nil
}

func (d *desk) lockNote() string {
	if d.brief.Version > 0 {
		return d.Lang.T("shortlist.locks", d.brief.Version)
	}
	return d.Lang.T("shortlist.locks_without_brief")
}

func (d *desk) roundReceipt(title string, number int) func() view.View {
	return func() view.View {
		d := d.afresh()
		round, err := roundOf(d.rounds, number)
		if err != nil {
			return d.card(title) // a later call of the same card withdrew it
		}
		return d.roundCard(title, round)
	}
}
