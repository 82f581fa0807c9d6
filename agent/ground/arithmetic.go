package ground

import (
	"math"
	"slices"
	"strings"
)

// With enough operands any figure is the sum of some of them, so they are few and recent.
const (
	mostAddends = 8  // rows whose every subset is summed
	mostNotes   = 12 // loose figures, such as the budget
	mostTables  = 2
)

// canWorkOut reports whether n follows by a step or two of arithmetic from the
// creators under discussion, the figures that the reply has given, and the brief.
func (c *checker) canWorkOut(n number, m metric, named []*row) bool {
	switch m {
	case unitCost:
		return anyPair(c.operands(price, named), c.operands(views, named), func(cost, seen float64) bool {
			return n.stands(cost/seen*1000) || n.stands(cost/seen)
		})
	case share:
		own := values(numbersOf(named), unlabelled)
		return anyPair(own, own, func(part, whole float64) bool { return n.rounds(part / whole * 100) }) ||
			slices.ContainsFunc(c.totals(share, named), n.stands)
	}
	given, totals := c.given(m, named), c.totals(m, named)
	all := slices.Concat(given, totals)
	if latest := c.index().latest(); len(named) == 1 && len(latest) <= mostAddends {
		// "A is $700 cheaper" leaves the other creator unnamed.
		if anyPair(values(numbersOf(named), m), values(numbersOf(latest), m), func(a, b float64) bool { return n.rounds(math.Abs(a - b)) }) {
			return true
		}
	}
	return slices.ContainsFunc(totals, n.stands) ||
		anyPair(given, given, func(a, b float64) bool { return a != b && (n.stands(a+b) || n.stands(a-b)) }) ||
		anyPair(totals, given, func(a, b float64) bool { return n.rounds(a+b) || n.rounds(math.Abs(a-b)) }) ||
		m != followers && anyPair(all, c.factors(), func(a, k float64) bool { return n.stands(a*k) || n.stands(a/k) })
}

func anyPair(as, bs []float64, holds func(a, b float64) bool) bool {
	return slices.ContainsFunc(as, func(a float64) bool {
		return slices.ContainsFunc(bs, func(b float64) bool { return holds(a, b) })
	})
}

// given returns the figures of a metric that are in plain view of the reply.
func (c *checker) given(m metric, named []*row) []float64 {
	if latest := c.index().latest(); len(named) == 0 && len(latest) <= mostAddends {
		named = latest
	}
	found := values(slices.Concat(numbersOf(named), last(c.stated, 2*mostNotes)), m)
	var noted []number
	for _, t := range c.index().lastNotes(20 * mostNotes) {
		if t.value >= 100 && !t.ranged && t.isFigure() {
			noted = append(noted, t.number)
		}
	}
	return append(found, last(values(noted, m), mostNotes)...)
}

// operands returns the two sides of a cost per view: the figures of the creators
// named, or of the latest table if none is, and their totals.
func (c *checker) operands(m metric, named []*row) []float64 {
	found := c.given(m, named)
	if len(named) == 0 {
		named = c.index().latest()
	}
	for _, column := range columns(named, m) {
		found = append(found, sums(column)...)
	}
	return found
}

// totals returns the sums and means of the creators named, of the latest
// tables, and of the prices that the reply has given.
func (c *checker) totals(m metric, named []*row) []float64 {
	var found []float64
	x := c.index()
	for _, rows := range append([][]*row{named, x.named}, x.lastTables(mostTables)...) {
		for _, column := range columns(rows, m) {
			found = append(found, sums(column)...)
		}
	}
	if m.admits(price) {
		found = append(found, sums(values(last(c.stated, mostAddends), price))...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// columns returns the figures of a metric by the column that they came from, each creator's latest.
func columns(rows []*row, m metric) map[string][]float64 {
	byName, seen := map[string][]float64{}, map[[2]string]bool{}
	admitted := map[string]bool{}
	for _, r := range slices.Backward(rows) {
		for _, n := range r.read().figures {
			if _, known := admitted[n.before]; !known {
				admitted[n.before] = m.admits(n.metric())
			}
			if cell := [2]string{r.name + r.handle, n.before}; admitted[n.before] && !seen[cell] {
				seen[cell] = true
				byName[n.before] = append(byName[n.before], n.value)
			}
		}
	}
	for _, column := range byName {
		slices.Reverse(column)
	}
	return byName
}

// sums returns a column's mean, its running totals and, if it is short, the
// sum of any two or more of its figures.
func sums(column []float64) []float64 {
	if len(column) < 2 {
		return nil
	}
	var found []float64
	total := column[0]
	for i, v := range column[1:] {
		total += v
		if len(column) > mostAddends {
			found = append(found, total)
			continue
		}
		for _, earlier := range slices.Concat(found, column[:i+1]) {
			found = append(found, earlier+v)
		}
	}
	return append(found, total/float64(len(column)))
}

// factors returns what the reply may multiply or divide by: its own counts, rates and discounts.
func (c *checker) factors() []float64 {
	var found []float64
	for _, n := range numbers(c.reply) {
		switch {
		case n.percent:
			found = append(found, n.value/100, 1-n.value/100, 1+n.value/100)
		case strings.HasPrefix(strings.TrimSpace(n.after), "折"):
			found = append(found, n.value/10, n.value/100)
		case n.value < 1000 && !n.isFigure() && (n.step < 1 || countedAfter.matches(n.after+" ") || strings.ContainsAny(n.before+n.after, "×*÷")):
			found = append(found, n.value)
		}
	}
	for _, word := range smallCount.groups(c.reply) {
		for i, names := range []string{"两二 two twice half", "三 three", "四 four", "五 five"} {
			if strings.Contains(names, strings.ToLower(word[0])) {
				found = append(found, float64(i+2))
			}
		}
	}
	return found
}

var smallCount = anyOf(`[两二三四五]`, `two|twice|half|three|four|five`)

// values returns those of the numbers that may be of a metric, leaving out counts and row numbers.
func values(numbers []number, m metric) []float64 {
	var found []float64
	for _, n := range numbers {
		if own := n.metric(); m.admits(own) && (own != unlabelled || n.value >= 100) {
			found = append(found, n.value)
		}
	}
	return found
}

func (x *index) latest() []*row { return slices.Concat(x.lastTables(1)...) }

func last[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }
