package storetest

import (
	"context"
	"slices"
	"time"

	"daren/store"
	"daren/store/queue"
)

func longScans(s subject) {
	var want []string
	s.update(func(tx store.Tx) {
		want = nil
		for i := range 200 {
			key, size := store.K("t", store.Ordinal(i)), 0
			if i%40 < 3 && i < 50 {
				size = 1 << 20 // so that a backend's pages end by size as well as by count
			}
			tx.Put(key, make([]byte, size))
			want = append(want, key.String())
		}
	})
	same(s, s.stored("t"), want)
	slices.Reverse(want)
	s.view(func(r store.Reader) { same(s, scan(r, store.Under(store.K("t")).Backward()), want) })
}

func manyLookUps(s subject) {
	const rows = 6000
	key := func(i int) store.Key { return store.K("t", "tenant", store.Ordinal(i)) }
	s.update(func(tx store.Tx) {
		for i := 0; i < rows; i += 2 {
			tx.Put(key(i), []byte(key(i)))
		}
	})
	s.view(func(r store.Reader) {
		for step := range rows {
			i := step * 7919 % rows // each once, out of order
			if got := r.Get(key(i)); (got != nil) != (i%2 == 0) || got != nil && store.Key(got) != key(i) {
				s.Fatalf("row %d is %q", i, got)
			}
			if even := i - i%2; step%10 == 0 && even+2 < rows {
				near := store.Range{From: key(even), To: key(even + 3)}
				same(s, scan(r, near), []string{key(even).String(), key(even + 2).String()})
				same(s, scan(r, near.Backward()), []string{key(even + 2).String(), key(even).String()})
			}
		}
	})
}

func rates(s subject) {
	rate, start := queue.Rate{Name: "calls", Every: time.Second, Burst: 3}, newRig(s).now()
	allowed := func(after time.Duration) (n int) {
		for _, err := range s.together(10, func(_ int, tx store.Tx) error {
			if !rate.Allow(tx, start.Add(after)) {
				return errRefused
			}
			return nil
		}) {
			if err == nil {
				n++
			}
		}
		return n
	}
	same(s, allowed(0), 3)
	s.view(func(r store.Reader) { same(s, rate.Delay(r, start.Add(time.Millisecond)), 999*time.Millisecond) })
	same(s, allowed(time.Second-1), 0)
	same(s, allowed(2*time.Second), 2)
	same(s, allowed(time.Second), 0) // a process whose clock is a little behind
	same(s, allowed(time.Hour), 3)
	same(s, allowed(0), 3) // a clock that was set back blocks nobody

	hourly := queue.Rate{Name: "waits", Every: time.Hour}
	s.must(hourly.Wait(s.Context(), s.db))
	impatient, cancel := context.WithTimeout(s.Context(), 20*time.Millisecond)
	defer cancel()
	same(s, hourly.Wait(impatient, s.db), context.DeadlineExceeded)
}

func guests(s subject) {
	r := newRig(s)
	causedBy := func(cause string) func(*store.Work) { return func(w *store.Work) { w.Cause = cause } }
	r.enqueue(work("a1"), with(work("b1"), causedBy("another's")), with(work("c1"), causedBy("mine")))
	guest := r.newRunner()
	guest.Handle(stepped, r.handler)
	guest.BeGuest()
	ctx, leave := context.WithCancel(s.Context())
	defer leave()
	settled := make(chan error, 1)
	r.runners.Go(func() { guest.Run(ctx) })
	r.runners.Go(func() { settled <- guest.Settle(ctx, "mine") })
	r.next("c1").end(nil) // though the others sort before it
	s.must(await(r, settled))
	same(s, r.left(), []string{"a1", "b1"})
}
