package project

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/names"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type projectArgs struct {
	Customer string   `json:"customer,omitempty"`
	Name     string   `json:"name,omitempty"`
	Project  string   `json:"project,omitempty" jsonschema:"to change"`
	New      bool     `json:"new,omitempty" jsonschema:"corrects no open card" rare:"true"`
	Aliases  []string `json:"aliases,omitempty" jsonschema:"replaces all" rare:"true"`
	Owner    string   `json:"owner,omitempty"`
	Join     []string `json:"team_add,omitempty" rare:"true"`
	Leave    []string `json:"team_remove,omitempty" rare:"true"`
	Credits  *int     `json:"credit_cap,omitempty" rare:"true"`
	Rates    []string `json:"rates,omitempty" jsonschema:"1 USD = 7.2 CNY" rare:"true"`
	Closed   *bool    `json:"closed,omitempty"`
}

type projectData struct {
	ID       campaign.ProjectID `json:"id"`
	Name     string             `json:"name"`
	Customer string             `json:"customer"`
	Owner    access.MemberID    `json:"owner"`
	Team     []access.MemberID  `json:"team,omitempty"`
	Closed   bool               `json:"closed,omitempty"`
}

func newProjectData(env *tools.Env, p campaign.Project) projectData {
	customer, _ := env.DB.Customer(p.Customer)
	return projectDataOf(p, customer)
}

func projectDataOf(p campaign.Project, customer campaign.Customer) projectData {
	return projectData{ID: p.ID, Name: p.Name, Customer: customer.Name, Owner: p.Owner, Team: p.Team, Closed: p.Closed}
}

func saveTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[projectArgs, tools.None]{
		Name: "save_project", Line: "Create a project (and its customer, if new), or change one.",
		Help:   "To create, give customer and name. To change, give project; name then renames it. credit_cap 0 removes the cap. A rate is like 1 USD = 7.2 CNY; aliases replaces all.",
		Effect: tools.Write, Role: access.Manager, Leads: true, Patch: true,
		Run: runSaveProject,
	}.Tool()}
}

func runSaveProject(env *tools.Env, args projectArgs, _ tools.None) (tools.Result, error) {
	l := env.Lang
	_, match := env.MatchCustomers(args.Customer)
	newCustomer := args.Customer != "" && match == names.None
	before, preview, err := projectToSave(env, args)
	if err != nil {
		return tools.Result{}, err
	}
	after, err := edit(env, before, args)
	if err != nil {
		return tools.Result{}, err
	}
	_, existed := env.DB.Project(before.ID)
	env.DB.PutProject(after)

	preview.Subject, preview.Project = env.DB.Label(before), before.ID
	if existed {
		preview.Title = l.T("project.change")
		preview.Lines = env.Changes(projectFacts(env, before), projectFacts(env, after))
	} else {
		preview.Title = l.T("project.create")
		preview.Lines = append(preview.Lines, env.Changes(nil, newsworthy(env, after))...)
	}
	called := naming(env, args, before, after)
	called.NewCustomer, called.NewProject = newCustomer && !existed, !existed
	return tools.Result{
		View: preview, Confirm: l.T("card.save"), Data: tools.JSON(newProjectData(env, after)),
		Touches: []string{"project/" + text.Fold(preview.Subject)}, Names: called,
		ReadBack: func() view.View {
			saved, _ := env.DB.Project(after.ID)
			receipt := env.Card(l.T("project.saved"), saved)
			receipt.Lines = env.Changes(nil, newsworthy(env, saved))
			if saved.Closed && !before.Closed {
				receipt.Title, saved.Closed = l.T("project.was_closed"), false // the title has said it
			}
			if existed {
				receipt.Lines = env.Changes(projectFacts(env, before), projectFacts(env, saved))
			}
			return receipt
		},
	}, nil
}

// naming says what a call calls its project. Only one that is still on an open card can move to another customer.
func naming(env *tools.Env, args projectArgs, before, after campaign.Project) tools.Naming {
	customer, _ := env.DB.Customer(before.Customer)
	n := tools.Naming{
		Name: tools.Name{Customer: customer.Name, Project: before.Name}, Becomes: tools.Name{Customer: customer.Name, Project: after.Name},
		FromFocus: args.Customer == "" && args.Project == "", Another: args.New,
	}
	if meant, err := env.Customer(args.Customer); args.Customer != "" && (err != nil || meant.ID != customer.ID) {
		n.Becomes.Customer = cmp.Or(meant.Name, args.Customer)
	}
	return n
}

// projectToSave returns the project that the arguments name, which may be new.
// If its customer is new too, it saves that customer and says so in the preview.
func projectToSave(env *tools.Env, args projectArgs) (p campaign.Project, preview view.View, err error) {
	if args.Project != "" || args.Name == "" {
		p, err = env.Project(args.Project)
		return p, preview, err
	}
	customer, err := env.Customer(args.Customer)
	if err != nil && fault.CodeOf(err) == fault.NotFound && args.Customer != "" {
		if customer, _, _, err = customerToSave(env, args.Customer, true); err == nil {
			env.DB.PutCustomer(customer)
			preview.Lines = []string{env.Change(text.P("customer.create"), "", customer.Name)}
		}
	}
	if err != nil {
		return p, preview, err
	}

	name := names.Split(args.Name)
	nearest, match := names.Best(projectsOf(env, customer.ID), func(p campaign.Project) names.Match {
		return names.Score(name, names.SplitAll(p.Names()), nil)
	})
	if match == names.Exact {
		return nearest[0], preview, nil
	}
	if len(nearest) > 0 {
		preview.Notes = []string{env.Lang.T("project.lookalike", nearest[0].Name)}
	}
	p = campaign.Project{ID: campaign.ProjectID(env.NewID()), Customer: customer.ID, Owner: env.Caller.Member, Created: env.Now}
	p.Name, err = cleanName(args.Name)
	return p, preview, err
}

func edit(env *tools.Env, p campaign.Project, args projectArgs) (campaign.Project, error) {
	before := p
	err := p.CheckOpen()
	if err != nil && args.Closed == nil {
		return p, err
	}
	if args.Project != "" && args.Name != "" {
		if p.Name, err = cleanName(args.Name); err != nil {
			return p, err
		}
	}
	if err := cmp.Or(setList(&p.Aliases, args.Aliases, asName), editTeam(env, &p, args), editRates(&p, args.Rates)); err != nil {
		return p, err
	}
	if args.Credits != nil {
		if p.Credits = *args.Credits; p.Credits < 0 {
			return p, fault.New(fault.Invalid, "project.negative_credits")
		}
	}
	if args.Closed != nil {
		p.Closed = *args.Closed
	}

	// These decide who may approve and spend, so nobody grants them to themselves.
	guarded := p.Owner != before.Owner || !slices.Equal(p.Team, before.Team) || p.Credits != before.Credits || p.Closed != before.Closed
	if guarded && env.Caller.Member != before.Owner && env.Caller.Role != access.Admin {
		return p, fault.New(fault.Forbidden, "project.owner_only", env.DB.MemberName(before.Owner))
	}
	for _, other := range projectsOf(env, p.Customer) {
		if name, taken := sharedName(p.Names(), other.Names()); taken && other.ID != p.ID {
			return p, fault.New(fault.Conflict, "project.name_taken", name, other.Name)
		}
	}
	return p, nil
}

func editTeam(env *tools.Env, p *campaign.Project, args projectArgs) error {
	asManager := func(name string) ([]access.MemberID, error) {
		m, err := env.Member(name)
		if err == nil && !m.Role.AtLeast(access.Manager) {
			err = fault.New(fault.Conflict, "project.not_a_manager", m.Name, m.Role)
		}
		return []access.MemberID{m.ID}, err
	}
	asMember := func(name string) ([]access.MemberID, error) {
		m, err := env.Member(name)
		return []access.MemberID{m.ID}, err
	}
	var owner, joining, leaving []access.MemberID
	if err := cmp.Or(
		setList(&owner, []string{args.Owner}, asManager), setList(&joining, args.Join, asManager), setList(&leaving, args.Leave, asMember),
	); err != nil {
		return err
	}
	if len(owner) > 0 {
		p.Owner = owner[0]
	}
	team := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Team, joining))))
	p.Team = slices.DeleteFunc(team, func(id access.MemberID) bool { return id == p.Owner || slices.Contains(leaving, id) })
	return nil
}

// editRates states some rates and keeps the others. "none" drops those stated before.
func editRates(p *campaign.Project, given []string) error {
	if len(given) > maxListItems {
		return fault.New(fault.Limit, "project.list_too_long", maxListItems)
	}
	for _, typed := range given {
		if typed == tools.Clear {
			p.Rates = nil
			continue
		}
		rate, err := campaign.ParseRate(typed)
		if err != nil {
			return err
		}
		p.StateRate(rate)
	}
	return nil
}

// newsworthy returns the facts that go under a project's heading, which names it and implies that it is open.
func newsworthy(env *tools.Env, p campaign.Project) []tools.Fact {
	facts := projectFacts(env, p)[1:]
	if p.Closed {
		return facts
	}
	return facts[:len(facts)-1]
}

func projectFacts(env *tools.Env, p campaign.Project) []tools.Fact {
	l := env.Lang
	team := make([]string, len(p.Team))
	for i, id := range p.Team {
		team[i] = env.DB.MemberName(id)
	}
	rates := make([]string, len(p.Rates))
	for i, rate := range p.Rates {
		rates[i] = rate.String()
	}
	credits, state := "", l.T("project.is_open")
	if p.Credits > 0 {
		credits = l.T("project.credits", p.Credits)
	}
	if p.Closed {
		state = l.T("project.is_closed")
	}
	return []tools.Fact{
		{Label: text.P("project.name"), Value: p.Name},
		{Label: text.P("project.aliases"), Value: l.List(p.Aliases)},
		{Label: text.P("project.owner"), Value: env.DB.MemberName(p.Owner)},
		{Label: text.P("project.team"), Value: l.List(team)},
		{Label: text.P("project.credit_cap"), Value: credits},
		{Label: text.P("project.rates"), Value: l.List(rates)},
		{Label: text.P("project.state"), Value: state},
	}
}
