package main

import (
	"cmp"
	"strings"

	"daren/internal/text"
)

// language is the flag of commands that set an agency up.
type language struct {
	Lang text.Lang `enum:"zh,en," default:"" placeholder:"zh|en" help:"The agency's language (default: this terminal's)."`
}

func (l language) choose(getenv func(string) string) text.Lang {
	if strings.HasPrefix(cmp.Or(getenv("LC_ALL"), getenv("LANG"), systemLocale()), "zh") {
		return cmp.Or(l.Lang, text.ZH)
	}
	return cmp.Or(l.Lang, text.EN)
}
