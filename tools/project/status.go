package project

import (
	"fmt"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/deal"
	"daren/internal/progress"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type inProject struct {
	Project string `json:"project,omitempty"`
}

type statusData struct {
	Match        string               `json:"match,omitempty"`
	Project      projectData          `json:"project"`
	BriefVersion int                  `json:"brief_version"`
	Brief        campaign.Brief       `json:"brief"`
	Candidates   campaign.Pipeline    `json:"candidates"`
	Shortlists   []campaign.Shortlist `json:"shortlists,omitempty"`
	Progress     *progress.Progress   `json:"progress,omitempty"` // for staff
}

func statusTools() []*tools.Tool {
	return []*tools.Tool{resolveProject(), projectStatus()}
}

func resolveProject() *tools.Tool {
	return tools.Def[queryArgs, tools.None]{
		Name: "resolve_project", Line: "Find a project and its brief, and focus on it.",
		Effect: tools.Read, Role: access.Client, ClientSafe: true,
		Run: func(env *tools.Env, args queryArgs, _ tools.None) (tools.Result, error) {
			result, err := status(env, args.Query, "one")
			result.Quiet = true
			return result, err
		},
	}.Tool()
}

func projectStatus() *tools.Tool {
	return tools.Def[inProject, tools.None]{
		Name: "get_project_status", Line: "Show progress: funnel, budget, deals, what is due.",
		Effect: tools.Read, Role: access.Client, Shows: true, ClientSafe: true,
		Run: func(env *tools.Env, args inProject, _ tools.None) (tools.Result, error) {
			return status(env, args.Project, "")
		},
	}.Tool()
}

func status(env *tools.Env, query, match string) (tools.Result, error) {
	p, err := env.Project(query)
	if err != nil {
		return tools.Result{}, err
	}
	l, brief := env.Lang, env.DB.Brief(p.ID)
	data := statusData{
		Match: match, Project: newProjectData(env, p), BriefVersion: brief.Version, Brief: brief.Brief,
		Candidates: campaign.Count(env.DB.Candidates(p.ID)), Shortlists: env.DB.Shortlists(p.ID),
	}

	card := env.Card(l.T("project.status"), p)
	card.Lines = []string{l.T("brief.none")}
	if brief.Version > 0 {
		card.Lines = []string{text.Dots(l.T("brief.version", brief.Version), brief.Product), outline(l, brief.Brief)}
		card.Lines = slices.DeleteFunc(card.Lines, func(line string) bool { return line == "" })
	}
	for _, round := range data.Shortlists {
		card.Lines = append(card.Lines, l.T("project.round", len(round.Creators), round.Round, env.Day(round.At)))
	}
	card.Notes = []string{l.T("project.owned_by", env.DB.MemberName(p.Owner))}
	if p.Closed {
		card.Notes[0] = text.Dots(card.Notes[0], l.T("project.is_closed"))
	}
	gist, deals := tools.Describe(env.DB.Reader, p), env.DB.Deals(p.ID)
	if env.Caller.Scope.Staff {
		data.Progress = new(env.DB.Progress(p, env.Now))
		card.Lines, card.Notes = data.Progress.Lines(l), append(card.Lines, card.Notes...)
		gist += "\n" + strings.Join(data.Progress.Lines(text.EN), "\n")
		card.Offers = deliverySteps(env, p, data.Progress.Funnel, brief.CreatorCount)
	}
	if brief.Version > 0 {
		card.Offers = append(card.Offers, briefButton(l, p))
	}
	if len(deals) > 0 && env.Caller.Scope.Staff {
		card.Offers = append(card.Offers, tools.Button(l.T("button.deals"), "list_deals", tools.InProject{Project: p.ID}))
	} else if len(deals) > 0 {
		card.Lines = append(card.Lines, l.T("report.posts", deal.Tally(deals).Out()))
	}
	if len(deals) > 0 && (data.Progress == nil || data.Progress.Funnel.Published > 0) {
		card.Offers = append(card.Offers, tools.Button(l.T("button.report"), "closing_report", tools.InProject{Project: p.ID}))
	}
	return tools.Result{View: card, Data: tools.JSON(data), Gist: gist + dealsGist(deals)}, nil
}

// dealsGist lets the model answer questions about deals, which the card only counts.
func dealsGist(deals []deal.Deal) string {
	const most = 40
	var out strings.Builder
	for _, d := range deals[:min(len(deals), most)] {
		fmt.Fprintf(&out, "\ndeal %d %q: %s", d.Number, d.Name, text.Dots(d.Stage.Say(text.EN), d.Say(text.EN)))
		if d.Terms != "" {
			fmt.Fprintf(&out, " · terms %q", d.Terms)
		}
	}
	if len(deals) > most {
		fmt.Fprintf(&out, "\n(%d more deals)", len(deals)-most)
	}
	return out.String()
}

// deliverySteps follows the work: outreach once it has begun, and no more searching once every seat has a deal.
func deliverySteps(env *tools.Env, p campaign.Project, funnel progress.Funnel, seats int64) []view.Offer {
	offers := nextSteps(env, p, funnel.Candidates > 0)
	if !p.Closed && seats > 0 && int64(funnel.Confirmed) >= seats {
		offers = offers[1:]
	}
	if len(env.DB.Threads(p.ID)) > 0 {
		offers = append(offers, tools.Button(env.Lang.T("project.see_outreach"), "get_outreach", tools.InProject{Project: p.ID}))
	}
	return offers
}

func nextSteps(env *tools.Env, p campaign.Project, hasCandidates bool) []view.Offer {
	var offers []view.Offer
	if !p.Closed && env.Caller.Scope.Staff {
		offers = append(offers, tools.Button(env.Lang.T("button.search"), "search_creators", tools.InProject{Project: p.ID}))
	}
	if hasCandidates {
		offers = append(offers, tools.Button(env.Lang.T("button.candidates"), "list_candidates", tools.InProject{Project: p.ID}))
	}
	return offers
}
