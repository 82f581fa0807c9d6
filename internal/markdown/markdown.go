// Package markdown turns a model's Markdown into the styled lines that every
// chat surface can show. Nothing in the result leads to an address that the
// caller has not allowed, and markup that chat has no use for stays text.
package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"daren/internal/chat"
)

// Parse converts md. Lists become lines that start with "• " or "1. ", headings
// are bold, a table's rows are lines, and single newlines are kept. A link that
// is not allowed keeps only its text, and all text goes through [Defang].
func Parse(md string, allowed func(url string) bool) chat.Body {
	c := converter{source: []byte(md), allowed: allowed}
	body := c.blocks(dialect().Parse(c.source))
	for i, line := range body {
		body[i] = defangLine(joinSpans(line), allowed)
	}
	return body
}

type converter struct {
	source  []byte
	allowed func(string) bool
}

// blocks converts the children of parent, with an empty line where the source had one.
func (c converter) blocks(parent ast.Node) chat.Body {
	var body chat.Body
	for n := range parent.Children() {
		body = appendBlock(body, n, c.block(n))
	}
	return body
}

func appendBlock(body chat.Body, n ast.Node, lines chat.Body) chat.Body {
	if block, ok := n.(ast.BlockNode); ok && len(body) > 0 && len(lines) > 0 {
		if _, table := n.(*extast.Table); table || block.HasBlankPreviousLines() {
			body = append(body, chat.Line{})
		}
	}
	return append(body, lines...)
}

func (c converter) block(n ast.Node) chat.Body {
	switch n := n.(type) {
	case *ast.Paragraph:
		return c.lines(n, chat.Span{})
	case *ast.Heading:
		return c.lines(n, chat.Span{Bold: true})
	case *ast.List:
		return c.list(n)
	case *ast.Blockquote:
		return indent(c.blocks(n), "│ ", "│ ")
	case *ast.CodeBlock:
		return splitLines([]chat.Span{{Text: n.Value.Str(c.source), Code: true}})
	case *ast.HTMLBlock:
		return splitLines([]chat.Span{{Text: n.Value.Str(c.source)}})
	case *extast.Table:
		return c.rows(n)
	}
	return nil // a rule, or the definition of a link
}

func (c converter) list(list *ast.List) chat.Body {
	var body chat.Body
	number := list.Start
	for item := range list.Children() {
		mark := "• "
		if list.IsOrdered() {
			// People answer with row numbers, so 2, 5, 7 must not become 2, 3, 4.
			if written, ok := c.numberOf(item); ok && written > number {
				number = written
			}
			mark = strconv.Itoa(number) + ". "
			number++
		}
		lines := c.blocks(item)
		if len(lines) == 0 {
			lines = chat.Body{{}}
		}
		body = appendBlock(body, item, indent(lines, mark, "  "))
	}
	return body
}

func (c converter) numberOf(item ast.Node) (int, bool) {
	start := min(max(item.Pos(), 0), len(c.source))
	mark := string(c.source[start:min(start+16, len(c.source))])
	digits, _, _ := strings.Cut(strings.Replace(mark, ")", ".", 1), ".")
	number, err := strconv.Atoi(strings.TrimSpace(digits))
	return number, err == nil
}

// rows gives each row of a table a line, since no phone is wide enough for columns.
func (c converter) rows(parent ast.Node) chat.Body {
	var body chat.Body
	for row := range parent.Children() {
		if row.Kind() == extast.KindTableBody {
			body = append(body, c.rows(row)...)
			continue
		}
		var spans []chat.Span
		for cell := range row.Children() {
			if cell != row.FirstChild() {
				spans = append(spans, chat.Span{Text: " · "})
			}
			if !cell.HasChildren() {
				spans = append(spans, chat.Span{Text: "–"})
			}
			spans = append(spans, c.spans(cell, chat.Span{Bold: row.Kind() == extast.KindTableHeader})...)
		}
		body = append(body, splitLines(spans)...)
	}
	return body
}

func indent(body chat.Body, first, rest string) chat.Body {
	for i, line := range body {
		switch {
		case i == 0:
			body[i] = slices.Insert(line, 0, chat.Span{Text: first})
		case len(line) > 0:
			body[i] = slices.Insert(line, 0, chat.Span{Text: rest})
		}
	}
	return body
}
