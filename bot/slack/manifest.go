package slack

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"strings"

	"daren/internal/health"
)

const maxAppName = 35

// The manifest is text because the SDK's type drops a false that Slack needs.
//
//go:embed manifest.json.tmpl
var manifest string

// A scope is a permission of the bot token.
type scope struct {
	name    string
	lets    string       // what Daren does with it
	missing health.Level // how bad it is to be without
}

func scopes() []scope {
	return []scope{
		{"chat:write", "post", health.Fail},
		{"app_mentions:read", "hear mentions", health.Fail},
		{"users:read", "learn names, or tell guests from staff", health.Fail},
		{"im:history", "read DMs", health.Fail},
		{"im:write", "start a DM", health.Fail},
		{"channels:history", "follow talk in public channels", health.Fail},
		{"channels:read", "see who is in a public channel", health.Fail},
		{"groups:history", "follow talk in private channels", health.Fail},
		{"groups:read", "see who is in a private channel", health.Fail},
		{"mpim:history", "follow talk in group DMs", health.Warn},
		{"mpim:read", "see who is in a group DM", health.Warn},
		{"files:read", "read attached files", health.Warn},
		{"files:write", "send sheets and other files", health.Warn},
	}
}

// Manifest returns the JSON from which Slack creates an app of that name.
func Manifest(name string) string {
	name = clip(cmp.Or(strings.TrimSpace(name), "Daren"), maxAppName)
	var names []string
	for _, s := range scopes() {
		names = append(names, jsonString(s.name))
	}
	return strings.NewReplacer(
		"$NAME", jsonString(name),
		"$HANDLE", jsonString(handle(name)),
		"$SCOPES", "[\n    "+strings.Join(names, ",\n    ")+"\n  ]",
	).Replace(manifest)
}

// handle keeps to the characters that Slack allows in a bot user's name.
func handle(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789._", r)
	})
	return cmp.Or(strings.Join(words, "-"), "daren")
}

func jsonString(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}
