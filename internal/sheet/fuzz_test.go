package sheet_test

import (
	"archive/zip"
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"

	"daren/internal/fault"
	"daren/internal/sheet"
)

// checkBook holds a result to the package's promises: a refusal fit to show, or rows in order with no empty end.
func checkBook(t *testing.T, book sheet.Book, err error) {
	t.Helper()
	if err != nil && fault.CodeOf(err) == fault.Internal || err == nil && len(book.Tables) == 0 {
		t.Fatalf("got %+v, %v", book, err)
	}
	for _, table := range book.Tables {
		line := 0
		for _, row := range table.Rows {
			if row.Line <= line || len(row.Cells) == 0 || row.Cells[len(row.Cells)-1] == "" {
				t.Fatalf("after line %d comes %+v", line, row)
			}
			line = row.Line
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"name,followers\nOtter,\"1,200\"\n", "sep=;\na;\"b\"\"\n", "| a | [b](https://b.example) |\n|---|---|\n| 1 | 2 |", "a  b\nc  d", "\xff\xfea\x00\t\x00b\x00", "\xc3\xfb\xb3\xc6,=\"01\"",
		"[](http://a.example)\n-|",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		book, err := sheet.Read([]byte(content), "", sheet.DefaultLimits())
		checkBook(t, book, err)
		book, err = sheet.Paste(content, sheet.DefaultLimits())
		checkBook(t, book, err)
	})
}

// withWorksheet returns an xlsx whose worksheet is some XML.
func withWorksheet(tb testing.TB) func(xml string) []byte {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			panic(err) // it is all in memory
		}
	}
	empty, err := excelize.NewFile().WriteToBuffer()
	check(err)
	parts, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	check(err)
	return func(xml string) []byte {
		const name = "xl/worksheets/sheet1.xml"
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		for _, part := range parts.File {
			if part.Name != name {
				check(archive.Copy(part))
			}
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		check(err)
		_, err = w.Write([]byte("<worksheet>" + xml + "</worksheet>"))
		check(err)
		check(archive.Close())
		return out.Bytes()
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add(`<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c><c r="B1" s="0"><v>0.5</v></c></row><row r="3"><c t="s"><v>0</v></c></row></sheetData>` +
		`<mergeCells><mergeCell ref="A1:A3"/></mergeCells><hyperlinks><hyperlink ref="A1" location="B2"/></hyperlinks>`)
	pack := withWorksheet(f)
	f.Fuzz(func(t *testing.T, xml string) {
		book, err := sheet.Read(pack(xml), "", sheet.DefaultLimits())
		checkBook(t, book, err)
	})
}
