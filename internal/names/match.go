package names

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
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

// Score says how well query fits a thing with the given names. The names of
// its owner, such as a project's customer, may stand in the query too.
func Score(query Words, own, owner []Words) Match {
	if len(query) == 0 || len(query) > maxQueryTokens {
		return None
	}
	best := None
	for _, name := range own {
		best = max(best, whole(query, name))
		for _, prefix := range owner {
			best = max(best, whole(query, slices.Concat(prefix, name)))
		}
	}
	if best != None {
		return best
	}
	c := cutter{query: query, names: slices.Concat(own, owner), known: map[cut]bool{}}
	switch {
	case c.covers(cut{}):
		return Part
	case c.covers(cut{typoAllowed: true}):
		return Typo
	default:
		return None
	}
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

// A cutter cuts a query into filler and runs of the names.
type cutter struct {
	query Words
	names []Words
	known map[cut]bool // without it, a word that is both filler and in a name doubles the work
}

// A cut is how far a cutter has got.
type cut struct {
	at                      int
	typoAllowed, matchedAny bool
}

// covers reports whether the rest of the query can be cut so.
func (c cutter) covers(from cut) bool {
	if _, seen := c.known[from]; !seen {
		c.known[from] = c.try(from)
	}
	return c.known[from]
}

func (c cutter) try(from cut) bool {
	rest := c.query[from.at:]
	if len(rest) == 0 {
		return from.matchedAny
	}
	if n := longestRun(rest, c.names); n > 0 && c.covers(cut{from.at + n, from.typoAllowed, true}) {
		return true
	}
	for n := 1; n <= len(rest); n++ {
		if n <= 2 && strings.Contains(filler, " "+rest[:n].fold()+" ") && c.covers(cut{from.at + n, from.typoAllowed, from.matchedAny}) {
			return true
		}
		if from.typoAllowed && c.covers(cut{from.at + n, false, true}) && nearRun(rest[:n], c.names) {
			return true
		}
	}
	return false
}

// longestRun returns how many tokens at the start of query occur together in a name.
func longestRun(query Words, names []Words) int {
	longest := 0
	for _, name := range names {
		for from := range name {
			// One Han character alone, matched by its sound, says too little.
			if n, inName := shared(query, name[from:]); inName > 1 || inName == 1 && name[from].class != han {
				longest = max(longest, n)
			}
		}
	}
	return longest
}

// nearRun reports whether piece is one slip away from a run of a name.
func nearRun(piece Words, names []Words) bool {
	fold, sound, numbers := piece.fold(), piece.sound(), piece.numbers()
	// In a short Han name one letter of pinyin is another name altogether.
	typedInLetters := !slices.ContainsFunc(piece, func(t token) bool { return t.class == han })
	for _, name := range names {
		name = name[:min(len(name), maxQueryTokens)]
		for from := range name {
			for to := from + 1; to <= len(name); to++ {
				run := name[from:to]
				if (oneSlip(fold, run.fold()) || typedInLetters && oneSlip(sound, run.sound())) && run.numbers() == numbers {
					return true
				}
			}
		}
	}
	return false
}

func oneSlip(typed, meant string) bool {
	const shortest = 4
	a, b := utf8.RuneCountInString(typed), utf8.RuneCountInString(meant)
	return b >= shortest && a >= b-1 && a <= b+1 && edlib.OSADamerauLevenshteinDistance(typed, meant) == 1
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
