package chat

import "strings"

// A Post is one outgoing message: words, a card, words above a card, or a document alone.
type Post struct {
	Body     Body      `json:"body,omitempty"`
	Card     *Card     `json:"card,omitempty"`
	Document *Document `json:"document,omitempty"`
}

// A Document is a file that Daren has made.
type Document struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// A Body is styled text. An empty line separates paragraphs.
type Body []Line

// A Line is one line of a [Body]. List marks and indents are part of its text.
type Line []Span

// A Span is a run of text in one style.
type Span struct {
	Text   string `json:"text"`
	Link   string `json:"link,omitempty"` // an https address on a known host
	Bold   bool   `json:"bold,omitempty"`
	Italic bool   `json:"italic,omitempty"`
	Strike bool   `json:"strike,omitempty"`
	Code   bool   `json:"code,omitempty"`
}

// Plain returns s as a body with no styles.
func Plain(s string) Body {
	var body Body
	for line := range strings.Lines(s) {
		if line = strings.TrimRight(line, "\r\n"); line == "" {
			body = append(body, Line{})
		} else {
			body = append(body, Line{{Text: line}})
		}
	}
	return body
}

// String returns the body without its styles.
func (b Body) String() string {
	var out strings.Builder
	for i, line := range b {
		if i > 0 {
			out.WriteByte('\n')
		}
		for _, span := range line {
			out.WriteString(span.Text)
			if span.Link != "" && span.Link != span.Text {
				out.WriteString(" (" + span.Link + ")")
			}
		}
	}
	return out.String()
}

// A Card is shown top to bottom in the order of its fields. Any may be empty.
type Card struct {
	Title   string   `json:"title"`
	Tone    Tone     `json:"tone,omitempty"`
	Lines   []string `json:"lines,omitempty"`
	Rows    []Row    `json:"rows,omitempty"`
	Notes   []string `json:"notes,omitempty"` // small print
	Buttons []Button `json:"buttons,omitempty"`
}

// A Tone colours a card. The zero value is plain information.
type Tone string

// The tones.
const (
	Asking  Tone = "asking" // waits for a decision
	Done    Tone = "done"
	Warning Tone = "warning"
	Closed  Tone = "closed" // cancelled, replaced or expired
)

// A Row takes two lines: "☐ 3 Title · Facts", then Detail.
type Row struct {
	ID       string `json:"id"`               // letters, digits and '_'; at most 20; unique in the card
	Number   int    `json:"number,omitempty"` // what people call the row; 0 shows none
	Title    string `json:"title"`
	Link     string `json:"link,omitempty"` // where Title leads: https, on a known host
	Facts    string `json:"facts,omitempty"`
	Detail   string `json:"detail,omitempty"`
	Tickable bool   `json:"tickable,omitempty"`
	Ticked   bool   `json:"ticked,omitempty"`
}

// A Button reports a [Click] with its id and the rows that are ticked.
type Button struct {
	ID    string     `json:"id"` // letters, digits and '_'; at most 40
	Label string     `json:"label"`
	Kind  ButtonKind `json:"kind"`
}

// A ButtonKind says what a button means, and so how it looks.
type ButtonKind string

// The kinds of button.
const (
	Approve ButtonKind = "approve"
	Reject  ButtonKind = "reject"
	Action  ButtonKind = "action"
)
