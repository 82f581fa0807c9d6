package view

import (
	"slices"
	"strings"

	"daren/internal/chat"
	"daren/internal/text"
)

// Section starts a line that heads the lines below it.
const Section = "▸ "

// maxTitles is as many as read well in one heading.
const maxTitles = 2

// Join returns several views as one card. Rows about the same creator in the
// same project become one row, and only the last view's offers remain.
func Join(l text.Lang, parts []View) View {
	joined := about(parts)
	var titles, headed []string
	for i, part := range parts {
		titles = appendNew(titles, part.Title)
		if heading := joined.headingFor(parts, i); heading != "" {
			joined.Lines, headed = append(joined.Lines, Section+heading), appendNew(headed, part.Title)
		}
		joined.Lines = append(joined.Lines, part.Lines...)
		stale := slices.ContainsFunc(parts[i+1:], func(later View) bool { return later.Project == part.Project && len(later.Totals) > 0 })
		for _, note := range part.Notes {
			if !stale || !slices.Contains(part.Totals, note) {
				joined.Notes = appendNew(joined.Notes, note)
			}
		}
		for _, row := range part.Rows {
			if part.Project != "" && part.Project != joined.Project {
				// The card's numbers and ticks belong to its own project.
				row = Row{Row: chat.Row{Title: row.Title, Link: row.Link, Facts: part.Subject, Detail: row.Detail}}
			}
			joined.addRow(row)
		}
	}
	if !slices.ContainsFunc(joined.Offers, func(o Offer) bool { return o.Call != nil && o.Call.Ticks != "" }) {
		for i := range joined.Rows {
			joined.Rows[i].Tickable = false
		}
	}
	if len(parts) > 1 && !slices.ContainsFunc(joined.Rows, func(r Row) bool { return r.Number == 0 }) {
		slices.SortStableFunc(joined.Rows, func(a, b Row) int { return a.Number - b.Number })
	}
	if joined.Title = l.List(titles); len(titles) > maxTitles && len(headed) == len(titles) {
		joined.Title = l.T("card.several", len(parts))
	}
	return joined
}

// about returns an empty card with the last part's offers. It has a subject if the
// parts are about one project, or else if they share one.
func about(parts []View) View {
	card := parts[len(parts)-1]
	card.Lines, card.Rows, card.Notes = nil, nil, nil
	for _, part := range slices.Backward(parts) {
		if card.Project == "" && part.Project != "" {
			card.Project, card.Subject = part.Project, part.Subject
		}
	}
	if slices.ContainsFunc(parts, func(part View) bool {
		return part.Project != "" && part.Project != card.Project || card.Project == "" && part.Subject != card.Subject
	}) {
		card.Subject = ""
	}
	return card
}

// headingFor returns what sets a part's lines off from those of the others, if anything must.
func (v View) headingFor(parts []View, i int) string {
	part := parts[i]
	switch {
	case i > 0 && parts[i-1].Heading() == part.Heading():
		return ""
	case part.Subject != "" && part.Subject != v.Subject:
		return part.Heading()
	case len(part.Lines) == 0 || strings.HasPrefix(part.Lines[0], Section):
		return ""
	case slices.ContainsFunc(parts, func(other View) bool { return other.Heading() != part.Heading() && len(other.Lines) > 0 }):
		return part.Title
	default:
		return ""
	}
}

func (v *View) addRow(row Row) {
	at := slices.IndexFunc(v.Rows, func(r Row) bool { return r.Creator != "" && r.Creator == row.Creator })
	if at < 0 {
		v.Rows = append(v.Rows, row)
		return
	}
	const dot = " · "
	row.Detail = text.Dots(appendNew(strings.Split(v.Rows[at].Detail, dot), strings.Split(row.Detail, dot)...)...)
	v.Rows[at] = row
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
