package shortlist

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/view"
	"daren/tools"
)

type listArgs struct {
	Project string `json:"project,omitempty"`
	Status  string `json:"status,omitempty" enum:"pending,approved,maybe,rejected,shortlisted"`
	Round   int    `json:"round,omitempty"`
}

func listTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[listArgs, tools.None]{
		Name: listTool, Line: "Show candidates or a round, with prices and totals.",
		Effect: tools.Read, Role: access.Viewer, Shows: true,
		Run: runListCandidates,
	}.Tool()}
}

func runListCandidates(env *tools.Env, args listArgs, _ tools.None) (tools.Result, error) {
	p, err := env.Project(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	l, d := env.Lang, newDesk(env, p)
	if args.Round != 0 {
		round, err := roundOf(d.rounds, args.Round)
		if err != nil {
			return tools.Result{}, err
		}
		card, data := d.roundCard(roundTitle(l, round), round), d.roundData(round)
		return tools.Result{View: card, Data: tools.JSON(data), Gist: data.gist(card)}, nil
	}
	list := d.entries(func(c campaign.Candidate) bool {
		if c.Round > 0 {
			return args.Status == "" || args.Status == "shortlisted"
		}
		return args.Status == "" || args.Status == string(c.Selection)
	})

	card, data := d.board(l.T("shortlist.candidates", len(list)), list), d.data(list)
	card.Lines = []string{campaign.Count(env.DB.Candidates(p.ID)).Say(l)}
	if len(list) == 0 {
		card.Offers = []view.Offer{tools.Button(l.T("button.search"), "search_creators", tools.InProject{Project: p.ID})}
	} else {
		card.Offers = append(card.Offers, exportButton(l, p.ID, internalCopy, 0))
	}
	if n := len(d.rounds); n > 0 {
		card.Offers = append(card.Offers, tools.Button(l.T("button.round", n), listTool, listArgs{Project: string(p.ID), Round: n}))
	}
	return tools.Result{View: card, Quiet: len(list) == 0, Data: tools.JSON(data), Gist: data.gist(card)}, nil
}

// board returns a card of candidates, with the buttons that move them on.
func (d *desk) board(title string, list []entry) view.View {
	l, p, card := d.Lang, d.project, d.card(title)
	var ready []string
	basis := append(d.DB.SeenTerms(p), d.DB.SeenBrief(p.ID), d.DB.SeenShortlists(p.ID))
	var picks []campaign.Pick
	untouched := !slices.ContainsFunc(list, func(e entry) bool { return e.Selection != campaign.Pending })
	for _, e := range list {
		row := d.row(e, d.standing(e))
		if e.Selection != campaign.Rejected {
			picks = append(picks, d.pick(e))
		}
		if untouched && len(list) > 1 {
			row.Detail = d.offer(e) // "to review" on every row says nothing
		}
		row.Tickable = e.Round == 0 && !p.Closed
		card.Rows = append(card.Rows, row)
		if e.Ready() {
			ready, basis = append(ready, string(e.creator.ID)), append(basis, row.Basis...)
		}
	}
	card.Totals = d.totalNotes()
	if card.Notes = slices.Concat(card.Totals, cpmNote(l, picks...)); p.Closed {
		return card
	}
	if slices.ContainsFunc(card.Rows, func(r view.Row) bool { return r.Tickable }) {
		card.Offers = []view.Offer{
			onTicked(l.T("button.approve_ticked"), reviewTool, reviewArgs{Project: string(p.ID), Decision: campaign.Approved}),
			onTicked(l.T("button.reject_ticked"), reviewTool, reviewArgs{Project: string(p.ID), Decision: campaign.Rejected}),
		}
	}
	if len(ready) > 0 {
		confirm := tools.Button(l.T("button.confirm_approved", len(ready), len(d.rounds)+1), confirmTool, confirmArgs{string(p.ID), ready})
		confirm.Call.Shown, confirm.Call.Basis = true, basis
		card.Offers, card.Notes = append(card.Offers, confirm), append(card.Notes, l.T("shortlist.next_step", len(d.rounds)+1, d.lockNote()))
	}
	if !d.budget.IsZero() && len(d.pool().entries) > 0 {
		card.Offers = append(card.Offers, tools.Button(l.T("button.fill"), fillTool, tools.InProject{Project: p.ID}))
	}
	return card
}

// onTicked returns a button whose click confirms a verdict on the ticked rows.
func onTicked[Args any](label, tool string, args Args) view.Offer {
	offer := tools.Button(label, tool, args)
	offer.Call.Ticks, offer.Call.Shown = "creators", true
	return offer
}

// receipt returns the read-back of an edit: those whom it was about, and those
// who still wait for a verdict or a round.
func (d *desk) receipt(title string, about []entry) func() view.View {
	return func() view.View {
		d := d.afresh()
		card := d.board(title, d.entries(func(c campaign.Candidate) bool {
			settled := c.Round > 0 || c.Selection == campaign.Rejected
			return !settled || slices.ContainsFunc(about, func(e entry) bool { return e.Creator == c.Creator })
		}))
		if _, err := d.undoable(d.Caller.Grant); err == nil {
			card.Offers = append(card.Offers, tools.Button(d.Lang.T("button.undo_edit"), undoTool, undoArgs{d.project.ID, d.Caller.Grant}))
		}
		return card
	}
}
