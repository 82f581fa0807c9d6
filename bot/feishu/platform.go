package feishu

import (
	"log/slog"

	"daren/bot/platform"
	"daren/internal/access"
)

// Platform returns Feishu, which is also Lark.
func Platform() platform.Platform {
	return platform.Platform{
		Platform: access.Platform{Name: access.Feishu, Title: "Feishu", Chinese: "飞书"},
		NewApp:   func() platform.App { return new(Config) },
		Setups: []platform.Setup{
			{Title: "Feishu", Alias: "飞书", Run: setUp("")},
			{Title: "Lark", Run: setUp(LarkURL)},
		},
	}
}

// ID implements [platform.App].
func (c Config) ID() string { return c.AppID }

// Adapter implements [platform.App].
func (c Config) Adapter(log *slog.Logger) platform.Adapter { return New(c, log) }
