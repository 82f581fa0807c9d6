package names

import (
	"slices"
	"strings"
)

// A Match is how well a query fits a thing. Greater is better.
type Match int

// The matches.
const (
	None    Match = iota
	Typo          // as Part, after mending one slip
	Part          // every word of the query is in the thing's names
	Sounded       // a whole name, in pinyin, other characters or the same sounds
	Exact         // a whole name, but for width, case and spacing
)

// maxQueryTokens keeps matching cheap: nothing has a name this long.
const maxQueryTokens = 40

// filler is what people say around a name.
const filler = " 的 那个 这个 项目 客户 公司 the project campaign customer client s for "

// A query is a name as someone typed it. It is for one goroutine.
type query struct {
	words  Words
	sound  string
	filler []places // where filler that starts at each token ends
	ending uint64
	needs  []need
	swaps  []gram     // of each character and the next, the other way round
	pieces [][]*piece // by first token and length, once a typo has been sought there
}

// newQuery readies some words for many matches.
func newQuery(words Words) *query {
	if len(words) > maxQueryTokens {
		words = nil
	}
	q := &query{words: words, sound: words.sound(), filler: make([]places, len(words)), pieces: make([][]*piece, len(words))}
	for at := range words {
		for to := at + 1; to <= min(at+2, len(words)); to++ {
			if strings.Contains(filler, " "+words[at:to].fold()+" ") {
				q.filler[at] |= 1 << to
			}
		}
	}
	return q
}

// Score says how well a query fits a thing with the given names. The names of
// its owner, such as a project's customer, may stand in the query too.
func Score(typed Words, own, owner []Words) Match {
	q := newQuery(typed)
	switch whole := q.whole(own, owner); {
	case whole != None:
		return whole
	case q.covers(own, owner, false):
		return Part
	case q.covers(own, owner, true):
		return Typo
	default:
		return None
	}
}

func (q *query) whole(own, owner []Words) (best Match) {
	for _, name := range own {
		best = max(best, whole(q.words, name))
		for _, prefix := range owner {
			best = max(best, whole(q.words, slices.Concat(prefix, name)))
		}
	}
	return best
}

func whole(query, name Words) Match {
	switch inQuery, inName := shared(query, name); {
	case inQuery < len(query) || inName < len(name):
		return None
	case query.fold() == name.fold():
		return Exact
	default:
		return Sounded
	}
}

// places is a set of places between a query's tokens.
type places uint64

func (p places) has(at int) bool { return p>>at&1 == 1 }

// covers reports whether the query can be cut into filler and runs of the names, of which one may have a typo.
func (q *query) covers(own, owner []Words, typoAllowed bool) bool {
	run := func(at int) places { // where the longest one ends, if there is any
		return 1 << (at + max(longestRun(q.words[at:], own), longestRun(q.words[at:], owner))) &^ (1 << at)
	}
	var afterFiller, afterRun places = 1, 0
	for at := range q.words {
		if afterFiller.has(at) {
			afterFiller |= q.filler[at]
		}
		if afterRun.has(at) {
			afterRun |= q.filler[at]
		}
		if (afterFiller | afterRun).has(at) {
			afterRun |= run(at)
		}
	}
	end := len(q.words)
	if afterRun.has(end) || !typoAllowed {
		return afterRun.has(end)
	}
	var leadToEnd places
	for to := end; to > 0; to-- {
		if to < end && (q.filler[to]|run(to))&leadToEnd == 0 {
			continue
		}
		leadToEnd |= 1 << to
		for from := range to {
			if (afterFiller | afterRun).has(from) && (q.piece(from, to).near(own) || q.piece(from, to).near(owner)) {
				return true
			}
		}
	}
	return false
}

// longestRun returns how many tokens at the start of query occur together in a name.
func longestRun(query Words, names []Words) int {
	longest, initial := 0, query[0].sound[0]
	for _, name := range names {
		for from := range name {
			if name[from].sound[0] != initial {
				continue
			}
			// One Han character alone, matched by its sound, says too little.
			if n, inName := shared(query, name[from:]); inName > 1 || inName == 1 && name[from].class != han {
				longest = max(longest, n)
			}
		}
	}
	return longest
}

// Best returns the things that score highest, in their given order.
func Best[T any](things []T, score func(T) Match) (best []T, match Match) {
	for _, thing := range things {
		switch m := score(thing); {
		case m > match:
			best, match = []T{thing}, m
		case m == match && m != None:
			best = append(best, thing)
		}
	}
	return best, match
}
