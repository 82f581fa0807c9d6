package roster

import (
	"cmp"

	"github.com/xuri/excelize/v2"

	"daren/internal/text"
)

// A Column is one column of a sheet, and what it was taken to hold.
type Column struct {
	Index  int // from 0
	Header string
	meaning

	sample   []string // its first cells that are not blank
	chosen   bool     // by an override
	mark     text.DecimalMark
	fraction bool // bare rates are parts of 1, not of 100
}

// Field returns what the column holds.
func (c Column) Field() Field { return cmp.Or(c.field, Ignore) }

// Letter returns the column's name in a spreadsheet.
func (c Column) Letter() string {
	letter, _ := excelize.ColumnNumberToName(c.Index + 1) // no column read is past the last
	return letter
}

// Say returns the column's header, or its letter if it has none.
func (c Column) Say(l text.Lang) string {
	if c.Header == "" {
		return l.T("import.column", c.Letter())
	}
	return quote(c.Header)
}

// Examples returns the first few values, with contacts masked.
func (c Column) Examples() []string {
	if c.field.isContact() {
		return []string{text.Masked}
	}
	var shown []string
	for _, cell := range c.sample[:min(len(c.sample), 3)] {
		shown = append(shown, quote(cell))
	}
	return shown
}

// most reports whether at least nine in ten of the sampled cells pass a test.
func (c Column) most(test func(string) bool) bool { return c.share(test) >= 0.9 }

func (c Column) share(test func(string) bool) float64 {
	passed := 0
	for _, cell := range c.sample {
		if test(cell) {
			passed++
		}
	}
	return float64(passed) / float64(max(1, len(c.sample)))
}
