package names

import (
	"math"
	"unicode/utf8"
)

// grams is a Bloom filter of each run of one, two or three letters in the sound of some names.
type grams [gramBits / 64]uint64

const (
	gramBits    = 1 << 10
	longestGram = 3
)

// A gram is a bit of [grams].
type gram uint16

func gramOf(letters ...rune) gram {
	var sum uint64
	for _, r := range letters {
		sum = (sum ^ sum>>29 + uint64(r)) * 0x9e3779b97f4a7c15
	}
	return gram(sum >> 40 % gramBits)
}

func eachGram(sound string, visit func(g gram, first, last int)) {
	letters := []rune(sound)
	for n := longestGram; n > 0; n-- { // the rarest first
		for i := range len(letters) - n + 1 {
			visit(gramOf(letters[i:i+n]...), i, i+n-1)
		}
	}
}

func (set *grams) add(sound string) {
	eachGram(sound, func(g gram, _, _ int) { set[g/64] |= 1 << (g % 64) })
}

// A need is a gram of a query, and the first and last characters that it comes from.
type need struct {
	gram        gram
	first, last int
}

// noteNeeds lists what names must hold to cover the query. Filler needs nothing.
func (q *query) noteNeeds() {
	q.ending = ending(q.sound)
	var characters []string // the sound of each
	var fillerEnds places
	for i, t := range q.words {
		at := len(characters)
		if t.class == han {
			characters = append(characters, t.sound)
		} else {
			for _, r := range t.sound {
				characters = append(characters, string(r))
			}
		}
		if fillerEnds |= q.filler[i]; fillerEnds>>(i+1) != 0 {
			continue
		}
		eachGram(t.sound, func(g gram, first, last int) {
			if t.class == han {
				first, last = 0, 0
			}
			q.needs = append(q.needs, need{g, at + first, at + last})
		})
	}
	for i := 1; i < len(characters); i++ {
		before, _ := utf8.DecodeLastRuneInString(characters[i])
		after, _ := utf8.DecodeRuneInString(characters[i-1])
		q.swaps = append(q.swaps, gramOf(before, after))
	}
}

// atBest returns a match that [query.covers] cannot better. A typo excuses the grams
// of one character, or of two neighbours that the names have the other way round.
func (q *query) atBest(own, owner *Names) Match {
	match := Part
	lacks := func(g gram) bool { return (own.grams[g/64]|owner.grams[g/64])&(1<<(g%64)) == 0 }
	first, last := 0, math.MaxInt-1 // every missing gram takes in these characters
	for _, n := range q.needs {
		if !lacks(n.gram) {
			continue
		}
		match, first, last = Typo, max(first, n.first), min(last, n.last)
		if first > last+1 || first == last+1 && lacks(q.swaps[last]) {
			return None
		}
	}
	return match
}
