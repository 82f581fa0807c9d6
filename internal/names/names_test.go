package names

import (
	"slices"
	"strings"
	"testing"
)

func split(names ...string) []Words { return SplitAll(names) }

func TestScoreOfACustomer(t *testing.T) {
	own := split("华为", "HW Devices", "…")
	for query, want := range map[string]Match{
		"华为": Exact, " 华 为 ": Exact, "hw devices": Exact, "HWDevices": Exact,
		"huawei": Sounded, "Hua Wei": Sounded, "華為": Sounded,
		"华为那个客户": Part, "devices": Part,
		"huawie": Typo, "hw devcies": Typo, "huawe": Typo,
		"华": None, "华硕": None, "hauwie": None, "小米": None, "那个客户": None, "": None, "…": None,
	} {
		if got := Score(Split(query), own, nil); got != want {
			t.Errorf("%q: got %d, want %d", query, got, want)
		}
	}
}

func TestScoreOfAProject(t *testing.T) {
	own, owner := split("Mate 90 新品推广"), split("华为")
	for query, want := range map[string]Match{
		"mate90新品推广": Exact, "华为 Mate 90 新品推广": Exact, "Mate 90 新品推廣": Sounded,
		"mate90": Part, "ＭＡＴＥ 90": Part, "ＭＡＴＥ９０": Part, "mate-90": Part, "華為的 mate 90 那个项目": Part, "the huawei project": Part,
		"mtae 90": Typo, "matte90": Typo,
		"Mate 80": None, "mate80新品推广": None, "Mate 9": None, "Mate 900": None, "mate 09": None, "Mate 9 0": None,
		"material": None, "小米 mate 90": None, "mtae 90 huawie": None,
	} {
		if got := Score(Split(query), own, owner); got != want {
			t.Errorf("%q: got %d, want %d", query, got, want)
		}
	}
}

func TestBestKeepsTiesInOrder(t *testing.T) {
	projects := []string{"春季上新种草", "Mate 90", "春季上新直播", "Mate 90 Pro"}
	for query, want := range map[string][]string{"春季上新": {projects[0], projects[2]}, "mate90": {"Mate 90"}, "mate 80": nil} {
		got, _ := Best(projects, func(name string) Match { return Score(Split(query), split(name), nil) })
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q", query, got)
		}
	}
}

func TestFind(t *testing.T) {
	names := split("Mate 90 新品推广")
	for sentence, want := range map[string]Mention{
		"继续华为 Mate 90 那个项目":  {From: 4, To: 6, Weight: 3, Telling: true},
		"ＭＡＴＥ90新品推广怎么样了":     {From: 0, To: 6, Weight: 7, Whole: true, Telling: true},
		"这次推广多少钱":            {From: 2, To: 4, Weight: 2},
		"继续 Mate 80":         {},
		"send the materials": {},
		"找 90 个":             {},
	} {
		if got := Find(Split(sentence), names); got != want {
			t.Errorf("%q: got %+v, want %+v", sentence, got, want)
		}
	}
}

// Were any of these exponential or cubic, the test would never end.
func TestLongInputEnds(t *testing.T) {
	for query, name := range map[string]string{
		strings.Repeat("the ", 39) + "zzz":   "The Body Shop", // each word is both filler and a part of the name
		strings.Repeat("项目", 19) + "zzz":     "项目 A",
		strings.Repeat("ab ", 39) + "zzzzzz": strings.Repeat("ab cd ", 100),
		strings.Repeat("华为", 5000):           "华为",
		strings.Repeat("a", 32<<10):          "aaaa",
	} {
		if got := Score(Split(query), split(name), nil); got != None {
			t.Errorf("%.20q: got %d", query, got)
		}
	}
	if got := Find(Split(strings.Repeat("华", 10_000)+"为"), split("华为")); got.From != 9999 || !got.Whole {
		t.Errorf("got %+v", got)
	}
}
