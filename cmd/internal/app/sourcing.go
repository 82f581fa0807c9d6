package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"daren/cmd/internal/sample"
	"daren/internal/health"
	"daren/internal/nox"
	"daren/internal/provider"
	"daren/internal/youtube"
	"daren/store/queue"
	"daren/tools"
	"daren/tools/sourcing"
	"daren/tools/vetting"
)

func (a *App) sourcingAreas() []tools.Area {
	providers := tools.Providers{}
	byKey := map[provider.Endpoint]*nox.Client{} // agencies that share a key share its rate limit
	for _, tenant := range a.Config.Tenants() {
		id, c := tenant.Agency.ID, tenant.Providers
		if c := c.NoxInfluencer; c != nil {
			byKey[c.Endpoint] = cmp.Or(byKey[c.Endpoint], a.newNox(*c))
			providers[id] = append(providers[id], byKey[c.Endpoint])
		}
		if c.YouTube != nil {
			providers[id] = append(providers[id], youtube.New(*c.YouTube, a.Now))
		}
		if c.Sample {
			providers[id] = append(providers[id], sample.Provider(a.DB, id, a.Now))
		}
	}
	return []tools.Area{sourcing.Area(a.DB, a.Config.Limits.Sheet(), providers), vetting.Area(a.DB, providers)}
}

// newNox returns a client whose rate limit holds for every process on the store.
func (a *App) newNox(c nox.Config) *nox.Client {
	client := nox.New(c, a.Now)
	if a.DB.Shared() {
		limit := queue.Rate{Name: fmt.Sprintf("%s/%.8x", nox.Name, sha256.Sum256([]byte(c.APIKey)))}
		limit.Every, limit.Burst = client.Limit()
		client.PaceBy(func(ctx context.Context) error { return limit.Wait(ctx, a.DB) }, sharedRest{a.DB, a.Log, limit.Name + "/rest"})
	}
	return client
}

// CheckProviders tests each provider's key with a free call. It needs only the config and the clock.
func (a *App) CheckProviders(ctx context.Context) []health.Finding {
	var findings []health.Finding
	for _, tenant := range a.Config.Tenants() {
		check := func(call func(context.Context) health.Finding) {
			ctx, cancel := context.WithTimeout(ctx, a.Config.Limits.ReadTime)
			defer cancel()
			finding := call(ctx)
			if len(a.Config.MoreAgencies) > 0 {
				finding.Subject = fmt.Sprintf("%s of %s", finding.Subject, tenant.Agency.ID)
			}
			findings = append(findings, finding)
		}
		if c := tenant.Providers.NoxInfluencer; c != nil {
			check(nox.New(*c, a.Now).Check)
		}
		if c := tenant.Providers.YouTube; c != nil {
			check(youtube.New(*c, a.Now).Check)
		}
	}
	return findings
}
