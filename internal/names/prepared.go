package names

import (
	"cmp"
	"hash/crc32"
	"iter"
	"math"
	"slices"
)

// Names are all that one thing is called, with summaries by which most queries
// and sentences are ruled out at a glance. The summaries never change a result.
type Names struct {
	endings uint64 // see ending
	grams   grams
	clues   []uint32
	sounds  []string
	words   []Words
}

// Prepare readies a thing's names for many matches.
func Prepare(names []string) *Names {
	n := &Names{words: SplitAll(names)}
	for _, name := range n.words {
		n.sounds = append(n.sounds, name.sound())
		n.endings |= ending(name.sound())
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
	keep := func(thing T, m Match) {
		if m > match {
			best, match = best[:0], m
		}
		if m == match {
			best = append(best, thing)
		}
	}
	var doubtful []T // a typo is dear to look for, and seldom there
	for thing := range things {
		own, owner := namesOf(thing)
		owner = cmp.Or(owner, nobody)
		if q.maySound(own, owner) {
			if m := q.whole(own.words, owner.words); m != None {
				keep(thing, m)
				continue
			}
		}
		switch bound := q.atBest(own, owner); {
		case bound < max(match, Typo):
		case bound == Part && q.covers(own.words, owner.words, false):
			keep(thing, Part)
		case match == None:
			doubtful = append(doubtful, thing)
		}
	}
	if match != None {
		return best, match
	}
	for _, thing := range doubtful {
		if own, owner := namesOf(thing); q.covers(own.words, cmp.Or(owner, nobody).words, true) {
			keep(thing, Typo)
		}
	}
	return best, match
}

// maySound reports whether the query sounds like a whole name, with or without the owner's before it.
func (q *query) maySound(own, owner *Names) bool {
	if own.endings&q.ending == 0 {
		return false
	}
	for _, name := range own.sounds {
		if rest := len(q.sound) - len(name); rest >= 0 && q.sound[rest:] == name && (rest == 0 || slices.Contains(owner.sounds, q.sound[:rest])) {
			return true
		}
	}
	return false
}

// ending returns one bit for the last two bytes of a sound, or every bit if it has fewer.
func ending(sound string) uint64 {
	if len(sound) < 2 {
		return math.MaxUint64
	}
	return 1 << (gramOf(rune(sound[len(sound)-2]), rune(sound[len(sound)-1])) % 64)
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
