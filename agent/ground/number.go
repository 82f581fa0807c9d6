package ground

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"daren/internal/text"
)

// A number is a figure in a reply or in the evidence, with the words around it.
// Floats will do: nothing is stored, and every comparison has a tolerance.
type number struct {
	value         float64
	unit          float64 // 10000 for 万, and 1 for none
	step          float64 // the worth of the last digit written: 1000 for 12.5万
	percent       bool
	ranged        bool // one end of 10万–50万
	start, end    int
	before, after string // up to the next number or clause; in a table, before is the column's name
}

var (
	numeral     = regexp.MustCompile(`^(?:\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(?: ?([千百]?[万萬亿]|千|[%％]|个点|(?i:million|billion|thousand|bn|kw|[kwmb])\b))?`)
	hanNumeral  = compile(`[一二两三四五六七八九十][一二两三四五六七八九十百千零点]*[万千百](?:[一二三四五六七八九][千百十])*[一二三四五六七八九]?`)
	countedNoun = compile(`^(?i) ?(?:粉丝?|followers|subscribers|views)\s`)
	vague       = compile(`[几数上\d]$`)
	rangeJoints = []string{"-", "–", "—", "~", "～", "到", "至", "to"}
)

// numbers returns the figures in a line, leaving out digits that are part of a word.
func numbers(line string) []number {
	var found []number
	for i := 0; i < len(line); i++ {
		if !isDigit(line[i]) {
			continue
		}
		n, ok := numberAt(line, i)
		if ok && !joined(line, i) && !joined(line, n.end) {
			found = append(found, n)
		}
		i = n.end - 1
	}
	for i := range found {
		from, to := 0, len(line)
		if i > 0 {
			from = found[i-1].end
		}
		if i+1 < len(found) {
			to = found[i+1].start
		}
		found[i].surround(line[from:found[i].start], line[found[i].end:to])
		if i > 0 {
			// In "324K followers and 4K video", the noun is the first number's alone.
			found[i].before = countedNoun.remove(found[i].before)
			joinRange(&found[i-1], &found[i], line[from:found[i].start])
		}
	}
	return found
}

func numberAt(line string, i int) (number, bool) {
	m := numeral.FindStringSubmatch(line[i:])
	written, fraction, unit := m[0], m[1], m[2]
	if rest := line[i+len(written):]; fraction == "" && unit == "万" && rest != "" && isDigit(rest[0]) && !joined(rest, 1) {
		written += rest[:1] // 1万5
		fraction = ".0"
	}
	n := number{start: i, end: i + len(written), unit: 1}
	parsed, err := text.ParseNumber(written, text.Point)
	if parsed.HasUnit() {
		size, _ := text.ParseNumber("1"+unit, text.Point) // the whole parsed, so its unit does
		n.unit = size.Float64()
	}
	n.step = n.unit * math.Pow10(-max(0, len(fraction)-1))
	n.value, n.percent = parsed.Float64(), parsed.IsPercent()
	return n, err == nil
}

// hanNumbers returns the figures that are written in words, such as 两万五.
func hanNumbers(line string) []number {
	if !strings.ContainsAny(line, "万千百") {
		return nil
	}
	var found []number
	for _, at := range hanNumeral.all(line) {
		parsed, err := text.ParseNumber(line[at[0]:at[1]], text.Point)
		if err != nil || vague.matches(line[:at[0]]) {
			continue
		}
		digits := parsed.String()
		n := number{value: parsed.Float64(), step: math.Pow10(len(digits) - len(strings.TrimRight(digits, "0"))), start: at[0], end: at[1]}
		n.surround(line[:at[0]], line[at[1]:])
		found = append(found, n)
	}
	return found
}

func (n *number) surround(before, after string) {
	n.before, n.after = before[clauseStart(before):], after[:clauseEnd(after)]
}

// joinRange gives the two ends of "10-50万粉" each other's unit and words.
func joinRange(low, high *number, between string) {
	if !slices.Contains(rangeJoints, strings.Trim(between, " $¥€£")) {
		return
	}
	if low.unit == 1 && low.value*high.unit <= high.value {
		low.value, low.step = low.value*high.unit, low.step*high.unit
	}
	low.ranged, high.ranged = true, true
	low.after, high.before, low.percent = high.after, low.before, high.percent
}
