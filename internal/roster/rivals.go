package roster

import (
	"cmp"
	"slices"

	"daren/internal/text"
)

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
