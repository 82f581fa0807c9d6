package ground

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"daren/internal/text"
)

// A Text is something that the model was shown. It is read only if a check needs it.
type Text struct {
	Read func() string
	Roll *Roll
}

// Texts returns strings as texts with new rolls.
func Texts(all ...string) []Text {
	texts := make([]Text, len(all))
	for i, s := range all {
		texts[i] = Text{func() string { return s }, new(Roll)}
	}
	return texts
}

// A source is a text with what has been worked out about it for this reply.
type source struct {
	Text
	lowered, folded string
	contents        *contents
}

func (s *source) lower() string {
	if s.lowered == "" {
		s.lowered = strings.ToLower(s.Read())
	}
	return s.lowered
}

func (s *source) fold() string {
	if s.folded == "" {
		s.folded = text.Fold(s.lower())
	}
	return s.folded
}

func (s *source) sorted() *contents {
	if s.contents == nil {
		s.contents = &contents{}
		s.contents.addText(s.Read())
	}
	return s.contents
}

func (s *source) roll() *Roll {
	if !s.Roll.taken {
		*s.Roll = newRoll(s.sorted().rows)
	}
	return s.Roll
}

// A checker holds one reply and its evidence.
type checker struct {
	Evidence
	reply   string
	sources []source // oldest first
	index   func() *index
	stated  []number // figures of the reply that have passed, for later ones to build on
}

func newChecker(reply string, e Evidence) *checker {
	c := &checker{Evidence: e, reply: reply, sources: make([]source, 0, len(e.Receipts)+len(e.Texts))}
	for _, texts := range [][]Text{Texts(e.Receipts...), e.Texts} {
		for _, t := range texts {
			c.sources = append(c.sources, source{Text: t})
		}
	}
	c.index = sync.OnceValue(func() *index { return newIndex(c.sources, reply) })
	return c
}

// newest goes back through sources, because an honest reply mostly rests on the last few.
func newest(sources []source) iter.Seq[*source] {
	return func(yield func(*source) bool) {
		for i := range slices.Backward(sources) {
			if !yield(&sources[i]) {
				return
			}
		}
	}
}

func anySource(sources []source, holds func(*source) bool) bool {
	for s := range newest(sources) {
		if holds(s) {
			return true
		}
	}
	return false
}

// hasWord reports whether the evidence has a lower-case word, in any case.
func (c *checker) hasWord(word string) bool {
	return anySource(c.sources, func(s *source) bool { return wordIndex(s.lower(), word) >= 0 })
}

// spells reports whether the evidence has a name, in any case, width or spacing.
func (c *checker) spells(name string) bool {
	lowered, folded := strings.ToLower(name), text.Fold(name)
	return anySource(c.sources, func(s *source) bool {
		return strings.Contains(s.lower(), lowered) || strings.Contains(s.fold(), folded)
	})
}

// An index finds the rows and notes of the evidence.
type index struct {
	sources []source
	named   []*row // the rows of the creators whom the reply names, oldest first
}

func newIndex(sources []source, reply string) *index {
	x, inReply := &index{sources: sources}, trigramsOf(reply)
	for i := range sources {
		if !sources[i].roll().mayBeIn(reply, inReply) {
			continue
		}
		for _, r := range sources[i].sorted().rows {
			if start, _ := r.find(reply); start >= 0 {
				x.named = append(x.named, r)
			}
		}
	}
	return x
}

func (x *index) anyRow(holds func(*row) bool) bool {
	return anySource(x.sources, func(s *source) bool { return !s.roll().isEmpty() && slices.ContainsFunc(s.sorted().rows, holds) })
}

func (x *index) anyNote(holds func(note) bool) bool {
	return anySource(x.sources, func(s *source) bool { return slices.ContainsFunc(s.sorted().notes, holds) })
}

// lastTables returns the rows of the last n texts that have any, oldest first.
func (x *index) lastTables(n int) (tables [][]*row) {
	for s := range newest(x.sources) {
		if !s.roll().isEmpty() {
			if tables = slices.Insert(tables, 0, s.sorted().rows); len(tables) == n {
				break
			}
		}
	}
	return tables
}

// lastNotes returns the last n notes, oldest first.
func (x *index) lastNotes(n int) (notes []note) {
	for s := range newest(x.sources) {
		if notes = slices.Insert(notes, 0, s.sorted().notes...); len(notes) >= n {
			break
		}
	}
	return last(notes, n)
}

// namedIn returns the rows of the creators whom part of the reply names.
func (x *index) namedIn(part string) []*row {
	return slices.DeleteFunc(slices.Clone(x.named), func(r *row) bool {
		start, _ := r.find(part)
		return start < 0
	})
}
