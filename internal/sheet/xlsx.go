package sheet

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"daren/internal/fault"
)

// Merges and hyperlinks need the whole worksheet in memory, and each hyperlink
// a search. Sheets that are laid out by hand stay well below these sizes.
const (
	mostRowsWithLayout = 20_000
	mostHyperlinks     = 5_000
)

var errDamaged = fault.New(fault.Invalid, "sheet.damaged")

func readWorkbook(data []byte, limits Limits) (Book, error) {
	cellTags, err := weigh(data, limits)
	if err != nil {
		return Book{}, err
	}
	// Equal limits keep the worksheets in memory, and so out of temporary files.
	f, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limits.Unpacked, UnzipXMLSizeLimit: limits.Unpacked})
	if err != nil || f.SheetCount == 0 {
		return Book{}, errDamaged
	}
	defer f.Close()

	var book Book
	spent := budget{limit: limits.Rows}
	for _, name := range f.GetSheetList() {
		table, err := readWorksheet(f, name, &spent)
		if err != nil {
			return Book{}, err
		}
		if len(table.Rows) == 0 {
			continue
		}
		if len(table.Rows) <= mostRowsWithLayout && cellTags <= mostTags && cmp.Or(fillMerges(f, &table), addHyperlinks(f, &table)) != nil {
			return Book{}, errDamaged
		}
		book.Tables = append(book.Tables, table)
	}
	if len(book.Tables) == 0 {
		return Book{}, fault.New(fault.Invalid, "sheet.empty")
	}
	return book, nil
}

// readWorksheet reads stored values, since shown ones are rounded. It reads
// the shown ones too for as long as they add a percent sign, a currency or a unit.
func readWorksheet(f *excelize.File, name string, spent *budget) (Table, error) {
	const probe = 200
	stored, err := f.Rows(name)
	if err != nil {
		return Table{}, errDamaged
	}
	defer stored.Close()
	shown, err := f.Rows(name)
	if err != nil {
		return Table{}, errDamaged
	}
	defer shown.Close()

	visible, _ := f.GetSheetVisible(name) // fails only for a name that is not in the list
	table, formatted := Table{Name: name, Hidden: !visible}, false
	for line := 1; stored.Next(); line++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return Table{}, errDamaged
		}
		var looks []string
		if (formatted || len(table.Rows) < probe) && shown.Next() {
			if looks, err = shown.Columns(); err != nil {
				return Table{}, errDamaged
			}
		}
		formatted = dressRow(cells, looks) || formatted
		if err := spent.add(&table, line, cells); err != nil {
			return Table{}, err
		}
	}
	if stored.Error() != nil {
		return Table{}, errDamaged
	}
	return table, nil
}

// dressRow tidies stored cells by how they look, and reports whether their looks added anything.
func dressRow(cells, looks []string) (added bool) {
	for i, cell := range cells {
		cells[i] = withoutNoise(cell)
		if i < len(looks) && looks[i] != cell {
			dressed := dress(cells[i], looks[i])
			cells[i], added = dressed, added || dressed != cells[i]
		}
	}
	return added
}

// soundDigits is how many digits of a fraction survive a spreadsheet's arithmetic.
const soundDigits = 14

// withoutNoise turns 12.499999999999998 back into the 12.5 that was typed.
func withoutNoise(cell string) string {
	if len(cell) <= soundDigits || !strings.Contains(cell, ".") {
		return cell
	}
	if n, err := strconv.ParseFloat(cell, 64); err == nil && math.Abs(n) < 1e12 {
		return strconv.FormatFloat(n, 'g', soundDigits, 64)
	}
	return cell
}

var formattedNumber = regexp.MustCompile(`^(\D*?)(\d[\d,]*(?:\.\d+)?)(\D*)$`)

// dress gives a stored number the signs that its format shows around it.
func dress(stored, shown string) string {
	n, err := strconv.ParseFloat(stored, 64)
	m := formattedNumber.FindStringSubmatch(shown)
	if err != nil || m == nil || n < 0 {
		return stored
	}
	if strings.Contains(m[3], "%") {
		return strconv.FormatFloat(100*n, 'g', soundDigits, 64) + "%"
	}
	// A format that also divides, showing 125000 as 12.5万, adds nothing.
	if rounded, err := strconv.ParseFloat(strings.ReplaceAll(m[2], ",", ""), 64); err != nil || math.Abs(rounded-n) > 0.5 {
		return stored
	}
	return strings.TrimSpace(m[1]) + stored + strings.TrimSpace(m[3])
}

// from returns the rows of t at and below a line.
func (t *Table) from(line int) []Row {
	i, _ := slices.BinarySearchFunc(t.Rows, line, func(r Row, line int) int { return r.Line - line })
	return t.Rows[i:]
}

// fillMerges repeats a merged cell in each row that it spans.
func fillMerges(f *excelize.File, t *Table) error {
	merges, err := f.GetMergeCells(t.Name, true)
	if err != nil {
		return err
	}
	for _, m := range merges {
		column, top, errStart := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, errEnd := excelize.CellNameToCoordinates(m.GetEndAxis())
		if err := cmp.Or(errStart, errEnd); err != nil {
			return err
		}
		rows := t.from(top)
		if len(rows) == 0 || rows[0].Line != top || rows[0].Cell(column-1) == "" || column > cellsPerRow {
			continue
		}
		for i := 1; i < len(rows) && rows[i].Line <= bottom; i++ {
			rows[i].Cells = append(rows[i].Cells, make([]string, max(0, column-len(rows[i].Cells)))...)
			rows[i].Cells[column-1] = rows[0].Cells[column-1]
		}
	}
	return nil
}

func addHyperlinks(f *excelize.File, t *Table) error {
	cells, err := f.GetHyperLinkCells(t.Name, "External")
	if err != nil || len(cells) > mostHyperlinks {
		return err
	}
	for _, cell := range cells {
		cell, _, _ = strings.Cut(cell, ":")
		_, line, errCell := excelize.CellNameToCoordinates(cell)
		_, target, errLink := f.GetCellHyperLink(t.Name, cell)
		if err := cmp.Or(errCell, errLink); err != nil {
			return err
		}
		if rows := t.from(line); len(rows) > 0 && rows[0].Line == line {
			rows[0].Links = append(rows[0].Links, target)
		}
	}
	return nil
}
