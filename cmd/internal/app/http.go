package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"daren/cmd/internal/config"
)

// usualAddress keeps links the same from one start to the next, where it is free.
const usualAddress = "127.0.0.1:8420"

// A Site is the process's one HTTP listener. Handlers are added before the app runs.
//
// No handler is reached under a host name that the config does not give, or by
// a browser's cross-origin write. One that streams must lift its write deadline.
type Site struct {
	*http.ServeMux
	// URL is where people reach it, with no slash at the end.
	URL string

	socket net.Listener
	log    *slog.Logger
}

// openSite takes the port at once, so that its URL is known to the rest of the wiring.
func openSite(c config.HTTP, log *slog.Logger) (*Site, error) {
	socket, err := net.Listen("tcp", cmp.Or(c.Listen, usualAddress))
	if err != nil && c.Listen == "" {
		socket, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("http.listen: %w", err)
	}
	base := cmp.Or(strings.TrimSuffix(c.PublicURL, "/"), "http://"+socket.Addr().String())
	return &Site{ServeMux: http.NewServeMux(), URL: base, socket: socket, log: log}, nil
}

// serve answers until ctx ends, which also ends the requests under way, and then waits for them.
func (s *Site) serve(ctx context.Context) error {
	sameOrigin := http.NewCrossOriginProtection()
	if err := sameOrigin.AddTrustedOrigin(s.URL); err != nil { // a proxy may rewrite Host
		return errors.Join(err, s.socket.Close())
	}
	server := &http.Server{
		Handler:           s.checkHost(sameOrigin.Handler(s.ServeMux)),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, WriteTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10,
	}
	s.log.Info("listening", "address", s.socket.Addr().String(), "url", s.URL)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.socket) }()
	select {
	case err := <-failed:
		return errors.Join(fmt.Errorf("serve HTTP: %w", err), server.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // what is still open after that is cut off
	<-failed
	return server.Close()
}

// checkHost defeats DNS rebinding, which needs a name that somebody else controls. A bare address is none.
func (s *Site) checkHost(next http.Handler) http.Handler {
	own, _ := url.Parse(s.URL) // the config has checked it
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		if _, err := netip.ParseAddr(host); err != nil && host != "localhost" && host != strings.ToLower(own.Hostname()) {
			http.Error(w, "Daren does not answer under this host name. Its http.public_url says where it does.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
