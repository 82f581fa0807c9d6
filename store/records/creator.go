package records

import (
	"daren/internal/creator"
	"daren/internal/view"
	"daren/store"
)

// Creator returns one creator of the library.
func (r *Reader) Creator(id creator.ID) (creator.Creator, bool) {
	return load(r, r.key("creator", string(id)), staffOnly[creator.Creator](r))
}

// FindCreators returns the creators whom a name, handle or profile link may mean.
func (r *Reader) FindCreators(ref string) []creator.Creator {
	var found []creator.Creator
	for c := range each(r, store.Under(r.key("creator")), staffOnly[creator.Creator](r)) {
		if c.Matches(ref) {
			found = append(found, c)
		}
	}
	return found
}

// AddCreators saves a few creators and makes them visible at once.
func (w *Writer) AddCreators(creators []creator.Creator) {
	for _, c := range creators {
		save(w, w.key("creator", string(c.ID)), c)
	}
}

// SeenCreator fingerprints what is known about a creator.
func (r *Reader) SeenCreator(id creator.ID) view.Seen { return r.seen(r.key("creator", string(id))) }
