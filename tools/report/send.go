package report

import (
	"cmp"
	"time"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type sendArgs struct {
	Project  string    `json:"project,omitempty"`
	Language text.Lang `json:"language,omitempty" enum:"zh,en" jsonschema:"default: the client's"`
}

func sendReport() *tools.Tool {
	return tools.Def[sendArgs, tools.None]{
		Name: sendTool, Line: "Send the client's copy of the closing report to their room.",
		Effect: tools.External, Role: access.Manager, ButtonOnly: true, Run: runSendReport,
	}.Tool()
}

func runSendReport(env *tools.Env, args sendArgs, _ tools.None) (tools.Result, error) {
	p, err := env.Project(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	l, rooms := env.Lang, env.ClientRooms(p)
	c := newClosing(env.DB.AsClient(p.Customer), p, false, l, env.Now)
	switch {
	case c.deals.Out() == 0:
		return tools.Result{}, fault.New(fault.NotFound, "report.nothing_out")
	case len(rooms) == 0:
		return tools.Result{}, fault.New(fault.Conflict, "report.no_room")
	}
	theirs := cmp.Or(args.Language, env.ClientLanguage(p))
	show := view.Call{Tool: reportTool, Args: tools.JSON(reportArgs{string(p.ID), clientCopy, theirs})}
	show.Basis = append(env.DB.SeenTerms(p), env.DB.SeenBrief(p.ID), env.DB.SeenDeals(p.ID))
	for _, room := range rooms {
		env.Announce(tools.Announcement{As: env.Caller.Member, Place: room, Call: show}, time.Time{})
	}
	preview := env.Card(l.T("report.send"), p)
	preview.Lines, preview.Notes = append(env.SaySending(p, rooms, theirs), c.headlines()...), c.caveats()
	type sent struct {
		Project string `json:"project"`
		Rooms   int    `json:"rooms"`
	}
	return tools.Result{
		View: preview, Confirm: l.T("send.confirm"), Data: tools.JSON(sent{p.Name, len(rooms)}),
		ReadBack: func() view.View { return env.Card(l.T("report.sent"), p) },
	}, nil
}
