package queue

import (
	"strings"
	"time"

	"daren/store"
)

// Held work is the items of a lane that has no record, and so is never due.
// Each item still names the lane that it came from.
//
//	("queue", "item", "held/" + owner, n) → store.Work
const heldPrefix = "held/"

// Hold sets all work aside for its owner to release, and ends every lease. Work
// that has no owner stays due. No runner may be at work.
func Hold(tx store.Tx, ownerOf func(store.Work) string) {
	var all []store.Work
	for w := range store.Each[store.Work](tx, store.Under(key("item"))) {
		w.Key, w.Cause = "", "" // the key is used up, and nobody waits any more
		all = append(all, w)
	}
	for _, table := range []string{"lane", "item", "due", "cause"} {
		for k := range tx.Scan(store.Under(key(table))) {
			tx.Delete(k)
		}
	}
	for i, w := range all {
		if owner := ownerOf(w); owner == "" {
			tx.Enqueue(w)
		} else {
			store.Save(tx, key("item", heldPrefix+owner, store.Ordinal(i)), w)
		}
	}
}

// TakeHeld removes an owner's held work and returns it, each lane's in order.
func TakeHeld(tx store.Tx, owner string) (held []store.Work) {
	for k := range tx.Scan(store.Under(key("item", heldPrefix+owner))) {
		w, _ := store.Load[store.Work](tx, k)
		held = append(held, w)
		tx.Delete(k)
	}
	return held
}

// A Standing is where unfinished work stands.
type Standing string

// The standings.
const (
	Due   Standing = "due" // running, or waiting for its turn
	Later Standing = "later"
	Held  Standing = "held"
)

// Census calls count for each piece of unfinished work.
func Census(r store.Reader, now time.Time, count func(store.Work, Standing)) {
	for k := range r.Scan(store.Under(key("item"))) {
		switch w, _ := store.Load[store.Work](r, k); {
		case strings.HasPrefix(k.Parts()[2], heldPrefix):
			count(w, Held)
		case w.Due.After(now):
			count(w, Later)
		default:
			count(w, Due)
		}
	}
}
