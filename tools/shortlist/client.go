package shortlist

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type showArgs struct {
	roundArgs
	Language text.Lang `json:"language,omitempty" enum:"zh,en"`
	Sheet    bool      `json:"with_sheet,omitempty"`
}

func clientTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[showArgs, tools.None]{
		Name: showTool, Line: "Show a submitted round (default: the latest) with its prices and total.",
		Effect: tools.Read, Role: access.Client, ClientOnly: true,
		Run: runShowRound,
	}.Tool()}
}

func runShowRound(env *tools.Env, args showArgs, _ tools.None) (tools.Result, error) {
	p, err := lastSubmitted(env, args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	copies := env.DB.ClientCopies(p.ID)
	round, err := roundOf(copies, args.Round)
	if err != nil {
		return tools.Result{}, err
	}
	env.Lang = cmp.Or(args.Language, env.Lang)
	card, data := clientCard(env, p, copies, round), newRoundData(p, round)
	if args.Sheet {
		card.Document, err = clientSheet(env, p, round)
	}
	return tools.Result{View: card, Data: tools.JSON(data), Gist: data.gist(card)}, err
}

// clientCard shows one of the client's copies, with the buttons that decide it while that is allowed.
func clientCard(env *tools.Env, p campaign.Project, copies []campaign.Shortlist, round campaign.Shortlist) view.View {
	l, card := env.Lang, env.Card(env.Lang.T("round.title", round.Round), p)
	open := !p.Closed && round.CheckSignOff(0, env.Now) == nil
	for _, pick := range round.Creators {
		price := text.P("price.offered", quote.Clauses(l, sayAmount(l, pick.Price), pick.Price.Tax.Say(l)))
		row := pickRow(l, pick, text.Dots(sayOwnVerdict(l, pick.Verdict), sayPrice(l, pick, price, text.P("price.to_be_confirmed"))))
		if later, moved := movedOn(slices.DeleteFunc(slices.Clone(copies), unsent), round, pick); moved {
			row.Detail = text.Dots(row.Detail, l.T("round.see_later", later))
		} else {
			row.Tickable, row.Detail = open, text.Dots(row.Detail, pick.Pitch.Say(l))
		}
		card.Rows = append(card.Rows, row)
	}
	if picks := inPlay(round); len(picks) > 0 {
		card.Notes = []string{total(picks).Against(round.Budget, l)}
		if round.Round > 1 { // earlier rounds have a share of the budget too
			card.Notes[0] = l.T("round.own_total", total(picks).Against(money.Amount{}, l))
		}
	}
	card.Notes = append(card.Notes, figureNotes(l, round)...)
	if !open {
		return card
	}
	if closes := env.Day(round.Closes()); answered(round) < len(round.Creators) {
		card.Notes = append(card.Notes, l.T("round.decide_by", closes))
	} else {
		card.Notes = append(card.Notes, l.T("round.change_by", closes))
	}
	decide := func(label string, d decision) view.Offer {
		offer := onTicked(label, signOffTool, signOffArgs{verdictArgs{Project: string(p.ID), Decision: d}, round.Round, round.Sent.Card})
		offer.Call.ForRoom = true
		return offer
	}
	card.Offers = []view.Offer{
		decide(l.T("button.want_ticked"), approve), decide(l.T("button.pass_ticked"), reject), decide(l.T("button.back_up_ticked"), backUp),
	}
	return card
}

// sayOwnVerdict says a verdict to the client who gave it, in the words of their sheet.
func sayOwnVerdict(l text.Lang, v campaign.Verdict) string {
	var said string
	switch v.Selection {
	case campaign.ClientApproved:
		said = l.T("verdict.own_yes")
	case campaign.ClientRejected:
		said = l.T("verdict.own_no")
	case campaign.Backup:
		said = l.T("verdict.own_backup")
	}
	if v.Reason != "" {
		said = l.T("shortlist.with_reason", said, v.Reason)
	}
	if v.Relayed {
		said = l.T("verdict.own_relayed", said)
	}
	return said
}

func unsent(round campaign.Shortlist) bool { return !round.WasSent() }
