package records

import (
	"slices"
	"time"

	"daren/store"
)

//	(bookkeeping, tenant, "age", conversation, scope) → age

// An age dates a transcript, whose entries carry no time of their own.
type age struct {
	Marks []mark `json:"marks,omitempty"` // oldest first
	Floor int    `json:"floor,omitempty"` // the entries below it are to be deleted
}

// A mark says that the entries below To had been written by At.
type mark struct {
	To int       `json:"to"`
	At time.Time `json:"at"`
}

// sibling returns the key, in another table, of the conversation that key belongs to.
func (r *Reader) sibling(key store.Key, table string, before ...string) store.Key {
	return r.key(table, before...).With(key.Parts()[2:4]...)
}

// forget makes the conversation that key belongs to start afresh. Its entries go at the next [sweeper.purge].
func (w *Writer) forget(key store.Key) {
	c, _ := store.Load[Conversation](w.kv, w.sibling(key, "conversation"))
	c = c.afresh()
	save(w, w.sibling(key, "conversation"), c)
	save(w, w.sibling(key, bookkeeping, "age"), age{Floor: c.History.From})
}

// afresh leaves a gap in the numbering, so that no old trace or summary belongs to what comes next.
func (c Conversation) afresh() Conversation {
	return Conversation{History: Window{c.History.To + 1, c.History.To + 1}}
}

// expireTranscripts deletes old entries that have been folded away, and all of a conversation that has been idle.
func (s *sweeper) expireTranscripts(before, now time.Time) error {
	sweepTable(s, "conversation", func(w *Writer, key store.Key, c Conversation) {
		ageKey := w.sibling(key, bookkeeping, "age")
		a, _ := store.Load[age](w.kv, ageKey)
		recent := slices.DeleteFunc(slices.Clone(a.Marks), func(m mark) bool { return m.At.Before(before) })
		old := a.Marks[:len(a.Marks)-len(recent)]
		switch last := len(a.Marks) - 1; {
		case c.History.To == a.Floor:
			return
		case last < 0 || a.Marks[last].To < c.History.To:
			recent = append(recent, mark{c.History.To, now})
		case len(recent) == 0:
			w.forgetIdle(key)
			return
		case len(old) == 0:
			return
		}
		if len(old) > 0 {
			a.Floor = max(a.Floor, min(old[len(old)-1].To, c.History.From))
		}
		save(w, ageKey, age{recent, a.Floor})
	})
	s.purge()
	return s.err
}

func (w *Writer) forgetIdle(conversation store.Key) {
	w.forget(conversation)
	for _, table := range []string{"focus", "note"} {
		for key := range w.kv.Scan(store.Under(w.sibling(conversation, table))) {
			w.tx.Delete(key)
		}
	}
}

// purge deletes the entries and summaries below each conversation's floor.
func (s *sweeper) purge() {
	var below []store.Range
	s.view(func(r *Reader) {
		for key, value := range r.kv.Scan(store.Under(r.key(bookkeeping, "age"))) {
			a, _ := store.Decode[age](r.kv, key, value)
			for _, table := range []string{"transcript", "summary"} {
				if entries := r.key(table, key.Parts()[3:]...); a.Floor > 0 {
					below = append(below, store.Range{From: entries, To: entries.With(store.Ordinal(a.Floor))})
				}
			}
		}
	})
	for _, keys := range below {
		s.clear(keys)
	}
}
