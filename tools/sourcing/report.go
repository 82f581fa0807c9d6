package sourcing

import (
	"slices"
	"strings"
	"unicode"

	"daren/internal/creator"
	"daren/internal/roster"
	"daren/internal/text"
	"daren/tools"
)

// A report accounts for every row of an import: Total is the sum of the five counts after it.
type report struct {
	File      string `json:"file"`
	Encoding  string `json:"encoding,omitempty"`
	Total     int    `json:"total"`
	New       int    `json:"new"`
	Updated   int    `json:"updated"`
	Unchanged int    `json:"unchanged"`
	Repeated  int    `json:"repeated"`
	Refused   int    `json:"refused"`
	Joined    int    `json:"joined,omitempty"`

	Platforms    []creator.Platform `json:"platforms"`
	Mapping      []mapped           `json:"mapping"`
	Sample       []sampleRow        `json:"sample"`
	RefusedRows  []remark           `json:"refused_rows,omitempty"`
	RepeatedRows []remark           `json:"repeated_rows,omitempty"`
	KeptApart    []remark           `json:"kept_apart,omitempty"`
	UnreadCells  []remark           `json:"unread_cells,omitempty"`
	Notes        []string           `json:"notes,omitempty"`

	lang    text.Lang
	samples []*creator.Creator
}

type mapped struct {
	Sheet  string       `json:"sheet,omitempty"`
	Column string       `json:"column"`
	Header string       `json:"header"`
	Field  roster.Field `json:"field"`
}

type sampleRow struct {
	tools.CreatorRow
	Categories []string `json:"categories,omitempty"`
	Engagement *float64 `json:"engagement_percent,omitempty"`
	Price      string   `json:"price,omitempty"`
}

// A remark is something to say of one row.
type remark struct {
	Sheet  string `json:"sheet,omitempty"`
	Row    int    `json:"row"`
	Reason string `json:"reason"`
}

func newReport(l text.Lang, u *upload) *report {
	r := &report{
		File: u.source, Encoding: u.encoding, Total: len(u.Creators) + len(u.Refused), Refused: len(u.Refused), Joined: u.plan.Joined,
		RefusedRows: remarks(l, u.Refused), UnreadCells: remarks(l, u.Unread), lang: l,
	}
	for _, note := range u.Notes {
		if said := note.Say(l); !slices.Contains(r.Notes, said) {
			r.Notes = append(r.Notes, said)
		}
	}
	for _, layout := range u.Layouts {
		for _, c := range layout.Columns {
			if c.Header != "" || c.Field() != roster.Ignore {
				r.Mapping = append(r.Mapping, mapped{layout.Sheet, c.Letter(), c.Say(l), c.Field()})
			}
		}
	}
	for i, v := range u.plan.Verdicts {
		r.count(u, i, v)
	}
	r.chooseSamples(u.plan.Verdicts)
	return r
}

func remarks(l text.Lang, problems []roster.Problem) (all []remark) {
	for _, p := range problems {
		all = append(all, remark{p.Sheet, p.Line, p.Reason.Say(l)})
	}
	return all
}

func (r *report) count(u *upload, i int, v creator.Verdict) {
	at := u.Places[i]
	switch v.Outcome {
	case creator.Added:
		r.New++
	case creator.Updated:
		r.Updated++
	case creator.Unchanged:
		r.Unchanged++
	case creator.Repeated:
		r.Repeated++
		why := text.P("import.repeats", u.Places[v.First])
		if v.Differs {
			why = text.P("import.repeats_differently", u.Places[v.First])
		}
		r.RepeatedRows = append(r.RepeatedRows, remark{at.Sheet, at.Line, why.Say(r.lang)})
	}
	if v.Namesake {
		r.KeptApart = append(r.KeptApart, remark{at.Sheet, at.Line, text.Clip(text.Mask(v.Record.Name), longestQuote)})
	}
	if !slices.Contains(r.Platforms, v.Record.Platform) {
		r.Platforms = append(r.Platforms, v.Record.Platform)
	}
}

// chooseSamples takes the first rows, changed ones for choice, and one with
// letters beyond ASCII, where a wrong encoding would show.
func (r *report) chooseSamples(verdicts []creator.Verdict) {
	const few = 3
	foreign := false
	for _, v := range verdicts {
		if v.Outcome == creator.Repeated || v.Outcome == creator.Unchanged && r.New+r.Updated > 0 {
			continue
		}
		c := v.Record
		beyond := !foreign && strings.ContainsFunc(c.Name+strings.Join(c.Categories, ""), func(r rune) bool { return r > unicode.MaxASCII })
		if foreign = foreign || beyond; len(r.samples) >= few && !beyond {
			continue
		}
		row := sampleRow{CreatorRow: tools.NewCreatorRow(0, *c), Categories: c.Categories}
		if c.Engagement != nil {
			row.Engagement = &c.Engagement.Percent
		}
		if c.Price != nil {
			row.Price = c.Price.Amount.String()
		}
		r.samples, r.Sample = append(r.samples, c), append(r.Sample, row)
	}
}
