package project

import (
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

type listArgs struct {
	Closed bool `json:"include_closed,omitempty"`
}

// maxListed entries fit a phone.
const maxListed = 8

func listTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[listArgs, tools.None]{
		Name: "list_projects", Line: "Show projects.",
		Effect: tools.Read, Role: access.Client, ClientSafe: true,
		Run: runListProjects,
	}.Tool()}
}

func runListProjects(env *tools.Env, args listArgs, _ tools.None) (tools.Result, error) {
	listed := func(mine bool) []campaign.Project {
		return env.DB.ProjectsWhere(func(p *records.ProjectEntry) bool {
			return (args.Closed || !p.Closed()) && p.Has(env.Caller.Member) == mine
		})
	}
	all, customers, l := append(listed(true), listed(false)...), env.DB.CustomersByID(), env.Lang
	card := view.View{Title: l.T("project.list")}
	type listData struct {
		Projects []projectData `json:"projects"`
	}
	data := listData{Projects: make([]projectData, len(all))}
	for i, p := range all {
		data.Projects[i] = projectDataOf(p, customers[p.Customer])
		if i >= maxListed {
			continue
		}
		label, progress := env.DB.Label(p), ""
		if env.Caller.Scope.Staff {
			progress = campaign.Count(env.DB.Candidates(p.ID)).Say(l)
		}
		card.Rows = append(card.Rows, view.Row{Row: chat.Row{
			Title: label, Detail: text.Dots(l.T("project.owned_by", env.DB.MemberName(p.Owner)), progress),
		}})
		card.Offers = append(card.Offers, tools.Button(label, "get_project_status", tools.InProject{Project: p.ID}))
	}
	switch {
	case len(all) == 0:
		card.Lines = []string{l.T("project.list_empty")}
	case len(all) > maxListed:
		card.Notes = []string{l.T("choice.more", len(all)-maxListed)}
	}
	return tools.Result{View: card, Data: tools.JSON(data), Gist: "The user sees this card:\n" + card.String()}, nil
}
