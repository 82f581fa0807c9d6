package ground

import (
	"slices"
	"strings"
)

var (
	pronoun     = compile(`^(?i)\s*(?:[他她][^们]|其[^他余中]|(?:he|she|his|her)\b)`)
	opensAside  = compile(`^\s*(?:At|With) (?:\w+ )?[$¥€£]?$`) // "At 268K followers, A is …"
	inParallel  = anyOf(`分别|对比|比`, `respectively|vs|versus|against|than|compared`)
	someoneElse = anyOf(`另|其[他余]|别的|剩下|第\s*\S{1,2}\s*[位个名]|\d\s*号|[最][大小高低]的`, `others?|another|rest|next|second|third|rows?|everyone|smallest|largest|library|results`)
	leadsToName = compile(`^(?i)[^，,；;]{0,14}?(?:的是?|[（(]|\b(?:for|of|from|on|is|to))\s*\**$`)
)

// ownersOf returns the rows of the creators whom s says that n belongs to.
// It returns none when that is not plain.
func (x *index) ownersOf(s sentence, n number) []*row {
	before, after := s.text[:n.start], s.text[n.end:]
	var owners []*row
	latest := -1
	for _, r := range x.named {
		if start, _ := r.find(after); start >= 0 && leadsToName.matches(after[:start]) {
			owners = append(owners, r) // 32万粉的 PixelOtter
		}
		latest = max(latest, r.lastEnd(before))
	}
	switch {
	case latest < 0 && pronoun.matches(s.text):
		return append(owners, x.namedIn(s.previous)...)
	case latest < 0 && opensAside.matches(before):
		return x.namedIn(after)
	case latest < 0:
		return owners
	case someoneElse.matches(before[latest:]):
		return nil
	case inParallel.matches(s.text):
		return append(x.namedIn(s.text), owners...)
	}
	// The names that stand together, with no figure or clause break between them.
	from := clauseStart(before[:latest])
	for _, earlier := range numbers(before[:latest]) {
		if earlier.isFigure() {
			from = max(from, earlier.end)
		}
	}
	if strings.HasSuffix(before[:from], ", ") && strings.Contains(before[from:latest], " and ") {
		from = 0 // A, B and C
	}
	return slices.Concat(x.namedIn(before[from:latest]), owners)
}

// lastEnd returns where the last mention of r in s ends, or -1.
func (r *row) lastEnd(s string) int {
	last := -1
	for _, end := r.find(s); end >= 0; _, end = r.find(s[last:]) {
		last = max(last, 0) + end
	}
	return last
}

// isIn reports whether a line of the evidence names r, however it is cased.
func (r *row) isIn(line string) bool {
	lowered := row{name: strings.ToLower(r.name), handle: strings.ToLower(r.handle)}
	start, _ := lowered.find(strings.ToLower(line))
	return start >= 0
}
