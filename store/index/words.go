package index

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/text"
)

// unspaced reports whether r is of a script that puts no spaces between words.
func unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// runs cuts s into folded words, and unbroken runs of unspaced text.
func runs(s string) []string {
	if strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		s = norm.NFKC.String(text.Unaccent(s))
	}
	s = strings.ToLower(s) + " "
	var found []string
	start, wasUnspaced := -1, false
	for i, r := range s {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && start >= 0
		if start >= 0 && (!inWord || unspaced(r) != wasUnspaced) {
			found, start = append(found, s[start:i]), -1
		}
		if inWord && start < 0 {
			start, wasUnspaced = i, unspaced(r)
		}
	}
	return found
}

func isUnspaced(run string) bool {
	r, _ := utf8.DecodeRuneInString(run)
	return unspaced(r)
}

// tokens returns the words of s in the singular, and each pair of neighbours in unspaced text.
func tokens(s string) []string {
	var found []string
	for _, run := range runs(s) {
		if !isUnspaced(run) || utf8.RuneCountInString(run) == 1 {
			found = append(found, singular(run))
			continue
		}
		letters := []rune(run)
		for i := range letters[1:] {
			found = append(found, string(letters[i:i+2]))
		}
	}
	return found
}

// singular need not be right, only the same for a query as for a record.
func singular(word string) string {
	if len(word) <= 3 || strings.HasSuffix(word, "ss") || word == "news" {
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// nameTokens adds the words that run together in a name such as PixelOtter, and its single characters.
func nameTokens(name string) []string {
	var apart strings.Builder
	previous := ' '
	for _, r := range name {
		if unspaced(r) || unicode.IsUpper(r) && unicode.IsLower(previous) || unicode.IsDigit(r) && unicode.IsLetter(previous) {
			apart.WriteByte(' ')
		}
		apart.WriteRune(r)
		previous = r
	}
	if apart.Len() == len(name) {
		return tokens(name)
	}
	return append(tokens(name), tokens(apart.String())...)
}

//go:embed topics.txt
var topicsFile string

// A topic is the words, as tokens, that mean one kind of content in either language.
type topic [][]string

// filler is what people say around a topic, and searches for nothing.
const filler = `a an and the of for in on with or find show me some who about creator influencer blogger channel account kol koc
	的 和 与 找 做 号 类 达人 博主 红人 网红 账号 频道 垂类 领域 相关 内容 方向 一些 几个 帮我 推荐`

// vocabulary maps each word, with its tokens joined, to its topic. Filler maps to nil.
var vocabulary = sync.OnceValue(func() map[string]*topic {
	words := map[string]*topic{}
	for word := range strings.FieldsSeq(filler) {
		words[word] = nil
	}
	for line := range strings.Lines(topicsFile) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		t := &topic{}
		for word := range strings.FieldsSeq(line) {
			*t, words[singular(word)] = append(*t, tokens(word)), t
		}
	}
	return words
})

// A term is one thing that a query asks for.
type term struct {
	word    string
	tokens  []string
	topic   *topic // nil for a word outside the vocabulary
	country string // if the word names one
}

// mostTerms bounds the work of one query.
const mostTerms = 12

// parse cuts a query into terms. The names of platforms are filters, not terms.
func parse(query string) []term {
	var terms []term
	for _, run := range runs(creator.WithoutPlatforms(query)) {
		for _, word := range cut(run) {
			t, known := vocabulary()[singular(word)]
			if known && t == nil || slices.ContainsFunc(terms, func(other term) bool { return other.word == word }) {
				continue
			}
			found := term{word: word, tokens: tokens(word), topic: t}
			if code, ok := geo.Country(word); ok && (len(word) > len("abc") || word == "uk" || word == "usa") {
				found.country = code
			}
			terms = append(terms, found)
		}
	}
	return terms[:min(len(terms), mostTerms)]
}

// cut splits unspaced text at the longest words of the vocabulary: 手机影像评测 → 手机, 影像评测.
func cut(run string) (words []string) {
	if !isUnspaced(run) {
		return []string{run}
	}
	const longestWord = 4
	letters, from := []rune(run), 0
	for i := 0; i < len(letters); i++ {
		for n := min(longestWord, len(letters)-i); n > 0; n-- {
			if _, known := vocabulary()[string(letters[i:i+n])]; known {
				words = append(words, string(letters[from:i]), string(letters[i:i+n]))
				from, i = i+n, i+n-1
				break
			}
		}
	}
	return slices.DeleteFunc(append(words, string(letters[from:])), func(word string) bool { return word == "" })
}

// NamesTopic reports whether a query names a kind of content, as 数码 and "beauty" do.
func NamesTopic(query string) bool { return hasTopic(parse(query)) }

func hasTopic(terms []term) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return t.topic != nil })
}
