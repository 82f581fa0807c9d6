package slack

import (
	"log/slog"

	"daren/bot/platform"
	"daren/internal/access"
)

// Platform returns Slack.
func Platform() platform.Platform {
	return platform.Platform{
		Platform: access.Platform{Name: access.Slack, Title: "Slack"},
		NewApp:   func() platform.App { return new(Config) },
		Setups:   []platform.Setup{{Title: "Slack", Run: setUp}},
	}
}

// ID implements [platform.App].
func (c Config) ID() string { return c.BotToken }

// Adapter implements [platform.App].
func (c Config) Adapter(log *slog.Logger) platform.Adapter { return New(c, log) }
