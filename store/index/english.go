package index

import (
	"slices"
	"strings"
)

// InEnglish returns a Chinese query that names only topics as their English
// words, 数码 as "tech". It returns any other query as it is.
func InEnglish(query string) string {
	var english []string
	for _, t := range parse(query) {
		if t.topic == nil || !isUnspaced(t.word) {
			return query
		}
		if word := englishFor(t.word); !slices.Contains(english, word) {
			english = append(english, word)
		}
	}
	if english == nil {
		return query
	}
	return strings.Join(english, " ")
}

// englishFor returns the first word in Latin letters on a word's line of the topics.
func englishFor(word string) string {
	for line := range strings.Lines(topicsFile) {
		words := strings.Fields(line)
		if at := slices.IndexFunc(words, func(w string) bool { return w[0] >= 'a' && w[0] <= 'z' }); at >= 0 && slices.Contains(words, word) {
			return words[at]
		}
	}
	return word
}
