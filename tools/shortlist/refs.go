package shortlist

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

const (
	longestQuote   = 40 // runes of bad input that an error repeats
	maxReasonRunes = 200
)

// among resolves references within a few rows: by number, or as [tools.Meant] does. It drops repeats.
func among(env *tools.Env, rows []campaign.Pick, refs []string, missing func(ref string) error) ([]campaign.Pick, error) {
	known := make([]int, len(rows))
	for i, row := range rows {
		known[i] = row.Number
	}
	refs, err := tools.Spread(refs, known)
	if err != nil {
		return nil, err
	}
	var named []campaign.Pick
	for _, ref := range refs {
		switch matches := matching(env, rows, strings.TrimSpace(ref)); {
		case len(matches) == 0:
			return nil, missing(ref)
		case len(matches) > 1:
			choice := &tools.Choice{Question: text.P("resolve.which_creator", ref)}
			for _, m := range matches {
				number := strconv.Itoa(m.Number)
				choice.Options = append(choice.Options, tools.Option{Name: number, Label: number + " " + text.Dots(m.Account.Name, m.Account.Facts(env.Lang))})
			}
			return nil, choice
		case !slices.ContainsFunc(named, func(p campaign.Pick) bool { return p.Number == matches[0].Number }):
			named = append(named, matches[0])
		}
	}
	return named, nil
}

func matching(env *tools.Env, rows []campaign.Pick, ref string) []campaign.Pick {
	if number, isNumber := tools.RowNumber(ref); isNumber {
		return slices.DeleteFunc(slices.Clone(rows), func(p campaign.Pick) bool { return p.Number != number })
	}
	return tools.Meant(env, ref, rows, func(p campaign.Pick) creator.Creator { return p.Account })
}

// A roll is a project's candidates, loaded once for many references.
type roll struct {
	desk     *desk
	rows     []campaign.Pick
	byNumber map[int]*entry
}

func (d *desk) roll() roll {
	r := roll{desk: d, byNumber: map[int]*entry{}}
	for _, e := range d.entries(everyone) {
		r.rows, r.byNumber[e.Number] = append(r.rows, campaign.Pick{Number: e.Number, Account: e.creator}), &e
	}
	return r
}

// named resolves creators, each of whom must be a candidate already.
func (r roll) named(refs ...string) ([]*entry, error) {
	d := r.desk
	// A number on the list that the person is looking at must not mean someone else's candidate.
	for _, ref := range refs {
		number, _ := tools.RowNumber(ref)
		if e := r.byNumber[number]; e != nil && slices.ContainsFunc(d.Listed(d.project.ID), func(row records.Numbered) bool {
			return row.Number == number && row.Creator != e.Creator && !slices.Contains(e.creator.Formerly, row.Creator)
		}) {
			return nil, fault.New(fault.Conflict, "shortlist.number_taken", strconv.Itoa(number), e.Name)
		}
	}
	picks, err := among(d.Env, r.rows, refs, func(ref string) error {
		found, err := d.Creator(d.project.ID, ref)
		if err != nil {
			return err
		}
		return fault.New(fault.Conflict, "shortlist.not_a_candidate", found.Name)
	})
	named := make([]*entry, len(picks))
	for i, p := range picks {
		named[i] = r.byNumber[p.Number]
	}
	return named, err
}

// words makes a person's text fit to store.
func words(typed string, mostRunes int) (string, error) {
	s := text.Mask(text.Clean(typed))
	if utf8.RuneCountInString(s) > mostRunes {
		return "", fault.New(fault.Limit, "project.text_too_long", mostRunes)
	}
	return s, nil
}

// roundOf returns a round by its number, or with 0 the latest.
func roundOf(rounds []campaign.Shortlist, number int) (campaign.Shortlist, error) {
	for _, round := range slices.Backward(rounds) {
		if number == 0 || round.Round == number {
			return round, nil
		}
	}
	if number == 0 {
		return campaign.Shortlist{}, fault.New(fault.NotFound, "round.none")
	}
	return campaign.Shortlist{}, fault.New(fault.NotFound, "round.no_such", number)
}

// lastSubmitted resolves a project. A client who has none in focus means the one that they were last sent.
func lastSubmitted(env *tools.Env, query string, creators ...string) (campaign.Project, error) {
	if env.Caller.Scope.Staff {
		return env.ProjectOf(query, creators...)
	}
	if query != "" || len(env.DB.Shortlists(env.Focus.Project)) > 0 {
		return env.Project(query)
	}
	var newest campaign.Shortlist
	for p := range env.DB.ProjectEntries() {
		for _, round := range env.DB.Shortlists(p.ID()) {
			if round.Sent.At.After(newest.Sent.At) {
				newest = round
			}
		}
	}
	if !newest.WasSent() {
		return campaign.Project{}, fault.New(fault.NotFound, "round.none")
	}
	return env.Project(string(newest.Project))
}
