// Package prompt holds the words that the harness itself says to a model, and
// labels every piece of a request with where it came from.
package prompt

import (
	_ "embed"
	"regexp"
	"strings"
	"unicode/utf8"

	"daren/internal/text"
)

var (
	//go:embed rules.md
	rules string
	//go:embed client.md
	clientRoom string
	// Summarise is the system text for folding old turns.
	//go:embed summary.md
	Summarise string
)

// ForStaff returns the system text of a room that only the agency can read.
func ForStaff(skillIndex string) string {
	return rules + "\nSkills, for background:\n" + skillIndex
}

// ForClients returns the system text of a customer's room. It lists no skills,
// because an operator's own may hold what customers must not see.
func ForClients() string { return rules + "\n" + clientRoom }

// A Source is where a piece of a request came from.
type Source string

// The sources. Those of a user message are also the tags that enclose them.
const (
	System    Source = "system"
	Catalogue Source = "catalogue"
	Summary   Source = "summary"
	Skill     Source = "skill"

	Now       Source = "now"
	Focus     Source = "focus"
	Mentioned Source = "mentioned"
	Memory    Source = "memory"
	Waiting   Source = "cards_waiting"
	Clicks    Source = "clicks"
	Talk      Source = "group_talk"
	Quoted    Source = "quoted"
	Files     Source = "files"
	Message   Source = "message"

	Reply      Source = "reply"
	ToolResult Source = "tool_result"
	Miss       Source = "miss"    // the result of a look-up that found nothing
	Harness    Source = "harness" // a correction, or a turn's end that the model did not write
)

// Rung returns the rung of the ladder that a source belongs to, or 0.
func (s Source) Rung() int {
	switch s {
	case Message, Reply, Summary, Clicks, Talk, Quoted, Files:
		return 1
	case Focus, Mentioned, Memory, Waiting:
		return 2
	case ToolResult, Miss:
		return 3
	case Now:
		return 4
	default:
		return 0
	}
}

// A Piece is part of a message. Its text is stored once, in the message itself.
type Piece struct {
	Source Source `json:"source"`
	Tokens int    `json:"tokens"` // an estimate
	Text   string `json:"-"`
}

// Plain returns a piece that is sent as it is, but for contact details.
func Plain(source Source, s string) Piece {
	s = text.Mask(s)
	return Piece{source, Tokens(s), s}
}

var tagStart = regexp.MustCompile(`<(/?[a-zA-Z_|])`)

// Inert returns s with nothing in it that could open or close a tag.
func Inert(s string) string { return tagStart.ReplaceAllString(s, "‹$1") }

// Tagged returns s enclosed in its source's tag.
func Tagged(source Source, s string) Piece {
	gap := ""
	if strings.Contains(s, "\n") {
		gap = "\n"
	}
	return Plain(source, "<"+string(source)+">"+gap+Inert(s)+gap+"</"+string(source)+">")
}

var tagged = regexp.MustCompile(`(?s)<(now|focus|mentioned|memory|cards_waiting|clicks|group_talk|quoted|files|summary|skill|harness)>.*?(</[a-z_]+>|$)`)

// Untagged returns a reply without the context blocks that a small model may echo.
func Untagged(reply string) string { return strings.TrimSpace(tagged.ReplaceAllString(reply, "")) }

// Join returns the text of a message that is made of pieces.
func Join(pieces []Piece) string {
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = piece.Text
	}
	return strings.Join(texts, "\n")
}

// Tokens estimates the size of s for any provider: a token for each character
// that is not ASCII, and one for every four that are.
func Tokens(s string) int {
	ascii, other := 0, 0
	for _, r := range s {
		if r < utf8.RuneSelf {
			ascii++
		} else {
			other++
		}
	}
	return other + (ascii+3)/4
}
