package ground

import (
	"slices"
	"strings"
)

var (
	// Dates, times, ordinals, multiples and counts of things are not figures of a creator or a budget.
	countedAfter  = compile(`^(?i)(?:\s*(?:年|月|日[^元]|号|天|周|小时|分钟|秒|岁|位|个|名|人[^民]|条|行|批|版|轮|封|篇|倍|折|成[^本]|[x×]|mah|hz|[:/]\d)|\s(?:\w+ )?(?:creators?|candidates?|rows?|results?|people|videos?|posts?|days?|weeks?|months?|times|mails?|emails?|channels?|accounts?|matches)\b)`)
	ordinalBefore = compile(`(?i)(?:第|#|每|×|\b(?:rows?|round|version|no\.|top|id|per))\s*$`)

	proposing = anyOf(`建议|可以|不妨|如果|要是|假如|假设|若|比如|例如|要不|最好|试试|考虑|打算|将[会把按]|我会|目标|争取|通常|一般|行情|[放扩]宽|[提调降砍压谈改]到`,
		`suggest|recommend|could|would|might|should|can|if|say|try|consider|will|i'd|i'll|we'd|we'll|let's|e\.g|for example|aim|typically|usually|generally|widen\w*|rais(?:e|ing)|offer\w*|counter\w*`)
	quoting = compile(`(?i)(?:报价|对客价?|\b(?:quoted|charges|quote is|price is|costs))[是为：:\s]*(?:` + currencySigns + `)?` + markup + `$`)

	aboutBrief = anyOf(`需求|预算|上限|下限|要求|门槛|区间|范围|条件`, `brief|budget|cap|ceiling|floor|limit|range|minimum|maximum|requirements?|threshold`)
	combining  = anyOf(`合计|总|共|加起来|差|比|平均`, `total|combined|together|gap|difference|by`)
	working    = anyOf(`合计|总|共|加起来|相加|平均|人均|差|多|少|高|低|贵|便宜|剩|余|超|省|折|返|扣|含|后|按|每|条`,
		`totals?|combined|together|sum|average|mean|more|less|fewer|higher|lower|cheaper|ahead|behind|gap|difference|left|leaves?|leaving|remain\w*|over|under|above|below|short|saves?|after|net|with|each|per|both|comes?|makes`)

	floorBefore   = compile(`(?i)(?:超过|超|高于|大于|多于|至少|不低于|过|破|[>≥]|\b(?:over|above|more than|at least|exceeds?))了?\s*(?:the )?(?:` + currencySigns + `)?` + markup + `$`)
	floorAfter    = compile(`^\s*(?:\+|\p{Han}{0,2}以上)`)
	ceilingBefore = compile(`(?i)(?:不到|[不没未别]超过?|低于|小于|少于|不足|最多|[<≤]|\b(?:under|below|less than|fewer than|at most|up to|within|short of))\s*(?:the )?(?:` + currencySigns + `)?` + markup + `$`)
	ceilingAfter  = compile(`^\s*\p{Han}{0,2}(?:以下|以内|之内)`)
)

// wrongFigures returns the clauses of s whose figures the evidence does not bear out.
func (c *checker) wrongFigures(s sentence) []string {
	var wrong []string
	// In words, a figure that is nobody's is a tier or a manner of speaking: 十万粉的号.
	inWords := slices.DeleteFunc(hanNumbers(s.text), func(n number) bool { return len(c.index().ownersOf(s, n)) == 0 })
	for _, n := range append(numbers(s.text), inWords...) {
		if n.isFigure() && !c.bearsOut(s, n) {
			wrong = append(wrong, s.quote(n.start, n.end))
		} else {
			c.stated = append(c.stated, n)
		}
	}
	return wrong
}

// isFigure reports whether n is worth checking: a following, a price, a
// share of an audience, or any large number that is not a date or a count.
func (n number) isFigure() bool {
	if n.value == 0 || ordinalBefore.matches(n.before) {
		return false
	}
	m := n.metric()
	switch {
	case n.percent:
		return m == share
	case followersAfter.matches(n.after), currencyAfter.matches(n.after), currencyBefore.matches(n.before):
		return true
	case countedAfter.matches(n.after + " "), n.unit == 1 && n.value >= 1990 && n.value <= 2100 && m != price:
		return false
	case n.unit == 1000 && (n.value == 4000 || n.value == 8000) && m == unlabelled:
		return false // 4K video
	}
	return n.value >= 1000 || m == unitCost
}

func (c *checker) bearsOut(s sentence, n number) bool {
	x := c.index()
	from, to := s.clause(n.start, n.end)
	clause, m := s.text[from:to], n.metric()
	owners := x.ownersOf(s, n)
	if insideName(s.text, n, x.named) {
		return true
	}
	// Advice and questions may name any figure, but not misstate a creator's own.
	if s.isQuestion() || proposing.matches(s.text[:to]) {
		isFact := m == followers || m == views || quoting.matches(n.before)
		if len(owners) == 0 || !isFact || n.ranged || n.bound() != 0 || !tiedToName(s, n, owners) {
			return true
		}
	}
	ofBrief := aboutBrief.matches(n.before + n.after)
	if n.ranged || n.bound() != 0 {
		holds := comparisonHolds(n, owners) || combining.matches(clause)
		if !ofBrief || holds && len(owners) > 0 {
			return holds
		}
	}
	workedOut := m == unitCost || m == share || working.matches(clause)
	switch {
	case ofBrief && (x.noted(n) || x.holdsFor(n, owners)):
		return true
	case !ofBrief && len(owners) == 0:
		return x.shown(n) || c.canWorkOut(n, m, x.namedIn(s.text))
	case x.holdsFor(n, owners), workedOut && c.canWorkOut(n, m, x.namedIn(s.text+s.previous)):
		return true
	}
	// "A's CPM is $50, B's $58" names the measure once.
	return m == price && unitCostWords.matches(s.text) && c.canWorkOut(n, unitCost, owners)
}

func insideName(s string, n number, rows []*row) bool {
	return slices.ContainsFunc(rows, func(r *row) bool {
		start, end := r.find(s)
		return start <= n.start && n.start < end
	})
}

// tiedToName reports whether nothing is proposed between an owner's name and n.
func tiedToName(s sentence, n number, owners []*row) bool {
	_, end := owners[0].find(s.text[:n.start])
	return end >= 0 && !proposing.matches(s.text[end:n.start]) && !seeking.matches(s.text[end:n.start])
}

var seeking = anyOf(`找|搜|再|类似|这样|一样`, `search|look|find|like|similar|another|around`)

// bound returns 1 if n is a floor (over 30万), -1 if it is a ceiling, and otherwise 0.
func (n number) bound() float64 {
	switch {
	case strings.HasSuffix(strings.TrimSpace(n.before), "不低于"):
		return 1
	case ceilingBefore.matches(n.before), ceilingAfter.matches(n.after):
		return -1
	case floorBefore.matches(n.before), floorAfter.matches(n.after):
		return 1
	}
	return 0
}

// comparisonHolds is false only if every figure of the owners that n may be about is on its wrong side.
func comparisonHolds(n number, owners []*row) bool {
	m, compared := n.metric(), false
	for _, own := range numbersOf(owners) {
		if m.admits(own.metric()) {
			if compared = true; (own.value-n.value)*n.bound() >= 0 {
				return true
			}
		}
	}
	return !compared
}

func numbersOf(rows []*row) []number {
	var all []number
	for _, r := range rows {
		all = append(all, r.read().figures...)
	}
	return all
}

// restates reports whether n says what fact says. A share may be stored as a fraction.
func (n number) restates(fact number) bool {
	return (n.stands(fact.value) || n.percent && fact.value < 1 && n.stands(fact.value*100)) && n.metric().admits(fact.metric())
}

func (n number) repeats(t note) bool { return !t.field && n.value == t.value || n.restates(t.number) }

// noted reports whether n is in a brief, a message or any other loose text.
func (x *index) noted(n number) bool { return x.anyNote(n.repeats) }

// shown reports whether n is noted, or is a figure of any creator.
func (x *index) shown(n number) bool {
	return anySource(x.sources, func(s *source) bool {
		return slices.ContainsFunc(s.sorted().notes, n.repeats) || slices.ContainsFunc(numbersOf(s.sorted().rows), n.restates)
	})
}

// holdsFor reports whether n is a figure of one of the owners: in their rows,
// in a line about them, or in someone's words that are about no one else.
func (x *index) holdsFor(n number, owners []*row) bool {
	return slices.ContainsFunc(numbersOf(owners), n.restates) || x.anyNote(func(t note) bool {
		if !n.restates(t.number) {
			return false
		}
		if slices.ContainsFunc(owners, func(r *row) bool { return r.isIn(t.line) }) {
			return true
		}
		return !t.field && !t.ranged && t.bound() == 0 && !aboutBrief.matches(t.before) &&
			!x.anyRow(func(r *row) bool { return r.isIn(t.line) })
	})
}
