package slack

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/slackutilsx"

	"daren/internal/chat"
)

// Slack's limits, in characters or elements.
const (
	maxLabel   = 75 // of a button or a tick box
	maxText    = 3000
	maxButtons = 25 // in one block
)

// maxSummary is more than a notification shows.
const maxSummary = 300

// render returns the content of a message. Words go into rich text and plain
// text, where Slack reads no markup; its own markup has no way to escape a star.
func render(post chat.Post, drawing string) (slack.MsgOption, error) {
	blocks := blocksOf(post, drawing)
	if len(blocks) == 0 {
		return nil, failure(chat.BadContent, "the post is empty")
	}
	return slack.MsgOptionCompose(
		slack.MsgOptionBlocks(blocks...),
		slack.MsgOptionText(summary(post), true),
		slack.MsgOptionParse(false),
	), nil
}

// summary is what a notification says.
func summary(post chat.Post) string {
	parts := []string{post.Body.String()}
	if card := post.Card; card != nil {
		parts = append(append(parts, card.Title), card.Lines...)
		for _, row := range card.Rows {
			parts = append(parts, row.Title)
		}
	}
	return cmp.Or(clip(strings.TrimSpace(joinFilled("\n", parts...)), maxSummary), "…")
}

// A layout gathers the blocks of one post.
type layout struct {
	// card is new at each drawing: a client keeps its own ticks, and ignores
	// ours, for as long as a block's id stays the same.
	card   string
	blocks []slack.Block
	lines  [][]slack.RichTextSectionElement // not yet in a block
}

const drawingLength = 12

func newDrawing() string { return rand.Text()[:drawingLength] }

// firstDrawing names a delivery's post until it is updated.
func firstDrawing(key string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(key)))[:drawingLength]
}

func blocksOf(post chat.Post, drawing string) []slack.Block {
	l := layout{card: drawing}
	for _, line := range post.Body {
		l.line(line...)
	}
	l.flush()
	if post.Card != nil {
		l.addCard(*post.Card)
	}
	return l.blocks
}

func (l *layout) addCard(card chat.Card) {
	if card.Title != "" {
		l.line(chat.Span{Text: card.Title, Bold: true})
		if name := toneEmoji(card.Tone); name != "" {
			l.lines[0] = slices.Insert(l.lines[0], 0, slack.RichTextSectionElement(slack.NewRichTextSectionEmojiElement(name, 0, nil)), richText(" "))
		}
	}
	for _, line := range card.Lines {
		l.line(chat.Span{Text: line})
	}
	for _, row := range card.Rows {
		if row.Tickable {
			l.tickRow(row)
		} else {
			l.textRow(row)
		}
	}
	l.flush()
	l.smallPrint(joinFilled("\n", slices.Clone(card.Notes)...), "")
	for buttons := range slices.Chunk(card.Buttons, maxButtons) {
		l.buttons(buttons)
	}
}

// toneEmoji stands in for a colour, which blocks do not have.
func toneEmoji(tone chat.Tone) string {
	return map[chat.Tone]string{
		chat.Asking:  "large_blue_circle",
		chat.Done:    "large_green_circle",
		chat.Warning: "large_orange_circle",
		chat.Closed:  "white_circle",
	}[tone]
}

func (l *layout) textRow(row chat.Row) {
	first := chat.Line{{Text: rowNumber(row)}, {Text: row.Title, Link: row.Link, Bold: true}}
	if row.Facts != "" {
		first = append(first, chat.Span{Text: " · " + row.Facts})
	}
	l.line(first...)
	if row.Detail != "" {
		l.line(chat.Span{Text: "\u3000" + row.Detail})
	}
}

// tickRow draws a box and a line of small print. The box's label is too short
// for an address, so the link goes on the second line, as do facts that overflow.
func (l *layout) tickRow(row chat.Row) {
	l.flush()
	name, detail := rowNumber(row)+row.Title, row.Detail
	label := joinFilled(" · ", name, row.Facts)
	if clip(label, maxLabel) != label {
		label, detail = name, joinFilled(" · ", row.Facts, detail)
	}
	option := slack.NewOptionBlockObject(row.ID, plainText(label, maxLabel), nil)
	box := slack.NewCheckboxGroupsBlockElement("tick", option)
	if row.Ticked {
		box.InitialOptions = box.Options
	}
	l.blocks = append(l.blocks, slack.NewActionBlock(l.blockID(), box))
	l.smallPrint(detail, row.Link)
}

func rowNumber(row chat.Row) string {
	if row.Number == 0 {
		return ""
	}
	return strconv.Itoa(row.Number) + " "
}

func (l *layout) smallPrint(words, link string) {
	var elements []slack.MixedElement
	if strings.TrimSpace(words) != "" {
		elements = append(elements, plainText(words, maxText))
	}
	if u, err := url.Parse(link); err == nil && u.Scheme == "https" {
		target := slackutilsx.EscapeMessage(strings.NewReplacer("|", "%7C", " ", "%20").Replace(link))
		site := slackutilsx.EscapeMessage(strings.TrimPrefix(u.Hostname(), "www."))
		elements = append(elements, slack.NewTextBlockObject(slack.MarkdownType, "<"+target+"|"+site+">", false, true))
	}
	if len(elements) > 0 {
		l.blocks = append(l.blocks, slack.NewContextBlock(l.blockID(), elements...))
	}
}

func (l *layout) buttons(buttons []chat.Button) {
	elements := make([]slack.BlockElement, len(buttons))
	for i, b := range buttons {
		button := slack.NewButtonBlockElement("button"+strconv.Itoa(i), b.ID, plainText(b.Label, maxLabel))
		if b.Kind == chat.Approve {
			button.Style = slack.StylePrimary
		}
		elements[i] = button
	}
	l.blocks = append(l.blocks, slack.NewActionBlock(l.blockID(), elements...))
}

func (l *layout) line(spans ...chat.Span) {
	var elements []slack.RichTextSectionElement
	for _, span := range spans {
		var style *slack.RichTextSectionTextStyle
		if span.Bold || span.Italic || span.Strike || span.Code {
			style = &slack.RichTextSectionTextStyle{Bold: span.Bold, Italic: span.Italic, Strike: span.Strike, Code: span.Code}
		}
		switch {
		case span.Link != "":
			elements = append(elements, slack.NewRichTextSectionLinkElement(span.Link, span.Text, style))
		case span.Text != "":
			elements = append(elements, slack.NewRichTextSectionTextElement(span.Text, style))
		}
	}
	if len(elements) > 0 || len(l.lines) > 0 {
		l.lines = append(l.lines, elements)
	}
}

// flush closes the lines so far into one block.
func (l *layout) flush() {
	var elements []slack.RichTextSectionElement
	for i, line := range l.lines {
		if i > 0 {
			elements = appendRun(elements, richText("\n"))
		}
		for _, element := range line {
			elements = appendRun(elements, element)
		}
	}
	if l.lines = nil; len(elements) > 0 {
		l.blocks = append(l.blocks, slack.NewRichTextBlock(l.blockID(), slack.NewRichTextSection(elements...)))
	}
}

// appendRun joins neighbouring runs of unstyled text, which keeps a post of many lines small.
func appendRun(elements []slack.RichTextSectionElement, next slack.RichTextSectionElement) []slack.RichTextSectionElement {
	if run, ok := next.(*slack.RichTextSectionTextElement); ok && run.Style == nil && len(elements) > 0 {
		if last, ok := elements[len(elements)-1].(*slack.RichTextSectionTextElement); ok && last.Style == nil {
			last.Text += run.Text
			return elements
		}
	}
	return append(elements, next)
}

// blockID names the next block, so that the ids of a card sort from top to bottom.
func (l *layout) blockID() string { return fmt.Sprintf("%s.%03d", l.card, len(l.blocks)) }

func richText(s string) slack.RichTextSectionElement {
	return slack.NewRichTextSectionTextElement(s, nil)
}

func plainText(s string, limit int) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.PlainTextType, cmp.Or(clip(s, limit), "…"), false, false)
}

// clip shortens s to limit characters. It counts UTF-16 units, the stricter of
// the two ways in which Slack may count.
func clip(s string, limit int) string {
	length, cut := 0, 0
	for i, r := range s {
		if length < limit {
			cut = i
		}
		if length += utf16.RuneLen(r); length > limit {
			return s[:cut] + "…"
		}
	}
	return s
}
