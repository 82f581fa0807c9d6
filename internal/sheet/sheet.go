// Package sheet reads xlsx, CSV, TSV and pasted tables into rows of text. It
// keeps every row that is not empty, with its number, and gives cells no meaning.
// Every error is a fault that may be shown to the person who sent the file.
package sheet

import (
	"bytes"
	"slices"
	"strings"

	"daren/internal/fault"
)

// Limits bound what one upload may cost.
type Limits struct {
	Bytes    int64 // as uploaded
	Unpacked int64 // of an xlsx file
	Rows     int
}

// DefaultLimits returns the limits that hold unless an operator sets others.
func DefaultLimits() Limits { return Limits{Bytes: 20 << 20, Unpacked: 200 << 20, Rows: 500_000} }

// A Book is the tables in one file.
type Book struct {
	Encoding string // how the bytes were read; "" for xlsx and pasted text
	Tables   []Table
}

// A Table is one worksheet, or the whole of a text file.
type Table struct {
	Name   string
	Hidden bool
	Split  bool // cells were cut at a separator, so a stray one shifts those after it
	Rows   []Row
}

// A Row has at least one cell that is not empty, and none after the last such.
type Row struct {
	Line  int // as a spreadsheet numbers it
	Cells []string
	Links []string // where its cells' hyperlinks lead
}

// Cell returns the cell in column i, or "" if the row is shorter.
func (r Row) Cell(i int) string {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return ""
}

// Read reads a file, whose kind is told by its bytes and not by its name.
// An encoding, if given, overrides the detected one.
func Read(data []byte, encoding string, limits Limits) (Book, error) {
	switch {
	case int64(len(data)) > limits.Bytes:
		return Book{}, fault.New(fault.Limit, "sheet.too_large", megabytes(limits.Bytes))
	case len(data) == 0:
		return Book{}, fault.New(fault.Invalid, "sheet.empty")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, limits)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return Book{}, fault.New(fault.Invalid, "sheet.old_or_locked")
	}
	content, encoding, err := decode(data, encoding)
	if err != nil {
		return Book{}, err
	}
	if strings.Count(content, "\x00") > len(content)/100+1 || hasPrefix(strings.TrimSpace(content), "%PDF", "<!DOCTYPE", "<?xml", "<html", "<table", `{"`, `[{`) {
		return Book{}, fault.New(fault.Invalid, "sheet.not_a_table")
	}
	book, err := readText(content, limits)
	book.Encoding = encoding
	return book, err
}

// Paste reads a table that was pasted into chat: cells from a spreadsheet, a
// Markdown table, columns lined up with spaces, or one item a line.
func Paste(content string, limits Limits) (Book, error) {
	lines := strings.Split(content, "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "```") })
	if !strings.ContainsAny(content, "\t|") {
		lines = tabbed(lines)
	}
	return readText(strings.Join(lines, "\n"), limits)
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

func megabytes(n int64) float64 { return float64(n) / (1 << 20) }

// A budget counts rows and cells as they are read, so that a refusal comes early.
type budget struct {
	limit       int
	rows, cells int
}

const (
	headingRows = 20 // allowed above the limit, for titles and headers
	cellsPerRow = 40 // on average, at the limit
)

// add tidies a row and appends it to t, unless it is empty.
func (b *budget) add(t *Table, line int, cells []string) error {
	b.cells += len(cells)
	for i, cell := range cells {
		cells[i] = unguard(strings.TrimSpace(cell))
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > 0 {
		b.rows++
		t.Rows = append(t.Rows, Row{Line: line, Cells: cells})
	}
	switch {
	case b.rows > b.limit+headingRows:
		return TooManyRows(b.limit)
	case b.cells > (b.limit+headingRows)*cellsPerRow:
		return fault.New(fault.Limit, "sheet.too_many_cells")
	}
	return nil
}

// TooManyRows returns the refusal of a file with more than limit rows. Reading
// allows a few more, since it cannot tell headings from data.
func TooManyRows(limit int) error { return fault.New(fault.Limit, "sheet.too_many_rows", limit) }

// unguard undoes what exports do to keep a cell from being read as a number or
// a formula: ="0123" and '@name.
func unguard(cell string) string {
	switch {
	case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`):
		return cell[2 : len(cell)-1]
	case len(cell) > 1 && cell[0] == '\'' && (hasPrefix(cell[1:], "=", "+", "-", "@") || strings.Trim(cell[1:], "0123456789") == ""):
		return cell[1:]
	}
	return cell
}
