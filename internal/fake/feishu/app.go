package feishu

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	larkapplication "github.com/larksuite/oapi-sdk-go/v3/service/application/v6"
	larkevent "github.com/larksuite/oapi-sdk-go/v3/service/event/v1"
)

// app is the app's set-up in the developer console, and its tokens.
type app struct {
	withheld  map[string]bool // scopes and events that it lacks
	botOff    bool
	dataGuard bool
	tokens    map[string]time.Time // when each expires
	newest    string
	scan      *Scan
}

// Withhold takes scopes or event subscriptions away from the app.
func (s *Server) Withhold(names ...string) {
	s.edit(func() {
		for _, name := range names {
			s.app.withheld[name] = true
		}
	})
}

// DisableBot turns the app's Bot feature off, as it is until a version with it is published.
func (s *Server) DisableBot() { s.edit(func() { s.app.botOff = true }) }

// GuardData turns on the tenant's data-loss check, which refuses mail addresses and phone numbers.
func (s *Server) GuardData() { s.edit(func() { s.app.dataGuard = true }) }

// RevokeTokens makes every access token issued so far invalid.
func (s *Server) RevokeTokens() { s.edit(func() { clear(s.app.tokens) }) }

func (s *Server) issueToken(c call) (any, *Refusal) {
	var in struct {
		ID     string `json:"app_id"`
		Secret string `json:"app_secret"`
	}
	if json.Unmarshal(c.body, &in) != nil || in.ID != AppID || in.Secret != AppSecret {
		return nil, &Refusal{Status: http.StatusOK, Code: undocumented, Msg: "app id or secret invalid"}
	}
	if s.app.tokens[s.app.newest].Sub(s.now()) < 30*time.Minute {
		s.app.newest = s.newID("t")
		s.app.tokens[s.app.newest] = s.now().Add(2 * time.Hour)
	}
	left := s.app.tokens[s.app.newest].Sub(s.now()).Round(time.Second)
	return object{"code": 0, "msg": "ok", "tenant_access_token": s.app.newest, "expire": int(left.Seconds())}, nil
}

// guard lets through a call with a live token, if the app has the scope.
func (s *Server) guard(scope string, h handler) handler {
	return func(c call) (any, *Refusal) {
		token, ok := strings.CutPrefix(c.Header.Get("Authorization"), "Bearer ")
		switch {
		case !ok:
			return nil, refuse(99991661, "missing access token")
		case !s.now().Before(s.app.tokens[token]):
			return nil, refuse(99991663, "invalid access token")
		case s.app.withheld[scope]:
			return nil, refuse(99991672, "access denied; this scope is required: %s", scope)
		case s.app.botOff && c.Pattern == string(BotInfo):
			return nil, refuse(11205, "app do not have bot")
		case s.app.botOff && strings.HasPrefix(scope, "im:"):
			return nil, refuse(230006, "bot ability is not activated")
		}
		return h(c)
	}
}

func (s *Server) botInfo(call) (any, *Refusal) {
	return object{"code": 0, "msg": "ok", "bot": object{"open_id": BotID, "app_name": botName, "activate_status": 2}}, nil
}

func (s *Server) listScopes(call) (any, *Refusal) {
	var data larkapplication.ListScopeRespData
	for _, name := range []string{
		scopeDMs, scopeMentions, scopeGroupTalk, "im:message:send_as_bot", "im:message:readonly", "im:resource",
		"im:chat:read", "im:chat.members:read", "im:chat.members:bot_access", "im:chat.access_event.bot_p2p_chat:read",
		"contact:contact.base:readonly", "contact:user.base:readonly",
	} {
		status := 1
		if s.app.withheld[name] {
			status = 2
		}
		data.Scopes = append(data.Scopes, &larkapplication.Scope{ScopeName: &name, GrantStatus: &status, ScopeType: new("tenant")})
	}
	return success(data), nil
}

func (s *Server) countConnections(call) (any, *Refusal) {
	return success(larkevent.GetConnectionRespData{OnlineInstanceCnt: new(len(s.link.conns))}), nil
}

// A Scan is what becomes of the QR code that creates the app.
type Scan struct {
	User  string // who scans it
	Lark  bool   // with Lark, not Feishu
	Error string // instead of an app: access_denied or expired_token
}

// Scan settles the QR code, before or after it is shown. Until then it is pending.
func (s *Server) Scan(scan Scan) { s.edit(func() { s.app.scan = &scan }) }

func (s *Server) register(c call) (any, *Refusal) {
	const device = "device-code"
	form, err := url.ParseQuery(string(c.body))
	switch scan := s.app.scan; {
	case err == nil && form.Get("action") == "begin":
		return object{"device_code": device, "verification_uri_complete": s.URL + "/scan?user_code=1", "interval": 1, "expire_in": 600}, nil
	case err != nil || form.Get("action") != "poll" || form.Get("device_code") != device:
		return object{"error": "invalid_request"}, nil
	case scan == nil:
		return object{"error": "authorization_pending"}, nil
	case scan.Error != "":
		return object{"error": scan.Error}, nil
	default:
		brand := "feishu"
		if scan.Lark {
			brand = "lark"
		}
		return object{"client_id": AppID, "client_secret": AppSecret, "user_info": object{"open_id": scan.User, "tenant_brand": brand}}, nil
	}
}
