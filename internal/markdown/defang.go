package markdown

import (
	"iter"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"daren/internal/chat"
)

const (
	label = `[\p{Latin}\p{Cyrillic}\d_-]+`
	// Chinese puts no space after an address, so Han text and wide punctuation end one.
	tail = `[^\s<>"|\p{Han}\x{2010}-\x{205e}\x{3000}-\x{303f}\x{ff00}-\x{ffef}]*`
)

var address = regexp.MustCompile(`(?i)[a-z][a-z\d+]*://` + tail +
	`|(?:` + label + `|\p{Han})(?:\.` + label + `)+(?::\d+)?(?:[/?#]` + tail + `)?`)

// Defang brackets the dots and colons of each address in s that is not allowed,
// as in https[:]//example[.]com, so that no chat platform makes it a link.
// An address without a scheme is offered to allowed with https:// before it.
func Defang(s string, allowed func(url string) bool) string {
	return bracket(s, fangs(s, allowed))
}

// Addresses yields the offset and text of all that a chat platform may make a
// link of: whatever has a scheme, or a real top-level domain.
func Addresses(s string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if !strings.Contains(s, "://") && strings.Count(s+" ", ". ") == strings.Count(s, ".") {
			return // every dot ends a sentence
		}
		for _, at := range address.FindAllStringIndex(s, -1) {
			found := strings.TrimRight(s[at[0]:at[1]], ".,;:!?)]'*")
			if isAddress(s[:at[0]], found) && !yield(at[0], found) {
				return
			}
		}
	}
}

func isAddress(before, s string) bool {
	if strings.Contains(s, "://") {
		return true
	}
	host, hasPath := s, false
	if end := strings.IndexAny(s, ":/?#"); end >= 0 {
		host, hasPath = s[:end], true
		for range Addresses(s[end:]) {
			return true // 4.1M/example.com
		}
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return hasPath
	}
	return slices.ContainsFunc(strings.Split(strings.ToLower(host), ".")[1:], func(name string) bool {
		if strings.HasSuffix(before, "@") && !hasPath {
			return slices.Contains([]string{"com", "net", "org", "cn", "ru", "io"}, name) // but @amy.li is a handle
		}
		name, _ = idna.ToASCII(name) // a name that is refused is in no list either
		_, listed := publicsuffix.PublicSuffix("example." + name)
		return listed
	})
}

// fangs returns the offsets of the bytes that make addresses in s clickable.
func fangs(s string, allowed func(string) bool) []int {
	var offsets []int
	for start, found := range Addresses(s) {
		url := found
		if !strings.Contains(url, "://") {
			url = "https://" + url
		}
		if allowed(url) {
			continue
		}
		for i := range len(found) {
			if (found[i] == '.' || strings.HasPrefix(found[i:], "://")) && !strings.HasSuffix(found[:i], "[") {
				offsets = append(offsets, start+i)
			}
		}
	}
	return offsets
}

func bracket(s string, offsets []int) string {
	if len(offsets) == 0 {
		return s
	}
	var out strings.Builder
	done := 0
	for _, at := range offsets {
		out.WriteString(s[done:at] + "[" + s[at:at+1] + "]")
		done = at + 1
	}
	return out.String() + s[done:]
}

// defangLine looks at the line as a whole, since styles may split an address,
// and then at each span, since a platform may look at spans alone.
func defangLine(line chat.Line, allowed func(string) bool) chat.Line {
	var whole strings.Builder
	for _, span := range line {
		whole.WriteString(span.Text)
	}
	offsets, start := fangs(whole.String(), allowed), 0
	for i, span := range line {
		var own []int
		for ; len(offsets) > 0 && offsets[0] < start+len(span.Text); offsets = offsets[1:] {
			own = append(own, offsets[0]-start)
		}
		start += len(span.Text)
		line[i].Text = Defang(bracket(span.Text, own), allowed)
	}
	return line
}
