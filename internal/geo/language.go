package geo

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"daren/internal/text"
)

// Language returns the base tag, such as "de", of the language that s names by
// its tag, its own name, or its name in Chinese, English or Russian.
func Language(s string) (tag string, ok bool) {
	if text.Blank(s) {
		return "", false
	}
	if tag, ok = lookUp(languages(), spoken(s)); ok {
		return tag, true
	}
	if base, _, regional := strings.Cut(strings.ReplaceAll(s, "_", "-"), "-"); regional {
		if _, err := language.Parse(s); err == nil {
			return lookUp(languages(), base)
		}
	}
	return "", false
}

// LanguageName returns the name of a language in l, or the tag if it names none.
func LanguageName(tag string, l text.Lang) string {
	parsed, err := language.Parse(tag)
	if err != nil || parsed.IsRoot() {
		return tag
	}
	if name := dictionary(l).Languages().Name(parsed); name != "" {
		return name
	}
	return tag
}

// spoken spells 德文 and 德語 as 德语.
func spoken(name string) string {
	for _, suffix := range []string{"文", "語"} {
		if stem, ok := strings.CutSuffix(strings.TrimSpace(name), suffix); ok {
			return stem + "语"
		}
	}
	return name
}

var languages = sync.OnceValue(func() map[string]string {
	index := map[string]string{}
	for _, code := range append(slices.Collect(letterPairs()), "fil", "yue") {
		tag, err := language.Parse(code)
		if err != nil || tag.String() != code {
			continue
		}
		base, _ := tag.Base()
		add(index, code, code, base.ISO3())
		names := []string{display.Self.Name(tag)}
		for _, d := range dictionaries() {
			names = append(names, d.Languages().Name(tag))
		}
		for _, name := range names {
			if _, taken := index[key(spoken(name))]; !taken {
				add(index, code, spoken(name))
			}
		}
	}
	for code, aliases := range languageAliases {
		for alias := range strings.SplitSeq(aliases, ",") {
			add(index, code, spoken(alias))
		}
	}
	return index
})
