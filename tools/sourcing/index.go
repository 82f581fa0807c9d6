package sourcing

import (
	"context"
	"sync"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/store"
	"daren/store/index"
	"daren/store/records"
)

type tenantIndex struct {
	mu       sync.Mutex // held while catching up, so that the work is done once
	version  int64
	snapshot *index.Snapshot // nil until the first search
	unsaved  int             // creators that the next process would have to index itself
}

// worthSaving is about as many creators as are indexed in a tenth of a second.
const worthSaving = 3000

const longestBuild = 5 * time.Minute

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
	// A build that a read's time limit cut short would start again at every search.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestBuild)
	defer cancel()
	if err := a.db.View(ctx, func(kv store.Reader) error {
		t.catchUp(records.Read(kv, caller))
		return nil
	}); err != nil {
		t.snapshot = nil // it may lack what could not be read
		return nil, err
	}
	if t.unsaved >= worthSaving {
		t.unsaved = 0
		// Without the copy, the next process is only slower to start.
		_ = records.SaveIndex(ctx, a.db, caller, t.version, t.snapshot.Save)
	}
	return t.snapshot, nil
}

func (t *tenantIndex) catchUp(db *records.Reader) {
	if t.snapshot == nil {
		t.restore(db)
	}
	version := db.LibraryVersion()
	if t.snapshot != nil && version == t.version {
		return
	}
	var changed []creator.ID
	if t.snapshot != nil {
		changed = db.CreatorsChanged(t.version)
	}
	if t.snapshot == nil || version < t.version || db.ErasedSince(t.version) || len(changed) > t.snapshot.Len()/2 {
		t.snapshot = index.Build(db.AllCreators())
		t.unsaved = t.snapshot.Len()
	} else {
		t.snapshot = t.snapshot.CatchUp(changed, db.Creator)
		t.unsaved += len(changed)
	}
	t.version = version
}

// restore starts from the store's copy, if it has one that this Daren can read.
func (t *tenantIndex) restore(db *records.Reader) {
	if saved, found := db.SavedIndex(); found {
		if snapshot, err := index.Restore(saved.Data); err == nil {
			t.snapshot, t.version = snapshot, saved.Version
		}
	}
}
