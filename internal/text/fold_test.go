package text_test

import (
	"strings"
	"testing"

	"daren/internal/text"
)

func TestKeys(t *testing.T) {
	for _, c := range []struct{ in, fold, sound string }{
		{"ＭＡＴＥ 90", "mate90", "mate90"},
		{"華為", "華為", "huawei"},
		{"华为 Mate-90！", "华为mate90", "huaweimate90"},
		{"Amy李🦦", "amy李", "amyli"},
		{"绿女", "绿女", "lvnv"},
		{"Straße Привет", "strasseпривет", "strasseпривет"},
		{"🦦 —", "", ""},
	} {
		if fold, sound := text.Fold(c.in), text.Sound(c.in); fold != c.fold || sound != c.sound {
			t.Errorf("%q folds to %q and sounds %q; want %q and %q", c.in, fold, sound, c.fold, c.sound)
		}
	}
}

func TestClean(t *testing.T) {
	for s, want := range map[string]string{
		" Pixel\t\n Otter\u3000":        "Pixel Otter",
		"\ufeffa\u202eb\x00c\u200b\x1b": "abc",
		"👩\u200d💻 ❤\ufe0f Ａｍｙ":          "👩\u200d💻 ❤\ufe0f Ａｍｙ",
		"a\xffb":                        "a\ufffdb",
	} {
		if got := text.Clean(s); got != want {
			t.Errorf("Clean(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	for runes, want := range []string{"", "…", "华…", "华为…", "华为…", "华为 90"} {
		if got := text.Clip("华为 90", runes); got != want {
			t.Errorf("Clip to %d = %q, want %q", runes, got, want)
		}
	}
}

func TestBlank(t *testing.T) {
	for s := range strings.SplitSeq("| |-|--|—|／|N/A|nan|NULL|NaN%|#VALOR!|#DIV/0!|#NAME?|#N/A|暂无", "|") {
		if !text.Blank(s) {
			t.Errorf("%q is not blank", s)
		}
	}
	for s := range strings.SplitSeq("0|-1|#tech|Nana|无敌|🦦", "|") {
		if text.Blank(s) {
			t.Errorf("%q is blank", s)
		}
	}
}

func TestCleanDropsColourCodesWhole(t *testing.T) {
	if got := text.Clean("\x1b[1;32mCafé Zoë\x1b[0m"); got != "Café Zoë" {
		t.Errorf("got %q", got)
	}
}
