package redact

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"daren/internal/creator"
	"daren/internal/document"
	"daren/internal/sheet"
)

// A File is what Daren can read of an upload or an export.
type File struct {
	// Unread says that some or all of it cannot be searched, as a picture or a scan cannot.
	Unread bool

	tables   []sheet.Table
	workbook bool
	words    string // of a document, or of text in UTF-8
}

// readTime bounds the reading of one document, which then counts as unread.
const readTime = time.Minute

// Open reads a file as the tools do.
func Open(ctx context.Context, documents *document.Reader, data []byte) File {
	if book, err := sheet.Read(data, "", sheet.DefaultLimits()); err == nil {
		f := File{tables: book.Tables, workbook: book.Encoding == ""}
		if utf8.Valid(data) {
			f.words = string(data)
		}
		return f
	}
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	read, err := documents.Read(ctx, data)
	return File{words: read.Text, Unread: err != nil || read.Cut || len(read.Blank) > 0}
}

func (f File) anyRow(match func(sheet.Row) bool) bool {
	return slices.ContainsFunc(f.tables, func(t sheet.Table) bool { return slices.ContainsFunc(t.Rows, match) })
}

// Has reports whether the part that could be read has one of the words.
func (f File) Has(ws Words) bool {
	return ws.In(f.words) || slices.ContainsFunc(f.tables, func(t sheet.Table) bool { return ws.In(t.Name) }) ||
		f.anyRow(func(r sheet.Row) bool {
			return slices.ContainsFunc(r.Cells, ws.In) || slices.ContainsFunc(r.Links, ws.In)
		})
}

// Without returns a file that reads the same but for the words, and for a table's
// rows about their bearer. A document becomes plain text. Where it finds no such
// row it cannot tell what else is about them, and so is not sure.
func (f File) Without(ws Words) (data []byte, sure bool, err error) {
	sure = f.anyRow(ws.own)
	if !sure && f.words != "" {
		return []byte(ws.Replace(f.words)), false, nil
	}
	tables := slices.Clone(f.tables)
	for i := range tables {
		t := &tables[i]
		t.Name, t.Rows = ws.Replace(t.Name), slices.DeleteFunc(slices.Clone(t.Rows), ws.own)
		for j, row := range t.Rows {
			row.Cells, row.Links = slices.Clone(row.Cells), slices.DeleteFunc(slices.Clone(row.Links), ws.In)
			for k, cell := range row.Cells {
				row.Cells[k] = ws.Replace(cell)
			}
			t.Rows[j] = row
		}
	}
	if f.workbook {
		data, err = writeWorkbook(tables)
	} else {
		data, err = writeCSV(tables[0])
	}
	return data, sure, err
}

// own reports whether a row is about the words' bearer: by its first link, or if it has none, by a cell.
func (ws Words) own(r sheet.Row) bool {
	for _, cell := range slices.Concat(r.Cells, r.Links) {
		if links := creator.Links(cell); len(links) > 0 {
			return len(links) == 1 && ws.In(links[0])
		}
	}
	return slices.ContainsFunc(r.Cells, ws.Is)
}

// writeCSV keeps each row's number, by which people were told of its mistakes.
func writeCSV(t sheet.Table) ([]byte, error) {
	var rows [][]string
	for _, row := range t.Rows {
		rows = append(rows, make([][]string, max(0, row.Line-1-len(rows)))...)
		rows = append(rows, append(row.Cells, row.Links...))
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(append(rows, nil)) // so that it is never empty
	return out.Bytes(), err
}

// writeWorkbook starts afresh, since a workbook keeps the text of cells that were cleared.
func writeWorkbook(tables []sheet.Table) (data []byte, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName(book.GetSheetName(0), tables[0].Name); err != nil {
		return nil, err
	}
	for _, t := range tables {
		if _, err := book.NewSheet(t.Name); err != nil { // which leaves the first as it is
			return nil, err
		}
	}
	book.SetActiveSheet(max(0, slices.IndexFunc(tables, func(t sheet.Table) bool { return !t.Hidden }))) // it cannot be hidden
	for _, t := range tables {
		if err := book.SetSheetVisible(t.Name, !t.Hidden); err != nil {
			return nil, err
		}
	}
	for _, t := range tables {
		if err := writeWorksheet(book, t); err != nil {
			return nil, err
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func writeWorksheet(book *excelize.File, t sheet.Table) error {
	at := func(column int, row sheet.Row) string {
		name, _ := excelize.CoordinatesToCellName(column+1, row.Line) // it was read from there
		return name
	}
	for _, row := range t.Rows {
		for i, link := range row.Links {
			if err := book.SetCellHyperLink(t.Name, at(i, row), link, "External"); err != nil {
				return err
			}
		}
	}
	stream, err := book.NewStreamWriter(t.Name)
	if err != nil {
		return err
	}
	for _, row := range t.Rows {
		cells := make([]any, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = cell
		}
		if err := stream.SetRow(at(0, row), cells); err != nil {
			return err
		}
	}
	return stream.Flush()
}
