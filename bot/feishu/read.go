package feishu

import (
	"cmp"
	"encoding/json"
	"html"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/chat"
)

// The message types that can be read.
const (
	typeText   = "text"
	typePost   = "post" // rich text
	typeCard   = "interactive"
	typeFile   = "file"
	typeImage  = "image"
	typeBundle = "merge_forward"
)

// A placement says where a message is. Events and REST answers spell it alike.
type placement struct {
	ID      chat.MessageID `json:"message_id"`
	Room    chat.RoomID    `json:"chat_id"`
	Root    chat.MessageID `json:"root_id"`
	Parent  chat.MessageID `json:"parent_id"`
	Thread  string         `json:"thread_id"`
	Created string         `json:"create_time"` // Unix milliseconds
}

// message returns the message at p, without its content.
func (p placement) message(sender string) chat.Message {
	m := chat.Message{ID: p.ID, Room: p.Room, Sender: chat.UserID(sender)}
	if ms, err := strconv.ParseInt(p.Created, 10, 64); err == nil {
		m.Sent = time.UnixMilli(ms).UTC()
	}
	if p.Thread != "" {
		m.Thread = chat.ThreadID(cmp.Or(p.Root, p.ID)) // here the parent is the root, not a quote
		m.Root = p.Root
	} else {
		m.Quotes = p.Parent
	}
	return m
}

// A mention says whom a placeholder such as @_user_1 stands for.
type mention struct {
	Key  string `json:"key"`
	ID   string `json:"id"`
	Name string `json:"name"`
}

// A reader turns the content of one message into plain text.
type reader struct {
	mentioned bool // the bot, by id: anyone can take its name
	names     *strings.Replacer
}

func newReader(botID string, mentions []mention) reader {
	var r reader
	pairs := []string{"@_all", "@all"}
	// The first pair that matches wins, and @_user_1 is a prefix of @_user_10.
	longestFirst := func(a, b mention) int { return len(b.Key) - len(a.Key) }
	for _, m := range slices.SortedFunc(slices.Values(mentions), longestFirst) {
		switch {
		case m.Key == "":
		case m.ID == botID:
			r.mentioned = true
			pairs = append(pairs, m.Key+" ", "", m.Key, "")
		default:
			pairs = append(pairs, m.Key, "@"+m.Name)
		}
	}
	r.names = strings.NewReplacer(pairs...)
	return r
}

// read fills in what m says and carries.
func (r reader) read(m *chat.Message, kind, content string) {
	m.Mentioned = r.mentioned
	switch kind {
	case typeBundle:
		m.Bundle = true
	case typeFile:
		var file fileContent
		if m.Unreadable = json.Unmarshal([]byte(content), &file) != nil || file.Key == ""; !m.Unreadable {
			m.Files = []chat.File{{Name: file.Name, Ref: string(m.ID) + "/" + file.Key}}
		}
	default:
		text, ok := words(kind, content)
		m.Text, m.Files = strings.Trim(r.names.Replace(text), " \n"), pictures(m.ID, kind, content)
		m.Unreadable = !ok && m.Files == nil
	}
}

// pictures returns those of a picture message, or those within rich text. They
// have no names, so the end of its key tells each from the others.
func pictures(id chat.MessageID, kind, content string) []chat.File {
	const keyInName = 6
	var doc struct {
		richText
		Image string `json:"image_key"`
	}
	if kind != typeImage && kind != typePost || json.Unmarshal([]byte(content), &doc) != nil {
		return nil
	}
	if doc.Lines == nil {
		doc.richText = unwrapLocale(content)
	}
	var files []chat.File
	for _, n := range append(slices.Concat(doc.Lines...), node{Tag: "img", Image: doc.Image}) {
		if n.Tag == "img" && n.Image != "" {
			files = append(files, chat.File{Name: "image-" + n.Image[max(0, len(n.Image)-keyInName):], Ref: string(id) + "/" + n.Image + "/" + typeImage})
		}
	}
	return files
}

// words returns the text of a message, with its mentions still placeholders.
func words(kind, content string) (text string, ok bool) {
	if kind != typeText && kind != typePost && kind != typeCard {
		return "", false
	}
	var doc struct {
		richText
		Text     string      `json:"text"`
		Elements [][]node    `json:"elements"` // a card as Feishu summarises it
		Header   *cardHeader `json:"header"`
		Body     cardBody    `json:"body"`
	}
	if json.Unmarshal([]byte(content), &doc) != nil {
		return "", false
	}
	switch {
	case kind == typeText:
		return spellLinks(doc.Text), true
	case doc.Header != nil || doc.Body.Elements != nil:
		return card{Header: doc.Header, Body: doc.Body}.words(), true
	case kind == typeCard:
		doc.Lines = doc.Elements
	case doc.Lines == nil && doc.Markdown == nil:
		doc.richText = unwrapLocale(content)
	}
	return doc.words()
}

// unwrapLocale reads a post of the form {"zh_cn": {…}}.
func unwrapLocale(content string) richText {
	var locales map[string]richText
	if json.Unmarshal([]byte(content), &locales) != nil || len(locales) == 0 {
		return richText{}
	}
	return locales[slices.Max(slices.Collect(maps.Keys(locales)))]
}

// words returns the post's text, and whether it has more to say than pictures.
func (p richText) words() (string, bool) {
	source := p.Lines
	if len(source) == 0 {
		source = p.Markdown
	}
	var out strings.Builder
	worded, pictured := p.Title != "", false
	out.WriteString(p.Title)
	for _, line := range source {
		out.WriteByte('\n')
		for _, n := range line {
			out.WriteString(n.words())
			worded = worded || strings.TrimSpace(n.Text) != ""
			pictured = pictured || n.Tag == "img" || n.Tag == "media"
		}
	}
	text := strings.TrimPrefix(out.String(), "\n")
	if text == "" || pictured && !worded {
		return "", false
	}
	return text, true
}

func (n node) words() string {
	switch n.Tag {
	case "a":
		return spellLink(n.Text, n.Href)
	case "at":
		if strings.HasPrefix(n.UserID, "@_") {
			return n.UserID
		}
		return "@" + cmp.Or(n.UserName, n.UserID)
	case "md":
		return spellLinks(n.Text)
	case "img":
		return "[image]"
	case "media":
		return "[video]"
	case "emotion":
		return "[" + n.Emoji + "]"
	default:
		return n.Text
	}
}

// words returns what a person reads on the card, but for its buttons.
func (c card) words() string {
	var lines []string
	if c.Header != nil {
		lines = append(lines, c.Header.Title.Content)
	}
	var walk func([]element)
	walk = func(elements []element) {
		for _, e := range elements {
			switch {
			case e.Tag == "markdown":
				lines = append(lines, stripMarkdown(e.Content))
			case e.Tag == "button" || e.Text == nil:
				walk(e.Elements)
				walk(e.Columns)
			case e.Text.Tag == "lark_md":
				lines = append(lines, stripMarkdown(e.Text.Content))
			default:
				lines = append(lines, e.Text.Content)
			}
		}
	}
	walk(c.Body.Elements)
	return strings.Join(lines, "\n")
}

// stripMarkdown undoes [markdown].
func stripMarkdown(s string) string {
	marks := strings.NewReplacer("<br>", "\n", "&nbsp;", " ", "*", "", "~~", "", "`", "", joiner, "")
	return html.UnescapeString(spellLinks(marks.Replace(s)))
}

var markdownLink = regexp.MustCompile(`\[([^\[\]\n]*)\]\(((?:https?|mailto|tel):(?:[^\s()]|\([^\s()]*\))+)\)`)

// spellLinks rewrites each [label](address) in s with [spellLink].
func spellLinks(s string) string {
	return markdownLink.ReplaceAllStringFunc(s, func(link string) string {
		parts := markdownLink.FindStringSubmatch(link)
		return spellLink(parts[1], parts[2])
	})
}

// spellLink returns a web link's address, after its label if that adds something.
func spellLink(label, address string) string {
	switch {
	case !strings.HasPrefix(address, "http"):
		return label
	case strings.HasSuffix(strings.TrimSuffix(address, "/"), strings.TrimSuffix(label, "/")):
		return address
	default:
		return label + " (" + address + ")"
	}
}
