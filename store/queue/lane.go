// Package queue runs the work that transactions enqueue: at least once, in
// order within a lane, and under a lease that fences a worker's commits.
// Work marked Once runs at most once.
//
//	("queue", "lane", lane)               → lane
//	("queue", "item", lane, seq)          → store.Work
//	("queue", "due", time, lane)          → kind of the lane's first item; a lease moves it later
//	("queue", "key", key)                 → present once the key was enqueued; see [ForgetKeys]
//	("queue", "cause", cause, lane, seq)  → kind
//	("queue", "failed", time, lease)      → Failed
package queue

import (
	"crypto/rand"
	"time"

	"daren/internal/fault"
	"daren/store"
)

// A lane holds the items from Head up to Next, and the state of the first.
type lane struct {
	Name string `json:"name"`
	Head int64  `json:"head"`
	Next int64  `json:"next"`
	attempts
}

type attempts struct {
	Kind     store.Kind `json:"kind"`
	Due      int64      `json:"due"`             // Unix nanoseconds: when to run, or when the lease ends
	Lease    string     `json:"lease,omitempty"` // set while a worker has the item
	Began    time.Time  `json:"began,omitzero"`  // of the first attempt
	Crashes  int        `json:"crashes,omitempty"`
	Failures int        `json:"failures,omitempty"`
}

func key(parts ...string) store.Key { return store.K("queue").With(parts...) }

func (l *lane) itemKey(seq int64) store.Key { return key("item", l.Name, store.Ordinal(seq)) }
func (l *lane) dueKey() store.Key           { return key("due", store.Ordinal(l.Due), l.Name) }

func (l *lane) causeKey(w store.Work, seq int64) store.Key {
	return key("cause", w.Cause, l.Name, store.Ordinal(seq))
}

// Stage runs an update on an overlay of its own, so that its failure leaves the
// rest of its group whole, and writes what it enqueued into the queue. It is for backends.
func Stage(writes *store.Overlay, fn func(store.Tx) error) (err error) {
	defer fault.Recover(&err, "panic in update")
	if err := fn(writes); err != nil {
		return err
	}
	for _, w := range writes.Work() {
		Push(writes, w)
	}
	return nil
}

// Push writes w into the queue.
func Push(tx store.Tx, w store.Work) {
	if w.Key != "" && !First(tx, w.Key) {
		return
	}
	if w.Lane == "" {
		w.Lane = rand.Text()
	}
	l, busy := store.Load[lane](tx, key("lane", w.Lane))
	l.Name = w.Lane
	store.Save(tx, l.itemKey(l.Next), w)
	if w.Cause != "" {
		tx.Put(l.causeKey(w, l.Next), []byte(w.Kind))
	}
	l.Next++
	if !busy {
		l.attempts = firstAttempt(w)
	}
	l.save(tx)
}

// First uses up a work key, and reports whether it was still unused. It is for
// an intent that leads to something other than exactly one piece of work.
func First(tx store.Tx, workKey string) bool {
	used := tx.Get(key("key", workKey)) != nil
	if !used {
		tx.Put(key("key", workKey), nil)
	}
	return !used
}

// Waiting returns the work of some kind that has not finished, lane by lane.
func Waiting(r store.Reader, kind store.Kind) []store.Work {
	var waiting []store.Work
	for w := range store.Each[store.Work](r, store.Under(key("item"))) {
		if w.Kind == kind {
			waiting = append(waiting, w)
		}
	}
	return waiting
}

func firstAttempt(w store.Work) attempts {
	first := attempts{Kind: w.Kind, Due: nanos(w.Due), Began: w.Tried}
	if !w.Tried.IsZero() {
		first.Crashes = 1
	}
	return first
}

// nanos is t in Unix nanoseconds, held to the years that those can express. The zero time gives 0.
func nanos(t time.Time) int64 { return max(0, int64(t.Sub(time.Unix(0, 0)))) }

func (l *lane) save(tx store.Tx) {
	store.Save(tx, key("lane", l.Name), l)
	tx.Put(l.dueKey(), []byte(l.Kind))
}

func (l *lane) reschedule(tx store.Tx, due time.Time) {
	tx.Delete(l.dueKey())
	l.Due = nanos(due)
	l.save(tx)
}

// pop removes the first n items, and makes the next one due.
func (l *lane) pop(tx store.Tx, n int) {
	tx.Delete(l.dueKey())
	for range n {
		if w, _ := store.Load[store.Work](tx, l.itemKey(l.Head)); w.Cause != "" {
			tx.Delete(l.causeKey(w, l.Head))
		}
		tx.Delete(l.itemKey(l.Head))
		l.Head++
	}
	next, more := store.Load[store.Work](tx, l.itemKey(l.Head))
	if !more {
		tx.Delete(key("lane", l.Name))
		return
	}
	l.attempts = firstAttempt(next)
	l.save(tx)
}
