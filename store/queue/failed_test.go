package queue_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"daren/internal/logs"
	"daren/store"
	"daren/store/queue"
)

func TestAFailureIsLoggedWithItsTurnAndStoredWithNoContact(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		var logged strings.Builder
		r := queue.NewRunner(db, logs.New(&logged, logs.Text, slog.LevelInfo, nil), time.Now)
		r.Handle("job", queue.Handler{
			Tries: 2, Turn: func(w store.Work) string { return w.Lane },
			Run: func(context.Context, *queue.Job) error { return errors.New("550 amy@creator.example") },
		})
		db.enqueue(store.Work{Kind: "job", Lane: "t1x"})
		db.runners.Go(func() { r.Run(t.Context()) })
		time.Sleep(time.Minute)
		synctest.Wait()

		if lines := logged.String(); strings.Count(lines, "\n") != 2 || strings.Count(lines, "turn=t1x") != 2 {
			t.Errorf("the retry and the giving up are logged as:\n%s", lines)
		}
		if err := db.View(t.Context(), func(snapshot store.Reader) error {
			if failed := queue.Failures(snapshot); len(failed) != 1 || failed[0].Reason != "550 •••@creator.example" {
				t.Errorf("stored %+v", failed)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	})
}
