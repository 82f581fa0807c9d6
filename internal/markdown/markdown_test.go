package markdown_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/internal/chat"
	"daren/internal/markdown"
)

func youTubeOnly(url string) bool { return strings.HasPrefix(url, "https://youtube.com/") }

func TestParseLayout(t *testing.T) {
	for md, want := range map[string]string{
		"":                                 "",
		"one\ntwo  \nthree\r\nfour":        "one\ntwo\nthree\nfour",
		"one\n\n\n\ntwo":                   "one\n\ntwo",
		"Picks:\n- a\n  - b\n- c\n\nDone.": "Picks:\n• a\n  • b\n• c\n\nDone.",
		"1. a\n1. b":                       "1. a\n2. b",
		"2. a\n5. b\n7) c":                 "2. a\n5. b\n7. c",
		"> quoted\n> again":                "│ quoted\n│ again",
		"a\n\n---\n\nb":                    "a\n\nb",
		"| 达人 | 粉丝 |\n|---|---|\n| 小獭 | 32万 |\n| 小獾 | |": "达人 · 粉丝\n小獭 · 32万\n小獾 · –",
		"```go\nx := *p\n\ny\n```":                      "x := *p\n\ny",
		"<at id=all></at> hi <!channel>":                "<at id=all></at> hi <!channel>",
		"<div>\n**x**\n</div>":                          "<div>\n**x**\n</div>",
		"![a chart](https://youtube.com/x.png)":         "a chart",
		"10~50万粉，3~5位":                                  "10~50万粉，3~5位",
		"4200*3 + 500*2":                                "4200*3 + 500*2",
		"@amy_lee_official and @_bo_":                   "@amy_lee_official and @_bo_",
		`R&amp;D \*not\*`:                               "R&D *not*",
		"[home](https://youtube.com/@a)":                "home (https://youtube.com/@a)",
		"<https://youtube.com/@a>":                      "https://youtube.com/@a",
		"[home](https://example.com/?q=secret)":         "home",
		"[home](javascript:alert(1))":                   "home",
		"[home](<https://youtube.com/a|b c>)":           "home",
		"[x][1]\n\n[1]: https://example.com":            "x",
		"<https://example.com>":                         "https[:]//example[.]com",
		"example**.**com `example.org` example&#46;net": "example[.]com example[.]org example[.]net",
		"https://youtube.com/**example.com**":           "https://youtube.com/example[.]com",
	} {
		if got := markdown.Parse(md, youTubeOnly).String(); got != want {
			t.Errorf("Parse(%q) = %q, want %q", md, got, want)
		}
	}
}

func TestParseStyles(t *testing.T) {
	got := markdown.Parse("# 第一批\n**报价：**五千，*约* ~~六千~~了 `id` [**小獭**](https://youtube.com/@a)", youTubeOnly)
	want := chat.Body{
		{{Text: "第一批", Bold: true}},
		{
			{Text: "报价：", Bold: true}, {Text: "五千，"}, {Text: "约", Italic: true}, {Text: " "},
			{Text: "六千", Strike: true}, {Text: "了 "}, {Text: "id", Code: true}, {Text: " "},
			{Text: "小獭", Bold: true, Link: "https://youtube.com/@a"},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDefang(t *testing.T) {
	for s, want := range map[string]string{
		"see https://example.com/a.zip.":      "see https[:]//example[.]com/a[.]zip.",
		"详见example.com了解":                     "详见example[.]com了解",
		"WWW.EXAMPLE.CO.UK":                   "WWW[.]EXAMPLE[.]CO[.]UK",
		"пример.рф, 例子.com":                   "пример[.]рф, 例子[.]com",
		"youtube.com.example.net/x":           "youtube[.]com[.]example[.]net/x",
		"https://youtube.com@example.com":     "https[:]//youtube[.]com@example[.]com",
		"192.0.2.1:8080/x slack://open":       "192[.]0[.]2[.]1:8080/x slack[:]//open",
		"4.1M/example.com":                    "4[.]1M/example[.]com",
		"https://youtube.com/@a，另见example.cn": "https://youtube.com/@a，另见example[.]cn",
	} {
		got := markdown.Defang(s, youTubeOnly)
		if again := markdown.Defang(got, youTubeOnly); got != want || again != want {
			t.Errorf("Defang(%q) = %q, then %q; want %q", s, got, again, want)
		}
	}
	const harmless = "4.1M, 12.5w/条, Mate 90. list.csv 名单.xlsx mr.beast @amy.li e.g. U.S. v1.2.3.4 youtube.com/@a.co"
	if got := markdown.Defang(harmless, youTubeOnly); got != harmless {
		t.Errorf("Defang changed harmless text to %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1. **a** [b](https://example.com)\n\n> | a |\n> |-|\n> | example.com |")
	f.Fuzz(func(t *testing.T, md string) {
		for _, line := range markdown.Parse(md, youTubeOnly) {
			for _, span := range line {
				if span.Text == "" || strings.Contains(span.Text, "\n") || span.Link != "" && !youTubeOnly(span.Link) {
					t.Errorf("bad span %+v", span)
				}
			}
		}
	})
}
