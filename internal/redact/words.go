// Package redact finds one person's names and contacts in text, JSON and files,
// and takes them out. What is about anybody else is left as it was.
package redact

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"daren/internal/text"
)

// Words finds some words in any case, and not as part of a longer word.
type Words struct {
	// Mark stands in for one.
	Mark string

	pattern *regexp.Regexp
	encoded [][]byte // in lower case, as JSON spells them, and a handle without its @
}

var wordCharacter = regexp.MustCompile(`^\w$`)

// New returns a finder of some words, none of which is empty.
func New(all []string, mark string) Words {
	edge := func(b byte) string {
		if wordCharacter.Match([]byte{b}) {
			return `\b`
		}
		return "" // Chinese has no spaces
	}
	ws, choices := Words{Mark: mark}, []string{`\b\B`} // which matches nothing
	for _, word := range slices.SortedFunc(slices.Values(all), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		choices = append(choices, edge(word[0])+regexp.QuoteMeta(word)+edge(word[len(word)-1]))
		quoted, _ := json.Marshal(strings.TrimPrefix(word, "@")) // a string always encodes
		ws.encoded = append(ws.encoded, bytes.ToLower(quoted[1:len(quoted)-1]))
	}
	ws.pattern = regexp.MustCompile("(?i)" + strings.Join(choices, "|"))
	return ws
}

var handleGoesOn = regexp.MustCompile(`^[.-]\w`)

// find returns where in s the words are. "@amy" is not in "@amy.lee", and nor is a link that ends so.
func (ws Words) find(s string) [][]int {
	return slices.DeleteFunc(ws.pattern.FindAllStringIndex(s, -1), func(at []int) bool {
		return strings.ContainsAny(s[at[0]:at[1]], "@/") && handleGoesOn.MatchString(s[at[1]:])
	})
}

// In reports whether s has one of the words.
func (ws Words) In(s string) bool { return len(ws.find(s)) > 0 }

// Is reports whether s is one of the words, and no more.
func (ws Words) Is(s string) bool {
	s = strings.TrimSpace(s)
	return slices.ContainsFunc(ws.find(s), func(at []int) bool { return at[1]-at[0] == len(s) })
}

var endOfLabel = regexp.MustCompile(`^( · |:|：|$)`)

// Head reports whether a line of a card is headed by one of the words, as in "2 Amy · 80K followers".
func (ws Words) Head(line string) bool {
	found := ws.find(line)
	return len(found) > 0 && !strings.ContainsFunc(line[:found[0][0]], unicode.IsLetter) && endOfLabel.MatchString(line[found[0][1]:])
}

// Replace puts the mark in place of each of the words.
func (ws Words) Replace(s string) string {
	return ws.replace(s, func(string) string { return ws.Mark })
}

func (ws Words) replace(s string, with func(word string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range ws.find(s) {
		out.WriteString(s[done:at[0]] + with(s[at[0]:at[1]]))
		done = at[1]
	}
	return out.String() + s[done:]
}

// Excerpt returns what surrounds the first of the words in s, with each cut down to its initial.
func (ws Words) Excerpt(s string) string {
	const before, longest = 24, 80
	s = text.Mask(text.Clean(s)) // before it is cut, since half a contact would not be found
	found := ws.find(s)
	if len(found) == 0 {
		return ""
	}
	lead := []rune(s[:found[0][0]])
	if len(lead) > before {
		lead = append([]rune("…"), lead[len(lead)-before:]...)
	}
	return text.Clip(string(lead)+ws.replace(s[found[0][0]:], func(word string) string { return string([]rune(word)[0]) + text.Masked }), longest)
}
