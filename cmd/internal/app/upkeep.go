package app

import (
	"context"
	"crypto/subtle"
	"fmt"
	"net/http"
	"sync"
	"time"

	"daren/store"
	"daren/tools"
	"daren/tools/upkeep"
)

func (a *App) upkeepArea() tools.Area {
	keeper := upkeep.Keeper{DB: a.DB, Retention: a.Config.Retention, Now: a.Now}
	keeper.HandleErasures(a.Runner)
	if a.Reach > NoChat {
		keeper.HandleRetention(a.Runner)
		a.services = append(a.services, keeper.Start)
	}
	return upkeep.Area()
}

// serveMonitoring adds /healthz, /readyz and /metrics. The first two are open to all, and say only yes or no.
func (a *App) serveMonitoring(m *metrics) {
	if a.Site == nil {
		return
	}
	a.Site.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	probe := &storeProbe{App: a}
	a.Site.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		// A request's context ends as the app begins to stop.
		if r.Context().Err() != nil || !probe.commits(r.Context()) {
			http.Error(w, "not ready", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	})

	token, metrics := a.Config.MetricsToken, m.handler()
	if token == "" && a.Config.HTTP.PublicURL != "" {
		return
	}
	a.Site.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		if token != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Send the config's metrics_token as a bearer token.", http.StatusUnauthorized)
			return
		}
		metrics.ServeHTTP(w, r)
	})
}

// probeTime bounds a look at the store, and is how long its answer stands, so that asking cannot load the disk.
const probeTime = 2 * time.Second

// A storeProbe finds out whether the store commits: a full disk still reads.
type storeProbe struct {
	*App
	mu  sync.Mutex
	at  time.Time
	err error
}

func (p *storeProbe) commits(ctx context.Context) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Now().Sub(p.at).Abs() < probeTime {
		return p.err == nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTime)
	defer cancel()
	p.err = p.DB.Update(ctx, func(tx store.Tx) error {
		store.Save(tx, store.K("checked"), p.Now())
		return nil
	})
	if p.at = p.Now(); p.err != nil {
		p.Log.Error("the store does not commit", "err", p.err)
	}
	return p.err == nil
}
