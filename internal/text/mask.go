package text

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// Masked stands for what [Mask] hid. Stars would be read as Markdown.
const Masked = "•••"

// Mask hides the mail addresses, phone numbers, chat ids and Daren's own secrets in s. It leaves
// counts, prices, dates, handles, links and account ids alone, keeps JSON
// valid, and changes nothing when it is applied again.
//
// Bare digits are taken for a phone number only in the shape of a Chinese mobile
// number, and not even then as a JSON number or beside a word such as "views".
func Mask(s string) string {
	s = HideSecrets(s)
	// Hiding one contact can lay bare the edge of another that was joined to it.
	for range 4 {
		contacts := findContacts(s)
		if len(contacts) == 0 {
			break
		}
		s = hide(s, contacts)
	}
	return s
}

// A contact is a stretch of text to hide.
type contact struct {
	start, end int
	labelled   bool // a word before it says what it is
}

func findContacts(s string) []contact {
	var found []contact
	done, linkEnd := 0, 0
	for i := 0; i < len(s); {
		var c contact
		step := 1
		switch b := s[i]; {
		case b == '\\':
			step = escapeLen(s[i:])
			done = i + step
		case b == '/' && strings.HasSuffix(s[:i], "wa.me"):
			c = wordAt(s, i+1)
		case b == '/' && i >= linkEnd && startsPath(s, i):
			linkEnd = i + runLen(s[i:], isLinkByte)
		case b == '@', b == '[', b == '(' && !startsWithDigit(s[i+1:]), b == "＠"[0]:
			c = mailAt(s, done, i)
		case i < linkEnd:
		case isDigit(b), b == '+', b == '(':
			c = phoneAt(s, done, i)
			step = max(1, runLen(s[i:], isWord))
		case isLetter(b):
			c = labelledAt(s, i)
			step = runLen(s[i:], isWord)
		case b >= utf8.RuneSelf && utf8.RuneStart(b):
			c = labelledAt(s, i)
		}
		if c.end == 0 {
			i += step
			continue
		}
		found = append(found, c)
		i, done = c.end, c.end
	}
	return found
}

func hide(s string, contacts []contact) string {
	isJSON := strings.ContainsAny(s, `{["`) && json.Valid([]byte(s))
	var out strings.Builder
	done, quoted := 0, false
	for _, c := range contacts {
		out.WriteString(s[done:c.start])
		quoted = quoted != (unescapedQuotes(s[done:c.start])%2 == 1)
		switch {
		case !isJSON || quoted:
			out.WriteString(Masked)
		case c.labelled && isDigits(s[c.start:c.end]) && !strings.ContainsAny(s[c.end:c.end+1], ".eE"):
			out.WriteString(`"` + Masked + `"`)
		default:
			out.WriteString(s[c.start:c.end])
		}
		done = c.end
	}
	return out.String() + s[done:]
}

func unescapedQuotes(s string) (n int) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			n++
		}
	}
	return n
}

// escapeLen returns the length of the JSON escape that s starts with, or 1.
func escapeLen(s string) int {
	switch {
	case len(s) >= 6 && s[1] == 'u' && strings.Trim(s[2:6], "0123456789abcdefABCDEF") == "":
		return 6
	case len(s) >= 2 && strings.IndexByte(`"\/bfnrt`, s[1]) >= 0:
		return 2
	}
	return 1
}

// startsPath reports whether the slash at i follows a scheme or a host.
func startsPath(s string, i int) bool {
	start := i
	for start > 0 && isLetter(s[start-1]) {
		start--
	}
	return strings.HasSuffix(s[:i], ":/") || i-start >= 2 && strings.HasSuffix(s[:start], ".")
}

func isLinkByte(c byte) bool { return isWord(c) || strings.IndexByte("/.-~%?=&#@:+", c) >= 0 }

func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }

// runLen returns how many bytes at the start of s pass the test.
func runLen(s string, passes func(byte) bool) int {
	n := 0
	for n < len(s) && passes(s[n]) {
		n++
	}
	return n
}
