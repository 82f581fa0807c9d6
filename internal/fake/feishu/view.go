package feishu

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	markhtml "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/net/html"

	"daren/internal/fake"
)

const (
	typeText  = "text"
	typePost  = "post"
	typeCard  = "interactive"
	typeFile  = "file"
	typeImage = "image"
)

// A view is what a message of the bot's shows and does.
type view struct {
	lines   []string
	rows    []fake.Row
	buttons []fake.Button
	submits map[string]string // the name of each button that submits a form, by id
	links   []string
	pinged  []string
	shared  bool   // update_multi
	stored  string // how a post or a file is read back
	file    upload
}

func (m *message) post() fake.Post {
	p := fake.Post{
		Room: m.room.id, ID: m.id, Edits: m.edits,
		Text: strings.Join(m.view.lines, "\n"), Rows: slices.Clone(m.view.rows), Buttons: slices.Clone(m.view.buttons),
		FileName: m.view.file.name, FileData: m.view.file.data,
	}
	if m.thread != "" {
		p.Thread = m.root
	}
	return p
}

var (
	textMention = regexp.MustCompile(`<at user_id="([^"]*)">[^<]*</at>`)
	contact     = regexp.MustCompile(`[\w.+-]+@[\w-]+\.\w+|\b1[3-9]\d{9}\b`)
)

// render shows content in r, or refuses it.
func (s *Server) render(r *room, kind, content string) (view, *Refusal) {
	var v view
	var refused *Refusal
	switch kind {
	case typeText:
		refused = v.text(content)
	case typePost:
		refused = v.post(content)
	case typeCard:
		if refused = v.card(content); refused == nil {
			refused = s.checkMentions(r, v.pinged)
		}
	case typeFile:
		v, refused = s.showFile(content)
	default: // only files can be uploaded here, so every key is someone else's
		refused = refuse(230017, "the bot did not upload that %s", kind)
	}
	if refused == nil && s.app.dataGuard && slices.ContainsFunc(v.lines, contact.MatchString) {
		refused = refuse(230028, "the message does not pass the audit")
	}
	return v, refused
}

// checkMentions refuses a card that mentions nobody known, or everyone in an external group, where it is forbidden.
func (s *Server) checkMentions(r *room, pinged []string) *Refusal {
	for _, id := range pinged {
		if id == "all" && r.external {
			return badCard(undocumented, "the bot may not mention everyone here")
		}
		if id != "all" && s.users[id] == nil {
			return badCard(100290, "there is an invalid user resource (at/person) in your card")
		}
	}
	return nil
}

func (v *view) text(content string) *Refusal {
	var in struct {
		Text string `json:"text"`
	}
	if json.Unmarshal([]byte(content), &in) != nil || in.Text == "" {
		return refuse(230001, "the content is not a text message")
	}
	for _, at := range textMention.FindAllStringSubmatch(in.Text, -1) {
		v.pinged = append(v.pinged, at[1])
	}
	v.lines = []string{textMention.ReplaceAllString(in.Text, "@$1")}
	return nil
}

type postNode struct {
	Tag    string   `json:"tag"`
	Text   *string  `json:"text,omitempty"`
	Href   string   `json:"href,omitempty"`
	UserID string   `json:"user_id,omitempty"`
	Style  []string `json:"style,omitempty"`
}

func (v *view) post(content string) *Refusal {
	var locales struct {
		Chinese struct {
			Title string       `json:"title"`
			Lines [][]postNode `json:"content"`
		} `json:"zh_cn"`
	}
	dec := json.NewDecoder(strings.NewReader(content))
	dec.DisallowUnknownFields()
	if dec.Decode(&locales) != nil || len(locales.Chinese.Lines) == 0 {
		return refuse(230001, "the content is not a post")
	}
	post := locales.Chinese
	if post.Title != "" {
		v.lines = append(v.lines, post.Title)
	}
	for _, nodes := range post.Lines {
		var line strings.Builder
		for _, n := range nodes {
			words, refused := v.node(n)
			if refused != nil {
				return refused
			}
			line.WriteString(words)
		}
		v.lines = append(v.lines, line.String())
	}
	stored, _ := json.Marshal(post) // it was JSON a moment ago
	v.stored = string(stored)
	return nil
}

func (v *view) node(n postNode) (string, *Refusal) {
	for _, style := range n.Style {
		if !among(style, "bold italic underline lineThrough") {
			return "", refuse(230001, "unknown style %q", style)
		}
	}
	switch {
	case n.Tag == "at":
		v.pinged = append(v.pinged, n.UserID)
		return "@" + n.UserID, nil
	case n.Text == nil:
	case n.Tag == "text":
		return *n.Text, nil
	case n.Tag == "a":
		return *n.Text, v.link(n.Href)
	case n.Tag == "md":
		return v.markdown(*n.Text, "\n")
	}
	return "", refuse(230001, "a post cannot hold this %q node", n.Tag)
}

func (v *view) link(address string) *Refusal {
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return refuse(230001, "the link %q is not http or https", address)
	}
	v.links = append(v.links, address)
	return nil
}

// markdown returns the words that source shows, read by a real CommonMark
// parser. A single newline shows as newline, and an unknown tag as nothing.
func (v *view) markdown(source, newline string) (string, *Refusal) {
	var page bytes.Buffer
	doc := parser.New(parser.WithExtensions(extension.NewStrikethroughParser(), extension.NewTableParser())).Parse([]byte(source))
	renderer := markhtml.New(markhtml.WithUnsafe(), markhtml.WithExtensions(extension.NewStrikethroughHTMLRenderer(), extension.NewTableHTMLRenderer()))
	if err := renderer.Render(&page, []byte(source), doc); err != nil {
		return "", badCard(200621, err.Error())
	}
	if bytes.Count(page.Bytes(), []byte("<table>")) > 4 {
		return "", badCard(11310, "card table number over limit")
	}
	var words strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(strings.ReplaceAll(page.String(), "</p>\n", "<br>")))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			words.WriteString(strings.ReplaceAll(token.Data, "\n", newline))
		case token.Type == html.EndTagToken:
		case token.Data == "br":
			words.WriteByte('\n')
		default:
			if refused := v.tag(token); refused != nil {
				return "", refused
			}
		}
	}
	return visible(strings.TrimSuffix(words.String(), "\n")), nil
}

// tag notes whom a tag mentions and where it leads.
func (v *view) tag(token html.Token) *Refusal {
	if token.Data == "img" {
		return badCard(200570, "the card contains an invalid image key")
	}
	for _, attr := range token.Attr {
		switch {
		case among(token.Data, "at person") && among(attr.Key, "id ids user_id email"):
			v.pinged = append(v.pinged, strings.Split(attr.Val, ",")...)
		case among(token.Data, "a link") && among(attr.Key, "href url"):
			return v.link(attr.Val)
		}
	}
	return nil
}

// visible returns s as the eye sees it.
func visible(s string) string { return strings.NewReplacer("\u200b", "", "\u00a0", " ").Replace(s) }

// among reports whether word is one of the space-separated words.
func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }
