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
			m.Files = []chat.File{file.in(m.ID)}
		}
	default:
		text, ok := words(kind, content)
		m.Text, m.Files = strings.Trim(r.names.Replace(text), " \n"), attached(m.ID, kind, content)
		m.Unreadable = !ok && m.Files == nil
	}
}

// attached returns the picture of a picture message, or the files and pictures
// of rich text, which is how a file comes with a caption or with other files.
func attached(id chat.MessageID, kind, content string) (files []chat.File) {
	var pictures []node
	switch kind {
	case typeImage:
		picture := node{Tag: "img"}
		_ = json.Unmarshal([]byte(content), &picture) // it then has no key
		pictures = []node{picture}
	case typePost:
		post := readPost(content)
		pictures = slices.Concat(post.Lines...)
		for _, f := range post.Files {
			if f.Key != "" && !f.Folder {
				files = append(files, f.in(id))
			}
		}
	}
	const keyInName = 6 // pictures have no names, so the end of its key tells each from the others
	for _, n := range pictures {
		if n.Tag == "img" && n.Image != "" {
			files = append(files, chat.File{Name: "image-" + n.Image[max(0, len(n.Image)-keyInName):], Ref: string(id) + "/" + n.Image + "/" + typeImage})
		}
	}
	return files
}

func (f fileContent) in(id chat.MessageID) chat.File {
	return chat.File{Name: f.Name, Ref: string(id) + "/" + f.Key}
}

// words returns the text of a message, with its mentions still placeholders.
func words(kind, content string) (text string, ok bool) {
	switch kind {
	case typeText:
		var doc struct {
			Text string `json:"text"`
		}
		err := json.Unmarshal([]byte(content), &doc)
		return spellLinks(withoutParagraphs(doc.Text)), err == nil
	case typePost:
		return readPost(content).words()
	case typeCard:
		return cardWords(content)
	}
	return "", false
}

var paragraphs = regexp.MustCompile(`(?s)^((?:@_user_\d+ ?)*)<p>(.*)</p>$`)

// withoutParagraphs takes off the tags that Feishu puts around the lines of some texts, such as edited ones.
func withoutParagraphs(text string) string {
	if parts := paragraphs.FindStringSubmatch(text); parts != nil {
		return parts[1] + strings.NewReplacer("</p><p>", "\n", "</p>\n<p>", "\n").Replace(parts[2])
	}
	return text
}

// readPost reads rich text, bare or in the form {"zh_cn": {…}}. What cannot be read is empty.
func readPost(content string) (post richText) {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(content), &fields) != nil || json.Unmarshal([]byte(content), &post) != nil {
		return richText{}
	}
	for _, locale := range slices.Backward(slices.Sorted(maps.Keys(fields))) {
		if post.Lines == nil && post.Markdown == nil {
			_ = json.Unmarshal(fields[locale], &post) // not every field is a locale
		}
	}
	return post
}

// cardWords reads a card of any app: 2.0, 1.0, or Feishu's summary of one. Parts of an unknown shape are passed over.
func cardWords(content string) (text string, ok bool) {
	var doc struct {
		card
		Title    string          `json:"title"`
		Elements json.RawMessage `json:"elements"`
	}
	_ = json.Unmarshal([]byte(content), &doc)
	if summary := (richText{Title: doc.Title}); doc.Header == nil && json.Unmarshal(doc.Elements, &summary.Lines) == nil {
		return summary.words()
	}
	_ = json.Unmarshal(doc.Elements, &doc.Body.Elements)
	text = doc.words()
	return text, text != ""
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
				walk(e.Fields)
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
