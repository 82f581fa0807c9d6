// Package workbook writes styled tables, and charts of them, as an xlsx file.
//
// Text stays text: no cell is a formula, and none becomes one when it is
// edited. The file holds what it was given and nothing else: no hidden sheet,
// row or column, and no comment.
package workbook

import (
	"cmp"
	"math"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// A Sheet is a title, a table, and some lines below it.
type Sheet struct {
	Name     string // of its tab
	Title    string
	Subtitle string
	Columns  []Column
	Rows     [][]Cell
	Footer   []string
	Frozen   int // how many columns stay in view
	Made     time.Time
}

// A Column says how its cells look.
type Column struct {
	Header string
	Width  float64 // in Latin characters
	Kind   Kind
	// Choices are offered in a drop-down list. Other words may still be typed.
	Choices []string
}

// A Kind is a way to show a column.
type Kind int

// The kinds.
const (
	Words   Kind = iota
	Label        // short, and centred
	Input        // tinted, for the reader to fill in
	Faint        // for machines more than people
	Count        // 12,345
	Money        // 12,345.00
	Percent      // 0.035 shows as 3.50%
)

// A Cell is a number or text. The zero value is blank.
type Cell struct {
	Text string
	// Number is a plain decimal. If there is one, Text is not used.
	Number string
	Link   string
}

const headerRow = 3 // below the title and the subtitle

// Bytes returns the sheet as an xlsx file.
func (s Sheet) Bytes() ([]byte, error) { return Book{Sheets: []Sheet{s}}.Bytes() }

// fill writes the writer's present sheet.
func (w *writer) fill() {
	s := w.Sheet
	w.line(1, s.Title, look{part: title})
	w.line(2, s.Subtitle, look{part: subtitle})
	for i, column := range s.Columns {
		w.column(i, column)
	}
	for i, line := range s.Footer {
		w.line(headerRow+len(s.Rows)+2+i, line, look{part: footer})
	}
	w.layOut()
}

// A writer keeps its first error, so that each step need not return one.
type writer struct {
	*excelize.File
	Sheet  Sheet
	styles map[look]int
	err    error
}

func (w *writer) check(err error) { w.err = cmp.Or(w.err, err) }

// at names a cell. Columns count from 0, and rows from 1.
func (w *writer) at(column, row int) string {
	name, err := excelize.CoordinatesToCellName(column+1, row)
	w.check(err)
	return name
}

func (w *writer) put(at string, cell Cell, l look) {
	tab := w.Sheet.Name
	if cell.Number != "" {
		n, err := strconv.ParseFloat(cell.Number, 64)
		w.check(cmp.Or(err, w.SetCellFloat(tab, at, n, -1, 64)))
	} else if cell.Text != "" {
		w.check(w.SetCellStr(tab, at, cell.Text))
	}
	if cell.Link != "" {
		w.check(w.SetCellHyperLink(tab, at, cell.Link, "External"))
	}
	l.number, l.link = cell.Number != "", cell.Link != ""
	if _, made := w.styles[l]; !made {
		id, err := w.NewStyle(l.style())
		w.styles[l] = id
		w.check(err)
	}
	w.check(w.SetCellStyle(tab, at, at, w.styles[l]))
}

// line writes words across the whole table.
func (w *writer) line(row int, words string, l look) {
	w.put(w.at(0, row), Cell{Text: words}, l)
	w.check(w.MergeCell(w.Sheet.Name, w.at(0, row), w.at(len(w.Sheet.Columns)-1, row)))
	w.check(w.SetRowHeight(w.Sheet.Name, row, l.height()))
}

func (w *writer) column(i int, c Column) {
	tab := w.Sheet.Name
	letters, err := excelize.ColumnNumberToName(i + 1)
	w.check(cmp.Or(err, w.SetColWidth(tab, letters, letters, c.Width)))
	w.put(w.at(i, headerRow), Cell{Text: c.Header}, look{part: header, kind: c.Kind})
	for r, row := range w.Sheet.Rows {
		w.put(w.at(i, headerRow+1+r), row[i], look{part: body, kind: c.Kind, banded: r%2 == 1})
	}
	if len(c.Choices) > 0 && len(w.Sheet.Rows) > 0 {
		list := excelize.NewDataValidation(true)
		list.Sqref = w.at(i, headerRow+1) + ":" + w.at(i, headerRow+len(w.Sheet.Rows))
		w.check(list.SetDropList(c.Choices))
		w.check(w.AddDataValidation(tab, list))
	}
}

// layOut keeps the headers in view, fits the table to the width of a page, and sets the file's properties.
func (w *writer) layOut() {
	const a4 = 9
	s := w.Sheet
	w.check(w.SetRowHeight(s.Name, headerRow, look{part: header}.height()))
	for r, row := range s.Rows {
		w.check(w.SetRowHeight(s.Name, headerRow+1+r, s.heightOf(row)))
	}
	w.check(w.SetPanes(s.Name, &excelize.Panes{
		Freeze: true, XSplit: s.Frozen, YSplit: headerRow, TopLeftCell: w.at(s.Frozen, headerRow+1), ActivePane: "bottomRight",
	}))
	w.check(w.SetSheetView(s.Name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	w.check(w.SetSheetProps(s.Name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	w.check(w.SetPageLayout(s.Name, &excelize.PageLayoutOptions{Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	w.check(w.SetPageMargins(s.Name, &excelize.PageLayoutMarginsOptions{Left: new(0.3), Right: new(0.3), Top: new(0.4), Bottom: new(0.4)}))
	made := s.Made.UTC().Format(time.RFC3339)
	w.check(w.SetDocProps(&excelize.DocProperties{Title: s.Title, Creator: "Daren", Created: made, Modified: made}))
}

// heightOf returns a body row's height, which grows with its longest words, since a height that is set clips them.
func (s Sheet) heightOf(row []Cell) float64 {
	const lineHeight, mostLines, indent = 15, 6, 2
	lines := 0.0
	for i, cell := range row[:min(len(row), len(s.Columns))] {
		if c := s.Columns[i]; c.Kind == Words {
			width := (len(cell.Text) + utf8.RuneCountInString(cell.Text)) / 2 // a Chinese character has three bytes and is two wide
			lines = max(lines, math.Ceil(float64(width)/max(c.Width-indent, 1)))
		}
	}
	return max(look{part: body}.height(), lineHeight*min(lines, mostLines))
}
