package index

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"daren/internal/creator"
)

// A Result is the best matches, and an account of the rest.
type Result struct {
	Hits     []Hit
	Total    int           // matches that are not excluded
	Excluded map[Cause]int // matches that are
	Unsure   int           // would match but for an unknown country or follower count
	// Emptied is set when nothing matches. It lists each filter whose removal
	// alone would find someone, or else the one at which the last creator fell away.
	Emptied []Blame
	Hidden  []Hidden // creators whom the text names, and who are not shown
}

// A Hit is one creator who fits.
type Hit struct {
	ID      creator.ID
	Reasons []Reason
}

// A Blame is a filter, with how many creators would match without it.
type Blame struct {
	Filter  Filter `json:"filter"`
	Without int    `json:"matches_without"`
}

// Hidden is a creator with what hides them: some filters, or an exclusion.
type Hidden struct {
	ID      creator.ID
	Filters []Filter
	Cause   Cause
}

// Search ranks by how well the words fit, and then by followers: the most, or
// for [Query.Like] the nearest.
func (s *Snapshot) Search(q Query) Result {
	result, filters := Result{Excluded: map[Cause]int{}}, q.Filters()
	best := ranking{limit: q.Limit}
	passes := make([]*pass, len(s.parts))
	for i, part := range s.parts {
		p := &pass{part: part, named: roaring.New(), excluded: roaring.New()}
		passes[i] = p
		if q.Like != nil {
			p.resemble(q.Like)
			p.live = roaring.AndNot(p.live, p.oneOf(byID, string(q.Like.ID)))
		}
		for _, f := range filters {
			p.apply(q.Criteria, f)
		}
		matches := p.narrow(p.passing)
		result.Unsure += int(p.narrow(p.unsure).GetCardinality() - matches.GetCardinality())
		result.Hidden = append(result.Hidden, p.hidden(q, filters)...)
		for id, cause := range q.Exclude {
			for _, row := range p.rowsOf(id) {
				if p.excluded.CheckedAdd(row) && matches.CheckedRemove(row) {
					result.Excluded[cause]++
				}
			}
		}
		result.Total += int(matches.GetCardinality())
		p.rank(matches, q.Like, &best)
	}
	for _, r := range best.rows {
		result.Hits = append(result.Hits, Hit{r.id(), r.pass.reasons(r.row)})
	}
	if result.Total == 0 && len(result.Excluded) == 0 && s.Len() > 0 {
		result.Emptied = blame(passes, filters)
	}
	return result
}

func (p *pass) narrow(by []*roaring.Bitmap) *roaring.Bitmap {
	return roaring.FastAnd(append(slices.Clone(by), p.live)...)
}

const mostHidden = 3

func (p *pass) hidden(q Query, filters []Filter) (found []Hidden) {
	for row := range roaring.Values(roaring.And(p.named, p.live)) {
		h := Hidden{ID: p.id(row), Cause: q.Exclude[p.id(row)]}
		for i, f := range filters {
			if !p.passing[i].Contains(row) {
				h.Filters = append(h.Filters, f)
			}
		}
		if h.Cause != "" || len(h.Filters) > 0 {
			found = append(found, h)
		}
		if len(found) == mostHidden {
			break
		}
	}
	return found
}

func blame(passes []*pass, filters []Filter) (blamed []Blame) {
	count := func(keep func(passing []*roaring.Bitmap) []*roaring.Bitmap) (n int) {
		for _, p := range passes {
			n += int(roaring.AndNot(p.narrow(keep(slices.Clone(p.passing))), p.excluded).GetCardinality())
		}
		return n
	}
	for i, f := range filters {
		if n := count(func(all []*roaring.Bitmap) []*roaring.Bitmap { return slices.Delete(all, i, i+1) }); n > 0 {
			blamed = append(blamed, Blame{f, n})
		}
	}
	for i := 0; i < len(filters) && blamed == nil; i++ {
		if count(func(all []*roaring.Bitmap) []*roaring.Bitmap { return all[:i+1] }) == 0 {
			blamed = []Blame{{Filter: filters[i]}}
		}
	}
	return blamed
}

func (p *pass) reasons(row uint32) (found []Reason) {
	for _, s := range p.signals {
		if s.Match != "" && s.rows.Contains(row) && !slices.Contains(found, s.Reason) {
			found = append(found, s.Reason)
		}
	}
	return found
}

func (p *pass) rank(matches *roaring.Bitmap, like *creator.Creator, best *ranking) {
	scores := make([]int16, p.ids.len())
	for _, s := range p.signals {
		roaring.And(s.rows, matches).Iterate(func(row uint32) bool {
			scores[row] += s.score
			return true
		})
	}
	matches.Iterate(func(row uint32) bool {
		r := ranked{pass: p, row: row, score: scores[row], size: float64(p.followers[row])}
		if like != nil && like.Followers != nil {
			theirs, ours := float64(like.Followers.Value+1), r.size+1
			r.size = min(theirs, ours) / max(theirs, ours)
			r.score += int16(r.size * 2 * bioScore)
		}
		if best.mayTake(r) {
			best.offer(r)
		}
		return true
	})
}

type ranked struct {
	pass  *pass
	row   uint32
	score int16
	size  float64
}

func (r ranked) id() creator.ID { return r.pass.id(r.row) }

func (r ranked) compare(other ranked) int {
	if order := cmp.Or(int(other.score-r.score), cmp.Compare(other.size, r.size)); order != 0 {
		return order
	}
	return bytes.Compare(r.pass.ids.at(int(r.row)), other.pass.ids.at(int(other.row)))
}

// A ranking keeps the best rows offered, in order.
type ranking struct {
	limit int
	rows  []ranked
}

// mayTake turns nearly every row away, and so is kept small enough to inline.
func (k *ranking) mayTake(r ranked) bool {
	if len(k.rows) < k.limit || k.limit == 0 {
		return k.limit > 0
	}
	last := &k.rows[k.limit-1]
	return r.score > last.score || r.score == last.score && r.size >= last.size
}

func (k *ranking) offer(r ranked) {
	at, _ := slices.BinarySearchFunc(k.rows, r, ranked.compare)
	k.rows = slices.Insert(k.rows, at, r)
	k.rows = k.rows[:min(len(k.rows), k.limit)]
}
