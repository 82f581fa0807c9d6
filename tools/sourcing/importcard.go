package sourcing

import (
	"slices"
	"strings"

	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/roster"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/index"
	"daren/store/records"
	"daren/tools"
)

func (r *report) preview(u *upload) view.View {
	l := r.lang
	v := view.View{Title: l.T("import.title"), Subject: saySource(l, u.source)}
	v.Lines = append([]string{text.Dots(r.platforms(), l.T("import.rows", r.Total)), r.counts(r.New, r.Updated)}, r.mapping()...)
	for _, c := range r.samples {
		v.Rows = append(v.Rows, r.row(*c))
	}
	v.Notes = slices.Concat(r.problems(), r.Notes, encodingNote(l, r.Encoding))
	return v
}

func (r *report) receipt(env *tools.Env, u *upload, saved records.Import) view.View {
	l := r.lang
	v := view.View{Title: l.T("import.done"), Subject: saySource(l, u.source)}
	if p, fits := r.suits(env); fits {
		v = pickList(env, p, v.Heading(), u.plan.Verdicts)
	} else {
		for _, sample := range r.samples {
			if c, found := env.DB.Creator(sample.ID); found {
				v.Rows = append(v.Rows, r.row(c))
			}
		}
	}
	v.Lines, v.Notes = []string{text.Dots(r.platforms(), r.counts(saved.Added, saved.Updated))}, r.problems()
	v.Offers = append(v.Offers, tools.Button(l.T("button.search"), searchTool, searchArgs{}))
	return v
}

// suits returns the project in focus, if the sheet is short enough to pick from and is on its platforms.
func (r *report) suits(env *tools.Env) (campaign.Project, bool) {
	p, found := env.DB.Project(env.Focus.Project)
	wanted := env.DB.Brief(p.ID).Platforms
	elsewhere := len(wanted) > 0 && !slices.ContainsFunc(r.Platforms, func(on creator.Platform) bool { return slices.Contains(wanted, on) })
	return p, found && !p.Closed && !elsewhere && r.Total <= defaultLimit
}

// pickList lists imported creators as a search would, so that they can be ticked into a project.
func pickList(env *tools.Env, p campaign.Project, title string, verdicts []creator.Verdict) view.View {
	brief, leftOut := env.DB.Brief(p.ID), exclusions(env, p)
	list := newListing(env, p, title, searchData{Filters: index.Criteria{Platforms: brief.Platforms}})
	for _, v := range verdicts {
		if c, found := env.DB.Creator(v.Record.ID); found && v.Outcome != creator.Repeated && leftOut[c.ID] == "" {
			list.add(c, text.Dots(text.Clip(env.Lang.List(c.Categories), longestQuote), brief.Warnings(c, p, env.Lang)))
		}
	}
	return list.result().View
}

func (r *report) platforms() string {
	const most = 6
	return sayEach(r.lang, r.Platforms[:min(len(r.Platforms), most)], creator.Platform.Say)
}

func (r *report) counts(added, updated int) string {
	unlessNone := func(n int, said text.Phrase) string {
		if n == 0 {
			return ""
		}
		return said.Say(r.lang)
	}
	return text.Dots(
		unlessNone(added, text.P("import.count_new", added)), unlessNone(updated, text.P("import.count_updated", updated)),
		unlessNone(r.Repeated, text.P("import.count_repeated", r.Repeated)), unlessNone(r.Refused, text.P("import.count_refused", r.Refused)),
		unlessNone(r.Unchanged, text.P("import.unchanged", r.Unchanged)))
}

func (r *report) row(c creator.Creator) view.Row {
	l := r.lang
	details := []string{text.Clip(l.List(c.Categories), longestQuote)}
	if c.AvgViews != nil {
		details = append(details, l.T("search.views", l.Count(c.AvgViews.Value)))
	}
	if c.Engagement != nil {
		details = append(details, l.T("import.engagement", *c.Engagement))
	}
	if c.Price != nil {
		details = append(details, c.Price.Amount.Say(l))
	}
	return view.Row{Row: chat.Row{Title: c.Name, Link: c.Profile(), Facts: c.Facts(l), Detail: text.Dots(details...)}}
}

// mapping says which column gives which field, once for all the worksheets that agree.
func (r *report) mapping() []string {
	const most = 24
	l := r.lang
	var used, unused []string
	for _, m := range r.Mapping {
		pair := l.T("import.maps", m.Header, m.Field)
		if strings.EqualFold(m.Header, m.Field.Say(l)) {
			pair = m.Header
		}
		if m.Field != roster.Ignore && !slices.Contains(used, pair) {
			used = append(used, pair)
		} else if m.Field == roster.Ignore && !slices.Contains(unused, m.Header) {
			unused = append(unused, m.Header)
		}
	}
	if len(used) == 0 {
		return nil // a list of links
	}
	return slices.Concat(wrapped(l, l.T("import.mapping"), used, most), wrapped(l, l.T("import.unused"), unused, most))
}

// wrapped lists the first items under a heading, in lines that fit a phone.
func wrapped(l text.Lang, heading string, items []string, most int) []string {
	const lineBytes = 48 // 16 Chinese characters, or a line of English
	if len(items) == 0 {
		return nil
	}
	lines := []string{view.Section + heading}
	for i, item := range items[:min(len(items), most)] {
		if longer := text.Dots(lines[len(lines)-1], item); i > 0 && len(longer) <= lineBytes {
			lines[len(lines)-1] = longer
		} else {
			lines = append(lines, item)
		}
	}
	if last := &lines[len(lines)-1]; len(items) > most {
		*last = l.T("import.and_more", *last, len(items)-most)
	}
	return lines
}

// some lists the first items, and says how many there are in all.
func some(l text.Lang, items []string, most int) string {
	if len(items) <= most {
		return l.List(items)
	}
	return l.T("import.and_more", l.List(items[:most]), len(items)-most)
}

func (r *report) problems() []string {
	l := r.lang
	var notes []string
	for _, line := range r.byReason(r.RefusedRows) {
		notes = append(notes, l.T("import.refused", line))
	}
	for _, line := range r.byReason(r.RepeatedRows) {
		notes = append(notes, l.T("import.repeated", line))
	}
	for _, line := range r.byReason(r.UnreadCells) {
		notes = append(notes, l.T("import.left_unknown", line))
	}
	if len(r.KeptApart) > 0 {
		names := make([]string, len(r.KeptApart))
		for i, row := range r.KeptApart {
			names[i] = row.Reason
		}
		notes = append(notes, l.T("import.kept_apart", len(names), some(l, slices.Compact(names), 3)))
	}
	if r.Joined > 0 {
		notes = append(notes, l.T("import.joined", r.Joined))
	}
	return notes
}

// byReason sums remarks up in a few lines, each a reason with its first rows.
func (r *report) byReason(all []remark) (lines []string) {
	const mostReasons, mostPlaces = 3, 3
	l, others := r.lang, 0
	var reasons []string
	places, counts := map[string][]string{}, map[string]int{}
	for _, row := range all {
		if counts[row.Reason] == 0 && len(reasons) == mostReasons {
			others++
			continue
		}
		if counts[row.Reason]++; counts[row.Reason] == 1 {
			reasons = append(reasons, row.Reason)
		}
		if counts[row.Reason] <= mostPlaces {
			places[row.Reason] = append(places[row.Reason], roster.Place{Sheet: row.Sheet, Line: row.Row}.Say(l))
		}
	}
	for _, reason := range reasons {
		where := l.List(places[reason])
		if more := counts[reason] - mostPlaces; more > 0 {
			where = l.T("import.and_more", where, more)
		}
		lines = append(lines, l.T("import.where_why", where, reason))
	}
	if others > 0 {
		lines = append(lines, l.T("import.other_rows", others))
	}
	return lines
}

func saySource(l text.Lang, source string) string {
	if source == pasted {
		return l.T("import.pasted")
	}
	return source
}

func encodingNote(l text.Lang, encoding string) []string {
	if encoding == "" || encoding == "UTF-8" { // other bytes are hardly ever valid UTF-8
		return nil
	}
	return []string{l.T("import.encoding", encoding)}
}
