package ground

import "strings"

// A Roll lists the creators who have a row in a text. [Check] fills in one that is
// new. Kept until the next reply, it spares reading a text about other creators.
type Roll struct {
	taken bool
	names string      // one a line
	marks [][3]uint16 // of each name, the trigrams at its start, middle and end
}

func newRoll(rows []*row) Roll {
	var names []string
	roll := Roll{taken: true}
	for _, r := range rows {
		for _, name := range []string{r.name, r.handle} {
			names = append(names, name)
			if last := len(name) - 3; last >= 0 { // a shorter one is never looked for
				roll.marks = append(roll.marks, [3]uint16{trigram(name), trigram(name[last/2:]), trigram(name[last:])})
			}
		}
	}
	roll.names = strings.Join(names, "\n")
	return roll
}

func (r *Roll) isEmpty() bool { return r.names == "" }

// mayBeIn reports whether a reply, whose trigrams are given, may name anyone on the roll.
func (r *Roll) mayBeIn(reply string, has *trigrams) bool {
	for _, m := range r.marks {
		if has.holds(m[0]) && has.holds(m[1]) && has.holds(m[2]) {
			return r.isIn(reply)
		}
	}
	return false
}

func (r *Roll) isIn(reply string) bool {
	for name := range strings.SplitSeq(r.names, "\n") {
		if name != "" && strings.Contains(reply, name) {
			return true
		}
	}
	return false
}

// trigram hashes the first three bytes of s.
func trigram(s string) uint16 { return uint16(s[0])*1021 + uint16(s[1])*251 + uint16(s[2]) }

type trigrams [1 << 16 / 64]uint64

func trigramsOf(s string) *trigrams {
	var set trigrams
	for ; len(s) >= 3; s = s[1:] {
		set[trigram(s)/64] |= 1 << (trigram(s) % 64)
	}
	return &set
}

func (set *trigrams) holds(t uint16) bool { return set[t/64]&(1<<(t%64)) != 0 }
