package upkeep

import (
	"slices"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/tools"
)

// EraseArgs are the arguments of [EraseTool].
type EraseArgs struct {
	Creator string `json:"creator" jsonschema:"a name, handle or profile link"`
}

func eraseTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[EraseArgs, tools.None]{
		Name: EraseTool, Line: "Erase a creator's personal data, for good.",
		Effect: tools.Write, Role: access.Admin, ButtonOnly: true, Run: runErase,
	}.Tool()}
}

// runErase names the creator in its preview alone, which the erasure then takes out of the audit log.
func runErase(env *tools.Env, args EraseArgs, _ tools.None) (tools.Result, error) {
	found, err := env.Creators("", []string{args.Creator})
	if err != nil {
		return tools.Result{}, err
	}
	l, c := env.Lang, found[0]
	mark := env.DB.Tenant().Lang.T("erase.mark")
	switch {
	case c.Name == mark:
		return tools.Result{}, fault.New(fault.Conflict, "erase.already")
	case slices.ContainsFunc(c.IDs(), env.DB.Ordered): // its result would bring them back
		return tools.Result{}, fault.New(fault.Conflict, "erase.being_bought")
	}
	preview := view.View{
		Title: l.T("erase.title"), Rows: []view.Row{env.Row("", 0, c, text.Dots(c.Platform.Say(l), c.Handle))},
		Notes: []string{l.T("erase.goes"), l.T("erase.also", c.Name, mark), l.T("erase.stays"), l.T("erase.final")},
	}
	env.Enqueue(store.Work{Kind: eraseWork, Body: tools.JSON(env.DB.EraseCreator(c, mark, env.Now.UTC()))})
	return tools.Result{View: preview, Confirm: l.T("erase.confirm"), Data: tools.JSON(tools.None{}), ReadBack: func() view.View {
		return view.View{Title: l.T("erase.done"), Lines: []string{l.T("erase.rest")}}
	}}, nil
}
