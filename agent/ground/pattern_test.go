package ground

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func randomExpression(random *rand.Rand, depth int) string {
	atoms := []string{"a", "ab", "B", "已", "é", "[ab]", "[已了]", "[^a]", `\b`, "^", "$", ".", `\d`, `\s`, "(?i:Ab)", "(?i:É)"}
	if depth == 0 {
		return atoms[random.IntN(len(atoms))]
	}
	x, y := randomExpression(random, depth-1), randomExpression(random, random.IntN(depth))
	return []string{x + y, y + x, "(?:" + x + "|" + y + ")", "(" + x + ")?", "(?:" + x + ")+", "(?:" + x + ")*", "(?:" + x + "){2}"}[random.IntN(7)]
}

func TestCluesNeverHideAMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters, skipped := []string{"a", "A", "b", "B", "已", "了", "é", "É", "7", " "}, 0
	for range 2000 {
		expr := randomExpression(random, 4)
		p := compile(expr)
		for range 30 {
			var s strings.Builder
			for range random.IntN(7) {
				s.WriteString(letters[random.IntN(len(letters))])
			}
			if p.mayMatch(s.String()) {
				continue
			}
			if skipped++; p.compiled().MatchString(s.String()) {
				t.Fatalf("%s matches %q, which has none of its clues %q", expr, s.String(), p.clues())
			}
		}
	}
	if skipped < 5000 {
		t.Errorf("clues ruled out only %d texts of 60,000", skipped)
	}
}
