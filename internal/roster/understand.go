package roster

import (
	"cmp"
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

// findPlatform settles the platform of rows that have neither a platform nor a link.
func (s *section) findPlatform(o Options) error {
	var inHeaders []creator.Platform
	for _, c := range s.columns {
		if c.field != "" && !c.field.isContact() && c.platform != "" && !slices.Contains(inHeaders, c.platform) {
			inHeaders = append(inHeaders, c.platform)
		}
	}
	var titles []string
	for _, row := range s.titles {
		titles = append(titles, row.Cells...)
	}
	s.platform = o.Platform
	for _, named := range [][]creator.Platform{
		creator.PlatformsIn(strings.Join(titles, " ")), creator.PlatformsIn(s.table.Name), creator.PlatformsIn(o.Source), inHeaders,
	} {
		if len(named) == 1 {
			s.platform = cmp.Or(s.platform, named[0])
		}
	}
	if s.platform == "" && len(inHeaders) > 1 && !s.has(Platform) {
		return askPlatform(text.P("import.ask_one_platform"), inHeaders)
	}
	// A header's platform confines its column only where other columns tell who the row is.
	if !slices.ContainsFunc(s.columns, func(c Column) bool { return c.field.identifies() && c.about(s.platform) }) && len(inHeaders) == 1 {
		s.platform = inHeaders[0]
	}
	return nil
}

// about reports whether c speaks of accounts on p, which may be unknown.
func (c *Column) about(p creator.Platform) bool {
	return c.platform == "" || p == "" || c.platform == p
}

func askPlatform(why text.Phrase, likely []creator.Platform) error {
	q := &Question{Phrase: why, Needs: NeedPlatform}
	for _, p := range likely {
		q.Answers = append(q.Answers, Answer{Label: p, Value: string(p)})
	}
	return q
}

// settleRivals leaves one column for each field, or several if they agree, as
// 212.1M and 212100000 do. Those are ordered so that the most exact is read first.
func (s *section) settleRivals() error {
	slices.SortStableFunc(s.columns, func(a, b Column) int { return cmp.Compare(a.roughness(), b.roughness()) })
	for i := range s.columns {
		for j := range i {
			a, b := &s.columns[j], &s.columns[i]
			if a.Field() == Ignore || a.field != b.field || a.field.gathers() || !a.about(b.platform) ||
				!a.about(s.platform) || !b.about(s.platform) || s.agree(a, b) {
				continue
			}
			if err := s.prefer(a, b); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c Column) roughness() float64 {
	if !c.field.isCount() {
		return 0
	}
	if c.unit > 1 {
		return 1
	}
	return c.share(func(cell string) bool {
		n, err := text.ParseNumber(cell, c.mark)
		return err == nil && n.HasUnit()
	})
}

// prefer drops one of two columns that disagree, if anything tells which.
func (s *section) prefer(a, b *Column) error {
	if b.Index < a.Index {
		a, b = b, a
	}
	switch order := cmp.Or(a.claim()-b.claim(), b.rank-a.rank); {
	case order > 0:
		b.field = ""
	case order < 0:
		a.field = ""
	case a.field == Followers || a.field == Handle || a.field == Platform || a.chosen:
		return &Question{
			Phrase: text.P("import.ask_rivals", a.Letter(), b.Letter(), a.field), Needs: NeedColumns, Columns: []Column{*a, *b},
			Answers: []Answer{
				{text.P("import.use_column", a.Letter()), b.Letter() + "=ignore"},
				{text.P("import.use_column", b.Letter()), a.Letter() + "=ignore"},
			},
		}
	default: // a rate card has several prices, and that is no reason to stop
		s.notes = append(s.notes, text.P("import.first_of_rivals", a.field, *a, *b))
		b.field = ""
	}
	return nil
}

// claim says how good a right c has to its field, whatever its header.
func (c *Column) claim() int {
	switch {
	case c.chosen:
		return 2
	case c.field.isCount() && c.share(isNumber) == 0: // 粉丝量级, holding 腰部
		return 0
	}
	return 1
}

func (s *section) agree(a, b *Column) bool {
	both, differ := 0, 0
	for _, row := range s.rows[:min(len(s.rows), 300)] {
		x, y := row.Cell(a.Index), row.Cell(b.Index)
		if text.Blank(x) || text.Blank(y) {
			continue
		}
		both++
		m, okM := a.count(x)
		n, okN := b.count(y)
		if x != y && (!a.field.isCount() || !okM || !okN || 20*max(m-n, n-m) > max(m, n)) {
			differ++
		}
	}
	return differ*10 <= both
}

var titleUnit = regexp.MustCompile(`(?i)(?:单位|units?)\s*[:：]\s*([^\s)）,，;；]+)`)

// unitInTitle returns the unit that a line above the header gives, as in 单位：万.
func (s *section) unitInTitle() int64 {
	var found scale
	for _, row := range s.titles {
		if m := titleUnit.FindStringSubmatch(strings.Join(row.Cells, " ")); m != nil && found.read(strings.ToLower(m[1])) && found.currency == "" {
			return found.unit
		}
	}
	return 0
}
