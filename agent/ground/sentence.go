package ground

import (
	"strings"
	"unicode/utf8"
)

// A sentence is the unit that is judged, and struck.
type sentence struct {
	text     string // with the space after it
	source   string // text, before any link in it was blanked
	previous string // the sentence before, which a pronoun may point into
}

func sentences(reply string) []sentence {
	var all []sentence
	previous := ""
	for line := range strings.Lines(reply) {
		for strings.TrimSpace(line) != "" {
			text := line[:sentenceLen(line)]
			all = append(all, sentence{text, text, previous})
			previous, line = text, line[len(text):]
		}
	}
	return all
}

var (
	itemNumber   = compile(`^[\s*-]*\d+$`)
	abbreviation = compile(`(?i)\b(?:mr|ms|mrs|dr|vs|avg|approx|e\.g|i\.e|u\.s|oct|nov|dec)$`)
)

// notAnEnd reports whether a full stop that follows before leaves its sentence open.
func notAnEnd(before string) bool {
	return itemNumber.matches(before) || abbreviation.matches(before[strings.LastIndexByte(before, ' ')+1:])
}

func sentenceLen(line string) int {
	for i, r := range line {
		end := i + utf8.RuneLen(r)
		switch r {
		case '。', '！', '？':
		case '.', '!', '?':
			spaced := end == len(line) || line[end] == ' ' || r != '.' && line[end] >= utf8.RuneSelf
			if !spaced || r == '.' && notAnEnd(line[:i]) {
				continue
			}
		default:
			continue
		}
		return len(line) - len(strings.TrimLeft(line[end:], " \r\n*”」）)"))
	}
	return len(line)
}

var clauseBreaks = []string{"，", "；", "。", ", ", "; ", " — ", "——", "\n"}

// clauseStart returns where the last clause of s starts.
func clauseStart(s string) int {
	start := 0
	for _, mark := range clauseBreaks {
		if i := strings.LastIndex(s[start:], mark); i >= 0 {
			start += i + len(mark)
		}
	}
	return start
}

// clauseEnd returns where the first clause of s ends.
func clauseEnd(s string) int {
	for _, mark := range clauseBreaks {
		s, _, _ = strings.Cut(s, mark)
	}
	return len(s)
}

// clause returns the bounds of the clause that holds the bytes from start to end.
func (s sentence) clause(start, end int) (from, to int) {
	return clauseStart(s.text[:start]), end + clauseEnd(s.text[end:])
}

// quote returns that clause in the reply's own words.
func (s sentence) quote(start, end int) string {
	from, to := s.clause(start, end)
	return strings.Trim(s.source[from:to], " \r\n.!！")
}

var questionMark = compile(`(?:[?？]|[吗么呢][。]?)[\s*”」）)]*$`)

func (s sentence) isQuestion() bool { return questionMark.matches(s.text) }

// wordIndex returns where word first stands in s, other than inside a longer
// Latin word or number, or -1.
func wordIndex(s, word string) int {
	for from := 0; word != ""; {
		i := strings.Index(s[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if !joined(s, start) && !joined(s, end) {
			return start
		}
		from = start + 1
	}
	return -1
}

// joined reports whether offset i falls inside a Latin word or number.
func joined(s string, i int) bool { return i > 0 && i < len(s) && isWord(s[i-1]) && isWord(s[i]) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWord(c byte) bool  { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
