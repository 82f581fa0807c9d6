package names

import (
	"math/bits"
	"slices"
	"strings"
)

// A Mention is where a sentence names a thing.
type Mention struct {
	From, To int  // tokens of the sentence
	Weight   int  // 0 if there is none; 2 is one word or two Han characters
	Whole    bool // all of a name, not a part
	// Telling marks a part that is unlikely to be there by chance: the start
	// of the name, or a word with a number.
	Telling bool
}

// Overlaps reports whether two mentions share words of their sentence.
func (m Mention) Overlaps(o Mention) bool { return m.From < o.To && o.From < m.To }

// plainWeight is the least that a telling part must weigh to stand for a name by itself.
const plainWeight = 3

// Plain reports whether the mention names its thing with no help from the rest of the sentence.
func (m Mention) Plain() bool { return m.Whole || m.Telling && m.Weight >= plainWeight }

// A Sentence is a message in which names are sought.
type Sentence struct {
	Words
	starting [256][]int // its tokens, by the first byte of their sound
	clues    []uint64   // a Bloom filter
}

// NewSentence readies some words for many searches.
func NewSentence(words Words) *Sentence {
	sound := []byte(words.sound())
	s := &Sentence{Words: words, clues: make([]uint64, 1<<bits.Len(uint(len(sound)*clueBytes)))}
	for at, t := range words {
		s.starting[t.sound[0]] = append(s.starting[t.sound[0]], at)
	}
	for from := range sound {
		for to := from + 1; to <= min(from+clueBytes, len(sound)); to++ {
			word, bit := s.place(clueOf(sound[from:to]))
			*word |= bit
		}
	}
	return s
}

func (s *Sentence) place(clue uint32) (word *uint64, bit uint64) {
	return &s.clues[int(clue/64)&(len(s.clues)-1)], 1 << (clue % 64)
}

// MayName is false only if the sentence has no plain mention of a thing. It is far quicker than [Sentence.Find].
func (s *Sentence) MayName(n *Names) bool {
	return slices.ContainsFunc(n.clues, func(clue uint32) bool {
		word, bit := s.place(clue)
		return *word&bit != 0
	})
}

// Find returns the weightiest mention of a thing.
func (s *Sentence) Find(n *Names) Mention { return s.find(n.words) }

// Find returns the weightiest mention of any of the names in a sentence.
func Find(sentence Words, names []Words) Mention { return NewSentence(sentence).find(names) }

func (s *Sentence) find(names []Words) (best Mention) {
	sentence := s.Words
	for _, name := range names {
		for from := range name {
			for _, at := range s.starting[name[from].sound[0]] {
				inSentence, inName := shared(sentence[at:], name[from:])
				if inName == 0 || otherNumber(sentence[at+inSentence:], name[from+inName:]) {
					continue
				}
				run := name[from : from+inName]
				if run.weight() < max(2, best.Weight) {
					continue
				}
				m := Mention{
					From: at, To: at + inSentence, Weight: run.weight(),
					Whole: len(run) == len(name), Telling: from == 0 || run.has(word) && run.has(number),
				}
				if m.Weight > best.Weight || m.Whole {
					best = m
				}
			}
		}
	}
	return best
}

// otherNumber reports whether both go on with a number, which must then differ.
func otherNumber(a, b Words) bool {
	return len(a) > 0 && len(b) > 0 && a[0].class == number && b[0].class == number
}

func (w Words) has(c class) bool {
	return slices.ContainsFunc(w, func(t token) bool { return t.class == c })
}

// comparisons lead up to a name that is only a point of reference: "跟春季上新一样".
const comparisons = " 跟 和 与 像 照 照着 按照 比 对比 参考 参照 对标 类似 不是 like unlike as from than vs not "

// Compared reports whether the name that starts at a token is being compared with, and is not the subject.
func (w Words) Compared(at int) bool {
	before := w[:at]
	for len(before) > 0 && slices.Contains([]string{"the", "our", "一", "下"}, before[len(before)-1].fold) {
		before = before[:len(before)-1]
	}
	for n := 1; n <= min(2, len(before)); n++ {
		if strings.Contains(comparisons, " "+before[len(before)-n:].fold()+" ") {
			return true
		}
	}
	return false
}
