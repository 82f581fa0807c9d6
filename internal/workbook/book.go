package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"daren/internal/text"
)

// A Book is several sheets, with charts below the first.
type Book struct {
	Sheets []Sheet
	Charts []Chart
	// ChartData names and heads the last tab, which shows the numbers that the charts are drawn from.
	ChartData Sheet
}

// A Chart has a bar for each of some things, the tallest first.
type Chart struct {
	Title string
	Of    string // what the bars stand for
	Kind  Kind
	Bars  []Bar
	Limit Bar // a line across them, if it has a number
}

// A Bar is a plain decimal with its name.
type Bar struct{ Label, Number string }

// mostBars can still be read.
const mostBars = 15

// Bytes returns the book as an xlsx file.
func (b Book) Bytes() (data []byte, err error) {
	w := &writer{File: excelize.NewFile(), styles: map[look]int{}}
	defer func() { err = errors.Join(err, w.Close()) }()
	sheets := b.Sheets
	if len(b.Charts) > 0 {
		sheets = append(slices.Clip(sheets), b.chartData())
	}
	w.check(w.SetSheetName(w.GetSheetName(0), sheets[0].Name))
	for _, w.Sheet = range sheets {
		_, err := w.NewSheet(w.Sheet.Name) // which leaves the first as it is
		w.check(err)
		w.fill()
	}
	w.draw(b)
	if w.err != nil {
		return nil, fmt.Errorf("write a workbook: %w", w.err)
	}
	buffer, err := w.WriteToBuffer()
	if err != nil {
		return nil, fmt.Errorf("write a workbook: %w", err)
	}
	return buffer.Bytes(), nil
}

func (c Chart) tallest() []Bar {
	height := func(b Bar) float64 {
		n, _ := strconv.ParseFloat(b.Number, 64) // writing the cell reports a bad one
		return n
	}
	bars := slices.SortedStableFunc(slices.Values(c.Bars), func(a, b Bar) int { return cmp.Compare(height(b), height(a)) })
	return bars[:min(len(bars), mostBars)]
}

func (c Chart) columns() []Column {
	columns := []Column{{Header: c.Of, Width: 22}, {Header: c.Title, Width: 14, Kind: c.Kind}}
	if c.Limit.Number != "" {
		columns = append(columns, Column{Header: c.Limit.Label, Width: 12, Kind: c.Kind})
	}
	return columns
}

// chartData sets the charts' tables side by side.
func (b Book) chartData() Sheet {
	s, rows := b.ChartData, 0
	for _, c := range b.Charts {
		s.Columns, rows = append(s.Columns, c.columns()...), max(rows, len(c.tallest()))
	}
	s.Rows = make([][]Cell, rows)
	for _, c := range b.Charts {
		bars := c.tallest()
		for i := range s.Rows {
			cells := make([]Cell, len(c.columns()))
			if i < len(bars) {
				copy(cells, []Cell{{Text: bars[i].Label}, {Number: bars[i].Number}, {Number: c.Limit.Number}})
			}
			s.Rows[i] = append(s.Rows[i], cells...)
		}
	}
	return s
}

// draw sets the charts two abreast below the first sheet's lines, on the same page.
// A chart starts at a cell, so the second starts at the last column that begins in the left half.
func (w *writer) draw(b Book) {
	const rowHeight, pixelsHigh, pixelsPerCharacter = 300, 340, 7.9 // a row is in points
	first := b.Sheets[0]
	var whole, left float64
	for _, c := range first.Columns {
		whole += c.Width
	}
	middle := 0
	for ; len(b.Charts) > 0 && left+first.Columns[middle].Width <= whole/2; middle++ {
		left += first.Columns[middle].Width
	}
	top, column := headerRow+len(first.Rows)+len(first.Footer)+3, 0
	for i, c := range b.Charts {
		bars, line := w.chart(c, b.ChartData.Name, column)
		bars.Dimension = excelize.ChartDimension{Width: uint(left * pixelsPerCharacter), Height: pixelsHigh}
		w.check(w.SetRowHeight(first.Name, top+i/2, rowHeight))
		w.check(w.AddChart(first.Name, w.at(i%2*middle, top+i/2), bars, line...))
		w.check(w.SetPageLayout(first.Name, &excelize.PageLayoutOptions{Orientation: new("portrait"), FitToHeight: new(1)}))
		column += len(c.columns())
	}
}

// chart returns the bars of a chart whose table starts at a column of a tab, and its line if it has one.
func (w *writer) chart(c Chart, tab string, column int) (bars *excelize.Chart, line []*excelize.Chart) {
	cells := func(column, from, to int) string {
		letters, err := excelize.ColumnNumberToName(column + 1)
		w.check(err)
		return fmt.Sprintf("'%s'!$%s$%d:$%[2]s$%[4]d", tab, letters, from, to)
	}
	last := headerRow + len(c.tallest())
	series := func(at int) excelize.ChartSeries {
		return excelize.ChartSeries{Name: cells(at, headerRow, headerRow), Categories: cells(column, headerRow+1, last), Values: cells(at, headerRow+1, last)}
	}
	format := excelize.ChartNumFmt{CustomNumFmt: "#,##0"}
	if c.Kind == Money {
		format.CustomNumFmt = "#,##0.00"
	}
	font := excelize.Font{Family: "Arial", Size: 9, Color: navy}
	bars = &excelize.Chart{
		Type: excelize.Col, Series: []excelize.ChartSeries{series(column + 1)}, VaryColors: new(false), GapWidth: new(uint(60)),
		Title:  excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: c.Title, Font: &excelize.Font{Family: "Arial", Size: 12, Bold: true, Color: navy}}}},
		Legend: excelize.ChartLegend{Position: "none"}, PlotArea: excelize.ChartPlotArea{ShowVal: true, NumFmt: format},
		XAxis: excelize.ChartAxis{Font: font}, YAxis: excelize.ChartAxis{Font: font, NumFmt: format, Minimum: new(0.0), MajorGridLines: true},
	}
	bars.Series[0].Fill, bars.Series[0].DataLabelPosition = fill(navy), excelize.ChartDataLabelsPositionOutsideEnd
	if c.Limit.Number == "" {
		return bars, nil
	}
	limit := series(column + 2)
	limit.Fill, limit.Line = fill(amber), excelize.LineOptions{Width: 2, Fill: fill(amber)}
	limit.Marker = excelize.ChartMarker{Symbol: "dash", Size: 8, Fill: fill(amber)}
	bars.Legend.Position = "bottom"
	return bars, []*excelize.Chart{{Type: excelize.Line, Series: []excelize.ChartSeries{limit}, VaryColors: new(false), XAxis: bars.XAxis, YAxis: bars.YAxis}}
}

var unsafeInName = regexp.MustCompile(`\s*[/\\:*?"<>|]+\s*`)

// FileName returns a name that every file system takes, for a workbook about a project.
func FileName(project, title string) string {
	const longest = 50
	return strings.TrimLeft(unsafeInName.ReplaceAllString(text.Clip(project, longest), "-"), ".- ") + "-" + title + ".xlsx"
}
