package names

import (
	"hash/crc32"
	"iter"
	"slices"
)

// Names are all that one thing is called, with summaries by which most queries
// and sentences are ruled out at a glance. The summaries never change a result.
type Names struct {
	grams  grams
	clues  []uint32
	sounds []string
	words  []Words
}

// Prepare readies a thing's names for many matches.
func Prepare(names []string) *Names {
	n := &Names{words: SplitAll(names)}
	for _, name := range n.words {
		n.sounds = append(n.sounds, name.sound())
		n.grams.add(name.sound())
		n.addClues(name)
	}
	return n
}

// Nearest returns the things that [Score] rates highest, in their given order.
// For each, namesOf gives its own names and its owner's, which may be nil.
func Nearest[T any](typed Words, things iter.Seq[T], namesOf func(T) (own, owner *Names)) (best []T, match Match) {
	q, nobody := newQuery(typed), &Names{}
	q.noteNeeds()
	for _, worst := range []Match{Part, Typo} { // a typo is dear to look for, and seldom there
		for thing := range things {
			own, owner := namesOf(thing)
			if owner == nil {
				owner = nobody
			}
			switch m := q.score(own, owner, max(worst, match)); {
			case m > match:
				best, match = append(best[:0], thing), m
			case m == match && m != None:
				best = append(best, thing)
			}
		}
		if match != None {
			break
		}
	}
	return best, match
}

// score is [Score], or None if that is below worst.
func (q *query) score(own, owner *Names, worst Match) Match {
	if q.maySound(own, owner) {
		if m := q.whole(own.words, owner.words); m != None {
			return m
		}
	}
	if worst > Part {
		return None
	}
	if q.mayCover(own, owner, worst == Typo) && q.covers(own.words, owner.words, worst == Typo) {
		return worst
	}
	return None
}

// maySound reports whether the query sounds like a whole name, with or without the owner's before it.
func (q *query) maySound(own, owner *Names) bool {
	for _, name := range own.sounds {
		if rest := len(q.sound) - len(name); rest >= 0 && q.sound[rest:] == name && (rest == 0 || slices.Contains(owner.sounds, q.sound[:rest])) {
			return true
		}
	}
	return false
}

// A clue is a hash of a sound that a sentence must hold if it mentions a thing plainly.
const clueBytes = 12

func clueOf(sound []byte) uint32 { return crc32.ChecksumIEEE(sound[:min(len(sound), clueBytes)]) }

func (n *Names) addClues(name Words) {
	start := 1
	for start < len(name) && name[:start].weight() < plainWeight {
		start++
	}
	n.clues = append(n.clues, clueOf([]byte(name[:start].sound())))
	last := -1 // the latest token that is a word or a number
	for i, t := range name {
		if t.class == han {
			continue
		}
		if last >= 0 && name[last].class != t.class {
			n.clues = append(n.clues, clueOf([]byte(name[last:i+1].sound())))
		}
		last = i
	}
}
