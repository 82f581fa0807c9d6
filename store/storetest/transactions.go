package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"daren/store"
)

var errRefused = errors.New("refused")

func put(tx store.Tx, paths ...string) {
	for _, path := range paths {
		tx.Put(store.K(strings.Split(path, "/")...), []byte(path))
	}
}

func ranges(s subject) {
	ordered := []string{"t", "t/", "t/\x00", "t/B", "t/a", "t/a/z", "t/a b", "t/ab", "t/华", "t/\xff"}
	check := func(r store.Reader) {
		all := store.Under(store.K("t"))
		for keys, want := range map[store.Range][]string{
			all:                              ordered,
			store.Under(store.K("t", "a")):   {"t/a", "t/a/z"},
			all.Starting(store.K("t", "aa")): ordered[7:],
			{From: store.K("t", "B"), To: store.K("t", "ab")}: ordered[3:7],
			{From: store.K("t", "ab"), To: store.K("t", "B")}: nil,
			store.Under(store.K("t", "c")):                    nil,
			store.Under(store.K("a")):                         nil,
			store.Under(store.K("zz")):                        {"zz/last"},
		} {
			same(s, scan(r, keys), want)
			backward := scan(r, keys.Backward())
			slices.Reverse(backward)
			same(s, backward, want)
		}
		for key := range r.Scan(all.Backward()) {
			same(s, key.Last(), "\xff")
			break
		}
	}
	s.update(func(tx store.Tx) { put(tx, "tt", "t/ab", "t/B", "t/\xff", "t/a/z", "s/z") })
	s.update(func(tx store.Tx) {
		put(tx, "zz/last", "t/华", "t", "t/a", "t/\x00", "t/a b", "t/")
		check(tx)
	})
	s.view(check)
}

func ownWrites(s subject) {
	s.update(func(tx store.Tx) { put(tx, "t/1", "t/2", "t/3") })
	s.update(func(tx store.Tx) {
		tx.Delete(store.K("t", "1"))
		tx.Delete(store.K("t", "never there"))
		tx.Put(store.K("t", "2"), []byte("new"))
		same(s, tx.Get(store.K("t", "1")) == nil, true)
		var seen []string
		for key, value := range tx.Scan(store.Under(store.K("t"))) {
			seen = append(seen, string(value))
			tx.Put(key.With("copy"), value) // this scan must not meet it
		}
		same(s, seen, []string{"new", "t/3"})
	})
	same(s, s.stored("t"), []string{"t/2", "t/2/copy", "t/3", "t/3/copy"})
}

func values(s subject) {
	want := map[store.Key][]byte{
		store.K("nil"): nil, store.K("empty"): {}, store.K("large"): bytes.Repeat([]byte{0, 0xff}, 1<<19),
		store.K(strings.Repeat("k", store.MaxKeyBytes-1)): []byte("the longest key"),
	}
	s.update(func(tx store.Tx) {
		for key, value := range want {
			tx.Put(key, value)
		}
	})
	s.view(func(r store.Reader) {
		for key, value := range want {
			if got := r.Get(key); got == nil || !bytes.Equal(got, value) {
				s.Errorf("%.20v has %d bytes and not %d, or is missing", key, len(got), len(value))
			}
		}
	})
}

func snapshot(s subject) {
	s.update(func(tx store.Tx) { put(tx, "t/old") })
	s.view(func(r store.Reader) {
		same(s, scan(r, store.Under(store.K("t"))), []string{"t/old"})
		written := make(chan error)
		go func() {
			written <- s.db.Update(s.Context(), func(tx store.Tx) error { put(tx, "t/new"); return nil })
		}()
		s.must(<-written)
		same(s, scan(r, store.Under(store.K("t"))), []string{"t/old"})
	})
}

func rollback(s subject) {
	s.update(func(tx store.Tx) { put(tx, "t/kept") })
	before := s.stored()
	write := func(outcome error) func(store.Tx) error {
		return func(tx store.Tx) error {
			put(tx, "t/new")
			tx.Delete(store.K("t", "kept"))
			tx.Enqueue(store.Work{Kind: "lost", Key: "intent"})
			return outcome
		}
	}
	same(s, s.db.Update(s.Context(), write(errRefused)), errRefused)
	cancelled, cancel := context.WithCancel(s.Context())
	cancel()
	same(s, s.db.Update(cancelled, write(nil)), context.Canceled)
	same(s, s.db.View(cancelled, func(store.Reader) error { return nil }), context.Canceled)
	same(s, s.stored(), before)
}

func poison(s subject) {
	s.update(func(tx store.Tx) { put(tx, "not json") })
	before := s.stored()
	for want, spoil := range map[string]func(store.Tx){
		"refused":          func(tx store.Tx) { tx.Fail(errRefused); tx.Fail(errors.New("a consequence")) },
		"decode not json":  func(tx store.Tx) { store.Load[int](tx, store.K("not json")) },
		"encode func":      func(tx store.Tx) { store.Save(tx, store.K("f"), func() {}) },
		"a key of 0 bytes": func(tx store.Tx) { tx.Put("", nil) },
		"a key of 2001":    func(tx store.Tx) { put(tx, strings.Repeat("k", store.MaxKeyBytes)) },
		"cannot be stored": func(tx store.Tx) { tx.Enqueue(store.Work{Lane: strings.Repeat("k", store.MaxKeyBytes)}) },
		"on an overlay":    func(tx store.Tx) { store.NewOverlay(tx).Fail(errors.New("on an overlay")) },
	} {
		err := s.db.Update(s.Context(), func(tx store.Tx) error { put(tx, "before"); spoil(tx); put(tx, "after"); return nil })
		if !strings.Contains(fmt.Sprint(err), want) {
			s.Errorf("got %v, want %s", err, want)
		}
	}
	same(s, s.stored(), before)
	misled := errors.New("not found")
	same(s, s.db.Update(s.Context(), func(tx store.Tx) error { tx.Fail(errRefused); return misled }), errRefused)
	same(s, s.db.View(s.Context(), func(r store.Reader) error { r.Fail(errRefused); return misled }), errRefused)
}

// together runs n updates at once, and returns their errors.
func (s subject) together(n int, fn func(i int, tx store.Tx) error) []error {
	errs := make([]error, n)
	var updates sync.WaitGroup
	for i := range n {
		updates.Go(func() { errs[i] = s.db.Update(s.Context(), func(tx store.Tx) error { return fn(i, tx) }) })
	}
	updates.Wait()
	return errs
}

func serialisable(s subject) {
	const writers, seats = 40, 3
	s.must(errors.Join(s.together(writers, func(_ int, tx store.Tx) error {
		n, _ := store.Load[int](tx, store.K("counter"))
		store.Save(tx, store.K("counter"), n+1)
		return nil
	})...))
	s.view(func(r store.Reader) { same(s, string(r.Get(store.K("counter"))), strconv.Itoa(writers)) })

	// No two of these write the same key, so snapshot isolation would seat too many.
	s.must(errors.Join(s.together(writers, func(i int, tx store.Tx) error {
		if len(scan(tx, store.Under(store.K("seat")))) < seats {
			put(tx, "seat/"+strconv.Itoa(i))
		}
		return nil
	})...))
	same(s, len(s.stored("seat")), seats)
}

func badNeighbours(s subject) {
	errs := s.together(40, func(i int, tx store.Tx) error {
		put(tx, "t/"+store.Ordinal(i))
		switch i % 4 {
		case 1:
			return errRefused
		case 2:
			tx.Fail(errRefused)
		case 3:
			panic(errRefused)
		}
		return nil
	})
	var want []string
	for i, err := range errs {
		if i%4 == 0 {
			s.must(err)
			want = append(want, "t/"+store.Ordinal(i))
		} else if !strings.Contains(fmt.Sprint(err), "refused") {
			s.Errorf("update %d: got %v", i, err)
		}
	}
	same(s, s.stored("t"), want)
}

func format(s subject) {
	s.must(store.CheckFormat(s.Context(), s.db))
	s.update(func(tx store.Tx) {
		same(s, string(tx.Get(store.K("format"))), strconv.Itoa(store.Format))
		store.Save(tx, store.K("format"), store.Format+1)
	})
	if err := store.CheckFormat(s.Context(), s.db); !strings.Contains(fmt.Sprint(err), "upgrade Daren") {
		s.Errorf("got %v", err)
	}
}
