package bot

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/text"
	"daren/store/records"
)

// A button's id says which post, which content and which page it was on. What
// it does is in the store, so an id can be replayed but not made to mean anything else.
type button struct {
	post     records.PostID
	revision int
	page     int
	key      string // an index into the view's offers, or one of the keys below
}

const (
	nextPage     = "n"
	previousPage = "p"
	clearTicks   = "c"
)

func (b button) String() string { return fmt.Sprintf("%s_%d_%d_%s", b.post, b.revision, b.page, b.key) }

func (b button) turnsPage() bool {
	return b.key == nextPage || b.key == previousPage || b.key == clearTicks
}

func parseButton(id string) (b button, ok bool) {
	parts := strings.Split(id, "_")
	if len(parts) != 4 {
		return b, false
	}
	b.post, b.key = records.PostID(parts[0]), parts[3]
	b.revision, _ = strconv.Atoi(parts[1])
	b.page, _ = strconv.Atoi(parts[2])
	return b, b.revision > 0 && b.page >= 0 && b.String() == id
}

// rowID differs between revisions, so that no client carries a tick over to a new list.
func rowID(p records.Post, i int) string { return fmt.Sprintf("r%d_%d", p.Revision, i+1) }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// showsTicks reports whether saved ticks are drawn as ticked boxes. In a group
// everyone sees one card, so there they would become the next person's too.
func showsTicks(p records.Post) bool { return p.To.User != "" }

// A page is the part of a card that is shown at once.
type page struct {
	index, count int
	lines        []string
	rows         []chat.Row
}

// pageOf cuts a post's card to a platform's limits, and returns the nearest page to index.
func pageOf(p records.Post, index int, limits Limits) page {
	rows := make([]chat.Row, len(p.View.Rows))
	for i, row := range p.View.Rows {
		rows[i] = row.Row
		rows[i].ID = rowID(p, i)
	}
	// Short lines head every page. Long ones get pages of their own.
	var pages []page
	lines := p.View.Lines
	if parts := split(chat.Plain(strings.Join(lines, "\n")), limits.BodyBytes/2); len(parts) > 1 {
		for _, part := range parts {
			pages = append(pages, page{lines: strings.Split(part.String(), "\n")})
		}
		lines = nil
	}
	if limits.PageRows == 0 {
		limits.PageRows = max(1, len(rows))
	}
	for chunk := range slices.Chunk(rows, limits.PageRows) {
		pages = append(pages, page{lines: lines, rows: chunk})
	}
	if len(pages) == 0 {
		pages = []page{{lines: lines}}
	}
	index = min(max(index, 0), len(pages)-1)
	pages[index].index, pages[index].count = index, len(pages)
	return pages[index]
}

// Sizes that keep one hostile cell from filling a card.
const (
	maxTitleRunes  = 120
	maxDetailRunes = 300
	maxLabelRunes  = 60
)

// render returns a post as it goes to a platform, with contact details masked.
func render(db *records.Reader, p records.Post, limits Limits) chat.Post {
	if p.View.IsZero() || p.View.Document != nil {
		return chat.Post{Body: p.Body, Document: p.View.Document}
	}
	pg, l := pageOf(p, p.Page, limits), p.Lang
	card := &chat.Card{Title: safe(p.View.Heading(), maxTitleRunes), Tone: p.View.Tone, Lines: masked(pg.lines), Notes: masked(p.View.Notes)}
	card.Lines = append(card.Lines, db.Revealed(p)...)
	for _, row := range pg.rows {
		row.Title, row.Facts, row.Detail = safe(row.Title, maxDetailRunes), safe(row.Facts, maxTitleRunes), safe(row.Detail, maxDetailRunes)
		if !creator.KnownHost(row.Link) {
			row.Link = ""
		}
		row.Ticked = showsTicks(p) && slices.ContainsFunc(slices.Collect(maps.Values(p.Ticks)), func(ids []string) bool { return slices.Contains(ids, row.ID) })
		row.Tickable = row.Tickable && p.Status == ""
		card.Rows = append(card.Rows, row)
	}
	if pg.count > 1 {
		card.Notes = append(card.Notes, l.T("card.page", pg.index+1, pg.count))
	}
	saved := savedTicks(db, p)
	card.Notes = append(card.Notes, saved...)
	if p.Status != "" {
		card.Notes = append(card.Notes, p.Status)
		return chat.Post{Body: p.Body, Card: card}
	}

	add := func(key, label string, kind chat.ButtonKind) {
		card.Buttons = append(card.Buttons, chat.Button{ID: button{p.ID, p.Revision, pg.index, key}.String(), Label: safe(label, maxLabelRunes), Kind: kind})
	}
	for i, offer := range p.View.Offers {
		add(strconv.Itoa(i), offer.Label, offer.Kind())
	}
	if pg.index > 0 {
		add(previousPage, l.T("button.previous"), chat.Action)
	}
	if pg.index < pg.count-1 {
		add(nextPage, l.T("button.next"), chat.Action)
	}
	if len(saved) > 0 && !showsTicks(p) {
		add(clearTicks, l.T("button.clear_ticks"), chat.Action)
	}
	return chat.Post{Body: p.Body, Card: card}
}

// savedTicks returns a line for each person who has left ticks on a page.
func savedTicks(db *records.Reader, p records.Post) (lines []string) {
	for _, member := range slices.Sorted(maps.Keys(p.Ticks)) {
		var numbers []string
		for i, row := range p.View.Rows {
			if slices.Contains(p.Ticks[member], rowID(p, i)) {
				numbers = append(numbers, strconv.Itoa(row.Number))
			}
		}
		if len(numbers) > 0 {
			lines = append(lines, p.Lang.T("card.ticked_by", db.MemberName(member), p.Lang.List(numbers)))
		}
	}
	return lines
}

func safe(s string, runes int) string { return text.Clip(text.Mask(s), runes) }

func masked(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = text.Mask(line)
	}
	return out
}

// simpler returns a post that was refused in a form that is more likely to
// pass: its words as plain text, above its tick boxes and buttons.
func simpler(post chat.Post) chat.Post {
	if post.Card == nil {
		return chat.Post{Body: chat.Plain(post.Body.String()), Document: post.Document}
	}
	card := &chat.Card{Tone: post.Card.Tone, Buttons: post.Card.Buttons}
	lines := slices.Concat([]string{post.Body.String(), post.Card.Title}, post.Card.Lines)
	for _, row := range post.Card.Rows {
		number := ""
		if row.Number > 0 {
			number = strconv.Itoa(row.Number) + " "
		}
		lines = append(lines, number+text.Dots(row.Title, row.Facts, row.Detail))
		if row.Tickable {
			card.Rows = append(card.Rows, chat.Row{ID: row.ID, Title: number + text.Clip(row.Title, 20), Tickable: true, Ticked: row.Ticked})
		}
	}
	return chat.Post{Body: plain(strings.TrimSpace(strings.Join(append(lines, post.Card.Notes...), "\n"))), Card: card}
}

// split cuts a body into parts of at most limit bytes, between lines where it can. A limit of 0 is none.
func split(body chat.Body, limit int) []chat.Body {
	const lineCost, spanCost = 16, 48 // of a platform's markup
	var (
		parts []chat.Body
		used  int
	)
	add := func(line chat.Line, size int) {
		if len(parts) == 0 || limit > 0 && used+size > limit {
			parts, used = append(parts, nil), 0
		}
		parts[len(parts)-1], used = append(parts[len(parts)-1], line), used+size
	}
	for _, line := range body {
		size := lineCost
		for _, span := range line {
			size += spanCost + len(span.Text) + len(span.Link)
		}
		if limit == 0 || size <= limit {
			add(line, size)
			continue
		}
		for runes := range slices.Chunk([]rune(chat.Body{line}.String()), max(1, (limit-lineCost-spanCost)/utf8.UTFMax)) {
			add(chat.Line{{Text: string(runes)}}, lineCost+spanCost+len(string(runes)))
		}
	}
	return parts
}
