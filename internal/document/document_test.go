package document_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/document"
	"daren/internal/fault"
	"daren/internal/text"
)

// The files in testdata were saved by LibreOffice.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// zipped returns an archive of names and contents.
func zipped(t *testing.T, parts ...string) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(parts); i += 2 {
		part, err := w.Create(parts[i])
		if err != nil {
			t.Fatal(err)
		}
		if _, err := part.Write([]byte(parts[i+1])); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func word(t *testing.T, body string) []byte {
	return zipped(t, "word/document.xml", "<document>"+body+"</document>")
}

// declaring returns a Word file whose text claims a size.
func declaring(t *testing.T, size uint64) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	content := "<p><t>" + strings.Repeat("a", 100) + "</t></p>"
	part, err := w.CreateRaw(&zip.FileHeader{Name: "word/document.xml", UncompressedSize64: size, CompressedSize64: uint64(len(content))})
	if err == nil {
		_, err = part.Write([]byte(content))
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// pdf returns a file with a page for each content stream. Its font is one that
// is not embedded and takes GBK, as older Chinese software writes.
func pdf(pages ...string) []byte {
	var kids, objects strings.Builder
	for i, content := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", 10+2*i)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>> endobj\n", 10+2*i, 11+2*i)
		fmt.Fprintf(&objects, "%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 11+2*i, len(content), content)
	}
	return fmt.Appendf(nil, `%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[%s]/Count %d>> endobj
3 0 obj <</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>> endobj
%strailer <</Root 1 0 R>>`, &kids, len(pages), &objects)
}

const (
	budgetInGBK = "BT /F 12 Tf 50 700 Td <D4A4CBE3> Tj ET"
	onlyDrawing = "0 0 100 100 re f"
)

func TestReads(t *testing.T) {
	t.Parallel()
	slide := func(words string) string { return "<sld><p><t>" + words + "</t></p></sld>" }
	for name, c := range map[string]struct {
		file []byte
		want document.Document
	}{
		"Word": {fixture(t, "brief.docx"), document.Document{Text: "示例耳机 海外推广需求\n产品：降噪耳机 Air 3，主打通勤。\n平台：YouTube、TikTok\n" +
			"Budget: USD 40,000\n市场\t人数\t粉丝\n德国\t5\t10万–50万\n法国\t\t5万以上\n提报截止：2027-03-15"}},
		"PowerPoint": {fixture(t, "deck.pptx"), document.Document{Text: "[page 1]\n示例耳机 海外推广\nAir 3\n主打通勤\n[page 2]\n市场\t人数\n德国; 奥地利\t5"}},
		"PDF": {fixture(t, "brief.pdf"), document.Document{Text: "[page 1]\n示例耳机 海外推广需求\n产品：降噪耳机 Air 3，主打通勤。\n•\t平台：YouTube、TikTok\n" +
			"•\tBudget: USD 40,000\n市场\t人数\t粉丝\n德国\t5\t10 万–50 万\n法国\t5 万以上\n[page 2]\n提报截止：2027-03-15"}},
		"PDF in GBK, after a picture": {pdf(onlyDrawing, budgetInGBK), document.Document{Text: "[page 2]\n预算", Blank: []int{1}}},
		"text":                        {[]byte("\ufeff预算\r\n\r\n4万\u200b美元"), document.Document{Text: "预算\n4万美元"}},
		"moved slides": {zipped(t,
			"ppt/presentation.xml", `<presentation xmlns:r="r"><sldIdLst><sldId id="a" r:id="b"/><sldId r:id="c"/><sldId r:id="a"/></sldIdLst></presentation>`,
			"ppt/_rels/presentation.xml.rels", `<Relationships><Relationship Id="a" Target="slides/slide1.xml"/>
				<Relationship Id="b" Target="/ppt/slides/slide2.xml"/><Relationship Id="c" Target="slides/slide3.xml"/></Relationships>`,
			"ppt/slides/slide1.xml", slide("last"), "ppt/slides/slide2.xml", slide("first"), "ppt/slides/slide3.xml", slide(""),
		), document.Document{Text: "[page 1]\nfirst\n[page 3]\nlast", Blank: []int{2}}},
		"tracked changes and text boxes": {word(t, `<p><pPr><tabs><tab/></tabs></pPr><t>Budget</t><tab/><del><t>50</t></del><ins><t>40</t></ins></p>
			<AlternateContent><Choice><p><t>box</t></p></Choice><Fallback><p><t>box</t></p></Fallback></AlternateContent>`),
			document.Document{Text: "Budget 40\nbox"}},
		"merged and nested cells": {word(t, `<tbl><tr><tc><gridSpan val="2"/><p><t>a</t></p></tc>
			<tc><tbl><tr><tc><p><t>b</t></p></tc><tc><p><t>c</t></p></tc></tr></tbl><p/></tc></tr></tbl><p><t>after</t></p>`),
			document.Document{Text: "a\t\tb; c\nafter"}},
		"too long": {word(t, "<p><t>"+strings.Repeat("达", document.MaxRunes+1)+"</t></p>"), document.Document{Text: strings.Repeat("达", document.MaxRunes), Cut: true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := document.NewReader().Read(t.Context(), c.file)
			if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
				t.Errorf("%v (-want +got)\n%s", err, diff)
			}
		})
	}
}

func TestRefuses(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"an empty file":          {nil, "it may be a scan"},
		"too many pages":         {pdf(make([]string, document.MaxPages+1)...), "limit of 200 pages"},
		"a PDF that is not one":  {[]byte("%PDF-1.7 nothing"), "damaged"},
		"a zip bomb":             {declaring(t, 10<<30), "limit of 32 MB"},
		"a size that is a lie":   {declaring(t, 10), "damaged"},
		"half an archive":        {fixture(t, "brief.docx")[:3000], "damaged"},
		"unclosed XML":           {word(t, "<p>"), "damaged"},
		"endless nesting":        {word(t, strings.Repeat("<p>", 1000)+strings.Repeat("</p>", 1000)), "damaged"},
		"an entity":              {zipped(t, "word/document.xml", `<!DOCTYPE d [<!ENTITY e "x">]><t>&e;</t>`), "damaged"},
		"a spreadsheet":          {zipped(t, "xl/workbook.xml", "<workbook/>"), "can be imported"},
		"an old or locked file":  {[]byte("\xd0\xcf\x11\xe0"), "old .doc"},
		"something else":         {[]byte("\x00\x01"), "this kind of file"},
		"a deck with lost parts": {zipped(t, "ppt/presentation.xml", "<presentation/>"), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := document.NewReader().Read(t.Context(), c.file); err == nil || !strings.Contains(fault.Say(err, text.EN), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestTimeIsALimit(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	for _, name := range []string{"brief.pdf", "brief.docx"} {
		if _, err := document.NewReader().Read(ctx, fixture(t, name)); fault.CodeOf(err) != fault.Limit {
			t.Errorf("%s: got %v, want a limit", name, err)
		}
	}
}

func TestDamageIsAlwaysExplained(t *testing.T) {
	t.Parallel()
	random, reader := rand.New(rand.NewPCG(1, 2)), document.NewReader()
	for _, name := range []string{"brief.docx", "deck.pptx"} {
		for range 100 {
			file := fixture(t, name)
			file[random.IntN(len(file))] ^= byte(1 + random.IntN(255))
			if got, err := reader.Read(t.Context(), file); err == nil && got.Text == "" || err != nil && fault.CodeOf(err) == fault.Internal {
				t.Fatalf("%s: got %+v, %v", name, got, err)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	reader := document.NewReader()
	for _, name := range []string{"brief.pdf", "brief.docx", "deck.pptx"} {
		file := fixture(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := reader.Read(b.Context(), file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
