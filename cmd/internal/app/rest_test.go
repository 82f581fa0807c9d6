package app

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"testing"
	"time"

	"daren/internal/creator"
	fakenox "daren/internal/fake/nox"
	"daren/internal/nox"
	"daren/internal/provider"
	"daren/store/postgres/pgtest"
)

func TestEveryReplicaRestsAfterOneIsRateLimited(t *testing.T) {
	t.Parallel()
	address, server := pgtest.URL(t), fakenox.Start(t)
	replica := func(key string) *nox.Client {
		a := &App{Options: Options{DB: pgtest.Open(t, address), Log: slog.New(slog.DiscardHandler), Now: time.Now}}
		return a.newNox(nox.Config{Endpoint: provider.Endpoint{APIKey: key, BaseURL: server.URL()}})
	}
	limited, other := replica(fakenox.Key), replica(fakenox.Key)
	if err := other.Pace(t.Context()); err != nil {
		t.Fatal(err)
	}
	server.Next("search", func(w http.ResponseWriter, _ *http.Request, _ http.HandlerFunc) {
		http.Error(w, `{"success":false,"error_code":"RATE_LIMITED"}`, http.StatusTooManyRequests)
	})
	query := provider.Query{Text: "phones", Platforms: []creator.Platform{creator.YouTube}}
	if _, err := limited.Search(t.Context(), query, 1, nil); provider.TroubleOf(err) != provider.RateLimit {
		t.Fatal(err)
	}

	soon, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if err := other.Pace(soon); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("another replica's next call got %v", err)
	}
	if err := replica("another-key").Pace(t.Context()); err != nil {
		t.Errorf("a call with another key got %v", err)
	}
}
