package storetest

import (
	"context"
	"time"

	"daren/store"
	"daren/store/queue"
)

func (r *rig) failures() (names []string) {
	r.view(func(snapshot store.Reader) {
		for _, failed := range queue.Failures(snapshot) {
			names = append(names, nameOf(failed.Work))
		}
	})
	return names
}

func retries(s subject) {
	r := newRig(s)
	r.handler.Tries = 3
	r.enqueue(work("a1"), work("a2"))
	r.start()
	a, began := r.next("a1"), r.now()
	same(s, a.Since, time.Time{})
	for _, wait := range []time.Duration{250 * time.Millisecond, 500 * time.Millisecond} {
		a.end(errRefused)
		r.idle()
		r.advance(wait - 1)
		r.idle()
		r.advance(1)
		a = r.next("a1")
		same(s, a.Since, began)
	}
	a.outcome <- func() error { panic("oops") }
	same(s, r.next("a2").Since, time.Time{})
	same(s, s.stored("told"), []string{"told/a1: panic: oops"})
	same(s, r.failures(), []string{"a1"})
}

func verdicts(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"), work("a2"))
	r.start()
	r.next("a1").end(queue.After(time.Hour, errRefused))
	r.idle()
	r.advance(time.Hour - 1)
	r.idle()
	r.advance(1)
	r.next("a1").end(queue.Hopeless(errRefused))
	r.next("a2").end(queue.Hopeless(errRefused))
	r.idle()
	same(s, s.stored("told"), []string{"told/a1: refused", "told/a2: refused"})
	same(s, len(r.failures()), 2) // at one instant, in one lane
}

func brokenGiveUp(s subject) {
	r := newRig(s)
	r.handler.GiveUp = func(tx store.Tx, _ store.Work, _ error) error { put(tx, "told/half"); panic("oops") }
	r.enqueue(work("a1"), work("a2"))
	r.start()
	r.next("a1").end(queue.Hopeless(errRefused))
	r.next("a2")
	same(s, s.stored("told"), nil)
	same(s, r.failures(), []string{"a1"})
}

func crashes(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"), work("a2"))
	p := r.start()
	for crash := range 3 {
		same(s, r.next("a1").Since.IsZero(), crash == 0)
		p = r.restart(p)
	}
	r.next("a2")
	same(s, s.stored("told"), []string{"told/a1: " + queue.ErrCrashed.Error()})
}

func atMostOnce(w *store.Work) { w.Once = true }

func once(s subject) {
	r := newRig(s)
	r.enqueue(with(work("a1"), atMostOnce), with(work("a2"), atMostOnce), with(work("a3"), atMostOnce))
	p := r.start()
	r.next("a1").end(queue.After(time.Second, errRefused))
	r.next("a2")
	r.restart(p)
	r.next("a3").end(nil) // it had not begun, so the crash is nothing to it
	r.advance(time.Hour)
	r.idle()
	same(s, s.stored("told"), []string{"told/a1: refused", "told/a2: " + queue.ErrCrashed.Error()})
}

func fencing(s subject) {
	r := newRig(s)
	r.enqueue(work("a1"), work("a2"))
	hung := r.start()
	stale := r.next("a1")
	hung.stop()
	r.start()
	r.idle() // the lease still holds
	r.advance(time.Minute)
	fresh := r.next("a1")

	write := func(path string) func(store.Tx) error {
		return func(tx store.Tx) error { put(tx, path); return nil }
	}
	same(s, stale.Update(s.Context(), write("t/stale")), queue.ErrLeaseLost)
	same(s, stale.Finish(s.Context(), write("t/stale")), queue.ErrLeaseLost)
	stale.end(nil)
	await(r, hung.stopped)
	same(s, r.left(), []string{"a1", "a2"})
	s.must(fresh.Finish(s.Context(), write("t/fresh")))
	same(s, s.stored("t"), []string{"t/fresh"})
}

func shutdown(s subject) {
	r := newRig(s)
	r.handler.Tries, r.handler.Workers = 1, 2
	r.enqueue(work("a1"))
	for range 4 { // more than crashes or tries would allow
		p := r.start()
		a := r.next("a1")
		p.stop()
		await(r, a.ctx.Done())
		a.end(context.Canceled)
		await(r, p.stopped)
	}
	p := r.start()
	r.next("a1").end(nil)

	r.enqueue(with(work("b1"), atMostOnce), work("b2"))
	paid := r.next("b1")
	p.stop()
	s.must(paid.ctx.Err())
	s.must(paid.Finish(paid.ctx, func(store.Tx) error { return nil }))
	paid.end(nil)
	await(r, p.stopped)
	same(s, r.left(), []string{"b2"})
	same(s, r.failures(), nil)
}
