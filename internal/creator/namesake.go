package creator

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// An Origin is the sheet that first listed a creator known only by name. It
// lets a newer copy of that sheet update its own records and no others.
type Origin struct {
	Source string `json:"source"`
	Names  int    `json:"names"` // how many different names it listed
}

// A namesakes holds the observations and the stored name-only records that share a name.
type namesakes struct {
	rows   []int
	stored []*Creator
}

// placeNames places the observations that have only a name. Such a one belongs
// to a stored record if it says the same things, or if it comes from a newer
// copy of that record's sheet. Otherwise it is someone else.
func (r *reconciler) placeNames(source string, rows []int) {
	groups := r.group(rows)
	origin, copied := copiedSheets(source, groups)
	for _, g := range groups {
		repeats := r.setRepeatsAside(g)
		r.pairIdentical(g)
		r.pair(g, compatible)
		r.pair(g, func(stored, row *Creator) float64 {
			if !copied[stored.Origin] {
				return never
			}
			// Under another file name, the figures must also look like the same person's.
			if d := distance(stored, row); stored.Origin.Source == source || d < math.Log(5) {
				return d
			}
			return never
		})
		for _, i := range g.rows {
			e := r.open(i, nil, r.seen[i].NameKey())
			e.refresh()
			e.now.Origin = origin
		}
		for repeat, first := range repeats {
			r.of[repeat] = r.of[first]
		}
	}
}

func (r *reconciler) group(rows []int) (groups []*namesakes) {
	byName := make(map[Key]*namesakes, len(rows))
	for _, i := range rows {
		name := r.seen[i].NameKey()
		g := byName[name]
		if g == nil {
			g = &namesakes{}
			for _, stored := range r.lib.Find(name) {
				if stored.NameOnly() {
					g.stored = append(g.stored, stored)
				}
			}
			byName[name], groups = g, append(groups, g)
		}
		g.rows = append(g.rows, i)
	}
	return groups
}

// copiedSheets returns the earlier sheets of which this one is a copy, and the
// origin of its new records. A copy shares at least half of the shorter list's
// names, and either two of them or the file's name.
func copiedSheets(source string, groups []*namesakes) (Origin, map[Origin]bool) {
	shared := map[Origin]int{}
	var met []Origin
	for _, g := range groups {
		counted := map[Origin]bool{}
		for _, stored := range g.stored {
			if o := stored.Origin; !counted[o] {
				counted[o] = true
				if shared[o]++; shared[o] == 1 {
					met = append(met, o)
				}
			}
		}
	}
	origin, copied := Origin{source, len(groups)}, map[Origin]bool{}
	for _, o := range slices.Backward(met) {
		if 2*shared[o] >= min(o.Names, len(groups)) && (shared[o] > 1 || o.Source == source && source != "") {
			origin, copied[o] = o, true
		}
	}
	return origin, copied
}

// setRepeatsAside takes from g the rows that copy an earlier one exactly, and
// maps each to that one.
func (r *reconciler) setRepeatsAside(g *namesakes) map[int]int {
	if len(g.rows) == 1 {
		return nil
	}
	repeats, firsts := map[int]int{}, map[string]int{}
	g.rows = slices.DeleteFunc(g.rows, func(i int) bool {
		said := fingerprint(&r.seen[i])
		first, repeated := firsts[said]
		if repeated {
			repeats[i] = first
		} else {
			firsts[said] = i
		}
		return repeated
	})
	return repeats
}

func fingerprint(c *Creator) string {
	claims := c.claims()
	parts := claims[:]
	for _, contact := range c.Contacts {
		parts = append(parts, contact.Value)
	}
	return strings.Join(parts, "\x00")
}

// never is the cost of a pairing that is ruled out.
const never = math.MaxFloat64

// pair gives each of g's rows the cheapest stored record that cost allows,
// cheapest pairs first, and leaves in g what stays unpaired.
func (r *reconciler) pair(g *namesakes, cost func(stored, row *Creator) float64) {
	// A name that hundreds share is a placeholder. Comparing each row with its
	// neighbours alone keeps that cheap.
	const neighbours = 32
	type pairing struct {
		row    int
		stored *Creator
		cost   float64
	}
	var possible []pairing
	for n, i := range g.rows {
		n = min(n, len(g.stored))
		for _, stored := range g.stored[max(0, n-neighbours):min(len(g.stored), n+neighbours)] {
			if c := cost(stored, &r.seen[i]); c != never {
				possible = append(possible, pairing{i, stored, c})
			}
		}
	}
	slices.SortStableFunc(possible, func(a, b pairing) int { return cmp.Compare(a.cost, b.cost) })
	for _, p := range possible {
		if r.of[p.row] == nil && r.byID[p.stored.ID] == nil {
			r.open(p.row, p.stored, "").refresh()
		}
	}
	r.dropPaired(g)
}

func (r *reconciler) dropPaired(g *namesakes) {
	g.rows = slices.DeleteFunc(g.rows, func(i int) bool { return r.of[i] != nil })
	g.stored = slices.DeleteFunc(g.stored, func(c *Creator) bool { return r.byID[c.ID] != nil })
}

// pairIdentical pairs the rows that say just what a stored record says.
func (r *reconciler) pairIdentical(g *namesakes) {
	if len(g.stored) == 0 {
		return
	}
	byContent := make(map[string]*Creator, len(g.stored))
	for _, stored := range slices.Backward(g.stored) {
		byContent[fingerprint(stored)] = stored
	}
	for _, i := range g.rows {
		if stored := byContent[fingerprint(&r.seen[i])]; stored != nil {
			r.open(i, stored, "").refresh()
		}
	}
	r.dropPaired(g)
}

// compatible allows a row that adds nothing to the record, or that has its
// very follower count and contradicts nothing. Rows that say more go first.
func compatible(stored, row *Creator) float64 {
	merged := stored.Merge(*row)
	merged.Name = stored.Name
	sameCount := row.Followers != nil && row.Followers.value() == stored.Followers.value()
	if sameContent(&merged, stored) || sameCount && !contradict(stored, row) {
		return -float64(len(fingerprint(row)))
	}
	return never
}

// distance says how unlike two follower counts are, as the log of their ratio.
func distance(a, b *Creator) float64 {
	if a.Followers == nil || b.Followers == nil {
		return 1
	}
	return math.Abs(math.Log(float64(a.Followers.Value+1) / float64(b.Followers.Value+1)))
}
