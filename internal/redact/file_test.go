package redact_test

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"daren/internal/document"
	"daren/internal/redact"
	"daren/internal/sheet"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func without(t *testing.T, data []byte, words ...string) (left []byte, sure bool) {
	t.Helper()
	ws, file := redact.New(words, "(erased)"), redact.Open(t.Context(), document.NewReader(), data)
	if !file.Has(ws) || file.Unread {
		t.Fatalf("%q are not found, or the file is unread", words)
	}
	left, sure, err := file.Without(ws)
	if err != nil {
		t.Fatal(err)
	}
	return left, sure
}

func readsAs(t *testing.T, data []byte, want ...sheet.Table) {
	t.Helper()
	if diff := cmp.Diff(want, must(sheet.Read(data, "", sheet.DefaultLimits()))(t).Tables); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestAWorkbookLosesHerRowAndNoOther(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	must(book.NewSheet("Old"))(t)
	for _, err := range []error{
		book.SetSheetRow("Sheet1", "A1", &[]string{"name", "notes"}),
		book.SetSheetRow("Sheet1", "A2", &[]string{"QZ", "keeps a numbat"}),
		book.SetCellHyperLink("Sheet1", "A2", "https://www.youtube.com/@quokkazeal", "External"),
		book.SetSheetRow("Sheet1", "A3", &[]any{"Otter Tech", "Quokka Zeal", 210000, "=1+1"}),
		book.SetCellHyperLink("Sheet1", "A3", "https://www.youtube.com/@ottertech", "External"),
		book.SetSheetRow("Old", "A1", &[]string{"quokka zeal", "a numbat"}),
		book.SetSheetRow("Old", "A2", &[]string{"Tern"}),
		book.SetSheetVisible("Old", false),
	} {
		must(0, err)(t)
	}
	left, sure := without(t, must(book.WriteToBuffer())(t).Bytes(), "Quokka Zeal", "@quokkazeal")
	readsAs(t, left,
		sheet.Table{Name: "Sheet1", Rows: []sheet.Row{
			{Line: 1, Cells: []string{"name", "notes"}},
			{Line: 3, Cells: []string{"Otter Tech", "(erased)", "210000", "=1+1"}, Links: []string{"https://www.youtube.com/@ottertech"}},
		}},
		sheet.Table{Name: "Old", Hidden: true, Rows: []sheet.Row{{Line: 2, Cells: []string{"Tern"}}}})
	for _, part := range must(zip.NewReader(bytes.NewReader(left), int64(len(left))))(t).File {
		if xml := strings.ToLower(string(must(io.ReadAll(must(part.Open())(t)))(t))); !sure || strings.Contains(xml, "quokka") || strings.Contains(xml, "numbat") {
			t.Errorf("sure is %v, and %s holds %s", sure, part.Name, xml)
		}
	}
}

func TestTextInAnotherEncodingIsSearchedToo(t *testing.T) {
	t.Parallel()
	data := must(simplifiedchinese.GBK.NewEncoder().Bytes([]byte("昵称,备注\n袋熊测评,\"住在杭州\n养猫\"\n水獭数码,袋熊测评的朋友\n")))(t)
	left, _ := without(t, data, "袋熊测评")
	readsAs(t, left, sheet.Table{Split: true, Rows: []sheet.Row{{Line: 1, Cells: []string{"昵称", "备注"}}, {Line: 3, Cells: []string{"水獭数码", "(erased)的朋友"}}}})
}

func TestADocumentBecomesItsTextWithoutTheWords(t *testing.T) {
	t.Parallel()
	data := must(os.ReadFile("../document/testdata/brief.docx"))(t)
	words := must(document.NewReader().Read(t.Context(), data))(t).Text
	first, rest, _ := strings.Cut(words, "\n")
	if left, sure := without(t, data, first); sure || string(left) != "(erased)\n"+strings.ReplaceAll(rest, first, "(erased)") {
		t.Errorf("sure is %v, and the text is %s", sure, left)
	}
}
