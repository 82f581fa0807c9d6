package index_test

import (
	"testing"

	"daren/store/index"
)

func TestOnlyChineseTopicsAreTranslated(t *testing.T) {
	for query, want := range map[string]string{
		"数码": "tech", "手机数码达人": "tech", "美妆 健身": "beauty fitness", "手机影像评测": "手机影像评测", "phones": "phones", "": "",
	} {
		if got := index.InEnglish(query); got != want {
			t.Errorf("%q became %q, want %q", query, got, want)
		}
	}
}
