package upkeep

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// mostDoubts are shown, and settled, at a time.
const mostDoubts = 100

func tellOfDoubts(env *tools.Env, admin access.MemberID) {
	if admin != "" && len(env.DB.Doubts()) > 0 {
		env.Announce(tools.Announcement{As: admin, Call: view.Call{Tool: DoubtsTool, Args: tools.JSON(tools.None{})}}, time.Time{})
	}
}

// A place is a doubt as an admin reads it.
type place struct {
	Number int    `json:"number"`
	What   string `json:"what"`
	Where  string `json:"where,omitempty"`
	Says   string `json:"says,omitempty"`
}

func (p place) row() view.Row {
	return view.Row{Row: chat.Row{Number: p.Number, Title: p.What, Facts: p.Where, Detail: p.Says}}
}

func describe(env *tools.Env, d records.Doubt) place {
	l, where := env.Lang, env.DB.Whereabouts(d)
	p := place{d.Number, kindOf(d.Table).Say(l), text.Dots(append(where.Names, d.File)...), where.Excerpt}
	switch {
	case d.Whole:
		p.Says = l.T("doubt.whole_file")
	case d.Table == "attachment":
		p.Says = l.T("doubt.in_file")
	case d.Table == "conversation":
		p.Where = d.Of[0]
	case !where.At.IsZero():
		p.Where = cadence.Moment(l, where.At.In(env.Now.Location()))
	}
	return p
}

func kindOf(table string) text.Phrase {
	switch table {
	case "attachment", "import":
		return text.P("doubt.file")
	case "audit":
		return text.P("doubt.audit")
	case "brief":
		return text.P("doubt.brief")
	case "conversation", "talk", "bubble":
		return text.P("doubt.conversation")
	case "memory":
		return text.P("doubt.memory")
	case "proposal":
		return text.P("doubt.command")
	case "schedule", "watch":
		return text.P("doubt.schedule")
	case "bought-search":
		return text.P("doubt.search")
	case "thread":
		return text.P("doubt.mail")
	default:
		return text.P("doubt.notes")
	}
}

type doubtsData struct {
	Places []place `json:"places"`
	More   int     `json:"more,omitempty"`
}

func doubtTools() []*tools.Tool {
	return []*tools.Tool{listDoubts(), settleDoubts()}
}

func listDoubts() *tools.Tool {
	return tools.Def[tools.None, tools.None]{
		Name: DoubtsTool, Line: "Show the places that erasures could not be sure of.",
		Effect: tools.Read, Role: access.Admin, ButtonOnly: true,
		Run: func(env *tools.Env, _, _ tools.None) (tools.Result, error) {
			v, data := doubtsCard(env)
			if len(data.Places) == 0 {
				return tools.Result{Quiet: true, Reason: env.Lang.T("doubt.none"), Data: tools.JSON(data)}, nil
			}
			return tools.Result{View: v, Data: tools.JSON(data)}, nil
		},
	}.Tool()
}

func doubtsCard(env *tools.Env) (view.View, doubtsData) {
	l, all := env.Lang, env.DB.Doubts()
	v := view.View{Title: l.T("doubt.title"), Tone: chat.Warning, Lines: []string{l.T("doubt.meaning")}, Notes: []string{l.T("doubt.how")}}
	data := doubtsData{Places: []place{}, More: max(0, len(all)-mostDoubts)}
	var numbers []int
	for _, d := range all[:len(all)-data.More] {
		p := describe(env, d)
		v.Rows, data.Places, numbers = append(v.Rows, p.row()), append(data.Places, p), append(numbers, d.Number)
	}
	if data.More > 0 {
		v.Notes = append(v.Notes, l.T("doubt.more", data.More))
	}
	v.Offers = []view.Offer{
		tools.Button(l.T("doubt.erase_all"), SettleTool, SettleArgs{Erase: numbers}),
		tools.Button(l.T("doubt.keep_all"), SettleTool, SettleArgs{Keep: numbers}),
	}
	return v, data
}

// SettleArgs are the arguments of [SettleTool].
type SettleArgs struct {
	Erase []int `json:"erase,omitempty" jsonschema:"the numbers of places that do mean the creator"`
	Keep  []int `json:"keep,omitempty" jsonschema:"the numbers of places to leave as they are"`
}

func settleDoubts() *tools.Tool {
	return tools.Def[SettleArgs, tools.None]{
		Name: SettleTool, Line: "Erase or keep what erasures could not be sure of.",
		Effect: tools.Write, Role: access.Admin, ButtonOnly: true, Run: runSettle,
	}.Tool()
}

func runSettle(env *tools.Env, args SettleArgs, _ tools.None) (tools.Result, error) {
	l, all, numbers := env.Lang, env.DB.Doubts(), slices.Concat(args.Erase, args.Keep)
	if len(numbers) == 0 {
		return tools.Result{}, fault.New(fault.Invalid, "doubt.choose")
	}
	leftovers := records.Leftovers{Tenant: env.Caller.Tenant, Mark: env.DB.Tenant().Lang.T("erase.mark")}
	preview := view.View{Title: l.T("doubt.settle"), Lines: []string{l.T("doubt.counts", len(args.Erase), len(args.Keep))}}
	for i, number := range numbers {
		at := slices.IndexFunc(all, func(d records.Doubt) bool { return d.Number == number })
		if at < 0 {
			return tools.Result{}, fault.New(fault.NotFound, "doubt.unknown", number)
		}
		// No excerpt is shown, or the audit log would keep it.
		p, held := describe(env, all[at]), env.DB.Settle(all[at])
		if p.Says = l.T("doubt.kept"); i < len(args.Erase) {
			p.Says, leftovers.Records = l.T("doubt.erased"), append(leftovers.Records, held...)
			if all[at].Whole {
				p.Says = l.T("doubt.deleted")
			}
		}
		preview.Rows, all = append(preview.Rows, p.row()), slices.Delete(all, at, at+1)
	}
	if len(args.Erase) > 0 {
		preview.Notes = []string{l.T("erase.final")}
		env.Enqueue(store.Work{Kind: leftoversWork, Body: tools.JSON(leftovers)})
	}
	return tools.Result{View: preview, Confirm: l.T("doubt.confirm"), Data: tools.JSON(tools.None{}), ReadBack: func() view.View {
		receipt := view.View{Title: l.T("doubt.settled"), Lines: preview.Lines}
		if left := len(env.DB.Doubts()); left > 0 {
			receipt.Offers = []view.Offer{tools.Button(l.T("doubt.show", left), DoubtsTool, tools.None{})}
		}
		return receipt
	}}, nil
}
