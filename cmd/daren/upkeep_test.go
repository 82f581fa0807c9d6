package main

import (
	"testing"
	"time"

	"daren/internal/access"
	"daren/store"
	"daren/store/bolt"
	"daren/store/records"
)

func TestRestoreAsksBeforeItReplacesAnything(t *testing.T) {
	for name, put := range map[string]func(store.Tx){
		"a member": func(tx store.Tx) {
			records.Write(tx, access.System("main")).PutMember(access.Member{ID: "guest", Role: access.Viewer})
		},
		"an agency": func(tx store.Tx) { records.Write(tx, access.System("other")).PutTenant(access.Tenant{ID: "other"}) },
		"queued work": func(tx store.Tx) {
			tx.Enqueue(store.Work{Kind: "turn/main/slack", Body: []byte("{}"), Due: time.Now()})
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			o.write("daren.yaml", boss)
			o.watchServe().stop()
			o.succeeds("", "backup", "monday")
			db, err := bolt.Open(t.Context(), o.path("daren.db"))
			o.must(err)
			o.must(db.Update(t.Context(), func(tx store.Tx) error { put(tx); return nil }))
			o.must(db.Close())
			o.sees(o.fails("", "restore", "monday"), "--force")
			o.sees(o.succeeds("", "restore", "monday", "--force"), "The old data is kept")
		})
	}
}

func TestRestoreNeedsNoForceWhereDarenHasOnlyStarted(t *testing.T) {
	o := newOperator(t)
	o.succeeds("", "init")
	o.write("other.yaml", boss+"store: other.db\n")
	o.customer("other.yaml", "Fernway")
	o.succeeds("", "-c", "other.yaml", "backup", "monday")
	o.watchServe().stop()
	o.succeeds("", "restore", "monday")
	o.sees(o.succeeds("", "tool", "list_projects"), "Fernway")
}

func TestEraseListsWhatItIsNotSureOf(t *testing.T) {
	o := newOperator(t)
	o.write("daren.yaml", boss)
	o.write("list.csv", "name,link,notes\nAmy,https://www.youtube.com/@amyfilms,\n"+
		"Otter,https://www.youtube.com/@ottertech,sister of Amy\nTern,https://www.youtube.com/@terntech,ask Amy in legal\n")
	o.succeeds("", "import", "list.csv", "--yes")
	o.sees(o.succeeds("", "erase", "@amyfilms", "--yes"), "✓ Creator erased", "Notes · Otter · sister of A•••", "Notes · Tern · ask A••• in legal", "An uploaded file")
	o.sees(o.fails("", "erase", "--places", "99", "--yes"), "Place 99 is not on the list")
	o.sees(o.fails("", "erase", "Otter", "--keep", "1"), "no creator")
	o.sees(o.succeeds("", "erase", "--keep", "1"), "--yes")
	o.sees(o.succeeds("", "erase"), "1 Notes")
	o.sees(o.succeeds("", "erase", "--places", "1,2", "--keep", "3", "--yes"), "✓ Settled")
	o.sees(o.succeeds("", "tool", "get_creator", `{"creator":"Otter"}`), "sister of (erased)")
}
