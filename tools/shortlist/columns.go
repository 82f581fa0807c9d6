package shortlist

import (
	"cmp"
	"strconv"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/workbook"
)

// A line is one row of a sheet.
type line struct {
	campaign.Pick
	key   string // in the client's copy
	entry entry  // in the internal copy
}

type column struct {
	workbook.Column
	cell func(line) workbook.Cell
}

func newColumn(header string, width float64, kind workbook.Kind, cell func(line) workbook.Cell) column {
	return column{workbook.Column{Header: header, Width: width, Kind: kind}, cell}
}

// textColumn masks contact details, which turn up in names and reasons too.
func textColumn(header string, width float64, kind workbook.Kind, say func(line) string) column {
	return newColumn(header, width, kind, func(ln line) workbook.Cell { return workbook.Cell{Text: text.Mask(text.Clean(say(ln)))} })
}

// unknown stands in a cell for what is not known, which a blank or a zero would hide.
const unknown = "—"

func moneyColumn(header string, width float64, of func(line) money.Amount) column {
	return newColumn(header, width, workbook.Money, func(ln line) workbook.Cell {
		return workbook.Cell{Text: unknown, Number: of(ln).Round().Number()}
	})
}

func countColumn(header string, of func(line) *creator.Figure) column {
	return newColumn(header, 13, workbook.Count, func(ln line) workbook.Cell {
		if f := of(ln); f != nil {
			return workbook.Cell{Number: strconv.FormatInt(f.Value, 10)}
		}
		return workbook.Cell{Text: unknown}
	})
}

// publicColumns are in both copies.
func publicColumns(l text.Lang) []column {
	return []column{
		newColumn(l.T("column.number"), 6, workbook.Label, func(ln line) workbook.Cell { return workbook.Cell{Number: strconv.Itoa(ln.Number)} }),
		textColumn(l.T("column.name"), 20, workbook.Words, func(ln line) string { return ln.Account.Name }),
		textColumn(l.T("column.platform"), 10, workbook.Label, func(ln line) string { return ln.Account.Platform.Say(l) }),
		textColumn(l.T("column.handle"), 22, workbook.Words, func(ln line) string { return cmp.Or(ln.Account.Handle, ln.Account.PlatformID) }),
		newColumn(l.T("column.link"), 8, workbook.Label, func(ln line) workbook.Cell {
			if link := ln.Account.Profile(); link != "" && text.Mask(link) == link {
				return workbook.Cell{Text: l.T("export.open"), Link: link}
			}
			return workbook.Cell{}
		}),
		textColumn(l.T("column.market"), 11, workbook.Label, func(ln line) string { return geo.Name(ln.Account.Market(), l) }),
		textColumn(l.T("column.categories"), 15, workbook.Words, func(ln line) string { return l.List(ln.Account.Categories) }),
		textColumn(l.T("column.tier"), 9, workbook.Label, func(ln line) string { return ln.Account.Tier().Say(l) }),
		countColumn(l.T("column.followers"), func(ln line) *creator.Figure { return ln.Account.Followers }),
		countColumn(l.T("column.views"), func(ln line) *creator.Figure { return ln.Account.AvgViews }),
		newColumn(l.T("column.engagement"), 13, workbook.Percent, func(ln line) workbook.Cell {
			if rate := ln.Account.EngagementRate(); rate != nil {
				return workbook.Cell{Number: strconv.FormatFloat(rate.Percent/100, 'f', 4, 64)}
			}
			return workbook.Cell{Text: unknown}
		}),
		textColumn(l.T("column.as_of"), 11, workbook.Label, func(ln line) string {
			if f := cmp.Or(ln.Account.Followers, ln.Account.AvgViews); f != nil && !f.AsOf.IsZero() {
				return f.AsOf.Format(time.DateOnly)
			}
			return ""
		}),
		textColumn(l.T("column.format"), 11, workbook.Label, func(ln line) string { return ln.Price.Format }),
		moneyColumn(l.T("column.price"), 15, func(ln line) money.Amount { return ln.Price.Client }),
		textColumn(l.T("column.currency"), 9, workbook.Label, func(ln line) string { return ln.Price.Client.Currency() }),
		textColumn(l.T("column.basis"), 14, workbook.Label, func(ln line) string { return basis(l, ln.Price) }),
		moneyColumn(l.T("column.cpm"), 12, line.CPM),
		moneyColumn(l.T("column.cpe"), 11, line.CPE),
		textColumn(l.T("column.dates"), 14, workbook.Words, func(ln line) string { return ln.Pitch.Dates }),
		textColumn(l.T("column.why"), 40, workbook.Words, func(ln line) string { return ln.Pitch.Why }),
	}
}

// basis says how far a price can be relied on.
func basis(l text.Lang, p quote.Price) string {
	switch {
	case p.Client.IsZero():
		return l.T("price.to_be_confirmed")
	case p.Expired:
		return quote.Clauses(l, l.T("fill.expired"), p.Tax.Say(l))
	case p.Estimate:
		return quote.Clauses(l, l.T("export.estimate"), p.Tax.Say(l))
	default:
		return p.Tax.Say(l)
	}
}

// answerColumns are for the client to fill in, and for finding their rows again.
func answerColumns(l text.Lang) []column {
	blank := func(line) workbook.Cell { return workbook.Cell{} }
	feedback := newColumn(l.T("column.feedback"), 14, workbook.Input, blank)
	feedback.Choices = []string{l.T("export.yes"), l.T("export.no"), l.T("export.backup")}
	return []column{
		feedback,
		newColumn(l.T("column.comment"), 22, workbook.Input, blank),
		newColumn(l.T("column.key"), 14, workbook.Faint, func(ln line) workbook.Cell { return workbook.Cell{Text: ln.key} }),
	}
}

// privateColumns are in the internal copy alone.
func privateColumns(l text.Lang) []column {
	return []column{
		textColumn(l.T("column.quote"), 36, workbook.Words, func(ln line) string { return ln.Quote.Say(l) }),
		moneyColumn(l.T("column.net_cost"), 15, func(ln line) money.Amount { return ln.Price.NetCost }),
		textColumn(l.T("column.cost_currency"), 9, workbook.Label, func(ln line) string { return ln.Price.NetCost.Currency() }),
		moneyColumn(l.T("column.margin"), 15, func(ln line) money.Amount { return ln.Price.Margin }),
		textColumn(l.T("column.other_quotes"), 24, workbook.Words, func(ln line) string {
			var others []string
			for _, q := range ln.entry.Quotes {
				if said := q.Say(l); said != ln.Quote.Say(l) {
					others = append(others, said)
				}
			}
			return text.Dots(others...)
		}),
		textColumn(l.T("column.state"), 24, workbook.Words, func(ln line) string {
			if ln.entry.Round > 0 {
				return text.Dots(ln.entry.Say(l), ln.entry.Reason)
			}
			return ln.entry.Say(l)
		}),
	}
}
