// Package names matches names as people type them: in any width or case, in
// pinyin or traditional characters, in part, or with one typo. Numbers must be
// exact, because Mate 80 is not a typo for Mate 90.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"daren/internal/text"
)

// A token is one Han character, one word or one number.
type token struct {
	fold, sound string // never empty
	class       class
}

type class int

const (
	gap class = iota
	han
	word
	number
)

// Words are a name or a sentence, cut into tokens.
type Words []token

// Split cuts s into tokens.
func Split(s string) Words {
	var words Words
	s = norm.NFKC.String(s)
	start, current := 0, gap
	flush := func(end int) {
		if fold := text.Fold(s[start:end]); current != gap && fold != "" {
			words = append(words, token{fold, text.Sound(fold), current})
		}
	}
	for i, r := range s {
		if c := classOf(r); c != current || c == han {
			flush(i)
			start, current = i, c
		}
	}
	flush(len(s))
	return words
}

// SplitAll cuts each name into tokens.
func SplitAll(names []string) []Words {
	all := make([]Words, 0, len(names))
	for _, name := range names {
		if words := Split(name); len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

func classOf(r rune) class {
	switch {
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.IsDigit(r):
		return number
	case unicode.IsLetter(r), unicode.IsMark(r):
		return word
	default:
		return gap
	}
}

func (w Words) join(part func(token) string) string {
	var s strings.Builder
	for _, t := range w {
		s.WriteString(part(t))
	}
	return s.String()
}

func (w Words) fold() string  { return w.join(func(t token) string { return t.fold }) }
func (w Words) sound() string { return w.join(func(t token) string { return t.sound }) }

func (w Words) numbers() string {
	return w.join(func(t token) string {
		if t.class == number {
			return t.fold + " "
		}
		return ""
	})
}

// weight is how much a run of tokens says: two Han characters count as one word.
func (w Words) weight() int {
	total := 0
	for _, t := range w {
		total++
		if t.class != han && utf8.RuneCountInString(t.fold) >= 3 {
			total++
		}
	}
	return total
}

// shared returns the longest starts of a and b that sound the same and end
// where tokens end, so that "huawei" meets 华为 and "mate" does not meet "material".
func shared(a, b Words) (inA, inB int) {
	var restA, restB string
	for i, j := 0, 0; ; {
		if restA == "" && restB == "" {
			inA, inB = i, j
		}
		if restA == "" {
			if i == len(a) {
				return inA, inB
			}
			restA, i = a[i].sound, i+1
		}
		if restB == "" {
			if j == len(b) {
				return inA, inB
			}
			restB, j = b[j].sound, j+1
		}
		n := min(len(restA), len(restB))
		if restA[:n] != restB[:n] || n < max(len(restA), len(restB)) && a[i-1].class == number {
			return inA, inB
		}
		restA, restB = restA[n:], restB[n:]
	}
}
