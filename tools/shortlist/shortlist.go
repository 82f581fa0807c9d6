// Package shortlist holds the tools that take creators from candidates to a confirmed round.
package shortlist

import (
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// Area returns the package's tools.
func Area() tools.Area {
	return tools.Area{Tools: []*tools.Tool{listCandidates(), addCandidates(), recordReview(), confirmShortlist()}}
}

// An entry is a candidate with their creator.
type entry struct {
	campaign.Candidate
	creator creator.Creator
}

func entries(env *tools.Env, candidates []campaign.Candidate) []entry {
	all := make([]entry, len(candidates))
	for i, candidate := range candidates {
		c, found := env.DB.Creator(candidate.Creator)
		if !found {
			c = creator.Creator{ID: candidate.Creator, Name: candidate.Name}
		}
		all[i] = entry{candidate, c}
	}
	return all
}

// state says where a candidate stands: "淘汰（数据差）".
func state(l text.Lang, c campaign.Candidate) string {
	switch {
	case c.Round > 0:
		return l.T("shortlist.in_round", c.Round)
	case c.Reason != "":
		return l.T("shortlist.with_reason", c.Selection, c.Reason)
	default:
		return c.Selection.Say(l)
	}
}

func (e entry) row(env *tools.Env, detail string) view.Row {
	return env.Row(e.Project, e.Number, e.creator, detail)
}

func touch(c campaign.Candidate) string {
	return "candidate/" + string(c.Project) + "/" + string(c.Creator)
}

type candidateRow struct {
	tools.CreatorRow
	Selection campaign.Selection `json:"selection"`
	Reason    string             `json:"reason,omitempty"`
	Round     int                `json:"round,omitempty"`
}

type listData struct {
	Project string         `json:"project"`
	Round   int            `json:"round,omitempty"`
	Rows    []candidateRow `json:"rows"`
}

func newListData(p campaign.Project, list []entry) listData {
	data := listData{Project: p.Name, Rows: make([]candidateRow, len(list))}
	for i, e := range list {
		data.Rows[i] = candidateRow{tools.NewCreatorRow(e.Number, e.creator), e.Selection, e.Reason, e.Round}
	}
	return data
}

// board returns a card of candidates, with the buttons that move them on.
func board(env *tools.Env, title string, p campaign.Project, list []entry) view.View {
	l, card := env.Lang, env.Card(title, p)
	var ready []string
	basis := []view.Seen{env.DB.SeenBrief(p.ID), env.DB.SeenShortlists(p.ID)}
	for _, e := range list {
		row := e.row(env, state(l, e.Candidate))
		row.Tickable = e.Round == 0 && !p.Closed
		card.Rows = append(card.Rows, row)
		if e.Ready() && !p.Closed {
			ready, basis = append(ready, string(e.Creator)), append(basis, row.Basis...)
		}
	}
	if slices.ContainsFunc(card.Rows, func(r view.Row) bool { return r.Tickable }) {
		card.Offers = []view.Offer{
			reviewButton(l.T("button.approve_ticked"), p, campaign.Approved),
			reviewButton(l.T("button.reject_ticked"), p, campaign.Rejected),
		}
	}
	if len(ready) > 0 {
		round := len(env.DB.Shortlists(p.ID)) + 1
		confirm := tools.Button(l.T("button.confirm_approved", len(ready), round), "confirm_shortlist", confirmArgs{string(p.ID), ready})
		confirm.Call.Shown, confirm.Call.Basis = true, basis
		card.Offers = append(card.Offers, confirm)
		card.Notes = []string{lockNote(env, p)}
	}
	return card
}

// inPlay is the candidates that a receipt shows: those that its call was about,
// and those that still wait for a verdict or a round.
func inPlay(env *tools.Env, p campaign.Project, about []entry) []entry {
	return entries(env, slices.DeleteFunc(env.DB.Candidates(p.ID), func(c campaign.Candidate) bool {
		settled := c.Round > 0 || c.Selection == campaign.Rejected
		return settled && !slices.ContainsFunc(about, func(e entry) bool { return e.Creator == c.Creator })
	}))
}

type listArgs struct {
	Project string `json:"project,omitempty"`
	Status  string `json:"status,omitempty" enum:"pending,approved,maybe,rejected,shortlisted"`
}

// maxGistRows keeps a long list from filling the model's context; the card has them all.
const maxGistRows = 60

func listCandidates() *tools.Tool {
	return tools.Def[listArgs, tools.None]{
		Name: "list_candidates", Line: "Show a project's candidates and confirmed rounds.",
		Effect: tools.Read, Role: access.Viewer,
		Run: runListCandidates,
	}.Tool()
}

func runListCandidates(env *tools.Env, args listArgs, _ tools.None) (tools.Result, error) {
	p, err := env.Project(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	l, all := env.Lang, env.DB.Candidates(p.ID)
	pipeline := campaign.Count(all)
	list := entries(env, slices.DeleteFunc(all, func(c campaign.Candidate) bool {
		if c.Round > 0 {
			return args.Status != "" && args.Status != "shortlisted"
		}
		return args.Status != "" && args.Status != string(c.Selection)
	}))

	card, data := board(env, l.T("shortlist.candidates", len(list)), p, list), newListData(p, list)
	card.Lines = []string{pipeline.Say(l)}
	gist := []string{pipeline.Say(text.EN)}
	if len(list) == 0 {
		card.Offers = []view.Offer{tools.Button(l.T("button.search"), "search_creators", tools.InProject{Project: p.ID})}
	} else {
		gist = append(gist, tools.RowsHeader+"|state")
	}
	for i, row := range data.Rows[:min(len(list), maxGistRows)] {
		gist = append(gist, row.Gist(state(text.EN, list[i].Candidate)))
	}
	if len(list) > maxGistRows {
		gist = append(gist, "(more rows on the card)")
	}
	return tools.Result{View: card, Quiet: len(list) == 0, Data: tools.JSON(data), Gist: strings.Join(gist, "\n")}, nil
}
