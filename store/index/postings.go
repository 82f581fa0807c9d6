package index

import (
	"slices"
	"sort"
	"strings"
)

// A texts is a list of strings in two allocations, so that millions cost the collector nothing.
type texts struct {
	Bytes []byte
	Ends  []uint32
}

func (t *texts) len() int { return len(t.Ends) }

func (t *texts) at(i int) []byte { return span(t.Bytes, t.Ends, i) }

func (t *texts) add(text []byte) {
	t.Bytes = append(t.Bytes, text...)
	t.Ends = append(t.Ends, uint32(len(t.Bytes)))
}

// search is [slices.BinarySearch], for a list that is in order.
func (t *texts) search(text string) (at int, found bool) {
	at = sort.Search(t.len(), func(i int) bool { return string(t.at(i)) >= text })
	return at, at < t.len() && string(t.at(at)) == text
}

func span[T any](all []T, ends []uint32, i int) []T {
	if i == 0 {
		return all[:ends[0]]
	}
	return all[ends[i-1]:ends[i]]
}

// postings are terms in order, each with its rows in order.
type postings struct {
	Terms texts
	Rows  []uint32
	Ends  []uint32
}

// newPostings returns empty postings with room for all of some others.
func newPostings(like ...*postings) *postings {
	var terms, bytes, rows int
	for _, p := range like {
		terms, bytes, rows = terms+p.Terms.len(), bytes+len(p.Terms.Bytes), rows+len(p.Rows)
	}
	return &postings{texts{make([]byte, 0, bytes), make([]uint32, 0, terms)}, make([]uint32, 0, rows), make([]uint32, 0, terms)}
}

func (p *postings) rowsOf(term int) []uint32 { return span(p.Rows, p.Ends, term) }

// add appends a term, or more rows if it is the last term again.
func (p *postings) add(term []byte, rows []uint32) {
	if n := p.Terms.len(); n == 0 || string(p.Terms.at(n-1)) != string(term) {
		p.Terms.add(term)
		p.Ends = append(p.Ends, 0)
	}
	p.Rows = append(p.Rows, rows...)
	p.Ends[len(p.Ends)-1] = uint32(len(p.Rows))
}

// merge joins the postings of consecutive runs, and lets go of each as it is used up.
func merge(runs []*postings) *postings {
	if len(runs) == 1 {
		only := *runs[0]
		*runs[0] = postings{}
		return &only
	}
	a, b := merge(runs[:len(runs)/2]), merge(runs[len(runs)/2:])
	merged := newPostings(a, b)
	for i, j := 0, 0; i < a.Terms.len() || j < b.Terms.len(); {
		if j == b.Terms.len() || i < a.Terms.len() && string(a.Terms.at(i)) <= string(b.Terms.at(j)) {
			merged.add(a.Terms.at(i), a.rowsOf(i))
			i++
		} else {
			merged.add(b.Terms.at(j), b.rowsOf(j))
			j++
		}
	}
	return merged
}

// A gatherer collects terms a row at a time.
type gatherer struct {
	row    uint32
	places map[string]int
	found  []gathered
	term   []byte
}

type gathered struct {
	term string
	rows []uint32
}

func (g *gatherer) add(f field, values ...string) {
	for _, value := range values {
		g.term = append(append(g.term[:0], f...), value...)
		if at, known := g.places[string(g.term)]; !known {
			term := string(g.term)
			g.places[term], g.found = len(g.found), append(g.found, gathered{term, []uint32{g.row}})
		} else if rows := g.found[at].rows; rows[len(rows)-1] != g.row {
			g.found[at].rows = append(g.found[at].rows, g.row)
		}
	}
}

func (g *gatherer) postings() (p postings) {
	slices.SortFunc(g.found, func(a, b gathered) int { return strings.Compare(a.term, b.term) })
	for _, found := range g.found {
		p.add([]byte(found.term), found.rows)
	}
	return p
}
