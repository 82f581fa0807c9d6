package roster

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/text"
)

// describe reads everything but identity into c.
func (rd *reader) describe(c *creator.Creator) {
	asOf := rd.Now
	if cell := rd.value(Date, c.Platform); cell != "" {
		if day, ok := date(cell, rd.dates); ok && day.Before(rd.Now.AddDate(0, 0, 1)) {
			asOf = day
		} else {
			rd.warn(text.P("import.unread", Date, quote(cell)))
		}
	}
	for i := range rd.columns {
		column := &rd.columns[i]
		cell := rd.row.Cell(column.Index)
		if column.field == "" || column.field.identifies() || column.field == Platform || !column.about(c.Platform) && !column.field.isContact() || text.Blank(cell) {
			continue
		}
		if column.field.isNumber() || column.field == Country || column.field == Language {
			cell = withoutFootnotes(cell)
		}
		if !rd.readFigure(c, column, cell, asOf) || !rd.readWords(c, column, cell) {
			rd.unread(column, cell)
		}
	}
}

// readFigure reports false if the column holds figures and the cell is not one.
func (rd *reader) readFigure(c *creator.Creator, column *Column, cell string, asOf time.Time) bool {
	count := func(figure **creator.Figure) bool {
		if *figure != nil {
			return true
		}
		n, ok := column.count(cell)
		if ok {
			*figure = &creator.Figure{Value: n, Source: rd.Source, AsOf: asOf}
		}
		return ok
	}
	switch column.field {
	case Followers:
		return count(&c.Followers)
	case AvgViews:
		return count(&c.AvgViews)
	case AvgLikes:
		return count(&c.AvgLikes)
	case AvgComments:
		return count(&c.AvgComments)
	case Engagement:
		percent, ok := column.rate(cell)
		if ok {
			c.Engagement = &creator.Rate{Percent: percent, Formula: creator.Stated, Source: rd.Source, AsOf: asOf}
		}
		return ok
	case Price:
		return rd.readPrice(c, column, cell, asOf)
	default:
		return true
	}
}

func (rd *reader) readPrice(c *creator.Creator, column *Column, cell string, asOf time.Time) bool {
	stated := rd.value(Currency, c.Platform)
	currency := cmp.Or(stated, column.currency, rd.Currency)
	if currency == "" && c.Platform.Mainland() && !money.HasCurrency(cell) {
		currency, rd.inYuan = "CNY", true
	}
	if strings.Trim(cell, "0.,") == "" {
		return true // how marketplaces say that a format is not on offer
	}
	amount, err := column.price(cell, currency)
	if errors.Is(err, money.ErrNoCurrency) {
		rd.warn(text.P("import.no_currency"))
		return true
	}
	if code, known := money.Currency(stated); known && code != amount.Currency() {
		return false // the row names two currencies
	}
	if err == nil {
		c.Price = &creator.Price{Amount: amount, Source: rd.Source, AsOf: asOf}
	}
	return err == nil
}

// readWords reports false if the column holds countries or languages and the cell names none.
func (rd *reader) readWords(c *creator.Creator, column *Column, cell string) (ok bool) {
	switch column.field {
	case Country:
		c.Country = rd.country(cell)
		return c.Country != ""
	case AudienceCountry:
		c.AudienceCountry = rd.country(cell)
		return c.AudienceCountry != ""
	case Language:
		first, _, _ := strings.Cut(strings.Join(items(cell), ","), ",")
		c.Language, ok = geo.Language(first)
		return ok
	case Category:
		for _, item := range items(hanGap.ReplaceAllString(cell, "$1,")) {
			if !slices.Contains(c.Categories, item) {
				c.Categories = append(c.Categories, item)
			}
		}
	case Bio:
		c.Bio = text.Clip(text.Clean(cell), longestText)
	case Notes:
		c.Notes = text.Dots(c.Notes, text.Clip(text.Clean(cell), longestText))
	case Email, Phone, Contact:
		c.Contacts = append(c.Contacts, contacts(column.field, cell)...)
	default:
	}
	return true
}

// hanGap is a space after a Chinese word, which parts two categories as it does not in English.
var hanGap = regexp.MustCompile(`(\p{Han})[ \x{3000}]+`)
