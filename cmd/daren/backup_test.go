package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"daren/store"
	"daren/store/backup"
	"daren/store/postgres/pgtest"
)

const boss = "agency: {language: en}\nmembers: [{id: boss, role: admin}]\n"

func (o *operator) customer(config, name string) {
	o.succeeds("", "-c", config, "tool", "save_project", `{"customer":"`+name+`","name":"Launch of `+name+`"}`, "--yes")
}

// kept returns the one file in which a restore has kept the old data.
func (o *operator) kept(pattern string) string {
	found, err := filepath.Glob(o.path(pattern))
	if o.must(err); len(found) != 1 {
		o.Fatalf("%s matches %v", pattern, found)
	}
	return found[0]
}

func TestAFailedRestoreLeavesTheStoreAsItWas(t *testing.T) {
	o := newOperator(t)
	o.write("daren.yaml", boss)
	o.customer("daren.yaml", "Fernway")
	o.succeeds("", "backup", "monday")
	o.customer("daren.yaml", "Tuesday")
	o.must(os.MkdirAll(o.path("daren.db.restoring/in the way"), 0o700))
	o.sees(o.fails("", "restore", "monday", "--force"), "the store is as it was")
	o.sees(o.succeeds("", "tool", "list_projects"), "Tuesday")
}

func TestBackUpWhileServingAndRestore(t *testing.T) {
	o := newOperator(t)
	o.write("daren.yaml", boss)
	o.sees(o.fails("", "backup", "nothing"), "no such file")
	o.customer("daren.yaml", "Fernway")
	server := o.watchServe()
	o.sees(o.succeeds("", "backup", "monday"), "Wrote monday")
	o.customer("daren.yaml", "Tuesday")
	o.sees(o.fails("", "backup", "monday"), "monday exists", "--force")
	o.sees(o.fails("", "backup", "daren.db", "--force"), "the store itself")
	o.sees(o.fails("", "restore", "monday", "--force"), "stop every daren serve")
	server.stop()
	o.same(o.files(), []string{"daren.db 600", "daren.yaml 600", "monday 600"})

	o.write("torn", o.read("monday")[:len(o.read("monday"))-9])
	o.sees(o.fails("", "restore", "torn", "--force"), "torn: it is damaged or cut short")
	o.sees(o.fails("", "restore", "monday"), "already holds data", "--force")
	o.sees(o.succeeds("", "restore", "monday", "--check"), "monday is sound")
	o.sees(o.succeeds("", "tool", "list_projects"), "Tuesday")

	o.sees(o.succeeds("", "restore", "monday", "--force"), "daren release")
	if projects := o.succeeds("", "tool", "list_projects"); strings.Contains(projects, "Tuesday") || !strings.Contains(projects, "Fernway") {
		t.Errorf("after the restore: %s", projects)
	}
	o.write("old.yaml", boss+"store: "+o.kept("daren.db.replaced-*"))
	o.sees(o.succeeds("", "-c", "old.yaml", "tool", "list_projects"), "Tuesday")
	o.sees(o.succeeds("", "release"), "Release held work", "--yes")
	o.sees(o.succeeds("", "release", "--yes"), "✓ Held work released")
	o.sees(o.fails("", "release", "--yes"), "No work is held")
}

func TestAHalfRestoredStoreDoesNotOpen(t *testing.T) {
	o := newOperator(t)
	o.write("daren.yaml", boss)
	o.customer("daren.yaml", "Fernway")
	o.succeeds("", "backup", "file")
	db, err := openStore(t.Context(), o.path("daren.db"))
	o.must(err)
	died := errors.New("the power went")
	o.same(errors.Is(backup.Restore(t.Context(), db, strings.NewReader(o.read("file")), func(store.Tx, backup.Header) error { return died }), died), true)
	o.must(db.Close())

	o.sees(o.fails("", "tool", "list_projects")+o.fails("", "serve"), "run daren restore again")
	o.succeeds("", "restore", "file")
	o.sees(o.succeeds("", "tool", "list_projects"), "Fernway")
}

func TestMoveToPostgreSQLAndBack(t *testing.T) {
	o := newOperator(t)
	o.write("daren.yaml", boss)
	o.write("shared.yaml", boss+"store: "+pgtest.URL(t))
	o.customer("daren.yaml", "Fernway")
	o.succeeds("", "backup", "there")
	server := o.watchServe("-c", "shared.yaml")
	o.sees(o.fails("", "-c", "shared.yaml", "restore", "there"), "stop every daren serve")
	server.stop()
	o.succeeds("", "-c", "shared.yaml", "restore", "there")
	o.customer("shared.yaml", "Tuesday")
	o.succeeds("", "-c", "shared.yaml", "restore", "there", "--force")
	o.must(os.Remove(o.path("daren.db")))
	o.succeeds("", "restore", o.kept("daren.replaced-*.backup"))
	o.sees(o.succeeds("", "tool", "list_projects"), "Fernway", "Tuesday")
}

func TestEraseShowsWhomFirst(t *testing.T) {
	o := newOperator(t)
	o.write("daren.yaml", boss)
	o.write("list.csv", "name,link\nQuokka,https://www.youtube.com/@quokkazeal\nQuokka,https://www.tiktok.com/@another\n")
	o.succeeds("", "import", "list.csv", "--yes")
	o.sees(o.fails("", "erase", "Quokka", "--yes"), "youtube.com/@quokkazeal", "tiktok.com/@another")
	o.sees(o.succeeds("", "erase", "@quokkazeal"), "Quokka", "cannot be undone", "--yes")
	o.sees(o.succeeds("", "erase", "@quokkazeal", "--yes"), "✓ Creator erased")
	o.fails("", "erase", "@quokkazeal")
	o.sees(o.succeeds("", "tool", "get_creator", `{"creator":"Quokka"}`), "another")
}
