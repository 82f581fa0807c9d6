package tools

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/names"
	"daren/internal/text"
)

// RowNumber reads "2", "#2" or "第2位". A longer number is somebody's account id.
func RowNumber(ref string) (int, bool) {
	digits := strings.Trim(norm.NFKC.String(ref), "#第位个号 ")
	n, err := strconv.Atoi(digits)
	if err != nil || n < 0 || len(digits) > 4 {
		return 0, false
	}
	return n, true
}

var rowSpan = regexp.MustCompile(`^(\d{1,4}) ?(?:[-–~到至]|to) ?(\d{1,4})$`)

// Spread replaces each "3-8" with those of the known row numbers that it spans.
func Spread(refs []string, known []int) ([]string, error) {
	var all []string
	for _, ref := range refs {
		m := rowSpan.FindStringSubmatch(text.Clean(norm.NFKC.String(ref)))
		if m == nil {
			all = append(all, ref)
			continue
		}
		from, _ := strconv.Atoi(m[1])
		to, _ := strconv.Atoi(m[2])
		before := len(all)
		for _, n := range slices.Compact(slices.Sorted(slices.Values(known))) {
			if from <= n && n <= to {
				all = append(all, strconv.Itoa(n))
			}
		}
		if len(all) == before {
			return nil, fault.New(fault.NotFound, "resolve.no_row", m[0])
		}
	}
	return all, nil
}

// Meant returns those of a few rows that a name fits best: whole, or in part, as
// 桃桃 fits 桃桃爱美妆, or else by its sound or with one typo.
func Meant[Row any](env *Env, ref string, rows []Row, account func(Row) creator.Creator) []Row {
	those := func(fits func(creator.Creator) bool) []Row {
		return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !fits(account(row)) })
	}
	part := creator.Loose(ref)
	if whole := those(func(c creator.Creator) bool { return c.Matches(ref) }); len(whole) > 0 || utf8.RuneCountInString(part) < 2 {
		return whole
	}
	partly := those(func(c creator.Creator) bool { return strings.Contains(creator.Loose(c.Name), part) })
	if len(partly) > 0 || len(env.DB.FindCreators(ref)) > 0 { // someone else's real name is no typo
		return partly
	}
	typed := names.Split(ref)
	best, _ := names.Best(rows, func(row Row) names.Match {
		return names.Score(typed, []names.Words{names.Split(account(row).Name)}, nil)
	})
	return best
}
