package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/chat"
	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/workbook"
)

// unknown stands in a cell for what is not known, which a blank or a zero would hide.
const unknown = "—"

// words masks contact details, which turn up in names and terms too.
func words(s string) workbook.Cell { return workbook.Cell{Text: text.Mask(text.Clean(s))} }

// isoDay is a day as a sheet has it, so that it sorts.
func isoDay(d quote.Day) string { return string(d) }

func decimal(number string) workbook.Cell { return workbook.Cell{Text: unknown, Number: number} }

func column(header string, width float64, kind workbook.Kind) workbook.Column {
	return workbook.Column{Header: header, Width: width, Kind: kind}
}

func (c closing) document() (*chat.Document, error) {
	book := workbook.Book{Sheets: []workbook.Sheet{c.summary(), c.creators(), c.posts()}, Charts: c.charts(), ChartData: c.tab(c.l.T("report.tab_charts"))}
	data, err := book.Bytes()
	return &chat.Document{Name: workbook.FileName(c.label, c.title()), Data: data}, err
}

func (c closing) tab(name string) workbook.Sheet {
	facts := []string{c.size(), c.now.Format(time.DateOnly)}
	if c.internal {
		facts = slices.Insert(facts, 0, c.l.T("export.confidential"))
	}
	return workbook.Sheet{Name: name, Title: text.Dots(c.label, c.title()), Subtitle: text.Dots(facts...), Made: c.now}
}

func (c closing) summary() workbook.Sheet {
	l, s := c.l, c.tab(c.l.T("report.tab_summary"))
	s.Columns = []workbook.Column{
		column(l.T("report.measure"), 16, workbook.Words), column(l.T("report.result"), 26, workbook.Label),
		column(l.T("report.target"), 22, workbook.Label), column(l.T("report.verdict"), 18, workbook.Label), column(l.T("report.remark"), 46, workbook.Words),
	}
	add := func(cells ...string) {
		row := make([]workbook.Cell, len(s.Columns))
		for i, said := range cells {
			row[i] = workbook.Cell{Text: said}
		}
		s.Rows = append(s.Rows, row)
	}
	for _, m := range append([]measure{c.spent()}, c.measures()...) {
		add(m.label, m.value, m.target, m.Verdict.Say(l), m.Gap)
	}
	s.Footer = append(c.caveats(), c.method())
	if c.internal {
		s.Footer = slices.Concat([]string{c.takings()}, s.Footer, c.rebooking())
	}
	for i, line := range s.Footer {
		s.Footer[i] = text.Mask(line)
	}
	return s
}

func (c closing) method() string {
	return c.l.T("report.method", strings.ToLower(c.deals.Name(deal.Views).Say(c.l)))
}

// sum returns a metric over some deals, unless a post that is out lacks it.
func sum(deals deal.Tally, m deal.Metric) string {
	if count := deals.Count(m); count.Known > 0 && count.Unknown == 0 {
		return strconv.FormatInt(count.Sum, 10)
	}
	return ""
}

func (c closing) creators() workbook.Sheet {
	l, s := c.l, c.tab(c.l.T("report.tab_creators"))
	s.Frozen, s.Footer = 2, []string{c.method()}
	s.Columns = []workbook.Column{
		column(l.T("column.number"), 6, workbook.Label), column(l.T("column.name"), 22, workbook.Words), column(l.T("column.platform"), 11, workbook.Label),
		column(l.T("deals.stage"), 13, workbook.Label), column(l.T("report.posts_out"), 11, workbook.Label),
		column(l.T("report.spend"), 13, workbook.Money), column(l.T("column.currency"), 10, workbook.Label),
		column(c.deals.Name(deal.Views).Say(l), 13, workbook.Count), column(deal.Engagements.Say(l), 14, workbook.Count),
		column("CPM", 10, workbook.Money), column("CPE", 10, workbook.Money),
	}
	untaxed := c.deals.Total(deal.ClientPrice).Untaxed > 0
	if untaxed {
		s.Columns = append(s.Columns, column(l.T("column.basis"), 14, workbook.Label))
	}
	if c.internal {
		s.Columns = append(s.Columns,
			column(l.T("column.net_cost"), 13, workbook.Money), column(l.T("column.cost_currency"), 10, workbook.Label), column(l.T("column.margin"), 13, workbook.Money),
			column(l.T("report.cost_cpm"), 10, workbook.Money), column(l.T("deals.terms"), 36, workbook.Words))
	}
	for _, d := range c.deals {
		one := deal.Tally{d}
		row := []workbook.Cell{
			decimal(strconv.Itoa(d.Number)), words(d.Name), words(d.Platform.Say(l)),
			words(d.Stage.Say(l)), words(strconv.Itoa(d.Out()) + " / " + strconv.Itoa(len(d.Posts))),
			decimal(d.Price.Number()), words(d.Price.Currency()),
			decimal(sum(one, deal.Views)), decimal(sum(one, deal.Engagements)),
			decimal(one.CPM(deal.ClientPrice).Amount.Number()), decimal(one.CPE(deal.ClientPrice).Amount.Number()),
		}
		if untaxed {
			row = append(row, words(deal.ClientPrice(d).Tax.Say(l)))
		}
		if c.internal {
			row = append(row,
				decimal(d.Cost.Number()), words(d.Cost.Currency()), decimal(d.Margin().Number()),
				decimal(one.CPM(deal.NetCost).Amount.Number()), words(d.Terms))
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

func (c closing) posts() workbook.Sheet {
	l, s := c.l, c.tab(c.l.T("report.tab_posts"))
	metrics := slices.DeleteFunc(deal.Metrics(), func(m deal.Metric) bool { return m != deal.Views && c.deals.Count(m).Known == 0 })
	s.Frozen, s.Columns = 1, []workbook.Column{
		column(l.T("column.name"), 22, workbook.Words), column(l.T("column.format"), 12, workbook.Label),
		column(l.T("deals.link"), 48, workbook.Words), column(l.T("deals.published"), 13, workbook.Label),
	}
	for _, m := range metrics {
		s.Columns = append(s.Columns, column(c.deals.Name(m).Say(l), 14, workbook.Count))
	}
	s.Columns = append(s.Columns, column(l.T("deals.source"), 26, workbook.Words))
	for _, d := range c.deals {
		for _, p := range slices.DeleteFunc(slices.Clone(d.Posts), func(p deal.Post) bool { return !p.Out() }) {
			row := []workbook.Cell{words(d.Name), words(p.Format), {Text: p.Link, Link: p.Link}, words(cmp.Or(string(p.Published), unknown))}
			for _, m := range metrics {
				row = append(row, decimal(sum(deal.Tally{{Posts: []deal.Post{p}}}, m)))
			}
			s.Rows = append(s.Rows, append(row, words(p.Figures.Provenance(l, c.now.Location(), isoDay))))
		}
	}
	return s
}

// charts have a bar only for what is known, and a chart of money has one currency.
func (c closing) charts() []workbook.Chart {
	l, currency := c.l, c.currency()
	inCurrency := func(a money.Amount) string {
		if a.Currency() != currency {
			return ""
		}
		return a.Number()
	}
	chart := func(title string, kind workbook.Kind, limit money.Amount, value func(deal.Tally) string) workbook.Chart {
		chart := workbook.Chart{Title: title, Of: l.T("column.name"), Kind: kind, Limit: workbook.Bar{Label: l.T("report.ceiling"), Number: inCurrency(limit)}}
		for _, d := range c.deals {
			if number := value(deal.Tally{d}); number != "" {
				chart.Bars = append(chart.Bars, workbook.Bar{Label: words(d.Name).Text, Number: number})
			}
		}
		return chart
	}
	none := money.Amount{}
	return slices.DeleteFunc([]workbook.Chart{
		chart(c.deals.Name(deal.Views).Say(l), workbook.Count, none, func(t deal.Tally) string { return sum(t, deal.Views) }),
		chart(deal.Engagements.Say(l), workbook.Count, none, func(t deal.Tally) string { return sum(t, deal.Engagements) }),
		chart("CPM ("+currency+")", workbook.Money, c.kpis.MaxCPM, func(t deal.Tally) string { return inCurrency(t.CPM(deal.ClientPrice).Amount) }),
		chart("CPE ("+currency+")", workbook.Money, c.kpis.MaxCPE, func(t deal.Tally) string { return inCurrency(t.CPE(deal.ClientPrice).Amount) }),
	}, func(chart workbook.Chart) bool { return len(chart.Bars) == 0 })
}
