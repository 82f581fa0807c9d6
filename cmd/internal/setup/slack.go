package setup

import (
	"context"
	"fmt"
	"regexp"

	"daren/bot/slack"
	"daren/cmd/internal/config"
	"daren/internal/chat"
)

var memberID = regexp.MustCompile(`^[UW][A-Z0-9]+$`)

func (i Interview) slack(ctx context.Context, p *prompter, starter *config.Starter) error {
	if i.Secrets.Get(config.SlackBotTokenVariable) == "" {
		i.say("\n%s\nAt https://api.slack.com/apps choose Create New App, From a manifest, and paste the above.", slack.Manifest("Daren"))
	}
	for _, token := range []struct{ variable, name, prefix, where string }{
		{config.SlackBotTokenVariable, "Bot token", "xoxb-", "Under OAuth & Permissions, install the app and copy the Bot User OAuth Token."},
		{config.SlackAppTokenVariable, "App token", "xapp-", "Under Basic Information, App-Level Tokens, make one with the scope connections:write."},
	} {
		if i.Secrets.Get(token.variable) != "" {
			i.say("Using the token in %s.", token.variable)
			continue
		}
		i.say("%s", token.where)
		value, err := p.ask(ctx, question{
			text: token.name + " (" + token.prefix + "…, not shown)", secret: true,
			accepts: regexp.MustCompile(`^` + token.prefix + `[\w-]+$`).MatchString,
			hint:    "It must start with " + token.prefix + " and be one word.",
		})
		if err != nil {
			return fmt.Errorf("%s: %w", token.variable, err)
		}
		if err := i.Secrets.Save(map[string]string{token.variable: value}); err != nil {
			return err
		}
	}
	i.say("In Slack, open your profile, then ⋮ and Copy member ID. This makes you the first admin.")
	admin, err := p.ask(ctx, question{
		text:    "Your member id (Enter to skip)",
		accepts: func(id string) bool { return id == "" || memberID.MatchString(id) },
		hint:    "A member id looks like U012AB3CD, and is not your name.",
	})
	starter.Slack, starter.Admin, starter.BaseURL = true, chat.UserID(admin), i.BaseURL
	return err
}
