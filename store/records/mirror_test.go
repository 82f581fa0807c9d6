package records

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store"
	"daren/store/bolt"
)

func newStore(t *testing.T) store.DB {
	t.Helper()
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// replicas are two processes' views of one store, which starts with projects that no log mentions.
func replicas(t *testing.T) [2]store.DB {
	db := newStore(t)
	if err := db.Update(t.Context(), func(tx store.Tx) error {
		for _, id := range []string{"1", "2", "3"} {
			store.Save(tx, store.K("project", "main", id), campaign.Project{ID: campaign.ProjectID(id), Team: []access.MemberID{"ann"}})
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return [2]store.DB{Mirrored(db), Mirrored(db)}
}

func TestMirrorsAgreeWithTheirSnapshot(t *testing.T) {
	t.Parallel()
	dbs, random, refused := replicas(t), rand.New(rand.NewPCG(1, 2)), errors.New("refused")
	check := func(kv store.Reader) {
		for _, tenant := range []access.TenantID{"main", "other"} {
			want := slices.SortedStableFunc(store.Each[campaign.Project](kv, store.Under(store.K("project", string(tenant)))),
				func(a, b campaign.Project) int { return b.Created.Compare(a.Created) })
			got := Read(kv, access.System(tenant)).Projects()
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
			for _, p := range got {
				clear(p.Team) // it is the caller's own
			}
		}
	}
	edit := func(tx store.Tx) error {
		for range []int{0, 1, 1, 2, loggedChanges - 1, loggedChanges + 1}[random.IntN(6)] {
			Write(tx, access.System("main")).PutProject(campaign.Project{
				ID: campaign.ProjectID(fmt.Sprint(random.IntN(90))), Name: fmt.Sprint(random.Int()),
				Team: []access.MemberID{"ann"}, Created: time.Unix(random.Int64N(9), 0).UTC(),
			})
		}
		if random.IntN(2) == 0 {
			check(tx)
		}
		return []error{nil, refused}[random.IntN(2)]
	}
	for range 100 {
		if err := dbs[random.IntN(2)].Update(t.Context(), edit); err != nil && !errors.Is(err, refused) {
			t.Fatal(err)
		}
		if err := dbs[random.IntN(2)].View(t.Context(), func(kv store.Reader) error {
			check(kv)
			_ = edit(store.NewOverlay(kv)) // a preview
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMirrorOutlastsOnlyASoundTransaction(t *testing.T) {
	t.Parallel()
	db := replicas(t)[0]
	first := func(ctx context.Context, poison error) (e *ProjectEntry) {
		err := db.View(ctx, func(kv store.Reader) error {
			e = slices.Collect(Read(kv, access.System("main")).ProjectEntries())[0]
			if poison != nil {
				kv.Fail(poison)
			}
			return nil
		})
		if !errors.Is(err, poison) {
			t.Fatal(err)
		}
		return e
	}
	poisoned, sound := first(t.Context(), errors.New("the connection broke")), first(t.Context(), nil)
	if poisoned == sound || first(t.Context(), nil) != sound {
		t.Error("the wrong mirror was kept")
	}
}

func TestAClientsRoomHasNoAliasesToMatch(t *testing.T) {
	t.Parallel()
	if err := replicas(t)[0].Update(t.Context(), func(tx store.Tx) error {
		checkClientsRoom(t, tx)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func checkClientsRoom(t *testing.T, tx store.Tx) {
	w := Write(tx, access.System("main"))
	for _, id := range []access.CustomerID{"ours", "theirs"} {
		w.PutCustomer(campaign.Customer{ID: id, Name: "Fernway", Aliases: []string{"Slow Payer"}})
		w.PutProject(campaign.Project{ID: campaign.ProjectID(id), Customer: id, Name: "Trail", Aliases: []string{"Lost Cause"}})
	}
	db := Read(tx, access.Caller{Tenant: "main", Scope: access.Scope{Customer: "ours"}})
	customers, projects := slices.Collect(db.CustomerEntries()), slices.Collect(db.ProjectEntries())
	if want := newCustomerEntry(campaign.Customer{ID: "ours", Name: "Fernway"}); !reflect.DeepEqual(customers, []CustomerEntry{*want}) {
		t.Errorf("it has the customers %v", customers)
	}
	if len(projects) != 1 || projects[0].Customer() != "ours" || !reflect.DeepEqual(projects[0].Names(), newProjectEntry(campaign.Project{Name: "Trail"}).Names()) {
		t.Errorf("it has the projects %v", projects)
	}
}
