package ground

import (
	"slices"
	"strings"
)

var (
	// field matches a short cell, or a name with its value, and not a sentence.
	field   = compile(`(?:^|[|{,:·] ?)"?[\p{Han}\w -]{2,20}"?(?:[:=] ?"?\w+)?`)
	notSo   = anyOf(`[未没]|[:= ]"?0$`, `not|no|false|null|until|be|is|it|can`)
	version = compile(`(?i)第\s*(\d+)\s*版|(?:version|\bv)"?[: ]*(\d+)`)
)

// showsStatus reports whether a claim only passes on a state that a tool result shows.
func (c *checker) showsStatus(cl claim) bool {
	switch {
	case ownDoing.matches(cl.clause):
		return false
	case cl.status == nil:
		return c.showsVersion(cl.sentence)
	case len(cl.named) > 0:
		return !slices.ContainsFunc(cl.named, func(r *row) bool { return !cl.isStatusOf(r.name) })
	}
	for s := range newest(c.sources) {
		t := s.Read()
		for line := range strings.Lines(t) {
			if strings.Contains(line, ":") && !slices.Contains(c.Receipts, t) && cl.isStatusIn(line, c.Pending) {
				return true
			}
		}
	}
	return false
}

func (cl claim) isStatus(field string) bool {
	return cl.status.matches(field) && !notSo.matches(field)
}

// isStatusOf looks at every row of a creator, since only some lists give a status.
func (cl claim) isStatusOf(name string) bool {
	return slices.ContainsFunc(cl.named, func(r *row) bool { return r.name == name && slices.ContainsFunc(r.read().words, cl.isStatus) })
}

// isStatusIn reports whether a line of fields shows what is claimed, with its
// count. Round 1 is among "confirmed rounds: 2".
func (cl claim) isStatusIn(line string, pending bool) bool {
	fields := slices.DeleteFunc(slices.Concat(field.groups(line)...), func(f string) bool { return !cl.isStatus(f) })
	if len(fields) == 0 {
		return false
	}
	claimed := cl.numbers()
	if len(claimed) == 0 {
		return !pending && slices.ContainsFunc(fields, cl.verb.matches)
	}
	n := claimed[0]
	return slices.ContainsFunc(numbers(line), func(shown number) bool {
		return n.value == shown.value || n.value < shown.value && ordinalBefore.matches(n.before)
	})
}

// showsVersion reports whether s speaks of a version of the brief that the evidence has.
func (c *checker) showsVersion(s string) bool {
	said := version.first(s)
	return said != nil && !c.Pending && anySource(c.sources, func(s *source) bool {
		return slices.ContainsFunc(version.groups(s.lower()), func(m []string) bool { return m[1]+m[2] == said[1]+said[2] })
	})
}
