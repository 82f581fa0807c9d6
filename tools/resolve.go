package tools

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/names"
	"daren/internal/text"
	"daren/store/records"
)

// Resolvers return the one thing that a name means. Otherwise their error is
// a [Choice] for several, or a NotFound fault for none.

// Project resolves a project's name or id. An empty one means the focus.
func (e *Env) Project(query string) (campaign.Project, error) {
	id := campaign.ProjectID(query)
	if query == "" {
		id = e.Focus.Project
	}
	if project, found := e.DB.Project(id); found {
		return project, nil
	}
	if query == "" {
		mine := e.DB.ProjectsWhere(func(p *records.ProjectEntry) bool { return !p.Closed() && p.Has(e.Caller.Member) })
		if len(mine) == 0 {
			return campaign.Project{}, fault.New(fault.NotFound, "resolve.no_focus")
		}
		return campaign.Project{}, e.WhichProject(mine)
	}

	switch nearest := preferOpen(e.DB.NearestProjects(query)); len(nearest) {
	case 0:
		return campaign.Project{}, fault.New(fault.NotFound, "resolve.no_project")
	case 1:
		return nearest[0].Project(), nil
	default:
		// Only those that are shown need a copy.
		choice := e.WhichProject(copies(nearest[:min(len(nearest), maxOptions)]))
		choice.Options = append(choice.Options, make([]Option, len(nearest)-len(choice.Options))...)
		return campaign.Project{}, choice
	}
}

// OpenProject is [Env.Project] for a tool that changes one.
func (e *Env) OpenProject(query string) (campaign.Project, error) {
	project, err := e.Project(query)
	if err != nil {
		return project, err
	}
	return project, project.CheckOpen()
}

// preferOpen returns the open projects among some, or all if none is open.
func preferOpen(entries []*records.ProjectEntry) []*records.ProjectEntry {
	if slices.ContainsFunc(entries, func(p *records.ProjectEntry) bool { return !p.Closed() }) {
		return slices.DeleteFunc(entries, (*records.ProjectEntry).Closed)
	}
	return entries
}

func copies(entries []*records.ProjectEntry) []campaign.Project {
	projects := make([]campaign.Project, len(entries))
	for i, p := range entries {
		projects[i] = p.Project()
	}
	return projects
}

// WhichProject returns the question that tells some projects apart.
func (e *Env) WhichProject(projects []campaign.Project) *Choice {
	choice := &Choice{Question: text.P("resolve.which_project"), Options: make([]Option, len(projects))}
	for i, p := range projects[:min(len(projects), maxOptions)] {
		choice.Options[i] = Option{
			Name:    e.DB.Label(p),
			Detail:  text.Dots(e.DB.Brief(p.ID).Product, e.Lang.T("project.owned_by", e.DB.MemberName(p.Owner))),
			Project: p.ID,
		}
	}
	return choice
}

// MatchCustomers returns the customers that fit a name or id best, and how well.
func (e *Env) MatchCustomers(query string) ([]campaign.Customer, names.Match) {
	if customer, found := e.DB.Customer(access.CustomerID(query)); found {
		return []campaign.Customer{customer}, names.Exact
	}
	nearest, match := names.Nearest(names.Split(query), e.DB.CustomerEntries(), func(c records.CustomerEntry) (own, owner *names.Names) {
		return c.Names, nil
	})
	customers := make([]campaign.Customer, len(nearest))
	for i, c := range nearest {
		customers[i], _ = e.DB.Customer(c.ID)
	}
	return customers, match
}

// Customer resolves a customer's name or id. An empty one means the focus.
func (e *Env) Customer(query string) (campaign.Customer, error) {
	if project, found := e.DB.Project(e.Focus.Project); found && query == "" {
		query = string(project.Customer)
	}
	matches, _ := e.MatchCustomers(query)
	return one(matches, fault.New(fault.NotFound, "resolve.no_customer"), text.P("resolve.which_customer"),
		func(c campaign.Customer) Option { return Option{Name: c.Name, Detail: c.Industry} })
}

// Member resolves a colleague's name or id.
func (e *Env) Member(query string) (access.Member, error) {
	if member, found := e.DB.Member(access.MemberID(query)); found {
		return member, nil
	}
	words := names.Split(query)
	matches, _ := names.Best(e.DB.Members(), func(m access.Member) names.Match {
		return names.Score(words, names.SplitAll([]string{m.Name, string(m.ID)}), nil)
	})
	return one(matches, fault.New(fault.NotFound, "resolve.no_member", query), text.P("resolve.which_member"),
		func(m access.Member) Option {
			return Option{Name: string(m.ID), Detail: text.Dots(m.Name, m.Role.Say(e.Lang))}
		})
}

func one[T any](matches []T, none error, which text.Phrase, option func(T) Option) (match T, err error) {
	switch len(matches) {
	case 0:
		return match, none
	case 1:
		return matches[0], nil
	}
	choice := &Choice{Question: which}
	for _, m := range matches {
		choice.Options = append(choice.Options, option(m))
	}
	return match, choice
}
