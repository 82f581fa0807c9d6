package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/htmlindex"

	"daren/internal/fault"
	"daren/internal/sheet"
)

// flat writes each row as "number:cell|cell".
func flat(t *testing.T, book sheet.Book, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, table := range book.Tables {
		for _, row := range table.Rows {
			rows = append(rows, fmt.Sprintf("%d:%s", row.Line, strings.Join(append(row.Cells, row.Links...), "|")))
		}
	}
	return strings.Join(rows, " ")
}

func TestText(t *testing.T) {
	for content, want := range map[string]string{
		"a,b\r\n\r\n1,2,,\r\n":                   "1:a|b 3:1|2",
		"\ufeffa;b\r1,5;2":                       "1:a|b 2:1,5|2",
		"a\tb\tc\n1,000\t\t3":                    "1:a|b|c 2:1,000||3",
		"sep=;\na;b,c\n":                         "1:a|b,c",
		"title\na, \"b, c\"\n\"two\nlines\",x\n": "1:title 2:a|b, c 3:two\nlines|x",
		"a,b\n\"open,1\nnext,2\n\"q\",3":         `1:a|b 2:"open|1 3:next|2 4:q|3`,
		"a,b\n5\" screen,\"1,5\"":                `1:a|b 2:5" screen|1,5`,
		"id,name\n=\"0123\",'@amy":               "1:id|name 2:0123|@amy",
	} {
		book, err := sheet.Read([]byte(content), "", sheet.DefaultLimits())
		if got := flat(t, book, err); got != want {
			t.Errorf("%q read as %q, want %q", content, got, want)
		}
	}
}

func TestPaste(t *testing.T) {
	for content, want := range map[string]string{
		"| a | b |\n|:--|--:|\n| [x](https://t.me/x) | 1\\|2 |": "1:a|b 3:x|1|2|https://t.me/x",
		"name    fans\nAmy Lee  12.5w":                          "1:name|fans 2:Amy Lee|12.5w",
		"昵称 粉丝\n小王 1,200":                                       "1:昵称|粉丝 2:小王|1,200",
		"```\n昵称，粉丝\n小王，3万\n```":                                "1:昵称|粉丝 2:小王|3万",
	} {
		book, err := sheet.Paste(content, sheet.DefaultLimits())
		if got := flat(t, book, err); got != want {
			t.Errorf("%q read as %q, want %q", content, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const content = "昵称,简介\n水獭君,我们是一个做手机评测的频道，有很多人在看\n白鹭酱,这是一个关于生活和美食的账号，每天都更新"
	for _, c := range []struct{ saved, prefix, override string }{{"gbk", "", ""}, {"utf-16le", "\ufeff", ""}, {"utf-16be", "", "UTF-16BE"}} {
		charset, _ := htmlindex.Get(c.saved)
		data, _ := charset.NewEncoder().Bytes([]byte(c.prefix + content))
		book, err := sheet.Read(data, c.override, sheet.DefaultLimits())
		if got := flat(t, book, err); !strings.HasPrefix(got, "1:昵称|简介 2:水獭君|") {
			t.Errorf("%s read as %s: %q", c.saved, book.Encoding, got)
		}
	}
}

func TestWorkbook(t *testing.T) {
	f := excelize.NewFile()
	percent, _ := f.NewStyle(&excelize.Style{NumFmt: 9})
	dollars, _ := f.NewStyle(&excelize.Style{CustomNumFmt: new(`"$"#,##0`)})
	err := errors.Join(
		f.SetSheetRow("Sheet1", "A2", &[]any{"YouTube", int64(7301234567890123456), 0.035, 1200.5}),
		f.SetSheetRow("Sheet1", "B3", &[]any{"page", 12.499999999999998}),
		f.SetCellStyle("Sheet1", "C2", "C2", percent), f.SetCellStyle("Sheet1", "D2", "D2", dollars),
		f.MergeCell("Sheet1", "A2", "A3"), f.SetCellHyperLink("Sheet1", "B3", "https://youtube.com/@amy", "External"),
	)
	data, errWrite := f.WriteToBuffer()
	if err := errors.Join(err, errWrite); err != nil {
		t.Fatal(err)
	}
	book, err := sheet.Read(data.Bytes(), "", sheet.DefaultLimits())
	if got, want := flat(t, book, err), "2:YouTube|7301234567890123456|3.5%|$1200.5 3:YouTube|page|12.5|https://youtube.com/@amy"; got != want {
		t.Errorf("read %q, want %q", got, want)
	}
}

func TestRefusals(t *testing.T) {
	zipped := func(size int) string {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		part, _ := w.Create("xl/worksheets/sheet1.xml")
		_, _ = part.Write(make([]byte, size))
		_ = w.Close()
		return archive.String()
	}
	for _, c := range []struct {
		content, encoding string
		code              fault.Code
		says              string
	}{
		{strings.Repeat("a", 1<<20+1), "", fault.Limit, "limit of 1 MB"},
		{zipped(3 << 20), "", fault.Limit, "limit of 2 MB"},
		{strings.Repeat("a,b\n", 200), "", fault.Limit, "100 rows"},
		{zipped(10), "", fault.Invalid, "damaged"},
		{"PK\x03\x04cut short", "", fault.Invalid, "damaged"},
		{"\xd0\xcf\x11\xe0", "", fault.Invalid, ".xls"},
		{"%PDF-1.7 and so on", "", fault.Invalid, "not a table"},
		{" ,\n\n", "utf-8", fault.Invalid, "empty"},
		{"a,b", "klingon", fault.Invalid, "klingon"},
	} {
		_, err := sheet.Read([]byte(c.content), c.encoding, sheet.Limits{Bytes: 1 << 20, Unpacked: 2 << 20, Rows: 100})
		if err == nil || fault.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.20q: got %v, want %s that says %q", c.content, err, c.code, c.says)
		}
	}
}
