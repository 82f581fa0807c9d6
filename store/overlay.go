package store

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// An Overlay is a [Tx] that keeps its writes in memory, over a snapshot that
// it never changes. A preview is a write run on one.
type Overlay struct {
	base   Reader
	writes map[Key][]byte // nil marks a deletion
	work   []Work
}

// A Change is one key's new value, or with a nil Value its deletion.
type Change struct {
	Key   Key
	Value []byte
}

// NewOverlay returns an empty overlay on base.
func NewOverlay(base Reader) *Overlay {
	return &Overlay{base: base, writes: map[Key][]byte{}}
}

// Base returns the snapshot under the overlay.
func (o *Overlay) Base() Reader { return o.base }

// Get implements [Reader].
func (o *Overlay) Get(key Key) []byte {
	if value, written := o.writes[key]; written {
		return value
	}
	return o.base.Get(key)
}

// Scan implements [Reader].
func (o *Overlay) Scan(keys Range) iter.Seq2[Key, []byte] {
	return func(yield func(Key, []byte) bool) {
		pending := o.changesIn(keys)
		emit := func(c Change) bool { return c.Value == nil || yield(c.Key, c.Value) }
		for key, value := range o.base.Scan(keys) {
			current := Change{key, value}
			for len(pending) > 0 && keys.order(pending[0].Key, key) <= 0 {
				next := pending[0]
				pending = pending[1:]
				if next.Key == key {
					current = next
				} else if !emit(next) {
					return
				}
			}
			if !emit(current) {
				return
			}
		}
		for _, change := range pending {
			if !emit(change) {
				return
			}
		}
	}
}

func (r Range) order(a, b Key) int {
	if r.Reverse {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

func (o *Overlay) changesIn(keys Range) []Change {
	var changes []Change
	for key, value := range o.writes {
		if keys.Contains(key) {
			changes = append(changes, Change{key, value})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return keys.order(a.Key, b.Key) })
	return changes
}

// Fail implements [Reader].
func (o *Overlay) Fail(err error) { o.base.Fail(err) }

// Put implements [Tx]. The overlay keeps value, so the caller must not reuse it.
func (o *Overlay) Put(key Key, value []byte) {
	if key == "" || len(key) > MaxKeyBytes {
		o.Fail(fmt.Errorf("a key of %d bytes cannot be stored", len(key)))
		return
	}
	if value == nil {
		value = []byte{}
	}
	o.writes[key] = value
}

// Delete implements [Tx].
func (o *Overlay) Delete(key Key) { o.writes[key] = nil }

// Enqueue implements [Tx].
func (o *Overlay) Enqueue(w Work) { o.work = append(o.work, w) }

// Changes returns what was written, in key order.
func (o *Overlay) Changes() []Change {
	changes := make([]Change, 0, len(o.writes))
	for _, key := range slices.Sorted(maps.Keys(o.writes)) {
		changes = append(changes, Change{key, o.writes[key]})
	}
	return changes
}

// Work returns what was enqueued, in order.
func (o *Overlay) Work() []Work { return o.work }

// ApplyTo repeats the overlay's writes on tx.
func (o *Overlay) ApplyTo(tx Tx) {
	for key, value := range o.writes {
		if value == nil {
			tx.Delete(key)
		} else {
			tx.Put(key, value)
		}
	}
	for _, w := range o.work {
		tx.Enqueue(w)
	}
}
