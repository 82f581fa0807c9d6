package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/modelcontextprotocol/go-sdk/auth"

	"daren/internal/access"
	"daren/internal/health"
)

// OAuth names an outside issuer of JWT access tokens, and who its people are here.
type OAuth struct {
	Issuer string `yaml:"issuer"`
	// Audience is what a token must be meant for. The default is the endpoint's URL.
	Audience string   `yaml:"audience"`
	Scopes   []string `yaml:"scopes"` // that a token must have

	Subjects map[string]access.MemberID `yaml:"subjects"`
	Emails   map[string]access.MemberID `yaml:"emails"` // that the issuer has verified
}

const issuerTimeout = 10 * time.Second

// keys finds the issuer's keys as clients find the issuer, and returns its name as its tokens give it.
func (o OAuth) keys(ctx context.Context) (name string, keys oidc.KeySet, err error) {
	client := &http.Client{Timeout: issuerTimeout}
	meta, err := auth.GetAuthServerMetadata(ctx, strings.TrimSuffix(o.Issuer, "/"), client)
	switch {
	case err != nil:
		return "", nil, fmt.Errorf("read the issuer's metadata: %w", err)
	case meta == nil || meta.JWKSURI == "":
		return "", nil, errors.New("the issuer publishes no metadata that names its keys")
	}
	return meta.Issuer, oidc.NewRemoteKeySet(oidc.ClientContext(context.WithoutCancel(ctx), client), meta.JWKSURI), nil
}

// Check finds out whether the issuer can be used.
func (o OAuth) Check(ctx context.Context) health.Finding {
	finding := health.Finding{Subject: "OAuth issuer", Level: health.OK}
	if _, _, err := o.keys(ctx); err != nil {
		finding.Level, finding.Problem, finding.Fix = health.Fail, err.Error(), "Check mcp.oauth.issuer against the issuer's own settings."
	}
	return finding
}

type issuer struct {
	OAuth
	resource string
	now      func() time.Time

	mu    sync.Mutex
	found *oidc.IDTokenVerifier
}

// verifier looks the issuer up on first use, so that one which is down stops nothing else.
func (i *issuer) verifier(ctx context.Context) (*oidc.IDTokenVerifier, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.found == nil {
		name, keys, err := i.keys(ctx)
		if err != nil {
			return nil, err
		}
		i.found = oidc.NewVerifier(name, keys, &oidc.Config{
			ClientID: cmp.Or(i.Audience, i.resource), Now: i.now,
			SupportedSigningAlgs: []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.ES256, oidc.ES384, oidc.EdDSA},
		})
	}
	return i.found, nil
}

// identify checks a token's signature, issuer, audience and expiry. The member is empty if the config names none.
func (i *issuer) identify(ctx context.Context, jwt string) (auth.TokenInfo, access.MemberID, error) {
	verifier, err := i.verifier(ctx)
	if err != nil {
		return auth.TokenInfo{}, "", err
	}
	var claims struct {
		Email    string `json:"email"`
		Verified bool   `json:"email_verified"`
		Scope    string `json:"scope"`
	}
	token, err := verifier.Verify(ctx, jwt)
	if err == nil {
		err = token.Claims(&claims)
	}
	if err != nil {
		return auth.TokenInfo{}, "", fmt.Errorf("%w: %w", auth.ErrInvalidToken, err)
	}
	id := i.Subjects[token.Subject]
	for email, member := range i.Emails {
		// The lengths tell k from the Kelvin sign, which folds to it.
		if claims.Verified && len(email) == len(claims.Email) && strings.EqualFold(email, claims.Email) {
			id = cmp.Or(id, member)
		}
	}
	return auth.TokenInfo{UserID: "oauth/" + string(id), Scopes: strings.Fields(claims.Scope)}, id, nil
}
