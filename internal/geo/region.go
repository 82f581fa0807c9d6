package geo

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Countries returns the codes that s stands for, each once. It may name a
// country, a region such as 北美 or DACH, or several: "UK, Nordics", 英德法.
func Countries(s string) (codes []string, ok bool) {
	if code, ok := Country(s); ok {
		return []string{code}, true
	}
	if members, ok := lookUp(regions(), s, "市场", "地区", "国家", "区", "market", "region", "countries"); ok {
		return strings.Fields(members), true
	}
	parts := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(",，、;；/+&和", r) })
	if len(parts) == 1 && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.Is(unicode.Han, r) }) {
		parts = strings.Split(s, "")
	}
	if len(parts) < 2 {
		return nil, false
	}
	for _, part := range parts {
		members, ok := Countries(part)
		if !ok {
			return nil, false
		}
		for _, code := range members {
			if !slices.Contains(codes, code) {
				codes = append(codes, code)
			}
		}
	}
	return codes, true
}

var regions = sync.OnceValue(func() map[string]string {
	index := map[string]string{}
	for names, members := range regionMembers {
		add(index, members, strings.Split(names, ",")...)
	}
	return index
})
