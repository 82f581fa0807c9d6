package names

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"daren/internal/text"
)

// A babbler makes names from so few parts that they often nearly meet.
type babbler struct{ *rand.Rand }

func (b babbler) name() string {
	parts := strings.Fields("华为 華為 小米 新品 推广 春季上新 项目 的 长 行 Mate mate Pro the s Körper серия hua wei a 90 9 0 2027 ❤️ カメラ")
	var name strings.Builder
	for range 1 + b.IntN(5) {
		name.WriteString(parts[b.IntN(len(parts))] + " "[:b.IntN(2)])
	}
	return name.String()
}

// typed returns some of a name, perhaps in pinyin and perhaps with a slip.
func (b babbler) typed(name string) string {
	if b.IntN(3) == 0 {
		name = text.Sound(name)
	}
	letters := []rune(name + "  ")
	if b.IntN(2) == 0 {
		letters = letters[b.IntN(len(letters)-1):]
	}
	switch at, stray := b.IntN(len(letters)-1), []rune("x厂9 e")[b.IntN(5)]; b.IntN(6) {
	case 0:
		letters[at] = stray
	case 1:
		letters[at], letters[at+1] = letters[at+1], letters[at]
	case 2:
		letters = slices.Delete(letters, at, at+1)
	case 3:
		letters = slices.Insert(letters, at, stray)
	}
	return string(letters)
}

func TestSummariesChangeNoResult(t *testing.T) {
	b, seen := babbler{rand.New(rand.NewPCG(1, 2))}, map[Match]int{}
	for range 1500 {
		owner, things := b.name(), make([][]string, 8)
		for i := range things {
			things[i] = []string{b.name(), b.name()}[:1+b.IntN(2)]
		}
		typed := b.typed(owner[:len(owner)*b.IntN(2)] + things[0][0])
		want, wantMatch := Best(things, func(own []string) Match { return Score(Split(typed), SplitAll(own), split(owner)) })
		got, match := Nearest(Split(typed), slices.Values(things), func(own []string) (*Names, *Names) {
			return Prepare(own), Prepare([]string{owner})
		})
		if seen[match]++; match != wantMatch || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q of %q: got %q (%d), want %q (%d)", typed, owner, got, match, want, wantMatch)
		}
		sentence := NewSentence(Split(b.name() + typed + b.name()))
		for _, own := range things {
			if n := Prepare(own); sentence.Find(n).Plain() && !sentence.MayName(n) {
				t.Fatalf("%q is ruled out of %q", own, sentence.fold())
			}
		}
	}
	for match := range Exact + 1 {
		if seen[match] < 20 {
			t.Errorf("match %d came up only %d times", match, seen[match])
		}
	}
}
