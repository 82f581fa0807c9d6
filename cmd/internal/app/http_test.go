package app

import (
	"log/slog"
	"net/http"
	"testing"

	"daren/cmd/internal/config"
)

func startSite(t *testing.T, c config.HTTP) *Site {
	t.Helper()
	site, err := openSite(c, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	site.HandleFunc("/", func(http.ResponseWriter, *http.Request) {})
	stopped := make(chan error)
	go func() { stopped <- site.serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return site
}

func TestOnlyANamedPortCanBeTaken(t *testing.T) {
	t.Parallel()
	first, second := startSite(t, config.HTTP{}), startSite(t, config.HTTP{})
	if first.URL == second.URL {
		t.Errorf("both are at %s", first.URL)
	}
	if _, err := openSite(config.HTTP{Listen: first.socket.Addr().String()}, first.log); err == nil {
		t.Error("a port was opened twice")
	}
}

func TestSiteChecksHostAndOrigin(t *testing.T) {
	t.Parallel()
	site := startSite(t, config.HTTP{Listen: "127.0.0.1:0", PublicURL: "https://daren.example.com/"})
	for _, try := range []struct {
		host, origin string
		want         int
	}{
		{"localhost:8420", "", http.StatusOK},
		{"[::1]:8420", "", http.StatusOK},
		{"Daren.example.com", "", http.StatusOK},
		{"127.0.0.1:8420", "https://daren.example.com", http.StatusOK},
		{"other.example.com", "", http.StatusForbidden},
		{"localhost.example.com", "", http.StatusForbidden},
		{"localhost:8420", "https://other.example.com", http.StatusForbidden},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+site.socket.Addr().String(), nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Host = try.host
		request.Header.Set("Origin", try.origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != try.want {
			t.Errorf("%+v: got %d", try, response.StatusCode)
		}
	}
}
