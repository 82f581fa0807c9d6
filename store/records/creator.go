package records

import (
	"iter"
	"slices"

	"daren/internal/creator"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
)

//	("creator", tenant, id, batch)           → creator.Creator, as that batch left it
//	("creator-spelling", tenant, text, id)   → nothing; a hint, checked against the record
//
// A creator's record is the one from the batch published last. See batch.go.

// Creator returns one creator of the library. The id of a record that was
// joined to another leads to that one.
func (r *Reader) Creator(id creator.ID) (creator.Creator, bool) {
	seen := versions{}
	c, found := r.record(id, seen)
	if found && c.SameAs != "" {
		return r.record(c.SameAs, seen) // a join repoints every earlier one, so there are no chains
	}
	return c, found
}

func (r *Reader) record(id creator.ID, seen versions) (creator.Creator, bool) {
	if id == "" || len(id) > longestSpelling {
		return creator.Creator{}, false
	}
	return first(r.current(store.Under(r.key("creator", string(id))), seen))
}

// AllCreators returns the whole library, in the order of ids.
func (r *Reader) AllCreators() iter.Seq[creator.Creator] {
	return func(yield func(creator.Creator) bool) {
		for c := range r.current(store.Under(r.key("creator")), versions{}) {
			if c.SameAs == "" && !yield(c) {
				return
			}
		}
	}
}

// current yields the published record of each id in a range.
func (r *Reader) current(keys store.Range, seen versions) iter.Seq[creator.Creator] {
	return func(yield func(creator.Creator) bool) {
		for row := range r.currentRows(keys, seen) {
			if c, ok := store.Decode[creator.Creator](r.kv, row.Key, row.Value); !ok || !r.staff() || !yield(c) {
				return
			}
		}
	}
}

func (r *Reader) currentRows(keys store.Range, seen versions) iter.Seq[store.Change] {
	return func(yield func(store.Change) bool) {
		var (
			owner   store.Key
			newest  store.Change
			highest int64
		)
		for key, value := range r.kv.Scan(keys) {
			batch := key.Last()
			if of := key[:len(key)-len(batch)-1]; of != owner {
				if highest > 0 && !yield(newest) {
					return
				}
				owner, highest = of, 0
			}
			if version := seen.of(r, batch); version > highest {
				newest, highest = store.Change{Key: key, Value: value}, version
			}
		}
		if highest > 0 {
			yield(newest)
		}
	}
}

// FindCreators returns the creators whom a name, handle or profile link may mean.
func (r *Reader) FindCreators(ref string) []creator.Creator {
	spellings := []string{creator.Loose(ref)}
	if account, ok := creator.ParseLink(ref); ok {
		spellings = account.Creator().Spellings()
	}
	var found []creator.Creator
	for _, spelling := range spellings {
		for _, id := range r.spelt(spelling) {
			c, ok := r.Creator(id)
			if ok && c.Matches(ref) && !slices.ContainsFunc(found, func(other creator.Creator) bool { return other.ID == c.ID }) {
				found = append(found, c)
			}
		}
	}
	return found
}

// longestSpelling, in runes, keeps a key short whatever a cell held.
const longestSpelling = 100

func (r *Reader) spellingKey(spelling string, more ...string) store.Key {
	return r.key("creator-spelling", text.Clip(spelling, longestSpelling)).With(more...)
}

func (r *Reader) spelt(spelling string) (ids []creator.ID) {
	for key := range r.kv.Scan(store.Under(r.spellingKey(spelling))) {
		ids = append(ids, creator.ID(key.Last()))
	}
	return ids
}

// Library returns the creators as [creator.Reconcile] reads them. It remembers
// what it has read, and so must not outlast a write.
func (r *Reader) Library() creator.Library {
	return &library{
		r: r, empty: r.LibraryVersion() == 0, seen: versions{},
		byKey: map[creator.Key][]*creator.Creator{}, byID: map[creator.ID]*creator.Creator{},
	}
}

type library struct {
	r     *Reader
	empty bool
	seen  versions
	byKey map[creator.Key][]*creator.Creator
	byID  map[creator.ID]*creator.Creator
}

func (l *library) Find(k creator.Key) []*creator.Creator {
	found, known := l.byKey[k]
	if known || l.empty {
		return found
	}
	for _, id := range l.r.spelt(k.Spelling()) {
		if c := l.get(id); c != nil && (slices.Contains(c.Keys(), k) || c.NameKey() == k) {
			found = append(found, c)
		}
	}
	l.byKey[k] = found
	return found
}

func (l *library) Has(id creator.ID) bool { return !l.empty && l.get(id) != nil }

func (l *library) get(id creator.ID) *creator.Creator {
	if l.byID[id] == nil {
		if c, found := l.r.record(id, l.seen); found {
			l.byID[id] = &c
		}
	}
	return l.byID[id]
}

// AddCreators merges a few creators into the library and makes them visible at
// once. One that has an id is saved as it is. It returns each as it now stands.
func (w *Writer) AddCreators(creators []creator.Creator) []creator.Creator {
	stored := slices.Clone(creators)
	var writes []*creator.Creator
	var seen []creator.Creator
	var places []int
	for i := range stored {
		if stored[i].ID != "" {
			writes = append(writes, &stored[i])
		} else {
			seen, places = append(seen, stored[i]), append(places, i)
		}
	}
	plan := creator.Reconcile(w.Library(), "", seen)
	for i, verdict := range plan.Verdicts {
		stored[places[i]] = *verdict.Record
	}
	plan.Writes = append(writes, plan.Writes...)
	if batch := w.NewBatch(plan); batch.Chunks() > 0 {
		for i := range batch.Chunks() {
			w.StageBatch(batch, i)
		}
		w.PublishBatch(batch)
	}
	return stored
}

// SeenCreator fingerprints what is known about a creator.
func (r *Reader) SeenCreator(id creator.ID) view.Seen { return r.seen(r.key("creator", string(id))) }
