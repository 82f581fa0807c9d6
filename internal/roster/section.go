package roster

import (
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/sheet"
	"daren/internal/text"
)

// A section is a run of rows under one header. Most worksheets are one section.
type section struct {
	table    sheet.Table
	several  bool        // the file has other worksheets
	titles   []sheet.Row // above the header
	headed   bool
	linkList bool // its rows are links or share text, and it has no columns
	columns  []Column
	rows     []sheet.Row

	platform creator.Platform   // of rows that name none
	accounts []creator.Platform // if each has columns of its own: those to read
	notes    []text.Phrase
}

const (
	deepestHeader = 30 // rows from the top
	tallestHeader = 3
)

// sections cuts t wherever a new header follows a gap or repeats the first.
func sections(t sheet.Table) []*section {
	var all []*section
	for rows := t.Rows; len(rows) > 0; {
		s := &section{table: t, rows: rows}
		s.findHeader()
		end := s.end()
		s.rows, rows = s.rows[:end], s.rows[end:]
		all = append(all, s)
	}
	return all
}

func (s *section) end() int {
	const mostTries = 500 // a sheet with a gap after every row is not a stack of tables
	tries := 0
	for i := 1; s.headed && i < len(s.rows) && tries < mostTries; i++ {
		row := s.rows[i]
		afterGap := row.Line > s.rows[i-1].Line+1
		titled := filled(s.rows[i-1]) == 1 && len(s.columns) > 1
		if !afterGap && !titled && row.Cell(0) != s.columns[0].Header || holdsData(row) {
			continue
		}
		if columns, score := readBand(s.rows[i : i+1]); score >= 2*perField && identifies(columns) {
			if titled && (i == 1 || s.rows[i-1].Line > s.rows[i-2].Line+1 || len(creator.PlatformsIn(s.rows[i-1].Cells[0])) > 0) {
				return i - 1
			}
			return i
		}
		tries++
	}
	return len(s.rows)
}

// findHeader takes for the header the band of rows that names the most fields.
func (s *section) findHeader() {
	rows, best := s.rows, 0
	for top := range min(len(rows), deepestHeader) {
		if holdsData(rows[top]) && s.headed {
			break
		}
		for bottom := top; bottom < min(len(rows), top+tallestHeader) && !holdsData(rows[bottom]); bottom++ {
			columns, score := readBand(rows[top : bottom+1])
			// One known word is a header at the top, but further down it may be someone's name.
			enough := score >= 2*perField || !slices.ContainsFunc(rows[:top], func(r sheet.Row) bool { return filled(r) > 1 || top > 3 })
			if enough && (score > best || score == best && top > 0 && bottom+1 == len(rows)-len(s.rows)) {
				best, s.headed, s.columns, s.titles, s.rows = score, true, columns, rows[:top], rows[bottom+1:]
			}
		}
	}
}

// perField is what each field adds to a band's score. What a further row of
// the header adds, such as a unit, counts for less.
const perField = 4

// readBand reads rows as one header, in which a cell may head several below it.
func readBand(band []sheet.Row) (columns []Column, score int) {
	width := 0
	for _, row := range band {
		width = max(width, len(row.Cells))
	}
	found := map[Field]bool{}
	var group string
	for i := range min(width, widest) {
		var parts []string
		for _, row := range band {
			if cell := text.Clean(row.Cell(i)); cell != "" && !slices.Contains(parts, cell) {
				parts = append(parts, cell)
			}
		}
		if top := band[0].Cell(i); top != "" {
			group = top
		} else if len(parts) > 0 && group != "" {
			parts = slices.Insert(parts, 0, group)
		}
		c, joined := readParts(parts)
		c.Index = i
		columns = append(columns, c)
		if c.field != "" && !found[c.field] {
			found[c.field] = true
			score += perField
		}
		if joined {
			score++
		}
	}
	return columns, score
}

// widest is the last column that is looked at.
const widest = 300

// readParts reads a column's headers, from the top down. It reports whether
// they mean more together than the lowest does alone.
func readParts(parts []string) (c Column, joined bool) {
	if len(parts) == 0 {
		return c, false
	}
	last := parts[len(parts)-1]
	c = Column{Header: last, meaning: readHeader(last)}
	if len(parts) == 1 {
		return c, false
	}
	both := parts[len(parts)-2] + " " + last
	m := readHeader(both)
	m.platform = c.platform // a title that names a platform speaks for the whole sheet
	if m.field != "" && (m.field != c.field || m.scale != c.scale) && (c.field == "" || !m.field.gathers()) {
		return Column{Header: both, meaning: m}, true
	}
	return c, false
}

// holdsData reports whether a row has a link or a figure, as headers do not.
func holdsData(row sheet.Row) bool {
	figures := 0
	for _, cell := range row.Cells {
		if strings.Contains(cell, "://") {
			return true
		}
		if isNumber(cell) {
			figures++
		}
	}
	// A wide header may have a year or two among its columns.
	return figures > 0 && (figures*4 >= filled(row) || !slices.ContainsFunc(row.Cells, func(cell string) bool { return readHeader(cell).field.isNumber() }))
}

func isNumber(cell string) bool {
	if !strings.ContainsAny(cell, "0123456789０１２３４５６７８９") {
		return false
	}
	_, err := text.ParseNumber(cell, text.Unknown)
	return err == nil
}

func filled(row sheet.Row) (n int) {
	for _, cell := range row.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func identifies(columns []Column) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return c.field.identifies() })
}

// listsCreators reports whether the section is surely meant as a list of creators.
func (s *section) listsCreators() bool {
	return slices.ContainsFunc(s.columns, func(c Column) bool { return c.field == Followers || c.field == Handle || c.field == Link }) ||
		identifies(s.columns) && slices.ContainsFunc(s.columns, func(c Column) bool { return c.field.isNumber() || c.field == Platform })
}
