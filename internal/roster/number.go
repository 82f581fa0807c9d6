package roster

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"daren/internal/money"
	"daren/internal/text"
)

// openNumber matches a number that reads two ways: 1.234 or 1,234.
var openNumber = regexp.MustCompile(`^\D*[1-9]\d{0,2}([.,])\d{3}\D*$`)

// settleNumbers decides how each column writes its numbers, from what its
// cells prove, or else from what the other columns do.
func (s *section) settleNumbers(o Options) error {
	var columns []*Column
	var proven text.DecimalMark
	for i := range s.columns {
		if c := &s.columns[i]; c.field.isNumber() {
			c.mark = s.provenMark(c)
			columns, proven = append(columns, c), cmp.Or(proven, c.mark)
		}
	}
	for _, c := range columns {
		if c.field == Followers {
			c.unit = cmp.Or(c.unit, s.unitInTitle())
		}
		own := c.mark
		c.mark = cmp.Or(o.Decimal, own, proven)
		if own == text.Unknown && o.Decimal == text.Unknown {
			if err := c.settleOpen(); err != nil {
				return err
			}
		}
		if err := s.settleScale(c); err != nil {
			return err
		}
	}
	return nil
}

func (s *section) provenMark(c *Column) text.DecimalMark {
	votes := map[text.DecimalMark]int{}
	for _, row := range s.rows {
		if cell := row.Cell(c.Index); strings.ContainsAny(cell, ".,") {
			votes[text.MarkOf(withoutCurrency(cell))]++
		}
		if votes[text.Point]+votes[text.Comma] == 100 {
			break
		}
	}
	switch {
	case votes[text.Comma] > votes[text.Point]:
		return text.Comma
	case votes[text.Point] > 0:
		return text.Point
	}
	return text.Unknown
}

func withoutCurrency(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool { return r < '0' || r > '9' })
}

// settleOpen decides for a column that proves no mark and holds a number such
// as 1.500, or asks where a wrong guess would be out by a factor of a thousand.
func (c *Column) settleOpen() error {
	at := slices.IndexFunc(c.sample, openNumber.MatchString)
	if at < 0 || c.field == Engagement {
		return nil
	}
	cell := c.sample[at]
	pointed := strings.Contains(withoutCurrency(cell), ".")
	whole := c.field.isCount() && c.unit <= 1 && !c.number(cell).HasUnit()
	switch {
	case whole && !pointed:
		c.mark = text.Point
	case whole && (c.field == Followers || c.mark != text.Point):
		c.mark = text.Comma // nobody has 1.234 followers
	case whole, pointed && c.mark == text.Unknown && (c.field == Price && !money.HasCurrency(cell) || c.unit == 1e3):
		return &Question{
			Phrase: text.P("import.ask_decimal", *c, quote(cell)), Needs: NeedDecimal, Columns: []Column{*c},
			Answers: []Answer{{text.P("import.decimal_point"), "point"}, {text.P("import.decimal_comma"), "comma"}},
		}
	}
	return nil
}

// settleScale asks about followers that have lost their unit, and tells rates in parts of 1 from percentages.
func (s *section) settleScale(c *Column) error {
	if c.field == Followers && c.unit == 0 && c.share(c.isBareFraction) > 0.2 {
		return &Question{
			Phrase: text.P("import.ask_unit", *c), Needs: NeedColumns, Columns: []Column{*c},
			Answers: []Answer{
				{text.P("import.unit_wan"), c.Letter() + "=followers(w)"},
				{text.P("import.unit_thousand"), c.Letter() + "=followers(k)"},
				{text.P("import.unit_million"), c.Letter() + "=followers(m)"},
			},
		}
	}
	if c.field == Engagement && !c.percent && c.share(c.isBareRate) > 0 {
		c.fraction = c.share(func(cell string) bool { return c.isBareRate(cell) && c.number(cell).Float64() >= 1 }) == 0
		if c.fraction {
			s.notes = append(s.notes, text.P("import.rates_as_fractions", *c))
		}
	}
	return nil
}

func (c *Column) number(cell string) text.Number {
	n, _ := text.ParseNumber(cell, c.mark) // an unreadable cell is zero, which proves nothing
	return n
}

func (c *Column) isBareFraction(cell string) bool {
	n := c.number(cell)
	_, whole := n.Int64()
	return !whole && !n.HasUnit() && !n.IsPercent() && n.Float64() < mostCount
}

func (c *Column) isBareRate(cell string) bool {
	n := c.number(cell)
	return n.Sign() > 0 && !n.IsPercent()
}

// countedNoun matches what a profile page prints after the figure: 12.5万位订阅者.
var countedNoun = regexp.MustCompile(`(?i)\s*(?:de |位|名|个)?` + following + `$`)

// mostCount is beyond any real count, and below any 19-digit id in the wrong column.
const mostCount = 1e12

func (c *Column) count(cell string) (int64, bool) {
	if plain, err := strconv.ParseInt(cell, 10, 64); err == nil && c.unit <= 1 {
		return plain, plain >= 0 && plain < mostCount
	}
	n, err := text.ParseNumber(cell, c.mark)
	if err != nil && c.field == Followers {
		n, err = text.ParseNumber(countedNoun.ReplaceAllString(cell, ""), c.mark)
	}
	if err != nil || n.IsPercent() || n.Sign() < 0 {
		return 0, false
	}
	if c.unit == 0 && c.field == Followers && c.isBareFraction(cell) {
		// Among whole counts, 12.500 is a grouped one, and 12.5 has lost its unit.
		if !openNumber.MatchString(cell) {
			return 0, false
		}
		return c.count(strings.NewReplacer(".", "", ",", "").Replace(cell))
	}
	count, ok := n.Scale(max(1, c.unit)).Round().Int64()
	return count, ok && count < mostCount
}

func (c *Column) rate(cell string) (percent float64, ok bool) {
	mark := c.mark
	if m := openNumber.FindStringSubmatch(cell); m != nil {
		mark = text.DecimalMark(m[1][0]) // no rate is in the thousands
	}
	n, err := text.ParseNumber(cell, mark)
	percent = n.Float64()
	if c.fraction && !n.IsPercent() {
		percent *= 100
	}
	return math.Round(percent*1e6) / 1e6, err == nil && !n.HasUnit() && percent >= 0 && percent <= 1000
}

func (c *Column) price(cell, currency string) (money.Amount, error) {
	if n, err := text.ParseNumber(cell, c.mark); err == nil {
		return money.New(n.Scale(max(1, c.unit)), currency)
	}
	return money.Parse(cell, currency)
}
