package ground

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A pattern is a regular expression that is run only on text that holds one of its
// clues. Each sentence meets dozens of long alternations, on which package regexp
// is slow, and has a word of hardly any of them.
type pattern struct {
	compiled func() *regexp.Regexp
	clues    func() []string
}

func compile(expr string) *pattern {
	return &pattern{
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) }),
		clues: sync.OnceValue(func() []string {
			tree, err := syntax.Parse(expr, syntax.Perl)
			if err != nil {
				panic(err) // as MustCompile would
			}
			clues, _ := cluesOf(tree)
			return clues
		}),
	}
}

// anyOf matches any of the Chinese alternatives, or any of the English ones as whole words.
func anyOf(zh, en string) *pattern {
	return compile(`(?i)` + zh + `|(?:\b|_)(?:` + en + `)(?:\b|_)`)
}

func (p *pattern) mayMatch(s string) bool {
	s = lowerASCII(s)
	return slices.ContainsFunc(p.clues(), func(clue string) bool { return strings.Contains(s, clue) })
}

func (p *pattern) matches(s string) bool { return p.mayMatch(s) && p.compiled().MatchString(s) }

// all returns the bounds of every match.
func (p *pattern) all(s string) [][]int {
	if !p.mayMatch(s) {
		return nil
	}
	return p.compiled().FindAllStringIndex(s, -1)
}

// groups returns every match, each followed by its groups.
func (p *pattern) groups(s string) [][]string {
	if !p.mayMatch(s) {
		return nil
	}
	return p.compiled().FindAllStringSubmatch(s, -1)
}

// first returns the first of [pattern.groups], or nil.
func (p *pattern) first(s string) []string {
	if !p.mayMatch(s) {
		return nil
	}
	return p.compiled().FindStringSubmatch(s)
}

func (p *pattern) remove(s string) string {
	if !p.mayMatch(s) {
		return s
	}
	return p.compiled().ReplaceAllString(s, "")
}

func lowerASCII(s string) string {
	var lowered []byte
	for i := range len(s) {
		if 'A' <= s[i] && s[i] <= 'Z' {
			if lowered == nil {
				lowered = []byte(s)
			}
			lowered[i] += 'a' - 'A'
		}
	}
	if lowered == nil {
		return s
	}
	return string(lowered)
}

// mostClues bounds the spellings that are listed for one stretch of a pattern.
const mostClues = 200

// cluesOf returns strings of which every match holds one; the empty string says
// nothing. If they are whole, every match is one of them, and they can be joined to their neighbours'.
func cluesOf(re *syntax.Regexp) (clues []string, whole bool) {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpBeginText, syntax.OpEndText:
		return []string{""}, true
	case syntax.OpLiteral:
		// Beyond ASCII a letter may match in another case, which lowerASCII leaves.
		if !slices.ContainsFunc(re.Rune, func(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }) {
			return []string{lowerASCII(string(re.Rune))}, true
		}
	case syntax.OpCharClass:
		return classClues(re.Rune)
	case syntax.OpCapture:
		return cluesOf(re.Sub[0])
	case syntax.OpQuest:
		if clues, whole := cluesOf(re.Sub[0]); whole {
			return append(clues, ""), true
		}
	case syntax.OpPlus:
		clues, _ := cluesOf(re.Sub[0])
		return clues, false
	case syntax.OpAlternate:
		whole = true
		for _, branch := range re.Sub {
			more, alsoWhole := cluesOf(branch)
			clues, whole = append(clues, more...), whole && alsoWhole
		}
		return clues, whole
	case syntax.OpConcat:
		return sequenceClues(re.Sub)
	}
	return []string{""}, false
}

func classClues(ranges []rune) (clues []string, whole bool) {
	for bounds := range slices.Chunk(ranges, 2) {
		for r := bounds[0]; r <= bounds[1]; r++ {
			if clues = append(clues, lowerASCII(string(r))); len(clues) > 24 {
				return []string{""}, false
			}
		}
	}
	return clues, true
}

// sequenceClues returns the rarest clues of any stretch of a sequence.
func sequenceClues(parts []*syntax.Regexp) (best []string, whole bool) {
	stretch := []string{""}
	best, whole = stretch, true
	for _, part := range parts {
		clues, joins := cluesOf(part)
		candidate := clues
		if joins && len(stretch)*len(clues) <= mostClues {
			candidate = nil
			for _, start := range stretch {
				for _, end := range clues {
					candidate = append(candidate, start+end)
				}
			}
		} else {
			whole = false
		}
		if stretch = candidate; !joins {
			stretch = []string{""}
		}
		if commonness(candidate) < commonness(best) {
			best = candidate
		}
	}
	if whole {
		return stretch, true
	}
	return best, false
}

// commonness guesses how often text holds one of the clues: each byte makes one rarer.
func commonness(clues []string) (sum float64) {
	for _, clue := range clues {
		sum += 1 / float64(uint64(1)<<(4*min(len(clue), 4)))
		if clue == "" {
			sum += mostClues
		}
	}
	return sum
}
