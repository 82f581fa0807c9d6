// Package sourcing holds the tools that fill the creator library, search it and
// its paid providers, and keep its block lists.
package sourcing

import (
	"slices"
	"sync"

	"daren/internal/access"
	"daren/internal/sheet"
	"daren/store"
	"daren/tools"
)

// Area returns the package's tools, with each tenant's paid providers.
func Area(db store.DB, limits sheet.Limits, providers tools.Providers) tools.Area {
	a := &area{db: db, limits: limits, providers: providers, indexes: map[access.TenantID]*tenantIndex{}}
	return tools.Area{
		Tools: slices.Concat(a.searchTools(), profileTools(), a.importTools(), blockTools()),
		Jobs:  []tools.Job{a.paidSearch().Job()},
	}
}

type area struct {
	db        store.DB
	limits    sheet.Limits
	providers tools.Providers

	mu      sync.Mutex
	indexes map[access.TenantID]*tenantIndex
}
