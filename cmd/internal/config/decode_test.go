package config

import (
	"fmt"
	"slices"
	"testing"

	"daren/bot/feishu"
	"daren/internal/access"
	"daren/internal/chat"
)

func TestMistakesInPlatformsKeysAreNamedWithTheirLines(t *testing.T) {
	const other = "more_agencies:\n- agency: {id: b}\n"
	for file, want := range map[string]string{
		admin + "feishu:\n  app_id: a\n  app_secert: s\n": "line 4: feishu.app_secert: there is no such key; did you mean app_secret?",
		admin + "feishu: [a]\n":                           "line 2: feishu: it must be keys and their values, with a space after each colon",
		admin + "feishu: {}\n":                            "feishu.app_id is missing",
		admin + "slack: {}\nslack: {}\n":                  "line 3: slack: it is set twice",
		admin + "slakc: {}\n":                             "line 2: slakc: there is no such key; did you mean slack?",
		admin + "bot_token: a\n":                          "line 2: bot_token: there is no such key here; check its indentation, as in slack.bot_token",
		admin + "agency:\n  slack: {}\n":                  "line 3: agency.slack: there is no such key here; check its indentation, as in members.slack",
		admin + "xyzzy: {}\n":                             "line 2: xyzzy: there is no such key; config.example.yaml lists them all",
		admin + other + "  slack: {xyzzy: a}\n":           "line 4: more_agencies[0].slack.xyzzy: there is no such key; config.example.yaml lists them all",
		admin + other + "  " + admin + "  feishu: {}\n":   "more_agencies[0].feishu.app_id is missing",

		"members:\n- id: a\n  slack: {U: 1}\n": "line 3: members[0].slack: it must be a single value; text that starts with [ or { needs quotes",
		"members:\n- id: a\n  feihsu: o\n":     "line 3: members[0].feihsu: there is no such key; did you mean feishu?",

		"members: [{id: a, role: admin, slack: U1}, {id: b, role: admin, slack: U1}]": "members[1].slack: U1 is used twice",

		"slack: 1\nstore: [a]\n": "line 1: slack: it must be keys and their values, with a space after each colon\n" +
			"line 2: store: it must be a single value; text that starts with [ or { needs quotes",
	} {
		if _, err := Parse([]byte(file), env{}.get); fmt.Sprint(err) != want {
			t.Errorf("%q\n got %v\nwant %s", file, err, want)
		}
	}
}

func TestPlatformsKeysFollowAliasesAndMerges(t *testing.T) {
	c, err := Parse([]byte(`
members:
  - &amy {id: amy, role: admin, feishu: 007, slack: ""}
feishu: &app {app_id: a, app_secret: "${KEY}"}
slack:
more_agencies:
  - agency: {id: b}
    members: [{<<: *amy, slack: U1}]
    feishu: {<<: *app, app_id: b}
`), env{"KEY": secret}.get)
	must(t, err)
	same(t, c.Members[0].Identities, map[access.Surface]chat.UserID{access.Feishu: "007"})
	same(t, len(c.Apps), 1)
	second := c.MoreAgencies[0]
	same(t, second.Members[0].Identities, map[access.Surface]chat.UserID{access.Feishu: "007", access.Slack: "U1"})
	same(t, second.Apps[access.Feishu].(*feishu.Config), &feishu.Config{AppID: "b", AppSecret: secret})
	same(t, slices.Contains(c.Credentials(), secret), true)
}
