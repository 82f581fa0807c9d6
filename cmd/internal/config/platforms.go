package config

import (
	"daren/bot/feishu"
	"daren/bot/platform"
	"daren/bot/slack"
)

// platforms is the one list of the chat platforms that Daren is built with.
func platforms() []platform.Platform {
	return []platform.Platform{
		feishu.Platform(),
		slack.Platform(),
	}
}
