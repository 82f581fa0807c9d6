package project

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

const briefTool = "get_current_requirements"

type readBriefArgs struct {
	Project string `json:"project,omitempty"`
	Since   string `json:"since,omitempty"`
}

type briefData struct {
	Project string         `json:"project"`
	Version int            `json:"version"` // 0 if none was saved
	Brief   campaign.Brief `json:"brief"`
}

func briefTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[readBriefArgs, tools.None]{
		Name: briefTool, Line: "Read a brief not in context, or its changes since a date or version.",
		Effect: tools.Read, Role: access.Client, ClientSafe: true,
		Run: runGetBrief,
	}.Tool()}
}

func runGetBrief(env *tools.Env, args readBriefArgs, _ tools.None) (tools.Result, error) {
	p, err := env.Project(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	if args.Since != "" {
		return history(env, p, args.Since)
	}
	l, brief := env.Lang, env.DB.Brief(p.ID)
	card := env.Card(l.T("brief.none"), p)
	if brief.Version > 0 {
		card.Title = l.T("brief.version", brief.Version)
		card.Lines = briefLines(env, campaign.Diff(campaign.Brief{}, brief.Brief))
		card.Notes = []string{text.Dots(env.DB.MemberName(brief.Author), env.Day(brief.At))}
	}
	card.Offers = nextSteps(env, p, false)
	if brief.Version > 1 {
		card.Offers = append(card.Offers, tools.Button(l.T("brief.history"), briefTool, readBriefArgs{string(p.ID), "1"}))
	}
	return tools.Result{
		View: card, Quiet: true, Data: tools.JSON(briefData{p.Name, brief.Version, brief.Brief}),
		Gist: tools.Describe(env.DB.Reader, p),
	}, nil
}

func briefButton(l text.Lang, p campaign.Project) view.Offer {
	return tools.Button(l.T("button.brief"), briefTool, tools.InProject{Project: p.ID})
}

func briefLines(env *tools.Env, changes []campaign.FieldChange) []string {
	lines := make([]string, len(changes))
	for i, change := range changes {
		lines[i] = env.Change(change.After.Label, "", change.After.Say(env.Lang))
	}
	return lines
}

// outline is the part of a brief that a search goes by, on one line.
func outline(l text.Lang, b campaign.Brief) string {
	var parts []string
	for _, field := range b.Fields() {
		switch {
		case field.Exact == "":
		case field.Name == "followers":
			parts = append(parts, l.T("brief.follower_range", field.Say(l)))
		case slices.Contains([]string{"platforms", "countries", "categories"}, field.Name):
			parts = append(parts, field.Say(l))
		}
	}
	return text.Dots(parts...)
}
