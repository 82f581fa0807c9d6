package app

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"daren/store"
	"daren/store/bolt"
)

// A badDisk still reads. Like a real one, it heeds no context.
type badDisk struct {
	store.DB
	commits chan error // each commit waits here for its fate
}

func (d badDisk) Update(ctx context.Context, fn func(store.Tx) error) error {
	if err := <-d.commits; err != nil {
		return err
	}
	return d.DB.Update(ctx, fn)
}

func TestReadyMeansThatTheStoreCommits(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		disk := badDisk{db, make(chan error, 1)}
		o := Options{DB: disk, Log: slog.New(slog.DiscardHandler), Now: time.Now}
		a := &App{Options: o, Site: &Site{ServeMux: http.NewServeMux()}}
		a.serveMonitoring(newMetrics(o))
		ctx, stop := context.WithCancel(t.Context())
		var probing sync.WaitGroup
		probing.Go(func() { _ = a.services[0](ctx) })
		defer probing.Wait()
		defer stop()
		expect := func(why, path string, status int, after time.Duration) {
			t.Helper()
			answer, began := httptest.NewRecorder(), time.Now()
			if a.Site.ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil)); answer.Code != status || time.Since(began) != after {
				t.Errorf("%s: %s gave %d after %v", why, path, answer.Code, time.Since(began))
			}
		}

		disk.commits <- nil
		expect("a sound disk", "/readyz", 200, 0)
		expect("the answer stands", "/readyz", 200, 0)
		time.Sleep(probeTime)
		disk.commits <- errors.New("no space left on device")
		expect("a full disk", "/readyz", 503, 0)
		time.Sleep(probeTime)
		expect("a commit stalls", "/readyz", 503, stalledAfter)
		expect("it is still stalled", "/readyz", 503, 0)
		expect("it is still stalled", "/healthz", 200, 0)
		disk.commits <- nil
		synctest.Wait()
		expect("it has ended", "/readyz", 200, 0)
		stop()
		expect("Daren is stopping", "/readyz", 503, 0)
	})
}
