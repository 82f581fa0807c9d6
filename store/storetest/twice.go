package storetest

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/store"
)

// Twice returns a store that rehearses every update before it commits it, as an
// outage may. The test fails if the two runs differ in more than ids and times.
func Twice(t testing.TB, db store.DB) store.DB { return twice{db, t} }

type twice struct {
	store.DB
	t testing.TB
}

func (db twice) Update(ctx context.Context, fn func(store.Tx) error) error {
	return db.DB.Update(ctx, func(tx store.Tx) error {
		rehearsal, writes := store.NewOverlay(tx), store.NewOverlay(tx)
		first := outline(rehearsal, fn(rehearsal))
		err := fn(writes)
		if diff := cmp.Diff(first, outline(writes, err)); diff != "" {
			db.t.Errorf("an update did something else when it was run again (-first +second):\n%s", diff)
		}
		writes.ApplyTo(tx)
		return err
	})
}

// fresh matches what may differ from run to run: times, ids and numbers that hold a time.
var fresh = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+|[0-9A-Za-z]{16,}`)

func outline(writes *store.Overlay, err error) []string {
	const longest = 16 << 10 // of a value that is compared whole
	lines := []string{fmt.Sprint(err)}
	for _, c := range writes.Changes() {
		lines = append(lines, fmt.Sprintf("%v = %s", c.Key, c.Value[:min(len(c.Value), longest)]))
	}
	for _, w := range writes.Work() {
		lines = append(lines, fmt.Sprintf("%s in %s: %s", w.Kind, w.Lane, w.Body))
	}
	for i, line := range lines {
		lines[i] = fresh.ReplaceAllString(line, "*")
	}
	slices.Sort(lines)
	return lines
}
