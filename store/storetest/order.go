package storetest

import (
	"context"
	"slices"
	"time"

	"daren/store"
)

func laneOrder(s subject) {
	r := newRig(s)
	r.handler.Workers = 8
	r.enqueue(work("a1"), work("a2"))
	r.start()
	first := r.next("a1")
	r.enqueue(work("a3"))
	r.idle()
	first.end(nil)
	r.next("a2").end(nil)
	r.next("a3").end(nil)
	r.enqueue(work("a4"))
	r.next("a4")
}

func sideBySide(s subject) {
	r := newRig(s)
	r.handler.Workers = 4
	r.start()
	loose := func(w *store.Work) { w.Lane = "" }
	r.enqueue(work("a1"), work("b1"), with(work("c1"), loose), with(work("c2"), loose))
	var running []string
	for range 4 {
		running = append(running, nameOf(await(r, r.attempts).Work))
	}
	slices.Sort(running)
	same(s, running, []string{"a1", "b1", "c1", "c2"})
}

func fairness(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"), work("a2"), work("a3"), work("b1"), with(work("c1"), func(w *store.Work) { w.Due = r.now() }))
	r.start()
	for _, name := range []string{"a1", "b1", "c1", "a2", "a3"} {
		r.next(name).end(nil)
	}
}

func workersByKind(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"), work("b1"), with(work("x1"), func(w *store.Work) { w.Kind = "another's" }))
	r.start("click")
	slow := r.next("a1")
	r.enqueue(with(work("c1"), func(w *store.Work) { w.Kind = "click" }))
	r.next("c1").end(nil)
	slow.end(nil)
	r.next("b1").end(nil)
	r.idle()
	r.start("another's")
	r.next("x1")
}

func workKeys(s subject) {
	r := newRig(s)
	keyed := func(w *store.Work) { w.Key = "intent" }
	r.enqueue(with(work("a1"), keyed), with(work("a2"), keyed))
	r.enqueue(with(work("b1"), keyed))
	r.start()
	r.next("a1").end(nil)
	r.idle()
	r.enqueue(with(work("a3"), keyed)) // also once it has run
	same(s, r.left(), nil)
}

func dueTimes(s subject) {
	r := newRig(s)
	at := func(due time.Time) func(*store.Work) { return func(w *store.Work) { w.Due = due } }
	r.enqueue(with(work("a1"), at(r.now().Add(2*time.Hour))), work("a2"), with(work("b1"), at(r.now().Add(time.Hour))),
		with(work("c1"), at(r.now().AddDate(-100, 0, 0))), with(work("d1"), at(r.now().AddDate(300, 0, 0))))
	r.start()
	r.next("c1").end(nil)
	r.advance(time.Hour - 1)
	r.idle()
	r.advance(1)
	r.next("b1").end(nil)
	r.idle()
	r.advance(time.Hour)
	r.next("a1").end(nil)
	r.next("a2").end(nil)
	r.idle()
}

func finish(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"))
	r.start()
	a := r.next("a1")
	same(s, a.Finish(s.Context(), func(tx store.Tx) error { put(tx, "t/lost"); return errRefused }), errRefused)
	same(s, r.left(), []string{"a1"})
	s.must(a.Finish(s.Context(), func(tx store.Tx) error { put(tx, "t/kept"); tx.Enqueue(work("a2")); return nil }))
	same(s, r.left(), []string{"a2"})
	a.end(errRefused) // too late to matter
	r.next("a2").end(nil)
	r.advance(time.Hour)
	r.idle()
	same(s, s.stored("t"), []string{"t/kept"})
}

func absorb(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"), work("a2"), work("a3"), work("a4"), work("a5"))
	r.start()
	for _, outcome := range []error{errRefused, nil} {
		a := r.next("a1")
		var offered []string
		s.must(a.Absorb(s.Context(), func(w store.Work) bool {
			offered = append(offered, nameOf(w))
			return nameOf(w) != "a4"
		}))
		same(s, offered, []string{"a2", "a3", "a4"}) // a failed attempt used none up
		if outcome == nil {
			s.must(a.Finish(s.Context(), func(store.Tx) error { return nil }))
			a.end(nil)
		} else {
			a.end(outcome)
			r.idle()
			r.advance(time.Minute)
		}
	}
	r.next("a4")
	same(s, r.left(), []string{"a4", "a5"})
}

func settle(s subject) {
	r := newRig(s)
	r.handler.Workers = 2
	p := r.start()
	r.enqueue(with(work("z1"), func(w *store.Work) { w.Cause = "another input" }))
	r.next("z1") // and never ends
	r.enqueue(with(work("a1"), func(w *store.Work) { w.Cause = "input" }))
	settled := make(chan error, 1)
	r.runners.Go(func() { settled <- p.Settle(s.Context(), "input") })

	a := r.next("a1")
	s.must(a.Finish(s.Context(), func(tx store.Tx) error {
		tx.Enqueue(work("b1"))
		tx.Enqueue(with(work("c1"), func(w *store.Work) { w.Due = r.now().Add(time.Hour) }))
		tx.Enqueue(with(work("d1"), func(w *store.Work) { w.Kind = "another's" }))
		return nil
	}))
	a.end(nil)
	follower := r.next("b1")
	same(s, follower.Cause, "input")
	same(s, len(settled), 0)
	follower.end(nil)
	s.must(await(r, settled))

	impatient, cancel := context.WithTimeout(s.Context(), time.Millisecond)
	defer cancel()
	same(s, p.Settle(impatient, ""), context.DeadlineExceeded)
}
