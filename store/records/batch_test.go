package records

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/store"
)

func TestRepeatedImportsKeepTwoVersionsOfEachCreator(t *testing.T) {
	db := newStore(t)
	random := rand.New(rand.NewPCG(5, 6))
	names := map[creator.ID][]string{}
	if err := db.Update(t.Context(), func(tx store.Tx) error {
		w := Write(tx, access.Caller{Tenant: "t", Scope: access.Staff()})
		for round, oneIn := range []int{2, 30, 1, 3, 12, 1, 60, 2} {
			var plan creator.Plan
			for n := range 600 {
				if random.IntN(oneIn) == 0 {
					c := &creator.Creator{ID: creator.ID(fmt.Sprint("cr_", n)), Name: fmt.Sprint("round ", round)}
					plan.Writes, names[c.ID] = append(plan.Writes, c), append(names[c.ID], c.Name)
				}
			}
			batch := w.NewBatch(plan)
			for chunk := range batch.Chunks() {
				w.StageBatch(batch, chunk)
			}
			w.PublishBatch(batch)
		}
		for id, written := range names {
			kept := map[string]bool{}
			for c := range store.Each[creator.Creator](tx, store.Under(w.key("creator", string(id)))) {
				kept[c.Name] = true
			}
			if n := len(written); len(kept) != 2 || !kept[written[n-1]] || !kept[written[n-2]] {
				t.Errorf("%s was written in %q, and %v are kept", id, written, kept)
			}
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}
