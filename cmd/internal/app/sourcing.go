package app

import (
	"daren/cmd/internal/sample"
	"daren/internal/access"
	"daren/tools"
	"daren/tools/sourcing"
)

func (a *App) sourcingAreas() []tools.Area {
	providers := map[access.TenantID][]sourcing.Provider{}
	for _, tenant := range a.Config.Tenants() {
		if id := tenant.Agency.ID; tenant.Providers.Sample {
			providers[id] = append(providers[id], sample.Provider(a.DB, id, a.Now))
		}
	}
	return []tools.Area{sourcing.Area(a.DB, a.Config.Limits.Sheet(), providers)}
}
