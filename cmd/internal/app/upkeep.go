package app

import (
	"crypto/subtle"
	"fmt"
	"net/http"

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
	probe := &storeProbe{App: a, asked: make(chan struct{}, 1)}
	a.services = append(a.services, probe.run)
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
