// Package sourcing holds the tools that fill the creator library, search it and
// its paid providers, and keep its block lists.
package sourcing

import (
	"context"
	"sync"

	"daren/internal/access"
	"daren/internal/sheet"
	"daren/store"
	"daren/store/index"
	"daren/store/records"
	"daren/tools"
)

// Area returns the package's tools, with each tenant's paid providers.
func Area(db store.DB, limits sheet.Limits, providers tools.Providers) tools.Area {
	a := &area{db: db, limits: limits, providers: providers, indexes: map[access.TenantID]*tenantIndex{}}
	return tools.Area{
		Tools: []*tools.Tool{a.searchCreators(), getCreator(), a.importCreators(), blockCreators(), listBlocked()},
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

type tenantIndex struct {
	mu       sync.Mutex // held while catching up, so that the work is done once
	version  int64
	snapshot *index.Snapshot // nil until the first search
}

// index returns the caller's library as the store has it now.
func (a *area) index(ctx context.Context, caller access.Caller) (*index.Snapshot, error) {
	if !caller.Scope.Staff {
		return &index.Snapshot{}, nil
	}
	a.mu.Lock()
	t := a.indexes[caller.Tenant]
	if t == nil {
		t = &tenantIndex{}
		a.indexes[caller.Tenant] = t
	}
	a.mu.Unlock()

	t.mu.Lock()
	defer t.mu.Unlock()
	snapshot, version := t.snapshot, t.version
	if err := a.db.View(ctx, func(kv store.Reader) error {
		db := records.Read(kv, caller)
		switch version = db.LibraryVersion(); {
		case snapshot == nil || t.version == 0 || version < t.version:
			snapshot = index.Build(db.AllCreators())
		case version > t.version:
			snapshot = snapshot.CatchUp(db.CreatorsChanged(t.version), db.Creator)
		}
		return nil
	}); err != nil {
		return nil, err
	}
	t.snapshot, t.version = snapshot, version
	return snapshot, nil
}
