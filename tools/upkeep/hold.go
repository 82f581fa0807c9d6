package upkeep

import (
	"time"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/outreach"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

const holdTool = "show_held_work"

// Hold is the last step of a restore. It holds each tenant's work, and tells the admins.
func Hold(tx store.Tx, taken, now time.Time) {
	records.Hold(tx, taken, now)
	for _, tenant := range records.Tenants(tx) {
		env := tools.NewEnv(tools.Request{Caller: access.System(tenant)}, tx, "")
		for _, m := range env.DB.Admins() {
			env.Announce(tools.Announcement{As: m.ID, Call: view.Call{Tool: holdTool, Args: tools.JSON(tools.None{})}}, time.Time{})
		}
	}
}

func sayRestore(env *tools.Env, r records.Restore) string {
	moment := func(t time.Time) string { return cadence.Moment(env.Lang, t.In(env.Now.Location())) }
	return env.Lang.T("hold.restored", moment(r.Taken), moment(r.At))
}

func holdTools() []*tools.Tool {
	return []*tools.Tool{showHold(), release()}
}

func showHold() *tools.Tool {
	return tools.Def[tools.None, tools.None]{
		Name: holdTool, Line: "Show whether a restore is holding the agency's work.",
		Effect: tools.Read, Role: access.Admin, ButtonOnly: true,
		Run: func(env *tools.Env, _, _ tools.None) (tools.Result, error) {
			l, restore := env.Lang, env.DB.Restore()
			if !restore.Held {
				return tools.Result{Quiet: true, Reason: l.T("hold.none")}, nil
			}
			return tools.Result{Data: tools.JSON(restore), View: view.View{
				Title: l.T("hold.title"), Tone: chat.Warning, Lines: []string{sayRestore(env, restore), l.T("hold.meaning")},
				Offers: []view.Offer{tools.Button(l.T("hold.release"), ReleaseTool, ReleaseArgs{})},
			}}, nil
		},
	}.Tool()
}

// ReleaseArgs are the arguments of [ReleaseTool].
type ReleaseArgs struct {
	NothingRan bool `json:"nothing_ran,omitempty" jsonschema:"Daren was stopped before the backup, and never ran on the old store again"`
}

func release() *tools.Tool {
	return tools.Def[ReleaseArgs, tools.None]{
		Name: ReleaseTool, Line: "Let the work that a restore has held go on.",
		Effect: tools.Write, Role: access.Admin, ButtonOnly: true, Run: runRelease,
	}.Tool()
}

func runRelease(env *tools.Env, args ReleaseArgs, _ tools.None) (tools.Result, error) {
	l, restore := env.Lang, env.DB.Restore()
	if !restore.Held {
		return tools.Result{}, fault.New(fault.Conflict, "hold.none")
	}
	released := env.DB.Release(env.Now, args.NothingRan)
	for _, t := range released.Mails {
		askAbout(env, t)
	}
	lines := []string{sayRestore(env, restore), l.T("hold.resumed", released.Resumed)}
	if args.NothingRan {
		lines = append(lines, l.T("hold.nothing_ran"))
	} else {
		lines = append(lines, l.T("hold.in_doubt", released.Calls, len(released.Mails)), l.T("hold.may_repeat"))
	}
	data := struct {
		records.Released
		Mails int `json:"mails_in_doubt"`
	}{released, len(released.Mails)}
	return tools.Result{
		View: view.View{Title: l.T("hold.release"), Lines: lines}, Confirm: l.T("hold.release"), Data: tools.JSON(data),
		ReadBack: func() view.View { return view.View{Title: l.T("hold.released"), Lines: lines[1:]} },
	}, nil
}

// askAbout posts the card on which a mail in doubt is taken as sent, or sent again.
func askAbout(env *tools.Env, t outreach.Thread) {
	who := env.Caller.Member
	if owner, _ := env.DB.Member(t.Owner); owner.Role.AtLeast(access.Manager) {
		who = owner.ID
	}
	env.Announce(tools.Announcement{As: who, Call: view.Call{Tool: "show_mail_trouble", Args: tools.JSON(struct {
		Project campaign.ProjectID `json:"project"`
		Creator creator.ID         `json:"creator"`
	}{t.Project, t.Creator})}}, env.Now)
}
