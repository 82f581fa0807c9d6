package shortlist

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/money"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// roundCard shows staff one round, with the buttons that take it to the client.
func (d *desk) roundCard(title string, round campaign.Shortlist) view.View {
	l, p, card := d.Lang, d.project, d.card(title)
	facts := []string{l.T("shortlist.size", len(round.Creators))}
	if round.BriefVersion > 0 {
		facts = append(facts, l.T("brief.version", round.BriefVersion))
	}
	if round.WasSent() {
		facts = append(facts, l.T("round.sent_on", d.Day(round.Sent.At)))
	}
	// Notes, unlike lines, are said once when several calls share a receipt.
	card.Totals = d.roundTotals(round)
	card.Notes = slices.Concat([]string{text.Dots(facts...)}, card.Totals, figureNotes(l, round))
	// A client with no group is sent the sheet by hand, and their answer is relayed.
	hasRoom := len(d.ClientRooms(d.project)) > 0
	relaying := (round.WasSent() || !hasRoom) && !p.Closed
	for _, pick := range round.Creators {
		var state string
		if answered(round) > 0 { // until then it is the same on every row
			state = campaign.Candidate{Round: round.Round, Selection: round.SelectionOf(pick), Verdict: pick.Verdict}.Say(l)
		}
		row := pickRow(l, pick, text.Dots(state, d.priced(d.today(pick))))
		if later, moved := movedOn(d.rounds, round, pick); moved {
			row.Detail = text.Dots(row.Detail, l.T("round.see_later", later))
		} else {
			row.Tickable = relaying
		}
		card.Rows = append(card.Rows, row)
	}

	this := roundArgs{string(p.ID), round.Round}
	card.Offers = []view.Offer{exportButton(l, p.ID, clientCopy, round.Round)}
	if relaying {
		relay := func(label string, verdict decision) view.Offer {
			offer := onTicked(label, feedbackTool, verdictArgs{Project: this.Project, Decision: verdict})
			offer.Call.Basis = []view.Seen{d.DB.SeenShortlists(p.ID)}
			return offer
		}
		card.Offers = append(card.Offers, relay(l.T("button.client_wants"), approve), relay(l.T("button.client_passes"), reject))
	}
	switch {
	case p.Closed:
	case answered(round) == len(round.Creators):
		if int64(len(d.chosen())) < d.brief.CreatorCount {
			card.Offers = append(card.Offers, tools.Button(l.T("button.find_more"), "search_creators", tools.InProject{Project: p.ID}))
		}
	case round.WasSent():
		card.Offers = append(card.Offers, tools.Button(l.T("button.send_again"), sendTool, this))
	case hasRoom:
		card.Offers = append(card.Offers, tools.Button(l.T("button.send"), sendTool, this))
	}
	if !p.Closed && round.CheckReopen(d.rounds) == nil {
		reopen := tools.Button(l.T("round.reopen", round.Round), reopenTool, this)
		reopen.Call.Shown, reopen.Call.Basis = true, []view.Seen{d.DB.SeenShortlists(p.ID)}
		card.Offers = append(card.Offers, reopen)
	}
	card.Offers = append(card.Offers, tools.Button(l.T("button.status"), "get_project_status", tools.InProject{Project: p.ID}))
	return card
}

// roundTitle says how far the client has got, since the round's card is also the news that they answered.
func roundTitle(l text.Lang, round campaign.Shortlist) string {
	if answered(round) == 0 {
		return l.T("round.title", round.Round)
	}
	return l.T("round.answered", round.Round, answered(round), len(round.Creators))
}

func answered(round campaign.Shortlist) (n int) {
	for _, pick := range round.Creators {
		if pick.Verdict.Selection != "" {
			n++
		}
	}
	return n
}

// movedOn returns the later round that has a pick at another price, if there is one.
func movedOn(rounds []campaign.Shortlist, round campaign.Shortlist, pick campaign.Pick) (int, bool) {
	latest, _, _ := campaign.LatestPick(rounds, pick.Number)
	return latest.Round, latest.Round > round.Round
}

// pickRow returns a pick as a row of a card. It reads nothing but the pick, so any room may have it.
func pickRow(l text.Lang, p campaign.Pick, detail string) view.Row {
	c := p.Account
	return view.Row{Row: chat.Row{Number: p.Number, Title: c.Name, Link: c.Profile(), Facts: c.Facts(l), Detail: detail}, Creator: c.ID}
}

// inPlay returns a round's picks, less those that the client has turned down or put by.
func inPlay(round campaign.Shortlist) []campaign.Pick {
	return slices.DeleteFunc(slices.Clone(round.Creators), func(p campaign.Pick) bool { return !round.SelectionOf(p).Chosen() })
}

// roundTotals sets the project's chosen against the budget, after the round's own total if others are chosen too.
func (d *desk) roundTotals(round campaign.Shortlist) []string {
	picks := inPlay(round)
	if len(picks) == 0 || slices.EqualFunc(picks, d.chosen(), func(a, b campaign.Pick) bool {
		return a.Number == b.Number && a.Price.Client.Equal(b.Price.Client)
	}) {
		return d.totalNotes()
	}
	return slices.Insert(d.totals(true), 0, d.Lang.T("round.own_total", total(picks).Against(money.Amount{}, d.Lang)))
}

type roundArgs struct {
	Project string `json:"project,omitempty"`
	Round   int    `json:"round,omitempty"`
}

// openRound resolves a round, by default the latest, of a project that may still be changed.
func openRound(env *tools.Env, args roundArgs) (*desk, campaign.Shortlist, error) {
	d, err := openDesk(env, args.Project)
	if err != nil {
		return nil, campaign.Shortlist{}, err
	}
	round, err := roundOf(d.rounds, args.Round)
	return d, round, err
}

func roundTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[roundArgs, tools.None]{
		Name: reopenTool, Line: "Take back the latest round, if the client has not had it. Verdicts and quotes stay.",
		Effect: tools.Write, Role: access.Manager, ButtonOnly: true,
		Run: runReopenRound,
	}.Tool()}
}

func runReopenRound(env *tools.Env, args roundArgs, _ tools.None) (tools.Result, error) {
	d, round, err := openRound(env, args)
	if err == nil {
		err = round.CheckReopen(d.rounds)
	}
	if err != nil {
		return tools.Result{}, err
	}
	env.DB.DeleteShortlist(round)
	l, d := env.Lang, d.afresh()
	freed := d.entries(func(c campaign.Candidate) bool {
		_, held := round.Pick(c.Number)
		return held
	})
	result := tools.Result{View: d.card(l.T("round.reopen", round.Round)), Confirm: l.T("button.undo_edit"), Creators: len(freed)}
	for _, e := range freed {
		d.list(&result, e, changed(l.T("shortlist.in_round", round.Round), e.Say(l)))
	}
	result.Data, result.ReadBack = tools.JSON(d.data(freed)), d.receipt(l.T("round.reopened", round.Round), freed)
	return result, nil
}
