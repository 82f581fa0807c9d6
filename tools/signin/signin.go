// Package signin lets a person ask the bot for a link to the browser. Its tool
// never holds the link: the bot makes one as it delivers the card to their DM.
package signin

import (
	"time"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

// Area returns the tool.
func Area() tools.Area {
	return tools.Area{Tools: []*tools.Tool{tools.Def[struct{}, tools.None]{
		Name: "open_browser", Line: "Send a web sign-in link.",
		Effect: tools.Read, Role: access.Client, ClientSafe: true, Run: run,
	}.Tool()}}
}

func run(env *tools.Env, _ struct{}, _ tools.None) (tools.Result, error) {
	if env.Focus.Group != (records.GroupID{}) {
		return tools.Result{}, fault.New(fault.Forbidden, "web.ask_in_dm")
	}
	terms := env.Lang.T("web.link_terms", int(records.LinkLife/time.Minute))
	return tools.Result{
		View: view.View{Notes: []string{terms}, SignIn: true}, Reason: terms,
		Gist: "The user sees this, and the link. You never do.",
	}, nil
}
