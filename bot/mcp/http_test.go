package mcp

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"daren/internal/access"
	"daren/internal/health"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
	ping       = `{"jsonrpc":"2.0","id":2,"method":"ping"}`
)

func (r *rig) post(secret, session, body string) (status int, header http.Header) {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodPost, r.url, strings.NewReader(body))
	must(r.t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
	response, err := bearer(secret).RoundTrip(request)
	must(r.t, err)
	defer response.Body.Close()
	return response.StatusCode, response.Header
}

func (r *rig) wantStatus(why, secret, session string, want int) {
	r.t.Helper()
	body := ping
	if session == "" {
		body = initialize
	}
	if got, _ := r.post(secret, session, body); got != want {
		r.t.Errorf("%s: got %d, want %d", why, got, want)
	}
}

func TestATokenLastsUntilItOrItsMemberGoes(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	mine, spare, theirs := r.token("manager"), r.token("manager"), r.token("admin")
	var foreign string
	must(t, r.DB.Update(t.Context(), func(tx store.Tx) error {
		foreign = records.Write(tx, access.System("other")).IssueToken("manager", "", r.Now())
		for key, value := range tx.Scan(store.Under("")) {
			if strings.Contains(string(key)+string(value), strings.TrimPrefix(mine, records.TokenPrefix)) {
				t.Errorf("%s holds the secret", key)
			}
		}
		return nil
	}))
	_, header := r.post(mine, "", initialize)
	session := header.Get("Mcp-Session-Id")
	r.wantStatus("its own session", mine, session, http.StatusOK)
	r.wantStatus("someone else's session", theirs, session, http.StatusForbidden)
	r.wantStatus("no token", "", "", http.StatusUnauthorized)
	r.wantStatus("a mistyped token", mine+"A", "", http.StatusUnauthorized)
	r.wantStatus("another agency's token", foreign, "", http.StatusUnauthorized)

	r.Write(func(w *records.Writer) {
		token, _ := w.Token(mine)
		w.RevokeToken(token)
	})
	r.wantStatus("a revoked token, in an open session", mine, session, http.StatusUnauthorized)
	r.wantStatus("the member's other token", spare, "", http.StatusOK)

	namesake := r.Member("manager")
	r.Write(func(w *records.Writer) {
		w.DeleteMember(namesake.ID)
		w.PutMember(namesake)
	})
	r.wantStatus("the token of an earlier member with this id", spare, "", http.StatusUnauthorized)
	r.wantStatus("a colleague's token", theirs, "", http.StatusOK)
}

type claims map[string]any

func newKey(t *testing.T) jose.JSONWebKey {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	return jose.JSONWebKey{Key: key, KeyID: "1", Algorithm: string(jose.ES256)}
}

func sign(t *testing.T, key jose.JSONWebKey, c claims) string {
	t.Helper()
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.SignatureAlgorithm(key.Algorithm), Key: key}, nil)
	must(t, err)
	token, err := jwt.Signed(signer).Claims(map[string]any(c)).Serialize()
	must(t, err)
	return token
}

func startIssuer(t *testing.T, key jose.JSONWebKey, down, keysDown *atomic.Bool) string {
	t.Helper()
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case down.Load(), keysDown.Load() && r.URL.Path == "/keys":
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path == "/.well-known/openid-configuration":
			fmt.Fprintf(w, `{"issuer":"http://%s/","jwks_uri":"http://%[1]s/keys","authorization_endpoint":"http://%[1]s/a",
				"token_endpoint":"http://%[1]s/t","code_challenge_methods_supported":["S256"]}`, r.Host)
		case r.URL.Path == "/keys":
			_, _ = w.Write(tools.JSON(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{key.Public()}}))
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(issuer.Close)
	return issuer.URL + "/"
}

func TestOAuth(t *testing.T) {
	t.Parallel()
	var down, keysDown atomic.Bool
	key := newKey(t)
	oauth := &OAuth{
		Issuer: startIssuer(t, key, &down, &keysDown), Scopes: []string{"daren"},
		Subjects: map[string]access.MemberID{"u1": "manager", "u9": "left"}, Emails: map[string]access.MemberID{"Kim@example.com": "viewer"},
	}
	r := newRig(t, oauth)
	with := func(changes claims) claims {
		c := claims{"iss": oauth.Issuer, "aud": r.url, "sub": "u1", "exp": r.Now().Add(time.Hour).Unix(), "scope": "openid daren"}
		maps.Copy(c, changes)
		return c
	}

	down.Store(true)
	same(t, oauth.Check(t.Context()).Level, health.Fail)
	r.wantStatus("while the issuer is down", sign(t, key, with(nil)), "", http.StatusServiceUnavailable)
	r.wantStatus("Daren's own token, meanwhile", r.token("manager"), "", http.StatusOK)
	down.Store(false)
	same(t, oauth.Check(t.Context()).Level, health.OK)

	const ok, refused = http.StatusOK, http.StatusUnauthorized
	for why, try := range map[string]struct {
		changes claims
		want    int
	}{
		"a listed subject":      {nil, ok},
		"a verified address":    {claims{"sub": "u2", "email": "kim@example.com", "email_verified": true}, ok},
		"an unverified address": {claims{"sub": "u2", "email": "kim@example.com"}, refused},
		"a look-alike address":  {claims{"sub": "u2", "email": "\u212aim@example.com", "email_verified": true}, refused},
		"a stranger":            {claims{"sub": "admin"}, refused},
		"a former member":       {claims{"sub": "u9"}, refused},
		"another audience":      {claims{"aud": "another-app"}, refused},
		"another issuer":        {claims{"iss": oauth.Issuer + "other"}, refused},
		"an expired token":      {claims{"exp": r.Now().Add(-time.Second).Unix()}, refused},
		"no expiry":             {claims{"exp": nil}, refused},
		"too few scopes":        {claims{"scope": "openid"}, http.StatusForbidden},
		"a list of scopes":      {claims{"scope": []string{"openid", "daren"}}, ok},
		"too short a list":      {claims{"scope": []string{"openid"}}, http.StatusForbidden},
		"Okta's scopes":         {claims{"scope": nil, "scp": []string{"openid", "daren"}}, ok},
		"Entra's scopes":        {claims{"scope": nil, "scp": "openid daren"}, ok},
		"no scopes":             {claims{"scope": nil}, http.StatusForbidden},
		"a number for scopes":   {claims{"scope": 1}, refused},
	} {
		r.wantStatus(why, sign(t, key, with(try.changes)), "", try.want)
	}
	r.wantStatus("another key", sign(t, newKey(t), with(nil)), "", refused)
	r.wantStatus("a shared key", sign(t, jose.JSONWebKey{Key: make([]byte, 32), Algorithm: "HS256"}, with(nil)), "", refused)

	keysDown.Store(true)
	r.wantStatus("a known key, while the keys are down", sign(t, key, with(nil)), "", ok)
	r.wantStatus("an expired token, meanwhile", sign(t, key, with(claims{"exp": 1})), "", refused)
	fresh := newRig(t, oauth)
	fresh.wantStatus("no JWT, meanwhile", "a.b.c", "", refused)
	status, header := fresh.post(sign(t, key, with(claims{"aud": fresh.url})), "", initialize)
	same(t, status, http.StatusServiceUnavailable)
	same(t, header.Get("WWW-Authenticate"), "")

	// A refusal leads a client to the issuer.
	_, header = r.post("", "", initialize)
	address := strings.TrimSuffix(r.url, "/mcp") + "/.well-known/oauth-protected-resource/mcp"
	same(t, header.Get("WWW-Authenticate"), fmt.Sprintf(`Bearer resource_metadata=%q, scope="daren"`, address))
	response, err := http.Get(address)
	must(t, err)
	defer response.Body.Close()
	var metadata struct {
		Resource string
		Issuers  []string `json:"authorization_servers"`
	}
	must(t, json.NewDecoder(response.Body).Decode(&metadata))
	same(t, append(metadata.Issuers, metadata.Resource), []string{oauth.Issuer, r.url})
}

func TestAMembersCallsAreLimited(t *testing.T) {
	t.Parallel()
	r, via := newRig(t, nil), route{"http", newer}
	c := r.connect(via, "manager", approves())
	for range 2*callsInTurn - 1 {
		c.call("export", `{}`, tools.OK)
	}
	c.call("rename", toAlpha, tools.OK) // its answer is past the limit, and is taken
	refused := r.connect(via, "manager", nil).call("export", `{}`, tools.Failed)
	if !strings.Contains(refused.Reason, "20 calls a minute") {
		t.Errorf("with another token, got %+v", refused)
	}
	r.connect(via, "admin", nil).call("export", `{}`, tools.OK)
	r.Advance(time.Minute)
	c.call("export", `{}`, tools.OK)
}
