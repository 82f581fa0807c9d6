package tools

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/names"
	"daren/internal/text"
	"daren/store/records"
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
// 桃桃 fits 桃桃爱美妆, or else by its sound or with one typo. A handle that is nearly right is someone else's.
func Meant[Row any](env *Env, ref string, rows []Row, account func(Row) creator.Creator) []Row {
	those := func(fits func(creator.Creator) bool) []Row {
		return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !fits(account(row)) })
	}
	part, isHandle := creator.Loose(ref), strings.HasPrefix(norm.NFKC.String(ref), "@")
	if whole := those(func(c creator.Creator) bool { return c.Matches(ref) }); len(whole) > 0 || isHandle || utf8.RuneCountInString(part) < 2 {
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

// ProjectOf is [Env.Project] for a call about some candidates. With no project named and
// none of them in the focus, it is the caller's open project in which they all are.
func (e *Env) ProjectOf(query string, refs ...string) (campaign.Project, error) {
	isRow := func(ref string) bool {
		_, isNumber := RowNumber(ref)
		return isNumber || rowSpan.MatchString(ref)
	}
	if query != "" || len(refs) == 0 || len(refs) > maxCreators || slices.ContainsFunc(refs, isRow) || slices.ContainsFunc(refs, e.namesCandidate(e.Focus.Project)) {
		return e.Project(query)
	}
	theirs := slices.DeleteFunc(
		e.DB.ProjectsWhere(func(p *records.ProjectEntry) bool { return !p.Closed() && p.Has(e.Caller.Member) }),
		func(p campaign.Project) bool {
			fits := e.namesCandidate(p.ID)
			return slices.ContainsFunc(refs, func(ref string) bool { return !fits(ref) })
		},
	)
	switch len(theirs) {
	case 0:
		return e.Project(query)
	case 1:
		return theirs[0], nil
	default:
		return campaign.Project{}, e.WhichProject(theirs)
	}
}

// OpenProjectOf is [Env.ProjectOf] for a tool that changes the project.
func (e *Env) OpenProjectOf(query string, refs ...string) (campaign.Project, error) {
	project, err := e.ProjectOf(query, refs...)
	if err != nil {
		return project, err
	}
	return project, project.CheckOpen()
}

// OpenProjectInView is [Env.OpenProjectOf] for work on creators who need not be candidates
// yet. One who is on the list that the caller is looking at keeps the call in the focus.
func (e *Env) OpenProjectInView(query string, refs ...string) (campaign.Project, error) {
	if query == "" && e.Focus.Project != "" {
		listed := (&atHand{env: e, rows: e.Listed(e.Focus.Project)}).creators()
		if slices.ContainsFunc(refs, func(ref string) bool {
			return slices.ContainsFunc(listed, func(c creator.Creator) bool { return string(c.ID) == ref }) ||
				len(Meant(e, ref, listed, func(c creator.Creator) creator.Creator { return c })) > 0
		}) {
			return e.OpenProject("")
		}
	}
	return e.OpenProjectOf(query, refs...)
}

// namesCandidate returns a test of whether a reference fits a candidate of the project.
func (e *Env) namesCandidate(project campaign.ProjectID) func(ref string) bool {
	candidates := sync.OnceValue(func() []campaign.Candidate { return e.DB.Candidates(project) })
	isCandidate := func(c creator.Creator) bool {
		_, found := e.DB.CandidateOf(project, c)
		return found
	}
	account := func(c campaign.Candidate) creator.Creator { return creator.Creator{ID: c.Creator, Name: c.Name} }
	return func(ref string) bool {
		return slices.ContainsFunc(e.DB.FindCreators(ref), isCandidate) || len(Meant(e, ref, candidates(), account)) > 0
	}
}
