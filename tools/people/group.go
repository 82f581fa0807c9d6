package people

import (
	"cmp"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

// GroupTool sets up the group that it is called in.
const GroupTool = "save_group"

type groupArgs struct {
	Customer string `json:"customer,omitempty"`
	Project  string `json:"project,omitempty"`
}

func groupTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[groupArgs, tools.None]{
		Name: GroupTool, Line: "Make this group a customer's room, or pin a project; none undoes.",
		Effect: tools.Write, Role: access.Admin, Patch: true, Run: runSaveGroup,
	}.Tool()}
}

func runSaveGroup(env *tools.Env, args groupArgs, _ tools.None) (tools.Result, error) {
	id, l := env.Focus.Group, env.Lang
	if id == (records.GroupID{}) {
		return tools.Result{}, fault.New(fault.Invalid, "group.say_it_there")
	}
	before := env.DB.Group(id)
	after, err := editedGroup(env, before, args)
	if err != nil {
		return tools.Result{}, err
	}
	if after != before {
		env.DB.PutGroup(id, after)
	}

	subject := cmp.Or(env.DB.Talk(id).Name, l.T("group.name"))
	preview := view.View{Title: l.T("group.change"), Subject: subject, Lines: env.Changes(groupFacts(env, before), groupFacts(env, after))}
	if after.Customer != "" && after.Customer != before.Customer {
		preview.Notes = []string{l.T("group.will_see")}
	}
	return tools.Result{
		View: preview, Confirm: l.T("card.save"), Data: tools.JSON(after), Touches: []string{"group/" + string(id.Room)},
		ReadBack: func() view.View {
			return view.View{Title: l.T("group.saved"), Subject: subject, Lines: env.Changes(nil, groupFacts(env, env.DB.Group(id)))}
		},
	}, nil
}

func editedGroup(env *tools.Env, g records.Group, args groupArgs) (records.Group, error) {
	if args.Customer == tools.Clear {
		g.Customer = ""
	} else if args.Customer != "" {
		customer, err := env.Customer(args.Customer)
		if err != nil {
			return g, err
		}
		if bound, found := env.DB.Customer(g.Customer); found && bound.ID != customer.ID {
			return g, fault.New(fault.Conflict, "group.already_bound", bound.Name)
		}
		g.Customer = customer.ID
	}
	if args.Project == tools.Clear {
		g.Project = ""
	} else if args.Project != "" {
		project, err := env.Project(args.Project)
		if err != nil {
			return g, err
		}
		g.Project = project.ID
	}
	if project, pinned := env.DB.Project(g.Project); pinned && g.Customer != "" && project.Customer != g.Customer {
		return g, fault.New(fault.Conflict, "group.other_customer", env.DB.Label(project))
	}
	return g, nil
}

func groupFacts(env *tools.Env, g records.Group) []tools.Fact {
	customer, _ := env.DB.Customer(g.Customer)
	pinned := ""
	if project, found := env.DB.Project(g.Project); found {
		pinned = env.DB.Label(project)
	}
	return []tools.Fact{{Label: text.P("group.customer"), Value: customer.Name}, {Label: text.P("group.project"), Value: pinned}}
}
