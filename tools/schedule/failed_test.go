package schedule_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"daren/store"
	"daren/store/queue"
	"daren/tools"
	"daren/tools/tooltest"
)

func TestWorkThatKeepsFailingGoesToAnAdmin(t *testing.T) {
	var mended atomic.Bool
	var done atomic.Int32
	run := func(context.Context, *queue.Job) error {
		if !mended.Load() {
			return errors.New("no route to ann@example.com\nand a stack")
		}
		done.Add(1)
		return nil
	}
	a := newAgency(t, options{handle: func(r *queue.Runner) {
		for _, kind := range []store.Kind{"deliver/agency", "deliver/other", "pay"} {
			r.Handle(kind, queue.Handler{Run: run, Tries: 3})
		}
		r.Handle("click/agency", queue.Handler{Run: run, Tries: 1, GiveUp: func(store.Tx, store.Work, error) error { return nil }})
	}})
	enqueue := func(work ...store.Work) []post {
		if err := a.DB.Update(t.Context(), func(tx store.Tx) error {
			for _, w := range work {
				tx.Enqueue(w)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		return a.pass(4 * time.Hour)
	}

	equal(t, times(enqueue(store.Work{Kind: "deliver/other"}, store.Work{Kind: "click/agency"})), nil)
	told := a.only(enqueue(store.Work{Kind: "deliver/agency", Key: "first"}))
	equal(t, told.As, "admin")
	equal(t, told.Text()[1], "1 deliver/agency · 1 failed, last Mon Mar 1, 17:00 · no route to •••@example.com")
	equal(t, times(enqueue(store.Work{Kind: "deliver/agency"})), nil)
	a.only(enqueue(store.Work{Kind: "pay", Once: true, Body: []byte(`{"caller":{"tenant":"agency"}}`)}))

	type heap struct {
		Kind      string
		Retryable bool
		IDs       []string
	}
	shown := a.press("admin", a.Call("admin", "list_schedules", `{}`).View.Offers[0])
	var kinds, unsafe []string
	for _, h := range tooltest.Data[struct{ Failed []heap }](t, shown, tools.OK).Failed {
		if kinds = append(kinds, h.Kind); !h.Retryable {
			unsafe = append(unsafe, h.IDs...)
		}
	}
	equal(t, kinds, []string{"pay", "deliver/agency", "click/agency"})
	equal(t, len(shown.View.Offers), 1)
	if err := a.DB.View(t.Context(), func(r store.Reader) error {
		for _, f := range queue.Failures(r) {
			if f.Work.Kind == "deliver/other" {
				unsafe = append(unsafe, f.ID)
			}
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}

	mended.Store(true)
	equal(t, len(unsafe), 3)
	refused(t, a.Confirm("admin", "retry_work", `{"ids":`+string(tools.JSON(unsafe))+`}`), "cannot safely run again")
	refused(t, a.press("manager", shown.View.Offers[0]), "admin")
	equal(t, len(a.Call("manager", "list_schedules", `{}`).View.Offers), 0)
	equal(t, a.press("admin", shown.View.Offers[0]).View.Title, "✓ 2 queued again")
	refused(t, a.press("admin", shown.View.Offers[0]), "already retried")
	a.jump(8 * day)
	equal(t, done.Load(), 2)
	equal(t, a.Call("admin", "list_failed_work", `{}`).Quiet, true)
}

func TestScheduleOutlivesARunThatIsGivenUp(t *testing.T) {
	a := newAgency(t, options{})
	a.confirm("manager", save, `{"at":"09:00","repeat":"daily","text":"Stand-up"}`)
	a.panics.Store(5) // every try
	var got []string
	for _, p := range a.pass(3 * day) {
		got = append(got, p.at.Format("Jan 2 ")+p.Call.Tool)
	}
	equal(t, got, []string{"Mar 2 list_failed_work", "Mar 3 show_schedule_run", "Mar 4 show_schedule_run"})
}
