package web

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/campaign"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

type chartsPage struct {
	period
	Charts  []chart
	Span    int
	Spans   []int
	Project campaign.ProjectID
	Choices []projectChoice
}

type projectChoice struct {
	ID    campaign.ProjectID
	Label string
}

func (v *visit) showCharts() error {
	const usualSpan = 14
	l := v.member.Lang
	page := chartsPage{Spans: []int{7, usualSpan, 30, 90}, Project: campaign.ProjectID(v.r.FormValue("project"))}
	if page.Span, _ = strconv.Atoi(v.r.FormValue("days")); !slices.Contains(page.Spans, page.Span) {
		page.Span = usualSpan
	}
	if err := v.read(func(_ store.Reader, db *records.Reader) {
		labels := db.Labels()
		for _, p := range db.Projects() {
			page.Choices = append(page.Choices, projectChoice{p.ID, labels[p.ID]})
		}
		page.period = tallyPeriod(db, v.member.Local(v.Now()), page.Span, page.Project, func(id campaign.ProjectID) string {
			return cmp.Or(labels[id], l.T("spend.no_project"))
		})
	}); err != nil {
		return err
	}
	for _, m := range measures(l) {
		page.Charts = append(page.Charts, m.draw(page.period))
	}
	return v.show(http.StatusOK, "charts", page)
}

// A measure is one chart's meaning: a headline for the period, and series that stack up on each day.
type measure struct {
	title  string
	series []series
	sum    func(*tally) string
	values func(*tally) []float64
	axis   func(float64) string
}

// A series is an entry of a legend. Its colour is a class of the style sheet.
type series struct{ Name, Colour string }

func measures(l text.Lang) []measure {
	plain := func(n float64) string { return strconv.FormatFloat(n, 'g', 4, 64) }
	credits := func(c provider.Credits) float64 { return float64(c) / float64(provider.Credit) }
	return []measure{{
		l.T("web.success"), []series{{l.T("web.answered"), "good"}, {l.T("web.terminated"), "warn"}, {l.T("web.failed"), "bad"}},
		func(t *tally) string { return text.Dots(t.Success(), l.T("web.task_count", t.Tasks())) },
		func(t *tally) []float64 { return []float64{float64(t.Answered), float64(t.Stopped), float64(t.Failed)} }, plain,
	}, {
		l.T("web.steps"), []series{{l.T("web.mean_steps"), "main"}},
		(*tally).Steps,
		func(t *tally) []float64 { return []float64{t.meanSteps()} }, plain,
	}, {
		l.T("web.latency"), []series{{l.T("web.median"), "main"}, {l.T("web.p95"), "pale"}},
		func(t *tally) string { return text.Dots(t.Latency(50), "p95 "+t.Latency(95)) },
		func(t *tally) []float64 {
			return []float64{t.percentile(50).Seconds(), (t.percentile(95) - t.percentile(50)).Seconds()}
		},
		func(seconds float64) string { return duration(time.Duration(seconds * float64(time.Second))) },
	}, {
		l.T("web.tokens"), []series{{l.T("web.cached"), "pale"}, {l.T("web.uncached"), "main"}, {l.T("web.output"), "warn"}},
		func(t *tally) string { return l.Count(int64(t.Tokens())) },
		func(t *tally) []float64 {
			return []float64{float64(t.Usage.Cached), float64(t.Usage.Input - t.Usage.Cached), float64(t.Usage.Output)}
		},
		func(n float64) string { return l.Count(int64(math.Round(n))) },
	}, {
		l.T("web.model_cost"), []series{{l.T("web.at_set_prices"), "main"}},
		func(t *tally) string { return cost(t.Usage.Cost) },
		func(t *tally) []float64 { return []float64{t.Usage.Cost} }, plain,
	}, {
		l.T("web.credits"), []series{{l.T("web.charged"), "main"}, {l.T("web.unsure"), "warn"}},
		func(t *tally) string { return t.Charged.Say(l) },
		func(t *tally) []float64 { return []float64{credits(t.Charged), credits(t.Unsure)} }, plain,
	}}
}

// A chart is stacked columns. Its lengths are percentages, so that it fits any width and its text keeps its size.
type chart struct {
	Title, Headline, Aside string
	Legend                 []series
	Top, Middle            string // of the scale; empty when there is nothing to draw
	First, Last            string // days
	Columns                []column
}

type column struct {
	X, Width, Tip string
	Blocks        []block
}

type block struct{ Y, Height, Colour string }

func (m measure) draw(p period) chart {
	c := chart{Title: m.title, Legend: m.series, First: p.Days[0].Label, Last: p.Days[len(p.Days)-1].Label}
	c.Headline, c.Aside, _ = strings.Cut(m.sum(p.Total), " · ")
	highest := 0.0
	for _, day := range p.Days {
		height := 0.0
		for _, value := range m.values(day) {
			height += value
		}
		highest = max(highest, height)
	}
	if highest == 0 {
		return c
	}
	top, slot := roundUp(highest), 1/float64(len(p.Days))
	c.Top, c.Middle = m.axis(top), m.axis(top/2)
	for i, day := range p.Days {
		col := column{X: percent((float64(i) + 0.15) * slot), Width: percent(0.7 * slot), Tip: text.Dots(day.Label, m.sum(day))}
		base := 1.0
		for s, value := range m.values(day) {
			if value > 0 {
				base -= value / top
				col.Blocks = append(col.Blocks, block{percent(base), percent(value / top), m.series[s].Colour})
			}
		}
		c.Columns = append(c.Columns, col)
	}
	return c
}

// roundUp returns the top of a scale that holds n, and whose middle is round too.
func roundUp(n float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(n)))
	for _, times := range []float64{1, 1.2, 1.6, 2, 2.4, 3, 4, 6, 8} {
		if n <= times*unit {
			return times * unit
		}
	}
	return 10 * unit
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
