package slack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slack-go/slack/socketmode"

	"daren/internal/health"
)

const (
	fixBotToken = "In the app's settings open OAuth & Permissions, install the app, and copy the Bot User OAuth Token (xoxb-…) to slack.bot_token."
	fixAppToken = "In the app's settings turn on Socket Mode. Under Basic Information, App-Level Tokens, make a token with the scope connections:write, and copy it (xapp-…) to slack.app_token."
	fixNetwork  = "Check this machine's network and proxy, and slack.base_url, then try again."
)

// Check tests both tokens and every scope, and looks for another process on the
// same app. It posts nothing. For a moment it holds a socket, on which it acks
// nothing, so that Slack sends any event again to the process that serves.
func (a *Adapter) Check(ctx context.Context) []health.Finding {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()

	self, err := a.api.AuthTestContext(ctx)
	findings := []health.Finding{tokenFinding("bot token", classify("auth.test", err), fixBotToken)}
	if err == nil {
		findings = append(findings, scopeFindings(self.Header.Get("X-OAuth-Scopes"))...)
	}

	hello, err := a.greeting(ctx)
	appToken := tokenFinding("app token", err, fixAppToken)
	switch {
	case errors.Is(err, errSocketModeOff):
		return append(findings, health.Finding{
			Subject: "Socket Mode", Level: health.Fail,
			Problem: "It is off, so no message or click can arrive.", Fix: "In the app's settings open Socket Mode, and turn it on.",
		})
	case errors.Is(err, errTurnedAway):
		return append(findings, health.Finding{
			Subject: "connections", Level: health.Fail,
			Problem: "Slack closed the connection at once, as it does when an app has ten already.",
			Fix:     "Stop the other processes that use this app. Slack may count a broken connection for a while.",
		})
	case err != nil:
		return append(findings, appToken)
	}
	if self != nil && a.isOtherApp(ctx, self.UserID, hello.ConnectionInfo.AppID) {
		appToken.Level, appToken.Problem = health.Fail, "The app token and the bot token belong to different apps."
		appToken.Fix = fixAppToken
	}
	return append(findings, appToken, connectionFinding(hello.NumConnections-1))
}

func tokenFinding(subject string, err error, fix string) health.Finding {
	switch {
	case err == nil:
		return health.Finding{Subject: subject, Level: health.OK}
	case refusalCode(err) != "" && isPermanent(err):
		return health.Finding{Subject: subject, Level: health.Fail, Problem: "Slack refused it: " + refusalCode(err) + ".", Fix: fix}
	default:
		return health.Finding{Subject: subject, Level: health.Fail, Problem: fmt.Sprintf("Slack could not be reached: %v.", err), Fix: fixNetwork}
	}
}

func scopeFindings(header string) []health.Finding {
	if header == "" {
		return []health.Finding{{
			Subject: "scopes", Level: health.Warn,
			Problem: "Slack did not say which scopes the bot token has.",
			Fix:     "Compare the Bot Token Scopes under OAuth & Permissions with the manifest that daren init prints.",
		}}
	}
	granted := strings.Fields(strings.ReplaceAll(header, ",", " "))
	var findings []health.Finding
	for _, s := range scopes() {
		finding := health.Finding{Subject: "scope " + s.name, Level: health.OK}
		if !slices.Contains(granted, s.name) {
			finding.Level = s.missing
			finding.Problem = "Without it Daren cannot " + s.lets + "."
			finding.Fix = "Add " + s.name + " to the Bot Token Scopes under OAuth & Permissions, then reinstall the app."
		}
		findings = append(findings, finding)
	}
	return findings
}

func connectionFinding(others int) health.Finding {
	if others < 1 {
		return health.Finding{Subject: "connections", Level: health.OK, Connections: new(0)}
	}
	return health.Finding{
		Subject: "connections", Level: health.Warn, Connections: &others,
		Problem: fmt.Sprintf("Other connections to this app: %d. Slack gives each event to only one of them.", others),
		Fix:     "One is expected while daren serve runs. Stop any other process that uses this app, or give it an app of its own.",
	}
}

// greeting makes one attempt to open a socket, and returns Slack's hello.
func (a *Adapter) greeting(ctx context.Context) (*socketmode.Request, error) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	var hello *socketmode.Request
	err := a.runSocket(ctx, func(e socketmode.Event, _ acker) {
		if e.Type == socketmode.EventTypeHello {
			hello = e.Request
			hangUp()
		}
	})
	if hello != nil {
		return hello, nil
	}
	return nil, err
}

// isOtherApp reports whether the bot user is known to belong to an app other than app.
func (a *Adapter) isOtherApp(ctx context.Context, botUser, app string) bool {
	user, err := a.api.GetUserInfoContext(ctx, botUser)
	return err == nil && app != "" && user.Profile.ApiAppID != "" && user.Profile.ApiAppID != app
}
