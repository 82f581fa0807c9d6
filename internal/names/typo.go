package names

import (
	"slices"
	"unicode/utf8"
)

// A piece is some tokens of a query, in which there may be a typo.
type piece struct {
	fold, numbers string
	// sound is empty unless the piece was typed in letters: in a short Han
	// name, one letter of pinyin is another name altogether.
	sound string
}

func (q *query) piece(from, to int) *piece {
	if q.pieces[from] == nil {
		q.pieces[from] = make([]*piece, len(q.words)+1)
	}
	if words := q.words[from:to]; q.pieces[from][to] == nil {
		p := &piece{fold: words.fold(), numbers: words.numbers()}
		if !words.has(han) {
			p.sound = words.sound()
		}
		q.pieces[from][to] = p
	}
	return q.pieces[from][to]
}

// near reports whether the piece is one slip away from a run of a name.
func (p *piece) near(names []Words) bool {
	return slices.ContainsFunc(names, func(name Words) bool {
		name = name[:min(len(name), maxQueryTokens)]
		return p.nearSpelling(p.fold, name, func(t *token) string { return t.fold }) ||
			p.nearSpelling(p.sound, name, func(t *token) string { return t.sound })
	})
}

// shortestMeant, in characters, keeps a slip from making one short name into another.
const shortestMeant = 4

func (p *piece) nearSpelling(typed string, name Words, spell func(*token) string) bool {
	if utf8.RuneCountInString(typed) < shortestMeant-1 {
		return false
	}
	var (
		space  [128]byte
		places [maxQueryTokens + 1]int
	)
	spelt := space[:0]
	for i := range name {
		spelt = append(spelt, spell(&name[i])...)
		places[i+1] = len(spelt)
	}
	for from := range name {
		for to := from + 1; to <= len(name) && places[to]-places[from] <= len(typed)+utf8.UTFMax; to++ {
			meant := spelt[places[from]:places[to]]
			// One slip leaves one of the ends as it was.
			if len(meant) < len(typed)-utf8.UTFMax || meant[0] != typed[0] && meant[len(meant)-1] != typed[len(typed)-1] {
				continue
			}
			if oneSlip(typed, string(meant)) && utf8.RuneCount(meant) >= shortestMeant && name[from:to].numbers() == p.numbers {
				return true
			}
		}
	}
	return false
}

// oneSlip reports whether one character was added, left out, mistyped, or swapped with the next.
func oneSlip(typed, meant string) bool {
	same := 0
	for same < min(len(typed), len(meant)) && typed[same] == meant[same] {
		same++
	}
	for same > 0 && same < len(typed) && !utf8.RuneStart(typed[same]) {
		same--
	}
	a, b := typed[same:], meant[same:]
	_, inA := utf8.DecodeRuneInString(a)
	_, inB := utf8.DecodeRuneInString(b)
	both := inA + inB
	swapped := len(a) == len(b) && len(a) >= both && a[:inA] == b[inB:both] && b[:inB] == a[inA:both] && a[both:] == b[both:]
	return a != b && (a[inA:] == b || a == b[inB:] || a[inA:] == b[inB:] || swapped)
}
