package schedule_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	fake "daren/internal/fake/youtube"
	"daren/store"
	"daren/store/queue"
)

// A stop can come between a tick and the run that it queued. At the next start
// that run and the next tick are both overdue, and either may go first.
func TestARunThatWaitedOutAStopStandsForThoseMissed(t *testing.T) {
	for name, order := range map[string][]store.Kind{"the run first": {"schedule-watch", "schedule"}, "the tick first": {"schedule", "schedule-watch"}} {
		t.Run(name, func(t *testing.T) {
			a := newAgency(t, options{channels: market()})
			update := func(fn func(store.Tx)) {
				if err := a.DB.Update(t.Context(), func(tx store.Tx) error { fn(tx); return nil }); err != nil {
					t.Error(err)
				}
			}
			a.confirm("manager", watch, `{"at":"11:00"}`)
			// Taking the run off the queue as it begins leaves the store as such a stop does.
			var waiting []store.Work
			a.youtube.Next("search", func(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
				update(func(tx store.Tx) { queue.Hold(tx, func(store.Work) string { return "stopped" }) })
				fake.Refuse(http.StatusForbidden, "quotaExceeded")(w, r, serve)
			})
			a.jump(time.Hour)
			update(func(tx store.Tx) { waiting = queue.TakeHeld(tx, "stopped") })
			equal(t, a.spent(), "0 0 2")

			posts := a.jump(3*day + time.Hour)
			for _, kind := range order {
				update(func(tx store.Tx) {
					tx.Enqueue(waiting[slices.IndexFunc(waiting, func(w store.Work) bool { return w.Kind == kind })])
				})
				posts = append(posts, a.jump(0)...)
			}
			equal(t, a.spent(), "2 0 0")
			equal(t, a.only(posts).Lines[0], "4 new videos")
			a.pass(day)
			equal(t, a.spent(), "4 0 0")
		})
	}
}
