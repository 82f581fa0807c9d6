package slack

import (
	"cmp"
	"regexp"
	"strings"

	"daren/internal/fake"
)

var (
	controlSequence = regexp.MustCompile(`<([^<>]*)>`)
	bareBroadcast   = regexp.MustCompile(`\B@(here|channel|everyone)\b`)
)

func escape(s string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(s)
}

func unescape(s string) string {
	return strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&").Replace(s)
}

// A content is what one call put into a message or a home tab.
type content struct {
	text       string
	linksNames bool // bare @names in text become mentions
	blocks     []node
}

// A screen is what a client shows of some content, and whom that notifies.
type screen struct {
	lines   []string
	rows    []fake.Row
	buttons []fake.Button
	links   []string
	pings   []string
}

func (c content) draw() screen {
	var s screen
	// With blocks, the text is not shown, but its mentions still notify.
	if words := s.markup(c.text, c.linksNames); len(c.blocks) == 0 {
		s.lines = []string{words}
	}
	for _, block := range c.blocks {
		s.block(block)
	}
	return s
}

func (s *screen) post() fake.Post {
	return fake.Post{Text: strings.Join(s.lines, "\n"), Rows: s.rows, Buttons: s.buttons}
}

func (s *screen) block(b node) {
	switch b.Type {
	case "rich_text":
		for _, section := range b.Elements {
			s.lines = append(s.lines, s.inline(section.Elements, ""))
		}
	case "context":
		s.lines = append(s.lines, s.inline(b.Elements, " "))
	case "actions":
		for _, action := range b.Elements {
			s.action(action)
		}
	case "header", "section":
		if b.Text.object != nil {
			s.lines = append(s.lines, s.words(*b.Text.object))
		}
		for _, field := range b.Fields {
			s.lines = append(s.lines, s.words(field))
		}
	}
}

func (s *screen) action(a node) {
	if a.Type == "button" {
		s.buttons = append(s.buttons, fake.Button{ID: a.Value, Label: s.words(*a.Text.object)})
	}
	for _, option := range a.Options {
		row := fake.Row{ID: option.Value, Text: s.words(*option.Text.object), Ticked: hasOption(a.Initial, option.Value)}
		s.rows = append(s.rows, row)
		s.lines = append(s.lines, row.Text)
		if option.Description != nil {
			s.lines = append(s.lines, s.words(*option.Description))
		}
	}
}

// inline joins the words of elements. An emoji is no word, nor is the space after it.
func (s *screen) inline(elements []node, separator string) string {
	parts := make([]string, len(elements))
	for i, e := range elements {
		if parts[i] = s.words(e); i > 0 && elements[i-1].Type == "emoji" {
			parts[i] = strings.TrimPrefix(parts[i], " ")
		}
	}
	return strings.Join(parts, separator)
}

func (s *screen) words(n node) string {
	switch n.Type {
	case "mrkdwn":
		return s.markup(n.Text.words, n.Verbatim == nil || !*n.Verbatim)
	case "link":
		s.links = append(s.links, n.URL)
		return cmp.Or(n.Text.words, n.URL)
	case "user", "usergroup":
		return s.ping(cmp.Or(n.User, n.Group))
	case "broadcast":
		return s.ping("all")
	default:
		return n.Text.words
	}
}

func (s *screen) markup(marked string, linksNames bool) string {
	if linksNames && bareBroadcast.MatchString(marked) {
		s.ping("all")
	}
	return unescape(controlSequence.ReplaceAllStringFunc(marked, func(sequence string) string {
		target, label, _ := strings.Cut(sequence[1:len(sequence)-1], "|")
		switch {
		case strings.HasPrefix(target, "@"):
			return s.ping(target[1:])
		case strings.HasPrefix(target, "!subteam^"):
			return s.ping(strings.TrimPrefix(target, "!subteam^"))
		case target == "!here", target == "!channel", target == "!everyone":
			return s.ping("all")
		}
		s.links = append(s.links, unescape(target))
		return cmp.Or(label, target)
	}))
}

func (s *screen) ping(who string) string {
	s.pings = append(s.pings, who)
	return "@" + who
}
