package tools

import (
	"cmp"
	"time"

	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
)

// Clear is the argument that empties a field. An empty one cannot, because
// models send that for every field that they mean to skip.
const Clear = "none"

// Set parses an argument into its field. It skips one that is empty, and empties the field for [Clear].
func Set[T any](field *T, given string, parse func(string) (T, error)) (err error) {
	switch given = text.Clean(given); given {
	case "":
	case Clear:
		*field = *new(T)
	default:
		*field, err = parse(given)
	}
	return err
}

// InCurrencyOf keeps "3500" in euros when it corrects "3000 EUR".
func InCurrencyOf(older, newer string) string {
	was, err := money.Parse(older, "")
	if err != nil || newer == "" || newer == Clear || money.HasCurrency(newer) {
		return newer
	}
	return newer + " " + was.Currency()
}

// Day says the day of t on the caller's calendar, with its year unless that is this one.
func (r Request) Day(t time.Time) string {
	return quote.DayOf(t.In(r.Now.Location())).SayFrom(r.Lang, r.Now)
}

// A Fact is one field of a record, as a card shows it.
type Fact struct {
	Label text.Sayer
	Value string
}

// Change returns a preview's line for one field: "市场　英国 → 英国、德国".
func (e *Env) Change(label text.Sayer, before, after string) string {
	if before == "" {
		return e.Lang.T("card.field", label, after)
	}
	return e.Lang.T("card.change", label, before, after)
}

// Changes returns a line for each fact that differs. With no before, that is every one with a value.
func (e *Env) Changes(before, after []Fact) []string {
	var lines []string
	for i, fact := range after {
		old := ""
		if before != nil {
			old = before[i].Value
		}
		if fact.Value != old {
			lines = append(lines, e.Change(fact.Label, old, cmp.Or(fact.Value, e.Lang.T("card.nothing"))))
		}
	}
	return lines
}
