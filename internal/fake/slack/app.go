package slack

import (
	"encoding/json"
	"regexp"
	"slices"
	"unicode/utf8"
)

// A manifest is the part of an app's manifest that changes what Slack does.
type manifest struct {
	Display struct {
		Name, Description string
	} `json:"display_information"`
	Features struct {
		BotUser struct {
			Name string `json:"display_name"`
		} `json:"bot_user"`
		Home struct {
			Tab      bool  `json:"home_tab_enabled"`
			Messages bool  `json:"messages_tab_enabled"`
			ReadOnly *bool `json:"messages_tab_read_only_enabled"`
		} `json:"app_home"`
	}
	OAuth struct {
		Scopes struct{ Bot []string }
	} `json:"oauth_config"`
	Settings struct {
		SocketMode    bool `json:"socket_mode_enabled"`
		Interactivity struct {
			Enabled bool `json:"is_enabled"`
		}
		Subscriptions struct {
			Events []string `json:"bot_events"`
		} `json:"event_subscriptions"`
	}
}

// Install replaces the app, which at first may do everything, with the one that
// a JSON manifest describes, less the scopes withheld. From then on only its
// scopes are granted and only its events are sent.
func (s *Server) Install(manifestJSON string, withheld ...string) {
	s.t.Helper()
	var m manifest
	if err := json.Unmarshal([]byte(manifestJSON), &m); err != nil {
		s.mistake("invalid manifest: %v", err)
		return
	}
	if problem := m.problem(); problem != "" {
		s.mistake("invalid manifest: %s", problem)
	}
	m.OAuth.Scopes.Bot = slices.DeleteFunc(m.OAuth.Scopes.Bot, func(scope string) bool { return slices.Contains(withheld, scope) })
	defer s.lock()()
	s.app = &m
}

func (m *manifest) problem() string {
	home := m.Features.Home
	switch {
	case m.Display.Name == "" || utf8.RuneCountInString(m.Display.Name) > 35:
		return "the name must have 1 to 35 characters"
	case utf8.RuneCountInString(m.Display.Description) > 140:
		return "the description is over 140 characters"
	case !regexp.MustCompile(`^[a-z0-9._-]{1,80}$`).MatchString(m.Features.BotUser.Name):
		return "bad name for the bot user"
	case !m.Settings.SocketMode || !m.Settings.Interactivity.Enabled:
		return "Socket Mode and interactivity must be on"
	case !home.Messages || home.ReadOnly == nil || *home.ReadOnly:
		return "people could not write to the bot"
	}
	return ""
}

func (s *Server) scopes() []string {
	if s.app != nil {
		return s.app.OAuth.Scopes.Bot
	}
	all := []string{"app_mentions:read", "chat:write", "files:read", "files:write", "im:write", "users:read"}
	for _, kind := range []string{"channels", "groups", "im", "mpim"} {
		all = append(all, kind+":history", kind+":read")
	}
	return all
}

// need refuses a call for which the bot token lacks a scope.
func (s *Server) need(scope string) error {
	if scope == "" || slices.Contains(s.scopes(), scope) {
		return nil
	}
	return &refusal{code: "missing_scope", needed: scope}
}

func (s *Server) subscribed(event object) bool {
	name, _ := event["type"].(string)
	if id, ok := event["channel"].(string); ok && name == "message" {
		name += "." + s.rooms[id].kind
	}
	return s.app == nil || slices.Contains(s.app.Settings.Subscriptions.Events, name)
}
