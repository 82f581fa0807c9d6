package app

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"time"

	"daren/store"
	"daren/store/bolt"
)

// A fullDisk still reads.
type fullDisk struct {
	store.DB
	full bool
}

func (d *fullDisk) Update(ctx context.Context, fn func(store.Tx) error) error {
	if d.full {
		return errors.New("no space left on device")
	}
	return d.DB.Update(ctx, fn)
}

func TestReadyMeansThatTheStoreCommits(t *testing.T) {
	t.Parallel()
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	disk, now := &fullDisk{DB: db}, time.Now()
	o := Options{DB: disk, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return now }}
	a := &App{Options: o, Site: &Site{ServeMux: http.NewServeMux()}}
	a.serveMonitoring(newMetrics(o))
	stopping, stop := context.WithCancel(t.Context())
	stop()
	for _, test := range []struct {
		ctx  context.Context
		full bool
		path string
		want int
	}{
		{t.Context(), false, "/readyz", 200}, {t.Context(), true, "/readyz", 503}, {t.Context(), true, "/healthz", 200},
		{t.Context(), false, "/readyz", 200}, {stopping, false, "/readyz", 503},
	} {
		disk.full, now = test.full, now.Add(probeTime)
		answer := httptest.NewRecorder()
		if a.Site.ServeHTTP(answer, httptest.NewRequestWithContext(test.ctx, http.MethodGet, test.path, nil)); answer.Code != test.want {
			t.Errorf("%+v: got %d", test, answer.Code)
		}
	}
}
