package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"daren/internal/chat"
)

func (c converter) lines(parent ast.Node, style chat.Span) chat.Body {
	return splitLines(c.spans(parent, style))
}

// spans converts the children of parent. Their text may hold newlines.
func (c converter) spans(parent ast.Node, outer chat.Span) []chat.Span {
	var spans []chat.Span
	for n := range parent.Children() {
		span := outer
		switch n := n.(type) {
		case *ast.Text:
			if span.Text = n.Value.Value(c.source); n.SoftLineBreak() || n.HardLineBreak() {
				span.Text += "\n"
			}
		case *ast.CodeSpan:
			span.Text, span.Code = n.Value.Value(c.source), true
		case *ast.RawHTML:
			span.Text = n.Value.Str(c.source)
		case *ast.AutoLink:
			span.Text, span.Link = n.Label.Value(c.source), c.link(n.Destination.Value(c.source))
		case *ast.Link:
			if span.Link = c.link(n.Destination.Value(c.source)); !n.HasChildren() {
				span.Text = span.Link
			}
		case *ast.Emphasis:
			span.Italic = true
		case *ast.Strong:
			span.Bold = true
		case *extast.Strikethrough:
			span.Strike = true
		}
		if n.HasChildren() {
			spans = append(spans, c.spans(n, span)...)
		} else {
			spans = append(spans, span)
		}
	}
	return spans
}

// link returns url if a span may lead there, and otherwise "".
func (c converter) link(url string) string {
	if strings.HasPrefix(url, "https://") && address.FindString(url) == url && c.allowed(url) {
		return url
	}
	return ""
}

func splitLines(spans []chat.Span) chat.Body {
	body := chat.Body{{}}
	for _, span := range spans {
		for i, text := range strings.Split(span.Text, "\n") {
			if i > 0 {
				body = append(body, chat.Line{})
			}
			if span.Text = strings.TrimSuffix(text, "\r"); span.Text != "" {
				body[len(body)-1] = append(body[len(body)-1], span)
			}
		}
	}
	if last := len(body) - 1; len(body[last]) == 0 {
		return body[:last]
	}
	return body
}

// joinSpans makes one span of neighbours that share a style.
func joinSpans(line chat.Line) chat.Line {
	joined := chat.Line{}
	for len(line) > 0 {
		span := styleOf(line[0])
		var text strings.Builder
		for ; len(line) > 0 && styleOf(line[0]) == span; line = line[1:] {
			text.WriteString(line[0].Text)
		}
		span.Text = text.String()
		joined = append(joined, span)
	}
	return joined
}

func styleOf(span chat.Span) chat.Span {
	span.Text = ""
	return span
}
