package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/time/rate"

	"daren/internal/access"
	"daren/store/records"
	"daren/tools"
)

const (
	idleSession  = time.Hour
	metadataPath = "/.well-known/oauth-protected-resource"
	memberKey    = "member"
)

var errNoMember = fmt.Errorf("%w: it is no member's, or was revoked", auth.ErrInvalidToken)

// An Endpoint is one agency's streamable HTTP server. Every request proves anew whose it is.
type Endpoint struct {
	desk   *Desk
	issuer *issuer // nil without OAuth
	pace   *pace

	mu      sync.Mutex
	servers map[string]*server // by credential, so that each has a focus of its own
}

// Mount adds an endpoint to mux, which people reach at base. OAuth may be nil.
// The caller checks the Host and Origin of requests, and must [Endpoint.Run] it.
func Mount(mux *http.ServeMux, base, path string, desk *Desk, oauth *OAuth) *Endpoint {
	e := &Endpoint{desk: desk, servers: map[string]*server{}, pace: &pace{
		perMinute: callsInTurn * desk.Bot.Limits.TurnsPerMinute, members: map[access.MemberID]*rate.Limiter{},
	}}
	bearer := &auth.RequireBearerTokenOptions{AllowMissingExpiration: true} // Daren's own tokens last until they are revoked
	if oauth != nil {
		e.issuer = &issuer{OAuth: *oauth, resource: base + path, now: desk.Bot.Now}
		bearer.ResourceMetadataURL, bearer.Scopes = base+metadataPath+path, oauth.Scopes
		mux.Handle(metadataPath+path, auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
			Resource: base + path, ResourceName: "Daren", AuthorizationServers: []string{oauth.Issuer},
			ScopesSupported: oauth.Scopes, BearerMethodsSupported: []string{"header"},
		}))
	}

	// An older client can be asked only within a session, and a newer one has none.
	// The SDK's own host check would refuse a proxy on the same machine.
	older := sdk.NewStreamableHTTPHandler(e.serverOf, &sdk.StreamableHTTPOptions{SessionTimeout: idleSession, DisableLocalhostProtection: true})
	newer := sdk.NewStreamableHTTPHandler(e.serverOf, &sdk.StreamableHTTPOptions{Stateless: true, DisableLocalhostProtection: true})
	mux.Handle(path, e.guard(bearer, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Time{}) // a form takes as long as its person does
		if r.Header.Get("Mcp-Protocol-Version") >= firstStateless {
			newer.ServeHTTP(w, r)
		} else {
			older.ServeHTTP(w, r)
		}
	}))
	return e
}

// guard lets a request through to next if its token passes.
func (e *Endpoint) guard(bearer *auth.RequireBearerTokenOptions, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		passed := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { next(w, r) })
		auth.RequireBearerToken(e.verify, bearer)(passed).ServeHTTP(refusalWriter{w}, r)
	}
}

// A refusalWriter tells a client to try again later when its token cannot be checked. The SDK has only 500 for that.
type refusalWriter struct{ http.ResponseWriter }

func (w refusalWriter) WriteHeader(status int) {
	if status == http.StatusInternalServerError {
		status = http.StatusServiceUnavailable
	}
	w.ResponseWriter.WriteHeader(status)
}

// Run waits for ctx to end, and then ends every session.
func (e *Endpoint) Run(ctx context.Context) error {
	<-ctx.Done()
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, s := range e.servers {
		s.close()
	}
	return nil
}

// verify's errors go to the caller, so those that are not about the token are only logged.
func (e *Endpoint) verify(ctx context.Context, secret string, _ *http.Request) (*auth.TokenInfo, error) {
	info, id, err := e.identify(ctx, secret)
	if err == nil {
		_, err = e.member(ctx, id)
	}
	switch {
	case errors.Is(err, auth.ErrInvalidToken):
		return nil, err
	case err != nil:
		e.desk.Bot.Log.Error("check an MCP token", "err", err)
		return nil, errors.New("the token cannot be checked just now")
	}
	info.Extra = map[string]any{memberKey: id}
	return &info, nil
}

func (e *Endpoint) identify(ctx context.Context, secret string) (info auth.TokenInfo, id access.MemberID, err error) {
	if e.issuer != nil {
		if !strings.HasPrefix(secret, records.TokenPrefix) {
			return e.issuer.identify(ctx, secret)
		}
		info.Scopes = e.issuer.Scopes // they bound only the issuer's tokens
	}
	err = e.desk.books(ctx, func(db *records.Reader) {
		token, _ := db.Token(secret)
		info.UserID, id = token.Hash, token.Member
	})
	return info, id, err
}

func (e *Endpoint) member(ctx context.Context, id access.MemberID) (m access.Member, err error) {
	var found bool
	if err = e.desk.books(ctx, func(db *records.Reader) { m, found = db.Member(id) }); err == nil && !found {
		err = errNoMember
	}
	return m, err
}

// serverOf returns the server of a request's credential, or nil if that cannot be made.
func (e *Endpoint) serverOf(r *http.Request) *sdk.Server {
	info := auth.TokenInfoFromContext(r.Context())
	id, _ := info.Extra[memberKey].(access.MemberID)
	e.mu.Lock()
	defer e.mu.Unlock()
	if s, found := e.servers[info.UserID]; found {
		return s.Server
	}
	s, err := newServer(r.Context(), func(ctx context.Context, r Request) (Reply, error) {
		m, err := e.member(ctx, id) // with the role that they have now
		if err != nil {
			return Reply{}, err
		}
		if err := e.pace.admit(id, r, e.desk.Bot.Now()); err != nil {
			refusal := tools.Failure(err, m.Lang)
			return Reply{Outcome: Outcome{Status: refusal.Status, Reason: refusal.Reason}, Focus: r.Focus}, nil
		}
		return e.desk.Serve(ctx, m, r), nil
	})
	if err != nil {
		return nil
	}
	e.servers[info.UserID] = s
	return s.Server
}
