package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mozillazg/go-pinyin"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the search key of s: its letters and digits, in one width and case.
func Fold(s string) string {
	if !isASCII(s) {
		s = cases.Fold().String(norm.NFKC.String(s))
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// Sound is [Fold] with Han characters as toneless pinyin, so that 華為, 华为 and
// Huawei share a key. So do homophones: a match is a suggestion, never an identity.
func Sound(s string) string {
	s = Fold(s)
	if isASCII(s) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if readings, ok := pinyin.PinyinDict[int(r)]; ok {
			commonest, _, _ := strings.Cut(readings, ",")
			out.WriteString(toneless(commonest))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// toneless spells a syllable as it is typed, with v for ü.
func toneless(syllable string) string {
	return Unaccent(strings.Replace(norm.NFD.String(syllable), "u\u0308", "v", 1))
}

// Unaccent drops the accents from s: Türkiye becomes Turkiye.
func Unaccent(s string) string {
	return strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(s))
}

// Clean makes a name fit to store: one trimmed line, with nothing in it that
// is invisible or turns the text around. Emoji keep their joiners.
func Clean(s string) string {
	if strings.Contains(s, "\x1b") {
		s = colourCode.ReplaceAllString(s, "")
	}
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r > unicode.MaxASCII && isHidden(r):
			return -1
		}
		return r
	}, s)
	if !strings.Contains(visible, "  ") { // as is nearly every cell of a large sheet
		return strings.TrimSpace(visible)
	}
	return strings.Join(strings.Fields(visible), " ")
}

// colourCode is what a scraper's terminal output leaves around a name.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

func isHidden(r rune) bool {
	return r == '\u00ad' || r == '\u200b' || r == '\u2060' || r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r)
}

// Clip shortens s to at most the given number of runes, the last an ellipsis.
func Clip(s string, runes int) string {
	switch {
	case utf8.RuneCountInString(s) <= runes:
		return s
	case runes < 1:
		return ""
	}
	return strings.TrimRightFunc(string([]rune(s)[:runes-1]), unicode.IsSpace) + "…"
}

// Blank reports whether s is one of the ways in which a sheet says "no value".
func Blank(s string) bool {
	s = narrow(s)
	switch s {
	case "n/a", "n.a.", "na", "nan", "nan%", "null", "none", "nil", "undefined", "unknown", "tbd", `\n`,
		"无", "無", "暂无", "暫無", "暂无数据", "无数据", "未知", "不详", "待定", "空", "нет", "нет данных", "н/д",
		"#n/a", "#n/d", "#nv", "#н/д":
		return true
	}
	return strings.Trim(s, "-–—_/?#. ") == "" || isFormulaError(s)
}

// isFormulaError recognises #VALUE!, #NAME? and their like in any of Excel's languages.
func isFormulaError(s string) bool {
	return len(s) <= 20 && strings.HasPrefix(s, "#") && !strings.Contains(s, " ") &&
		(strings.HasSuffix(s, "!") || strings.HasSuffix(s, "?"))
}

// narrow returns s trimmed, in lower case, with full-width forms as ASCII.
func narrow(s string) string {
	if !isASCII(s) {
		s = Clean(norm.NFKC.String(s))
	}
	return strings.ToLower(strings.TrimSpace(s))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool   { return isDigit(c) || isLetter(c) || c == '_' }
