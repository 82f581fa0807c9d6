package feishu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"daren/internal/chat"
	"daren/internal/text"
)

// Names are unique across a card, so rows and buttons each have their own prefix.
const (
	rowPrefix    = "row_"
	buttonPrefix = "button_"
)

const (
	maxLabel     = 100 // characters on a button
	phoneColumns = 42  // about twenty Chinese characters
)

// A card is card JSON 2.0, in which a property that a tag does not have is an error.
type card struct {
	Schema string      `json:"schema"`
	Config cardConfig  `json:"config"`
	Header *cardHeader `json:"header,omitempty"`
	Body   cardBody    `json:"body"`
}

type cardConfig struct {
	Shared      bool `json:"update_multi"`
	Forwardable bool `json:"enable_forward"`
	Summary     struct {
		Content string `json:"content"`
	} `json:"summary,omitzero"` // what the chat list and a notification show
}

type cardHeader struct {
	Title    cardText `json:"title"`
	Template string   `json:"template"`
}

type cardBody struct {
	Elements []element `json:"elements"`
}

type cardText struct {
	Tag     string `json:"tag"`
	Content string `json:"content"`
	Size    string `json:"text_size,omitempty"`
	Colour  string `json:"text_color,omitempty"`
}

// An element is any component; its tag says which fields apply.
type element struct {
	Tag        string      `json:"tag"`
	Name       string      `json:"name,omitempty"`
	Content    string      `json:"content,omitempty"`
	Text       *cardText   `json:"text,omitempty"`
	Checked    bool        `json:"checked,omitempty"`
	Disabled   bool        `json:"disabled,omitempty"`
	Type       string      `json:"type,omitempty"`
	FormAction string      `json:"form_action_type,omitempty"`
	Behaviours []behaviour `json:"behaviors,omitempty"`
	FlexMode   string      `json:"flex_mode,omitempty"`
	Width      string      `json:"width,omitempty"`
	Columns    []element   `json:"columns,omitempty"`
	Elements   []element   `json:"elements,omitempty"`
	Fields     []element   `json:"fields,omitempty"` // of other apps' 1.0 cards
}

type behaviour struct {
	Type  string `json:"type"`
	Value struct {
		Button string `json:"button"`
	} `json:"value"`
}

// newCard lays out a post. Text goes in plain_text wherever it has no style or link.
func newCard(post chat.Post) card {
	c := *cmp.Or(post.Card, &chat.Card{})
	words, lines := strings.TrimSpace(post.Body.String()), strings.Join(c.Lines, "\n")

	out := card{Schema: "2.0", Config: cardConfig{Shared: true}, Body: cardBody{Elements: []element{}}}
	summary, _, _ := strings.Cut(cmp.Or(c.Title, words, lines), "\n")
	out.Config.Summary.Content = clip(summary, maxLabel)
	if c.Title != "" {
		out.Header = &cardHeader{Title: *plain(c.Title), Template: template(c.Tone)}
	}
	if words != "" {
		out.Body.Elements = append(out.Body.Elements, element{Tag: "markdown", Content: markdown(post.Body)})
	}
	if lines != "" {
		out.Body.Elements = append(out.Body.Elements, element{Tag: "div", Text: plain(lines)})
	}
	out.Body.Elements = append(out.Body.Elements, controls(c)...)
	return out
}

// controls returns a card's rows, notes and buttons. Where rows can be ticked
// they share a form, so that a tick stays on the person's own screen until
// they press a button, and every button submits it.
func controls(c chat.Card) []element {
	inForm := len(c.Buttons) > 0 && slices.ContainsFunc(c.Rows, func(r chat.Row) bool { return r.Tickable })
	var elements []element
	for _, r := range c.Rows {
		e := element{Tag: "div", Text: rowText(r)}
		if r.Tickable {
			e.Tag, e.Name, e.Checked, e.Disabled = "checker", rowPrefix+r.ID, r.Ticked, !inForm
		}
		elements = append(elements, e)
	}
	if len(c.Notes) > 0 {
		notes := plain(strings.Join(c.Notes, "\n"))
		notes.Size, notes.Colour = "notation", "grey"
		elements = append(elements, element{Tag: "div", Text: notes})
	}
	if len(c.Buttons) > 0 {
		bar := element{Tag: "column_set", FlexMode: "flow"} // wraps on a phone
		for _, b := range c.Buttons {
			bar.Columns = append(bar.Columns, element{Tag: "column", Width: "auto", Elements: []element{button(b, inForm)}})
		}
		elements = append(elements, bar)
	}
	if inForm {
		return []element{{Tag: "form", Name: "ticks", Elements: elements}}
	}
	return elements
}

func rowText(r chat.Row) *cardText {
	tag, title, facts, detail := "plain_text", r.Title, r.Facts, phoneLines(r.Detail)
	if r.Link != "" {
		tag, title, facts = "lark_md", link(escape(title), r.Link), escape(facts)
		for i, line := range detail {
			detail[i] = keepStart(escape(line))
		}
	}
	if r.Number > 0 {
		title = strconv.Itoa(r.Number) + " " + title
	}
	return &cardText{Tag: tag, Content: strings.Join(slices.Insert(detail, 0, text.Dots(title, facts)), "\n")}
}

// phoneLines breaks a row's detail between its facts, where a phone would break it in the middle of a figure.
func phoneLines(detail string) (lines []string) {
	for fact := range strings.SplitSeq(detail, " · ") {
		if last := len(lines) - 1; last >= 0 && columns(text.Dots(lines[last], fact)) <= phoneColumns {
			lines[last] = text.Dots(lines[last], fact)
		} else if fact != "" {
			lines = append(lines, fact)
		}
	}
	return lines
}

// columns counts a Chinese character as two.
func columns(s string) (n int) {
	for _, r := range s {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		n++
	}
	return n
}

func button(b chat.Button, inForm bool) element {
	report := behaviour{Type: "callback"}
	report.Value.Button = b.ID
	e := element{Tag: "button", Type: "default", Text: plain(clip(b.Label, maxLabel)), Behaviours: []behaviour{report}}
	if b.Kind == chat.Approve {
		e.Type = "primary_filled"
	}
	if inForm {
		e.Name, e.FormAction = buttonPrefix+b.ID, "submit"
	}
	return e
}

func template(tone chat.Tone) string {
	switch tone {
	case chat.Asking:
		return "blue"
	case chat.Done:
		return "green"
	case chat.Warning:
		return "orange"
	case chat.Closed:
		return "grey"
	default:
		return "wathet"
	}
}

func plain(s string) *cardText { return &cardText{Tag: "plain_text", Content: s} }

func clip(s string, limit int) string {
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return s
}
