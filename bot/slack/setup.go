package slack

import (
	"context"
	"fmt"
	"regexp"

	"daren/bot/platform"
	"daren/internal/chat"
)

const (
	botTokenVariable = "SLACK_BOT_TOKEN"
	appTokenVariable = "SLACK_APP_TOKEN"
)

var memberID = regexp.MustCompile(`^[UW][A-Z0-9]+$`)

func setUp(ctx context.Context, i platform.Interview) (platform.Draft, error) {
	if i.Secrets.Get(botTokenVariable) == "" {
		i.Say("\n%s\nAt https://api.slack.com/apps choose Create New App, From a manifest, and paste the above.", Manifest("Daren"))
	}
	for _, token := range []struct{ variable, name, prefix, where string }{
		{botTokenVariable, "Bot token", "xoxb-", "Under OAuth & Permissions, install the app and copy the Bot User OAuth Token."},
		{appTokenVariable, "App token", "xapp-", "Under Basic Information, App-Level Tokens, make one with the scope connections:write."},
	} {
		if i.Secrets.Get(token.variable) != "" {
			i.Say("Using the token in %s.", token.variable)
			continue
		}
		i.Say("%s", token.where)
		value, err := i.Ask(ctx, platform.Question{
			Text: token.name + " (" + token.prefix + "…, not shown)", Secret: true,
			Accepts: regexp.MustCompile(`^` + token.prefix + `[\w-]+$`).MatchString,
			Hint:    "It must start with " + token.prefix + " and be one word.",
		})
		if err != nil {
			return platform.Draft{}, fmt.Errorf("%s: %w", token.variable, err)
		}
		if err := i.Secrets.Save(map[string]string{token.variable: value}); err != nil {
			return platform.Draft{}, err
		}
	}
	i.Say("In Slack, open your profile, then ⋮ and Copy member ID. This makes you the first admin.")
	admin, err := i.Ask(ctx, platform.Question{
		Text:    "Your member id (Enter to skip)",
		Accepts: func(id string) bool { return id == "" || memberID.MatchString(id) },
		Hint:    "A member id looks like U012AB3CD, and is not your name.",
	})
	return platform.Draft{Admin: chat.UserID(admin), Section: []platform.Setting{
		{Key: "bot_token", Variable: botTokenVariable},
		{Key: "app_token", Variable: appTokenVariable},
		{Key: "base_url", Text: i.BaseURL},
	}}, err
}
