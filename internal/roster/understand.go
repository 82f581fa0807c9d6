package roster

import (
	"regexp"
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/sheet"
	"daren/internal/text"
)

// understand settles what each column holds, or returns the question that would.
func (s *section) understand(o Options, overrides []*override) error {
	if len(overrides) == 0 && s.isLinkList() {
		s.linkList, s.columns = true, nil
		if first := s.rows[0]; invitation.MatchString(strings.Join(first.Cells, " ")) && !holdsData(first) && !slices.ContainsFunc(first.Cells, isProfile) {
			s.rows = s.rows[1:]
		}
		return nil
	}
	if !s.headed {
		s.findUnknownHeader(overrides)
	}
	s.widen()
	s.apply(overrides)
	s.inspect()
	unexplained := slices.ContainsFunc(s.columns, func(c Column) bool { return c.field == "" && c.most(isNumber) })
	if !identifies(s.columns) || !s.headed && len(overrides) == 0 && unexplained {
		return s.askColumns()
	}
	if err := s.findPlatform(o); err != nil {
		return err
	}
	if err := s.settleNumbers(o); err != nil {
		return err
	}
	return s.settleRivals()
}

// invitation matches the sentence with which people send a list of links.
var invitation = regexp.MustCompile(`(?i)导入|入库|加[到进入]|import|\badd\b|[:：]$`)

// isLinkList reports whether the rows are links or share text, and not a table.
func (s *section) isLinkList() bool {
	rows := s.rows[:min(len(s.rows), deepestHeader)]
	anyCell := func(test func(string) bool) bool {
		return slices.ContainsFunc(rows, func(row sheet.Row) bool { return slices.ContainsFunc(row.Cells, test) })
	}
	if s.headed && (len(s.columns) > 1 || s.columns[0].field != Link) {
		return false
	}
	return anyCell(func(cell string) bool { return len(creator.Links(cell)) > 0 }) && !anyCell(isNumber)
}

// findUnknownHeader finds a header in words that we do not know: a row that
// an override names, or a first row of words above columns of figures.
func (s *section) findUnknownHeader(overrides []*override) {
	at := slices.IndexFunc(s.rows[:min(len(s.rows), deepestHeader)], func(row sheet.Row) bool {
		return slices.ContainsFunc(overrides, func(o *override) bool {
			_, positional := position(o.column)
			return !positional && slices.ContainsFunc(row.Cells, func(cell string) bool { return creator.Loose(cell) == creator.Loose(o.column) })
		})
	})
	if first := s.rows[0]; at < 0 && len(s.rows) > 1 && !holdsData(first) && holdsData(s.rows[1]) &&
		len(first.Cells) >= len(s.rows[1].Cells) && !slices.ContainsFunc(first.Cells[1:], text.Blank) {
		at = 0
	}
	if at >= 0 {
		s.columns, _ = readBand(s.rows[at : at+1])
		s.headed, s.titles, s.rows = true, s.rows[:at], s.rows[at+1:]
	}
}

// widen adds the columns that most rows have and the header lacks, and samples them all.
func (s *section) widen() {
	const sampled = 300
	rows := s.rows[:min(len(s.rows), sampled)]
	widths := make([]int, len(rows))
	for i, row := range rows {
		widths[i] = min(len(row.Cells), widest)
	}
	slices.Sort(widths)
	for i := len(s.columns); len(widths) > 0 && i < widths[len(widths)-1]; i++ {
		if s.headed && (len(widths) < 5 || i >= widths[len(widths)/10]) {
			break // a few rows that run past the header are broken, not wide
		}
		s.columns = append(s.columns, Column{Index: i})
	}
	for i := range s.columns {
		c := &s.columns[i]
		for _, row := range rows {
			if cell := row.Cell(i); !text.Blank(cell) {
				c.sample = append(c.sample, cell)
			}
		}
	}
}

func (s *section) askColumns() error {
	q := &Question{Phrase: text.P("import.ask_no_header"), Needs: NeedColumns, Columns: s.columns}
	if s.headed {
		q.Phrase = text.P("import.ask_no_name")
	}
	if len(s.columns) == 1 {
		q.Answers = []Answer{{Name, "A=name"}, {Handle, "A=handle"}}
	} else {
		q.Answers = s.likelyMappings()
	}
	return q
}

// likelyMappings returns a reading for each column that could be the followers,
// so that the question can be answered with a button.
func (s *section) likelyMappings() (answers []Answer) {
	const most = 4
	words := slices.DeleteFunc(slices.Clone(s.columns), func(c Column) bool { return c.field != "" || len(c.sample) == 0 || c.most(isNumber) })
	name := slices.IndexFunc(words, func(c Column) bool { return c.variety() > 0.8 })
	category := slices.IndexFunc(words, func(c Column) bool { return c.variety() < 0.3 })
	if name < 0 {
		return nil
	}
	for _, c := range s.columns {
		if c.field != "" && c.field != Followers || !c.most(isNumber) || c.variety() < 0.3 || len(answers) == most {
			continue
		}
		a := Answer{
			text.P("import.reading", words[name].Letter(), c.Letter()),
			words[name].Letter() + "=name " + c.Letter() + "=followers",
		}
		if category >= 0 {
			a.Label = text.P("import.reading_with_category", a.Label, words[category].Letter())
			a.Value += " " + words[category].Letter() + "=category"
		}
		answers = append(answers, a)
	}
	return answers
}

// variety is the share of the sampled cells that differ from one another.
func (c Column) variety() float64 {
	return float64(len(slices.Compact(slices.Sorted(slices.Values(c.sample))))) / float64(len(c.sample))
}
