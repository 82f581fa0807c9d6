// Package storetest is the contract of a [store.DB], as tests that every backend must pass.
package storetest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"daren/store"
)

// Run tests a backend. Open returns an empty store of the test's own, and closes it afterwards.
func Run(t *testing.T, open func(*testing.T) store.DB) {
	for name, test := range map[string]func(subject){
		"keys come back in order, both ways":     ranges,
		"a transaction reads its own writes":     ownWrites,
		"values come back as they were put":      values,
		"a view is a snapshot":                   snapshot,
		"an error rolls back":                    rollback,
		"poison outranks what fn returns":        poison,
		"updates are serialisable":               serialisable,
		"a bad update spares those beside it":    badNeighbours,
		"a newer format is refused":              format,
		"long scans miss nothing":                longScans,
		"many look-ups are all right":            manyLookUps,
		"a rate holds for all its users":         rates,
		"a guest takes only what it waits for":   guests,
		"a lane runs in order":                   laneOrder,
		"lanes run side by side":                 sideBySide,
		"lanes take turns":                       fairness,
		"each kind has its own workers":          workersByKind,
		"a key is enqueued once":                 workKeys,
		"work waits until it is due":             dueTimes,
		"failures are retried, then given up":    retries,
		"a handler may ask to wait or to stop":   verdicts,
		"a broken GiveUp does not block a lane":  brokenGiveUp,
		"the third crash is the last":            crashes,
		"Once work is never run again":           once,
		"a lost lease fences commits":            fencing,
		"absorbed work finishes with its job":    absorb,
		"Settle waits for all that follows":      settle,
		"shutdown keeps work and finishes Once":  shutdown,
		"Finish commits with the work, or never": finish,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(subject{t, open(t)})
		})
	}
}

// A subject is a store under test.
type subject struct {
	*testing.T
	db store.DB
}

func (s subject) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s subject) update(fn func(store.Tx)) {
	s.Helper()
	s.must(s.db.Update(s.Context(), func(tx store.Tx) error { fn(tx); return nil }))
}

func (s subject) view(fn func(store.Reader)) {
	s.Helper()
	s.must(s.db.View(s.Context(), func(r store.Reader) error { fn(r); return nil }))
}

// stored returns the keys under a prefix as they are now.
func (s subject) stored(prefix ...string) (keys []string) {
	s.Helper()
	s.view(func(r store.Reader) { keys = scan(r, store.Under(store.K(prefix...))) })
	return keys
}

func scan(r store.Reader, keys store.Range) (found []string) {
	for key := range r.Scan(keys) {
		found = append(found, key.String())
	}
	return found
}

func same[T any](s subject, got, want T) {
	s.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateErrors()); diff != "" {
		s.Errorf("(-want +got):\n%s", diff)
	}
}
