package index_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/internal/creator"
	"daren/store/index"
)

func save(t *testing.T, s *index.Snapshot) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := s.Save(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestARestoredIndexAnswersAlike(t *testing.T) {
	t.Parallel()
	all := library()
	for n := range 9000 { // several runs
		all = append(all, person(fmt.Sprint("p", n), fmt.Sprint("Puffin ", n), "tiktok", "US", int64(n+1), []string{"Food", "Tech"}[n%2], ""))
	}
	built := index.Build(slices.Values(all)).CatchUp([]creator.ID{"wren"}, func(creator.ID) (creator.Creator, bool) { return creator.Creator{}, false })
	restored, err := index.Restore(save(t, built))
	if err != nil {
		t.Fatal(err)
	}
	for text, total := range map[string]int{"": 9004, "food": 4500, "puffin 4096": 1, "puffin 8999": 1, "beauty": 0, "shuitajun": 1} {
		q := index.Query{Criteria: index.Criteria{Text: text}, Exclude: map[creator.ID]index.Cause{"old-otter": "blocked"}, Limit: 5}
		got := restored.Search(q)
		if diff := cmp.Diff(built.Search(q), got); diff != "" || got.Total != total {
			t.Errorf("%q found %d, want %d\n%s", text, got.Total, total, diff)
		}
	}
}

// An index that was saved with other terms would silently miss creators.
func TestTheFormatChangesWithTheTerms(t *testing.T) {
	format, terms := index.Build(slices.Values(library())).FormatAndTerms()
	const want = "2 10526a6e"
	if got := fmt.Sprintf("%d %.4x", format, sha256.Sum256(terms)); got != want {
		t.Errorf("the format and its terms are %q, want %q: if the terms have changed, raise the format", got, want)
	}
}
