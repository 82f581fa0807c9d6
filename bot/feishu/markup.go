package feishu

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"daren/internal/chat"
)

// richText is the content of a post. Its text nodes are shown as they are, so
// unlike a text message, which has no escape, it cannot be made to mention anyone.
type richText struct {
	Title    string   `json:"title,omitempty"`
	Lines    [][]node `json:"content"`
	Markdown [][]node `json:"content_v2,omitempty"`

	Files []fileContent `json:"files,omitempty"`
}

// A node is one run of a line of [richText]; its tag says which fields apply.
type node struct {
	Tag      string   `json:"tag"`
	Text     string   `json:"text"`
	Href     string   `json:"href,omitempty"`
	Style    []string `json:"style,omitempty"`
	UserID   string   `json:"user_id,omitempty"`
	UserName string   `json:"user_name,omitempty"`
	Emoji    string   `json:"emoji_type,omitempty"`
	Image    string   `json:"image_key,omitempty"`
}

func newRichText(body chat.Body) richText {
	var post richText
	for _, line := range body {
		if len(line) == 0 {
			line = chat.Line{{}}
		}
		nodes := make([]node, len(line))
		for i, span := range line {
			nodes[i] = newNode(span)
		}
		post.Lines = append(post.Lines, nodes)
	}
	return post
}

func newNode(span chat.Span) node {
	n := node{Tag: "text", Text: span.Text, Href: span.Link}
	if span.Link != "" {
		n.Tag = "a"
	}
	if span.Bold {
		n.Style = append(n.Style, "bold")
	}
	if span.Italic {
		n.Style = append(n.Style, "italic")
	}
	if span.Strike {
		n.Style = append(n.Style, "lineThrough")
	}
	return n
}

// joiner has no width and is neither space nor punctuation. Beside one of
// those a style mark may not count: **报价：**五千 would show its stars.
const joiner = "\u200b"

// blockMark matches what is markup only at the start of a line.
var blockMark = regexp.MustCompile(`^\d+\.|^[-+=]`)

// markdown returns body as one paragraph of card Markdown. Lines end in <br>,
// because a single newline may be ignored.
func markdown(body chat.Body) string {
	lines := make([]string, len(body))
	for i, line := range body {
		var out strings.Builder
		for _, span := range line {
			marked := markSpan(span)
			if out.Len() > 0 && strings.IndexAny(marked, "*~`") == 0 && strings.ContainsAny(out.String()[out.Len()-1:], "*~`") {
				out.WriteString(joiner) // two sets of marks would run together
			}
			out.WriteString(marked)
		}
		lines[i] = keepStart(out.String())
	}
	return strings.Join(lines, "<br>")
}

// keepStart stops an escaped line from losing its indent, or being taken for a list or a rule.
func keepStart(line string) string {
	if words := strings.TrimLeft(line, " "); words != line {
		return strings.Repeat("&nbsp;", len(line)-len(words)) + words
	}
	return blockMark.ReplaceAllStringFunc(line, func(mark string) string {
		last := len(mark) - 1
		return mark[:last] + entity(rune(mark[last]))
	})
}

func markSpan(span chat.Span) string {
	if span.Text == "" {
		return ""
	}
	s := escape(span.Text)
	// Nothing can be escaped within code, so what might be markup loses the style instead.
	if span.Code && !strings.ContainsAny(span.Text, "`<>&[]*~\t\r\n") && strings.TrimSpace(span.Text) == span.Text {
		s = "`" + span.Text + "`"
	}
	var stars string
	if span.Bold {
		stars += "**"
	}
	if span.Italic {
		stars += "*"
	}
	if stars != "" {
		s = enclose(stars, s)
	}
	if span.Strike {
		s = enclose("~~", s)
	}
	if span.Link != "" {
		s = link(s, span.Link)
	}
	return s
}

func enclose(mark, s string) string {
	wordy := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	if !wordy(utf8.DecodeRuneInString(s)) {
		s = joiner + s
	}
	if !wordy(utf8.DecodeLastRuneInString(s)) {
		s += joiner
	}
	return mark + s + mark
}

// escape makes s mean nothing but itself in card Markdown.
func escape(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case strings.ContainsRune("&<>[]()!*_`\\#:~|$", r):
			out.WriteString(entity(r))
		case unicode.IsControl(r):
			out.WriteByte(' ')
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func entity(r rune) string { return fmt.Sprintf("&#%d;", r) }

// link returns a Markdown link from an escaped label to an address that cannot end it early.
func link(label, address string) string {
	var out strings.Builder
	for _, b := range []byte(address) {
		if b <= ' ' || b > '~' || strings.IndexByte("()<>[]\"'\\`*|", b) >= 0 {
			fmt.Fprintf(&out, "%%%02X", b)
		} else {
			out.WriteByte(b)
		}
	}
	return "[" + label + "](" + out.String() + ")"
}
