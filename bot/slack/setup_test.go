package slack_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"daren/bot/slack"
	"daren/internal/chat"
	fakeslack "daren/internal/fake/slack"
	"daren/internal/health"
)

func TestValidate(t *testing.T) {
	for cfg, want := range map[slack.Config]string{
		{BotToken: "xoxb-secret", AppToken: "xapp-secret"}: "<nil>",
		{}: "slack.bot_token is missing\nslack.app_token is missing",
		{BotToken: "xapp-secret", AppToken: "xoxb-secret"}:                       "slack.bot_token and slack.app_token are swapped",
		{BotToken: "xoxp-secret", AppToken: "xapp-secret"}:                       "slack.bot_token must start with xoxb-",
		{BotToken: "xoxb-secret", AppToken: "xoxb-secret"}:                       "slack.app_token must start with xapp-",
		{BotToken: "xoxb-secret", AppToken: "xapp-secret", BaseURL: "a.example"}: "slack.base_url must be",
	} {
		if got := fmt.Sprint(cfg.Validate()); !strings.HasPrefix(got, want) || strings.Contains(got, "secret") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBaseURLMayEndInAPI(t *testing.T) {
	r := newRig(t)
	r.cfg.BaseURL += "/api/"
	r.restart()
	_, err := r.adapter.Profile(t.Context(), chat.UserID(r.user))
	must(t, err)
}

func TestManifestTakesAnyName(t *testing.T) {
	workspace := fakeslack.New(t)
	for name, want := range map[string][2]string{
		"":                      {"Daren", "daren"},
		"达人":                    {"达人", "daren"},
		`My "$SCOPES" Bot`:      {`My "$SCOPES" Bot`, "my-scopes-bot"},
		strings.Repeat("a", 40): {strings.Repeat("a", 34) + "…", strings.Repeat("a", 34)},
	} {
		var got struct {
			Display  struct{ Name string } `json:"display_information"`
			Features struct {
				Bot struct {
					Name string `json:"display_name"`
				} `json:"bot_user"`
			}
		}
		must(t, json.Unmarshal([]byte(slack.Manifest(name)), &got))
		equal(t, [2]string{got.Display.Name, got.Features.Bot.Name}, want)
		workspace.Install(slack.Manifest(name))
	}
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*rig)
		want  []string // the start of each finding that is not ok
	}{
		"all is well":   {func(*rig) {}, nil},
		"bad bot token": {func(r *rig) { r.cfg.BotToken = "xoxb-old" }, []string{"fail bot token: Slack refused it: invalid_auth"}},
		"bad app token": {func(r *rig) { r.cfg.AppToken = "xapp-old" }, []string{"fail app token: Slack refused it: invalid_auth"}},
		"two apps":      {func(r *rig) { r.SetQuirks(fakeslack.Quirks{OtherApp: true}) }, []string{"fail app token: The app token and the bot token"}},
		"unlisted":      {func(r *rig) { r.SetQuirks(fakeslack.Quirks{NoScopes: true}) }, []string{"warn scopes"}},
		"no sockets":    {func(r *rig) { r.SetQuirks(fakeslack.Quirks{SocketModeOff: true}) }, []string{"fail Socket Mode: It is off"}},
		"ten sockets":   {func(r *rig) { r.SetQuirks(fakeslack.Quirks{DeadSockets: 10}) }, []string{"fail connections: Slack closed"}},
		"second process": {
			(*rig).listen, []string{"warn connections: Other connections to this app: 1."},
		},
		"scopes withheld": {
			func(r *rig) { r.Install(slack.Manifest("Daren"), "chat:write", "files:read") },
			[]string{"fail scope chat:write", "warn scope files:read"},
		},
		"outage": {func(r *rig) {
			r.Fail("auth.test", fakeslack.Fault{Status: http.StatusBadGateway})
			r.Fail("apps.connections.open", fakeslack.Fault{Status: http.StatusBadGateway})
		}, []string{"fail bot token: Slack could not be reached", "fail app token: Slack could not be reached"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.spoil(r)
			r.restart()
			findings := r.adapter.Check(t.Context())
			var got []string
			for _, f := range findings {
				if f.Level == health.OK {
					continue
				}
				got = append(got, fmt.Sprintf("%s %s: %s", f.Level, f.Subject, f.Problem))
				if f.Fix == "" || strings.Contains(f.Problem, "-old") {
					t.Errorf("no fix, or a secret: %+v", f)
				}
			}
			for i := range min(len(got), len(c.want)) {
				got[i] = got[i][:min(len(got[i]), len(c.want[i]))]
			}
			equal(t, got, c.want)
			if c.want == nil {
				equal(t, len(findings), 16) // two tokens, thirteen scopes, connections
			}
		})
	}
}
