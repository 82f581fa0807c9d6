package deal

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"daren/internal/money"
)

// KPIs are what a brief asks of the whole campaign. What is absent was not asked.
type KPIs struct {
	Least          Counts
	MaxCPM, MaxCPE money.Amount
	// Unread are the clauses that are for a person to judge.
	Unread []string
}

var (
	clauseBreak = regexp.MustCompile(`[;、。且]|,\s+| and |,\D|\D,`)
	costWord    = regexp.MustCompile(`cp[me]`)
	atLeast     = regexp.MustCompile(`不低于|不少于|至少|达到|目标|保底|以上|合计|at least|in total|total|min(?:imum)?|over|[≥>=:+达]`)
	atMost      = regexp.MustCompile(`不高于|不超过|不超|控制在|低于|小于|上限|以内|以下|at most|no more than|max(?:imum)?|under|below|ceiling|[≤<=:]`)
	// A term starts with what it is about, so spaces alone can part several.
	termStart = regexp.MustCompile(` (?:cp[me]|\p{Han}*(?:播放|阅读|曝光|互动|点击|订单))`)
)

// ParseKPIs reads "总播放100万，CPM ≤ 50美元" or "1M views; CPE under $2". Amounts
// that name no currency are in the given one. It guesses nothing: a clause with
// any word that it does not know, such as "each" or "rate", is left unread.
func ParseKPIs(s, currency string) KPIs {
	k := KPIs{Least: Counts{}}
	for _, clause := range clauses(tidy(s)) {
		// A clause is read whole or not at all, since one word of it may qualify the rest.
		with := k
		with.Least = maps.Clone(k.Least)
		terms := strings.Split(termStart.ReplaceAllString(clause, "\n$0"), "\n")
		if with.read(clause, currency) || !slices.ContainsFunc(terms, func(term string) bool { return !with.read(term, currency) }) {
			k = with
		} else {
			k.Unread = append(k.Unread, clause)
		}
	}
	return k
}

// clauses cuts s at its punctuation, but not at a comma between digits.
func clauses(s string) (all []string) {
	marked := clauseBreak.ReplaceAllStringFunc(s, func(at string) string {
		if strings.Contains(at, ",") {
			return strings.ReplaceAll(at, ",", "\n")
		}
		return "\n"
	})
	for clause := range strings.Lines(marked) {
		if clause = strings.TrimSpace(clause); clause != "" {
			all = append(all, clause)
		}
	}
	return all
}

func (k *KPIs) read(clause, currency string) bool {
	word := costWord.FindString(clause)
	if word == "" {
		counts, err := ParseCounts(atLeast.ReplaceAllString(clause, " "))
		maps.Copy(k.Least, counts)
		return err == nil
	}
	ceiling, err := money.Parse(strings.TrimSpace(atMost.ReplaceAllString(strings.Replace(clause, word, "", 1), "")), currency)
	switch {
	case err != nil:
		return false
	case word == "cpm":
		k.MaxCPM = ceiling
	default:
		k.MaxCPE = ceiling
	}
	return true
}
