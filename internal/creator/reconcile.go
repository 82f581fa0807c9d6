package creator

import (
	"cmp"
	"slices"
	"strconv"
)

// A Library is the records that new observations are compared with.
type Library interface {
	// Find returns the records that have k among their keys or as their name key.
	Find(k Key) []*Creator
	// Has reports whether any record has, or once had, the id.
	Has(id ID) bool
}

// An Outcome says what an observation does to the library.
type Outcome int

// The outcomes.
const (
	Added Outcome = iota + 1
	Updated
	Unchanged
	Repeated // an earlier observation in the same batch is of the same account
)

// A Verdict is what became of one observation.
type Verdict struct {
	Outcome  Outcome
	Record   *Creator // as it stands afterwards
	First    int      // if repeated: the observation that counted
	Differs  bool     // if repeated: it disagrees with that one
	Namesake bool     // if added: another record has this name, and they are kept apart
}

// A Plan is what a batch of observations does to a library.
type Plan struct {
	Verdicts []Verdict  // one for each observation
	Writes   []*Creator // the records to store; none if nothing was learned
	Joined   int        // records that turned out to be the same account as another
	// SameNames holds the updated records that are still found by all that found them before, and no more.
	SameNames map[ID]bool
}

// Reconcile works out what the observations from one source add to lib.
// Applying the plan and reconciling the same observations again writes nothing.
func Reconcile(lib Library, source string, seen []Creator) Plan {
	r := reconciler{
		lib: lib, seen: seen,
		of:    make([]*entry, len(seen)),
		byID:  make(map[ID]*entry, len(seen)),
		byKey: make(map[Key][]*entry, len(seen)),
	}
	// Observations that name an account in several ways go first, so that the
	// rest find it whichever way they name it.
	var byStrength [4][]int
	for i := range seen {
		s := strength(&seen[i])
		byStrength[s] = append(byStrength[s], i)
	}
	for _, i := range slices.Concat(byStrength[3], byStrength[2], byStrength[1]) {
		r.placeAccount(i)
	}
	r.placeNames(source, byStrength[0])
	return r.plan()
}

func strength(c *Creator) int {
	switch {
	case c.PlatformID != "" && c.Handle != "":
		return 3
	case c.PlatformID != "":
		return 2
	case c.NameOnly():
		return 0
	}
	return 1
}

type reconciler struct {
	lib   Library
	seen  []Creator
	of    []*entry // by observation
	byID  map[ID]*entry
	byKey map[Key][]*entry
}

// An entry is one record that the batch speaks of.
type entry struct {
	stored   *Creator // nil if the record is new
	absorbed []*Creator
	first    int
	told     *Creator // all that the batch says of it; earlier observations win
	now      Creator
}

func (r *reconciler) placeAccount(i int) {
	c := &r.seen[i]
	keys := c.Keys()
	e := r.entryFor(c, keys)
	if e == nil {
		e = r.open(i, r.unclaimed(c, keys), keys[0])
	} else {
		told := c.Merge(*e.told)
		e.told = &told
		r.of[i] = e
	}
	e.refresh()
	// A row that repeats an id under a second handle has no say over that handle.
	own := e.now.Keys()
	keys = slices.DeleteFunc(keys, func(k Key) bool { return !slices.Contains(own, k) })
	for other := r.unclaimed(&e.now, keys); other != nil; other = r.unclaimed(&e.now, keys) {
		r.byID[other.ID] = e
		if e.stored == nil {
			e.stored = other
		} else {
			e.absorbed = append(e.absorbed, other)
		}
		e.refresh()
	}
	if e.stored != nil {
		own = e.now.Keys()
	}
	for _, k := range own {
		if !slices.Contains(r.byKey[k], e) {
			r.byKey[k] = append(r.byKey[k], e)
		}
	}
}

func (r *reconciler) entryFor(c *Creator, keys []Key) *entry {
	for _, k := range keys {
		for _, e := range r.byKey[k] {
			if !distinct(&e.now, c) {
				return e
			}
		}
		if c.PlatformID != "" && r.unclaimed(c, []Key{k}) != nil {
			return nil // its id is in the library, which outranks a shared handle
		}
	}
	return nil
}

// unclaimed returns a stored record of c's account that the batch has not yet spoken of.
func (r *reconciler) unclaimed(c *Creator, keys []Key) *Creator {
	for _, k := range keys {
		for _, stored := range r.lib.Find(k) {
			if r.byID[stored.ID] == nil && !distinct(stored, c) {
				return stored
			}
		}
	}
	return nil
}

// open starts the entry for observation i. A new record's id is derived from seed.
func (r *reconciler) open(i int, stored *Creator, seed Key) *entry {
	e := &entry{stored: stored, first: i, told: &r.seen[i]}
	if stored != nil {
		e.now.ID = stored.ID
	} else {
		e.now.ID = mint(string(seed))
		for n := i; r.byID[e.now.ID] != nil || r.lib.Has(e.now.ID); n++ {
			e.now.ID = mint(string(seed) + " " + strconv.Itoa(n))
		}
	}
	r.byID[e.now.ID], r.of[i] = e, e
	return e
}

func (e *entry) refresh() {
	if e.stored == nil {
		id := e.now.ID
		e.now = *e.told
		e.now.ID, e.now.Name = id, cmp.Or(e.told.Name, e.told.label())
		return
	}
	e.now = *e.stored
	for _, other := range e.absorbed {
		e.now = other.Merge(e.now)
		e.now.ID, e.now.Formerly = e.stored.ID, slices.Concat(e.stored.Formerly, e.former())
	}
	e.now = e.now.Merge(*e.told)
}

func (e *entry) former() (ids []ID) {
	for _, other := range e.absorbed {
		ids = append(ids, other.IDs()...)
	}
	return ids
}

func (r *reconciler) plan() Plan {
	p := Plan{Verdicts: make([]Verdict, len(r.seen)), SameNames: map[ID]bool{}}
	names := make(map[Key]bool, len(r.seen))
	for i, e := range r.of {
		v := Verdict{Record: &e.now}
		switch {
		case e.first != i:
			v.Outcome, v.First, v.Differs = Repeated, e.first, contradict(&r.seen[i], &r.seen[e.first])
		case e.stored == nil:
			name := e.now.NameKey()
			v.Outcome, v.Namesake = Added, names[name] || len(r.lib.Find(name)) > 0
			names[name] = true
		case sameContent(e.stored, &e.now):
			v.Outcome, v.Record = Unchanged, e.stored
		default:
			v.Outcome, p.SameNames[e.now.ID] = Updated, sameNames(e.stored, &e.now)
		}
		if v.Outcome == Added || v.Outcome == Updated {
			p.Writes = append(p.Writes, v.Record)
			for _, id := range e.former() {
				p.Writes = append(p.Writes, &Creator{ID: id, Platform: e.now.Platform, SameAs: e.now.ID})
			}
			p.Joined += len(e.absorbed)
		}
		p.Verdicts[i] = v
	}
	return p
}
