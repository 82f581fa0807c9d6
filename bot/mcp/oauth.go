package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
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
	name  string
	found oidc.KeySet
}

// lookUp finds the issuer on first use, so that one which is down stops nothing else.
func (i *issuer) lookUp(ctx context.Context) (name string, keys oidc.KeySet, err error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.found == nil {
		i.name, i.found, err = i.keys(ctx)
	}
	return i.name, i.found, err
}

// watchedKeys keeps a failure to fetch the keys, which the verifier reports as it does a bad signature.
type watchedKeys struct {
	oidc.KeySet
	outage error
}

func (k *watchedKeys) VerifySignature(ctx context.Context, jwt string) ([]byte, error) {
	payload, err := k.KeySet.VerifySignature(ctx, jwt)
	k.outage = errors.Unwrap(err) // a bad signature has no cause
	return payload, err
}

// scopes is a claim that issuers give either as a list or as one string with spaces.
type scopes []string

func (s *scopes) UnmarshalJSON(claim []byte) error {
	var spaced string
	if json.Unmarshal(claim, &spaced) != nil {
		return json.Unmarshal(claim, (*[]string)(s))
	}
	*s = strings.Fields(spaced)
	return nil
}

// identify checks a token's signature, issuer, audience and expiry. The member is empty if the config names none.
func (i *issuer) identify(ctx context.Context, jwt string) (auth.TokenInfo, access.MemberID, error) {
	name, found, err := i.lookUp(ctx)
	if err != nil {
		return auth.TokenInfo{}, "", err
	}
	keys := &watchedKeys{KeySet: found}
	token, err := oidc.NewVerifier(name, keys, &oidc.Config{
		ClientID: cmp.Or(i.Audience, i.resource), Now: i.now,
		SupportedSigningAlgs: []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.ES256, oidc.ES384, oidc.EdDSA},
	}).Verify(ctx, jwt)
	if keys.outage != nil {
		return auth.TokenInfo{}, "", fmt.Errorf("fetch the issuer's keys: %w", keys.outage)
	}
	var claims struct {
		Email    string `json:"email"`
		Verified bool   `json:"email_verified"`
		Scope    scopes `json:"scope"`
		SCP      scopes `json:"scp"` // Okta's and Entra's name for it
	}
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
	return auth.TokenInfo{UserID: "oauth/" + string(id), Scopes: slices.Concat(claims.Scope, claims.SCP)}, id, nil
}
