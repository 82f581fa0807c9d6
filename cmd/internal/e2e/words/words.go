// Package words checks what a person was shown, for the whole-product tests.
package words

import (
	"strings"
	"testing"
)

// Has fails the test unless shown has all of the words.
func Has(t *testing.T, shown string, words ...string) {
	t.Helper()
	for _, want := range words {
		if !strings.Contains(shown, want) {
			t.Fatalf("%q is missing from:\n%s", want, shown)
		}
	}
}

// Lacks fails the test if shown has any of the words.
func Lacks(t *testing.T, shown string, words ...string) {
	t.Helper()
	for _, unwanted := range words {
		if strings.Contains(shown, unwanted) {
			t.Fatalf("%q should not be in:\n%s", unwanted, shown)
		}
	}
}
