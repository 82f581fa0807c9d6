// Package people holds the tools for who may use Daren, and what a group may see.
package people

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/geo"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// Area returns the package's tools. A member can have an id on each of the platforms.
func Area(platforms []access.Platform) tools.Area {
	return tools.Area{Tools: slices.Concat(roster{platforms}.memberTools(), groupTools())}
}

type roster struct{ platforms []access.Platform }

func (r roster) memberTools() []*tools.Tool {
	var (
		names []string
		ids   []tools.Extra[memberArgs]
	)
	for _, p := range r.platforms {
		names = append(names, string(p.Name))
		ids = append(ids, tools.Extra[memberArgs]{Name: string(p.Name), Set: func(args *memberArgs, id string) {
			args.identities = append(args.identities, identity{p.Name, chat.UserID(id)})
		}})
	}
	return []*tools.Tool{
		tools.Def[struct{}, tools.None]{
			Name: "list_members", Line: "Show members.",
			Effect: tools.Read, Role: access.Viewer, Run: listMembers,
		}.Tool(),
		tools.Def[memberArgs, tools.None]{
			Name: "save_member", Line: "Add, change or remove a member, or the user's own settings.",
			Help:   "A client needs customer. " + strings.Join(names, " and ") + " are the person's ids there, as an access request shows them.",
			Effect: tools.Write, Role: access.Viewer, Patch: true, Extras: ids, Run: r.saveMember,
		}.Tool(),
	}
}

type memberArgs struct {
	Member   string      `json:"member,omitempty"`
	New      bool        `json:"new,omitempty"`
	Role     access.Role `json:"role,omitempty" enum:"admin,manager,viewer,client"`
	Customer string      `json:"customer,omitempty"`
	Language text.Lang   `json:"language,omitempty" enum:"zh,en"`
	TimeZone string      `json:"time_zone,omitempty"`
	Remove   bool        `json:"remove,omitempty"`

	identities []identity
}

type identity struct {
	on   access.Surface
	user chat.UserID
}

// onlyPreferences reports whether all but the member, language and time zone is unset, whatever fields are added.
func (a memberArgs) onlyPreferences() bool {
	a.Member, a.Language, a.TimeZone = "", "", ""
	return reflect.ValueOf(a).IsZero()
}

type membersData struct {
	Members []access.Member `json:"members"`
}

func listMembers(env *tools.Env, _ struct{}, _ tools.None) (tools.Result, error) {
	members := env.DB.Members()
	card := view.View{Title: env.Lang.T("member.list")}
	for _, m := range members {
		detail := role(env, m)
		for _, surface := range slices.Sorted(maps.Keys(m.Identities)) {
			detail = text.Dots(detail, string(surface))
		}
		card.Rows = append(card.Rows, view.Row{Row: chat.Row{Title: m.Name, Detail: detail}})
	}
	return tools.Result{View: card, Data: tools.JSON(membersData{members}), Gist: "The user sees this card:\n" + card.String()}, nil
}

func (r roster) saveMember(env *tools.Env, args memberArgs, _ tools.None) (tools.Result, error) {
	before, err := memberToSave(env, args)
	if err != nil {
		return tools.Result{}, err
	}
	if env.Caller.Role != access.Admin && (before.ID != env.Caller.Member || !args.onlyPreferences()) {
		return tools.Result{}, fault.New(fault.Forbidden, "gate.role_too_low", access.Admin, env.Caller.Role)
	}
	if before.Declared && (args.Remove || args.Role != "" && args.Role != before.Role || len(args.identities) > 0) {
		return tools.Result{}, fault.New(fault.Conflict, "member.declared", before.Name)
	}

	l := env.Lang
	result := tools.Result{
		View:    view.View{Title: l.T("member.change"), Subject: before.Name},
		Confirm: l.T("card.save"), Touches: []string{"member/" + text.Fold(before.Name)},
	}
	if args.Remove {
		env.DB.DeleteMember(before.ID)
		result.View.Title, result.Confirm = l.T("member.remove"), l.T("member.remove")
		result.ReadBack = func() view.View { return view.View{Title: l.T("member.removed"), Subject: before.Name} }
		return result, checkAdminRemains(env)
	}

	after, err := edited(env, before, args)
	if err != nil {
		return tools.Result{}, err
	}
	env.DB.PutMember(after)
	if args.New {
		result.View.Title = l.T("member.add")
	}
	result.View.Lines = env.Changes(r.facts(env, before), r.facts(env, after))
	if args.New && len(after.Identities) == 0 {
		result.View.Notes = []string{l.T("member.unlinked")}
	}
	result.Data = tools.JSON(membersData{[]access.Member{after}})
	result.ReadBack = func() view.View {
		saved, _ := env.DB.Member(after.ID)
		changed := slices.DeleteFunc(r.facts(env, saved), func(f tools.Fact) bool {
			return slices.ContainsFunc(r.facts(env, before), func(old tools.Fact) bool { return old.Value == f.Value })
		})
		return view.View{Title: l.T("member.saved"), Subject: saved.Name, Lines: env.Changes(nil, changed)}
	}
	return result, checkAdminRemains(env)
}

func memberToSave(env *tools.Env, args memberArgs) (access.Member, error) {
	if !args.New {
		return env.Member(cmp.Or(args.Member, string(env.Caller.Member)))
	}
	name, tenant := text.Clip(text.Clean(args.Member), 40), env.DB.Tenant()
	if name == "" || args.Role == "" {
		return access.Member{}, fault.New(fault.Invalid, "member.incomplete")
	}
	// The id is what --as takes, so it is the name unless that is, or was, another's.
	id := access.MemberID(name)
	if env.DB.MemberIDUsed(id) {
		id += access.MemberID("-" + env.NewID()[:4])
	}
	return access.Member{Tenant: tenant.ID, ID: id, Name: name, Lang: tenant.Lang, TimeZone: tenant.TimeZone}, nil
}

func edited(env *tools.Env, m access.Member, args memberArgs) (access.Member, error) {
	m.Role, m.TimeZone = cmp.Or(args.Role, m.Role), cmp.Or(args.TimeZone, m.TimeZone)
	if _, err := time.LoadLocation(m.TimeZone); err != nil {
		return m, fault.New(fault.Invalid, "member.bad_zone", m.TimeZone)
	}
	if args.Language != "" {
		m.Lang, m.LangChosen = args.Language, true
	}
	switch {
	case m.Role != access.Client:
		m.Customer = ""
	case args.Customer != "":
		customer, err := env.Customer(args.Customer)
		if err != nil {
			return m, err
		}
		m.Customer = customer.ID
	case m.Customer == "":
		return m, fault.New(fault.Invalid, "member.client_needs_customer")
	}

	identities := map[access.Surface]chat.UserID{}
	maps.Copy(identities, m.Identities)
	for _, id := range args.identities {
		if other, taken := env.DB.MemberOn(id.on, id.user); taken && other.ID != m.ID {
			return m, fault.New(fault.Conflict, "member.identity_taken", other.Name)
		}
		identities[id.on] = id.user
	}
	m.Identities = identities
	return m, nil
}

func checkAdminRemains(env *tools.Env) error {
	if len(env.DB.Admins()) == 0 {
		return fault.New(fault.Conflict, "member.last_admin")
	}
	return nil
}

func role(env *tools.Env, m access.Member) string {
	if m.Role == "" {
		return ""
	}
	customer, _ := env.DB.Customer(m.Customer)
	return text.Dots(m.Role.Say(env.Lang), customer.Name)
}

func (r roster) facts(env *tools.Env, m access.Member) []tools.Fact {
	language := ""
	if m.LangChosen {
		language = geo.LanguageName(string(m.Lang), env.Lang)
	}
	facts := []tools.Fact{{Label: text.P("member.role"), Value: role(env, m)}}
	for _, p := range r.platforms {
		facts = append(facts, tools.Fact{Label: p, Value: string(m.Identities[p.Name])})
	}
	return append(facts, tools.Fact{Label: text.P("member.language"), Value: language}, tools.Fact{Label: text.P("member.zone"), Value: m.TimeZone})
}
