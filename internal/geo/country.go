// Package geo turns the names that people give to countries, regions and
// languages into standard codes, and says those codes in Chinese and English.
// A name that it does not know is reported, never guessed.
package geo

import (
	"iter"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"daren/internal/text"
)

// Country returns the ISO 3166-1 alpha-2 code of the country that s names, by
// its code, its name in Chinese, English or Russian, or a usual alias.
func Country(s string) (code string, ok bool) {
	if strings.Contains(s, "/") && text.Blank(s) {
		return "", false // N/A is not Namibia
	}
	return lookUp(countries(), s, "市场", "地区", "区", "區", "站", "market")
}

// Name returns the name of a country in l, or the code if it names none.
func Name(code string, l text.Lang) string {
	region, err := language.ParseRegion(code)
	if err != nil || !region.IsCountry() {
		return code
	}
	names := englishNames
	if l == text.ZH {
		names = chineseNames
	}
	if name, ok := names[region.String()]; ok {
		return name
	}
	if name := dictionary(l).Regions().Name(region); name != "" {
		return name
	}
	return code
}

func dictionary(l text.Lang) *display.Dictionary {
	if l == text.ZH {
		return display.SimplifiedChinese
	}
	return display.English
}

// dictionaries lists the languages in which names are understood.
func dictionaries() []*display.Dictionary {
	return []*display.Dictionary{display.Russian, display.TraditionalChinese, display.SimplifiedChinese, display.English}
}

var countries = sync.OnceValue(func() map[string]string {
	index := map[string]string{}
	for code := range letterPairs() {
		region, err := language.ParseRegion(code)
		if err != nil || !region.IsCountry() || region.Canonicalize() != region || strings.Contains(notCountries, region.String()) {
			continue
		}
		code = region.String()
		for _, d := range dictionaries() {
			add(index, code, d.Regions().Name(region))
		}
		add(index, code, code, region.ISO3(), englishNames[code], chineseNames[code])
	}
	for code, aliases := range countryAliases {
		add(index, code, strings.Split(aliases, ",")...)
	}
	return index
})

func letterPairs() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range rune(26 * 26) {
			if !yield(string([]rune{'a' + i/26, 'a' + i%26})) {
				return
			}
		}
	}
}

func add[V any](index map[string]V, value V, names ...string) {
	for _, name := range names {
		if k := key(name); k != "" {
			index[k] = value
		}
	}
}

// lookUp finds s as it is, or else without one of the suffixes.
func lookUp[V any](index map[string]V, s string, suffixes ...string) (value V, ok bool) {
	k := key(s)
	value, ok = index[k]
	for i := 0; !ok && i < len(suffixes); i++ {
		value, ok = index[strings.TrimSuffix(k, suffixes[i])]
	}
	return value, ok
}

// key gives "The Côte d’Ivoire" and "cote divoire" one spelling.
func key(s string) string {
	s = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(s)), "the ")
	s = strings.Replace(strings.Replace(s, " and ", " ", 1), "saint ", "st ", 1)
	return text.Fold(text.Unaccent(s))
}
