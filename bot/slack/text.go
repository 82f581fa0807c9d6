package slack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"daren/internal/chat"
)

// ownMention stands for Daren's mention until the space after it is known.
const ownMention = "\x00"

// A reader turns one message into plain text.
type reader struct {
	me   chat.UserID
	name func(chat.UserID) string

	mentioned bool
	quoting   bool   // within a forwarded message, where a mention addresses nobody
	marked    string // the message in Slack's markup, which alone names channels and groups
}

func (r *reader) message(m message) string {
	r.marked = m.Text
	var parts []string
	// The text of a rich message repeats it, with its styles as punctuation.
	if slices.ContainsFunc(m.Blocks, func(b node) bool { return b.Type == "rich_text" }) {
		for _, block := range m.Blocks {
			parts = append(parts, r.block(block))
		}
	} else {
		parts = append(parts, tidy(r.markup(m.Text)), r.tables(m.Blocks))
	}
	for _, attached := range m.Attachments {
		if attached.forwarded() {
			parts = append(parts, r.forwarded(attached))
		} else {
			parts = append(parts, r.tables(attached.Blocks))
		}
	}
	return joinFilled("\n", parts...)
}

func (r *reader) forwarded(a attachment) string {
	original := message{Text: a.Text, Blocks: a.Blocks}
	if len(a.Original) > 0 {
		original.Blocks = a.Original[0].Message.Blocks
	}
	inner := reader{me: r.me, name: r.name, quoting: true}
	words := inner.message(original)
	if words == "" {
		return ""
	}
	return quote(joinFilled(": ", a.Author, words))
}

func (r *reader) tables(blocks []node) string {
	var lines []string
	for _, block := range blocks {
		for _, row := range block.Rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = strings.Join(strings.Fields(r.block(cell)), " ")
			}
			lines = append(lines, strings.Join(cells, "\t"))
		}
	}
	return strings.Join(lines, "\n")
}

func (r *reader) block(n node) string {
	if len(n.Rows) > 0 {
		return r.tables([]node{n})
	}
	return tidy(r.node(n))
}

func (r *reader) node(n node) string {
	switch n.Type {
	case "rich_text":
		var lines []string
		for _, part := range n.Elements {
			lines = append(lines, strings.TrimSuffix(r.node(part), "\n"))
		}
		return strings.Join(lines, "\n")
	case "rich_text_list":
		return r.list(n)
	case "rich_text_quote":
		return quote(r.join(n.Elements, ""))
	case "context":
		return r.join(n.Elements, " ")
	case "checkboxes":
		return r.join(n.Options, "\n")
	case "button":
		return ""
	case "mrkdwn":
		return r.markup(string(n.Text))
	case "user":
		return r.token("@" + n.User)
	case "channel":
		return r.token(r.labelled("#" + n.Channel))
	case "usergroup":
		return r.token(r.labelled("!subteam^" + n.Group))
	case "broadcast":
		return "@" + n.Range
	case "emoji":
		return emoji(n)
	default:
		return cmp.Or(address(n.URL), string(n.Text), n.Fallback, string(n.Value), r.join(n.Elements, ""))
	}
}

func (r *reader) join(nodes []node, separator string) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = r.node(n)
	}
	return strings.Join(parts, separator)
}

func (r *reader) list(n node) string {
	const maxIndent = 8
	lines := make([]string, len(n.Elements))
	for i, item := range n.Elements {
		mark := "- "
		if n.Style == "ordered" {
			mark = strconv.Itoa(n.Offset+i+1) + ". "
		}
		lines[i] = strings.Repeat("  ", min(max(n.Indent, 0), maxIndent)) + mark + r.node(item)
	}
	return strings.Join(lines, "\n")
}

// markup reads text in which <…> is a mention or a link, and & < > are escaped.
func (r *reader) markup(s string) string {
	unescape := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&").Replace
	var out strings.Builder
	for {
		words, rest, _ := strings.Cut(s, "<")
		token, rest, found := strings.Cut(rest, ">")
		if !found {
			return out.String() + unescape(s)
		}
		out.WriteString(unescape(words))
		out.WriteString(r.token(unescape(token)))
		s = rest
	}
}

// token reads what stood between < and >.
func (r *reader) token(token string) string {
	target, label, _ := strings.Cut(token, "|")
	switch {
	case target == "@"+string(r.me) && !r.quoting:
		r.mentioned = true
		return ownMention
	case strings.HasPrefix(target, "@"):
		return "@" + r.name(chat.UserID(target[1:]))
	case strings.HasPrefix(target, "#"):
		return "#" + cmp.Or(label, target[1:])
	case strings.HasPrefix(target, "!date^"):
		return label
	case strings.HasPrefix(target, "!"):
		return "@" + strings.TrimPrefix(cmp.Or(label, strings.TrimPrefix(target[1:], "subteam^")), "@")
	default:
		return address(target)
	}
}

// labelled adds to target the label that it has in the marked-up text, if any.
func (r *reader) labelled(target string) string {
	_, rest, _ := strings.Cut(r.marked, "<"+target+"|")
	label, _, _ := strings.Cut(rest, ">")
	return target + "|" + label
}

// address undoes what Slack adds to a typed mail address or phone number.
func address(link string) string {
	return strings.TrimPrefix(strings.TrimPrefix(link, "mailto:"), "tel:")
}

func emoji(n node) string {
	var runes []rune
	for hex := range strings.SplitSeq(n.Unicode, "-") {
		code, err := strconv.ParseInt(hex, 16, 32)
		if err != nil {
			return ":" + n.Name + ":" // a workspace's own
		}
		runes = append(runes, rune(code))
	}
	return string(runes)
}

func tidy(s string) string {
	return strings.TrimSpace(strings.NewReplacer(ownMention+" ", "", ownMention, "").Replace(s))
}

func quote(s string) string { return "> " + strings.ReplaceAll(s, "\n", "\n> ") }

// joinFilled joins the parts that are not empty.
func joinFilled(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}
