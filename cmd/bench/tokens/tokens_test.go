package tokens

import (
	"strings"
	"testing"
)

func TestOnlyWholeBlocksOfALongSharedStartAreCached(t *testing.T) {
	counter, err := NewCounter()
	if err != nil {
		t.Fatal(err)
	}
	words := func(n int) string { return `"a` + strings.Repeat(" a", n-1) + `"` } // a token each, and the closing quote
	for i, step := range []struct {
		messages      string
		input, cached int
	}{
		{words(1200), 1201, 0},
		{words(1200) + "," + words(9), 1211, 1152},
		{words(1000) + "," + words(200), 1202, 0},
		{words(9) + "," + words(1200), 1211, 0},
	} {
		got, err := counter.Count([]byte(`{"messages":[`+step.messages+`]}`), []byte(`{"choices":[{"message":{"content":"hello world"}}]}`))
		if want := (Usage{Calls: 1, Output: 2, Input: step.input, Cached: step.cached}); err != nil || got != want {
			t.Errorf("request %d: got %+v, %v; want %+v", i, got, err, want)
		}
	}
}
