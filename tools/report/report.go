// Package report holds the tools that follow a deal from its terms to its
// figures, and the closing report that adds those up.
package report

import (
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/deal"
	"daren/internal/sheet"
	"daren/internal/view"
	"daren/internal/youtube"
	"daren/store"
	"daren/tools"
)

const (
	recordTool = "record_deal"
	listTool   = "list_deals"
	reportTool = "closing_report"
	sendTool   = "send_report"
)

// longestQuote is how many runes of bad input an error repeats.
const longestQuote = 60

type area struct {
	db      store.DB
	limits  sheet.Limits
	youtube map[access.TenantID]*youtube.Client
}

// Area returns the package's tools. A tenant with no YouTube client types figures in, or sends a sheet.
func Area(db store.DB, limits sheet.Limits, clients map[access.TenantID]*youtube.Client) tools.Area {
	a := &area{db, limits, clients}
	return tools.Area{
		Tools: []*tools.Tool{
			tools.Def[dealArgs, *figureSheet]{
				Name: recordTool, Line: "Record what changed in candidates' deals.",
				Help: "Dates are YYYY-MM-DD, and none clears a field. A sum may end in +VAT or incl. tax. deliverables lists formats, such as [video, short], and replaces the old list. " +
					"figures is one post's counts, such as \"125k views, 3400 likes\"; or youtube, to fetch them; or sheet, to read the newest attachment. " +
					"Those two need no creators.",
				Effect: tools.Write, Role: access.Manager, Amends: amendDeal,
				Prepare: a.readSheet, Run: a.recordDeal,
			}.Tool(),
			tools.Def[reportArgs, tools.None]{
				Name: reportTool, Line: "Post the closing report (结案).",
				Effect: tools.Read, Role: access.Client, Shows: true, ClientSafe: true, Run: closingReport,
			}.Tool(),
			sendReport(),
			tools.Def[listArgs, tools.None]{
				Name: listTool, Line: "Show a project's deals.",
				Effect: tools.Read, Role: access.Viewer, ButtonOnly: true, Run: a.listDeals,
			}.Tool(),
		},
		Jobs: []tools.Job{a.fetching().Job()},
	}
}

type listArgs struct {
	Project string `json:"project,omitempty"`
}

type dealsData struct {
	Project string      `json:"project"`
	Deals   []deal.Deal `json:"deals"`
	Skipped []string    `json:"skipped,omitempty"` // rows of a sheet, or videos, with the reason
}

func (a *area) listDeals(env *tools.Env, args listArgs, _ tools.None) (tools.Result, error) {
	p, err := env.Project(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	deals := append([]deal.Deal{}, env.DB.Deals(p.ID)...)
	card := a.board(env, env.Lang.T("deals.list", len(deals)), p, deals)
	card.Notes = []string{budgetNote(env, p)}
	return tools.Result{View: card, Data: tools.JSON(dealsData{Project: p.Name, Deals: deals})}, nil
}

// board returns a card of some deals, with the next steps of the whole project.
func (a *area) board(env *tools.Env, title string, p campaign.Project, deals []deal.Deal) view.View {
	l, card, all := env.Lang, env.Card(title, p), env.DB.Deals(p.ID)
	for _, d := range deals {
		card.Rows = append(card.Rows, dealRow(d, d.Stage.Say(l), d.Say(l)))
	}
	if !p.Closed && a.youtube[env.Caller.Tenant] != nil && len(videosOf(all)) > 0 {
		fetch := tools.Button(l.T("deals.fetch"), recordTool, dealArgs{Project: string(p.ID), Figures: fromYouTube})
		fetch.Call.Shown = true
		card.Offers = append(card.Offers, fetch)
	}
	if deal.Tally(all).Out() > 0 {
		card.Offers = append(card.Offers, tools.Button(l.T("button.report"), reportTool, tools.InProject{Project: p.ID}))
	}
	card.Offers = append(card.Offers, tools.Button(l.T("button.status"), "get_project_status", tools.InProject{Project: p.ID}))
	return card
}

func budgetNote(env *tools.Env, p campaign.Project) string {
	return env.DB.Progress(p, env.Now).SayBudget(env.Lang)
}

func dealRow(d deal.Deal, facts, detail string) view.Row {
	return view.Row{Creator: d.Creator, Row: chat.Row{Number: d.Number, Title: d.Name, Link: d.Posts[0].Link, Facts: facts, Detail: detail}}
}
