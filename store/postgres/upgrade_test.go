package postgres_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"daren/store"
	"daren/store/postgres"
	"daren/store/postgres/pgtest"
)

func stamp(t *testing.T, db store.DB, format int) {
	t.Helper()
	must(t, db.Update(t.Context(), func(tx store.Tx) error {
		store.Save(tx, store.FormatKey, format)
		return nil
	}))
}

func storedFormat(t *testing.T, db store.DB) (format int) {
	t.Helper()
	must(t, db.View(t.Context(), func(r store.Reader) error {
		format, _ = store.Load[int](r, store.FormatKey)
		return nil
	}))
	return format
}

func TestAMigrationWaitsForOlderProcessesToStop(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	peer := pgtest.Open(t, address) // of this build, so it is in nobody's way
	stamp(t, peer, store.Format-1)
	config, err := pgx.ParseConfig(address)
	must(t, err)
	config.RuntimeParams["application_name"] = peer.Channel() + " OLDER"
	older, err := pgx.ConnectConfig(t.Context(), config)
	must(t, err)

	_, err = postgres.Open(t.Context(), address)
	if !strings.Contains(fmt.Sprint(err), "stop every older process") || storedFormat(t, peer) != store.Format-1 {
		t.Errorf("beside an older process: got %v, and format %d", err, storedFormat(t, peer))
	}
	must(t, older.Close(t.Context()))
	if got := storedFormat(t, pgtest.Open(t, address)); got != store.Format {
		t.Errorf("once it had gone, the format was %d", got)
	}
}

func TestAProcessThatMissedAMigrationWritesNothing(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	stale := pgtest.Open(t, address)
	must(t, stale.Update(t.Context(), increment))
	stamp(t, pgtest.Open(t, address), store.Format+1)

	if err := stale.Update(t.Context(), increment); !strings.Contains(fmt.Sprint(err), "upgrade Daren") {
		t.Errorf("got %v", err)
	}
	wantCount(t, stale, 1)
}
