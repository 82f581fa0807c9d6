package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"daren/internal/fault"
	"daren/internal/text"
)

// decode turns bytes into text in the named encoding, or in the one that
// chardet names. It returns the name, for the preview to show.
func decode(data []byte, name string) (content, used string, err error) {
	unreadable := fault.New(fault.Invalid, "sheet.bad_encoding", text.Clip(name, 40))
	if name == "" {
		unreadable = fault.New(fault.Invalid, "sheet.not_a_table")
		guesses, err := chardet.NewTextDetector().DetectAll(data)
		if err != nil {
			return "", "", unreadable
		}
		// The library orders ties at random, and a preview must agree with its import.
		name = slices.MinFunc(guesses, func(a, b chardet.Result) int {
			return cmp.Or(b.Confidence-a.Confidence, rank(b)-rank(a), strings.Compare(a.Charset, b.Charset))
		}).Charset
	}
	charset, err := htmlindex.Get(strings.Replace(name, "GB-", "GB", 1))
	if err != nil {
		return "", "", unreadable
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	if err != nil {
		return "", "", unreadable
	}
	return string(decoded), strings.ToUpper(name), nil
}

func rank(r chardet.Result) int {
	return slices.Index([]string{"GB18030", "UTF-8"}, strings.Replace(r.Charset, "GB-", "GB", 1))
}
