package feishu

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"daren/internal/health"
)

// A scope is a permission that the app asks for.
type scope struct {
	name    string
	wider   []string     // older scopes that include it
	lacking health.Level // how bad it is to be without
	without string       // what then goes wrong
}

func scopes() []scope {
	anyChat := []string{"im:chat", "im:chat:readonly"}
	anyContact := []string{"contact:contact:readonly_as_app"}
	return []scope{
		{"im:message.p2p_msg:readonly", []string{"im:message.p2p_msg"}, health.Fail, "DMs do not arrive"},
		{"im:message.group_at_msg:readonly", []string{"im:message.group_at_msg", "im:message.group_msg"}, health.Fail, "mentions in groups do not arrive"},
		{"im:message:send_as_bot", []string{"im:message"}, health.Fail, "nothing can be sent"},
		{"im:message:readonly", []string{"im:message"}, health.Fail, "quotes and files cannot be read, and recalls do not arrive"},
		{"im:chat:read", anyChat, health.Fail, "no group can be shown to be internal"},
		{"im:chat.members:read", anyChat, health.Fail, "the members of a group cannot be learned"},
		{"im:message.group_msg", nil, health.Warn, "in groups only mentions arrive, and quotes and files cannot be read"},
		{"im:resource", []string{"im:resource:upload"}, health.Warn, "sheets and other files cannot be sent"},
		{"im:chat.members:bot_access", anyChat, health.Warn, "Daren is not told when it is added to a group"},
		{"im:chat.access_event.bot_p2p_chat:read", nil, health.Warn, "opening the DM does not bring the home card"},
		{"contact:contact.base:readonly", anyContact, health.Warn, "people cannot be looked up in the directory"},
		{"contact:user.base:readonly", anyContact, health.Warn, "the directory does not give people's names"},
	}
}

// Check tests the credentials, the bot and each scope, and counts the app's
// connections. It opens none itself, which would take events from a running server.
func (a *Adapter) Check(ctx context.Context) []health.Finding {
	credentials := health.Finding{Subject: "Feishu credentials", Level: health.OK}
	if _, err := a.api.accessToken(ctx, ""); err != nil {
		credentials.Level, credentials.Problem = health.Fail, err.Error()
		credentials.Fix = "Check that this machine can reach " + a.cfg.baseURL() + "."
		if final(err) {
			credentials.Fix = "Copy app_id and app_secret from " + a.console("baseinfo") +
				". An app made on Lark needs base_url: " + LarkURL + "."
		}
		return []health.Finding{credentials}
	}
	return slices.Concat([]health.Finding{credentials, a.checkBot(ctx)}, a.checkScopes(ctx), []health.Finding{a.checkConnections(ctx)})
}

func (a *Adapter) checkBot(ctx context.Context) health.Finding {
	const subject = "Feishu bot"
	switch self, err := a.fetchIdentity(ctx); {
	case err != nil:
		return health.Finding{Subject: subject, Level: health.Fail, Problem: err.Error(),
			Fix: "Add the Bot feature at " + a.console("bot") + ", then publish a version."}
	case self.Status != botActive:
		return health.Finding{Subject: subject, Level: health.Fail, Problem: fmt.Sprintf("the app is not enabled (status %d)", self.Status),
			Fix: "Publish a version at " + a.console("version") + ", and have the workspace's admin approve it."}
	}
	return health.Finding{Subject: subject, Level: health.OK}
}

func (a *Adapter) checkScopes(ctx context.Context) []health.Finding {
	var answer data[struct {
		Scopes []struct {
			Name   string `json:"scope_name"`
			Holder string `json:"scope_type"`
			Status int    `json:"grant_status"`
		} `json:"scopes"`
	}]
	if err := a.api.call(ctx, request{method: http.MethodGet, path: "/application/v6/scopes"}, &answer); err != nil {
		return []health.Finding{{Subject: "Feishu scopes", Level: health.Warn, Problem: err.Error(),
			Fix: "Compare " + a.console("auth") + " with the list in docs/feishu.md."}}
	}
	granted := map[string]bool{}
	for _, s := range answer.Data.Scopes {
		if s.Status == 1 && s.Holder != "user" { // 2 is asked for and not yet granted
			granted[s.Name] = true
		}
	}
	var findings []health.Finding
	for _, s := range scopes() {
		f := health.Finding{Subject: "Feishu scope " + s.name, Level: health.OK}
		if !granted[s.name] && !slices.ContainsFunc(s.wider, func(name string) bool { return granted[name] }) {
			f.Level, f.Problem = s.lacking, "not granted, so "+s.without
			f.Fix = "Add it at " + a.console("auth") + "?q=" + s.name + ", then publish a version."
		}
		findings = append(findings, f)
	}
	return findings
}

func (a *Adapter) checkConnections(ctx context.Context) health.Finding {
	const fix = "Run one daren serve for each app, and give a laptop or a test server an app of its own."
	var answer data[struct {
		Online int `json:"online_instance_cnt"`
	}]
	if err := a.api.call(ctx, request{method: http.MethodGet, path: "/event/v1/connection"}, &answer); err != nil {
		return health.Finding{Subject: "Feishu connections", Level: health.Warn, Problem: "could not be counted: " + err.Error(), Fix: fix}
	}
	f := health.Finding{Subject: fmt.Sprintf("Feishu connections (%d online)", answer.Data.Online), Level: health.OK, Connections: &answer.Data.Online}
	if answer.Data.Online > 1 {
		f.Level, f.Problem, f.Fix = health.Warn, "several processes use this app, and each event goes to only one of them", fix
	}
	return f
}

// console returns the address of one of the app's pages in the developer console.
func (a *Adapter) console(page string) string {
	return a.cfg.baseURL() + "/app/" + a.cfg.AppID + "/" + page
}
