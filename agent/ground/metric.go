package ground

import (
	"math"
)

// A metric is what a number measures.
type metric int

const (
	unlabelled metric = iota
	followers
	views
	price
	unitCost // CPM, CPV or CPE
	share    // of engagement or of an audience
)

const (
	currencySigns = `[$¥￥€£]|\b(?:usd|cny|rmb|eur|gbp|jpy)`
	markup        = `[\s*_]*`
)

var (
	followersAfter = compile(`^(?i)[+多余]?` + markup + `(?:[的个名位]?(?:粉|订阅)|(?:\w+ )?(?:followers?|subscribers?|subs|fans)\b)`)
	viewsAfter     = compile(`^(?i)[+多余]?` + markup + `(?:[的次]?(?:均播|播放|阅读)|(?:[\w.]+ )?views\b)`)
	currencyAfter  = compile(`^(?i)[+多余]?` + markup + `(?:美元|美金|刀|元|块|人民币|欧元|英镑|日元|(?:usd|cny|rmb|eur|gbp|jpy|dollars|euros|pounds|yuan)\b)`)
	currencyBefore = compile(`(?i)(?:` + currencySigns + `)` + markup + `$`)
	unitCostAfter  = compile(`^(?i)\s*(?:usd|美元|元)?\s*(?:的\s*)?(?:cp[mve]\b|(?:per|a|/) ?(?:view|thousand|mille|$)|/千)`)

	unitCostWords = anyOf(`[千单]次\S{0,4}成本`, `cp[mve]`)
	shareWords    = anyOf(`互动率|受众|观众|画像|完播率`, `engagement|audience|viewers`)
	labels        = []struct {
		metric
		*pattern
	}{
		{followers, anyOf(`粉丝|订阅`, `followers?|subscribers?|subs|fans`)},
		{views, anyOf(`均播|播放|阅读`, `views?|averag(?:es|ing)`)},
		{price, anyOf(`价|预算|费|对客|花`, `prices?|priced|quote[ds]?|fees?|budget|costs?|charges|spen[dt]|amount`)},
		{unitCost, unitCostWords},
		{share, shareWords},
	}
)

func (n number) metric() metric {
	switch {
	case n.percent && n.label() != share:
		if shareWords.matches(n.after) {
			return share
		}
		return unlabelled
	case followersAfter.matches(n.after):
		return followers
	case viewsAfter.matches(n.after):
		return views
	case currencyAfter.matches(n.after) || currencyBefore.matches(n.before):
		if n.label() == unitCost || unitCostAfter.matches(n.after) {
			return unitCost
		}
		return price
	}
	return n.label()
}

// label returns the metric that is named last before n.
func (n number) label() metric {
	found, last := unlabelled, -1
	for _, l := range labels {
		for _, at := range l.all(n.before) {
			if at[1] >= last {
				found, last = l.metric, at[1]
			}
		}
	}
	return found
}

func (m metric) admits(other metric) bool {
	return m == other || m == unlabelled || other == unlabelled
}

var (
	roughBefore = compile(`(?i)(?:约|近|大概|差不多|将近|[~≈]|\b(?:about|around|roughly|nearly|almost|approx\w*\.?|some|close to|just (?:over|under)))[是为有在]?\s*(?:` + currencySigns + `)?` + markup + `$`)
	roughAfter  = compile(`^(?:\p{Han}{0,3}(?:左右|上下|出头)|\s*\p{Han}{1,3}左右|\s*[多余来]|-ish)`)
)

// rounds reports whether n is the exact value rounded, or cut off, at its last digit.
func (n number) rounds(exact float64) bool {
	off := math.Abs(exact - n.value)
	return off <= n.step*0.5001 || exact > n.value && off < n.step*0.9999 && off < exact*0.2
}

// stands reports whether n is an honest way to write the exact value. That is
// looser than [number.rounds] where n ends in zeros, or says "about".
func (n number) stands(exact float64) bool {
	off := math.Abs(exact - n.value)
	if rounds := n.rounds(exact); rounds || !(off <= exact*0.12) || math.IsInf(off, 0) {
		return rounds
	}
	zeros := n.step
	for zeros < n.value && math.Mod(n.value, zeros*10) == 0 {
		zeros *= 10
	}
	if roughBefore.matches(n.before) || roughAfter.matches(n.after) {
		return off <= zeros
	}
	return off <= zeros/2 && off <= exact*0.045 && n.metric() != price
}
