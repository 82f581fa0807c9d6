package workbook

import "github.com/xuri/excelize/v2"

type part int

const (
	title part = iota
	subtitle
	header
	body
	footer
)

// A look is all that decides a cell's style.
type look struct {
	part                 part
	kind                 Kind
	banded, number, link bool
}

const (
	navy  = "1F3864"
	amber = "BF8F00"
	cream = "FFF8E1"
	mist  = "F3F6FB"
	rule  = "D0D7E2"
	grey  = "7F7F7F"
	blue  = "0563C1"
	white = "FFFFFF"
)

func (l look) height() float64 {
	if l.part == subtitle || l.part == footer {
		return 20
	}
	return 32 // two lines of a cell, or the title
}

func (l look) style() *excelize.Style {
	const asText = 49 // the built-in format "@", under which an edited "=1+1" stays as typed
	s := &excelize.Style{
		NumFmt: asText, Font: &excelize.Font{Family: "Arial", Size: 10},
		Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "center", WrapText: true},
	}
	switch l.part {
	case title:
		s.Font.Size, s.Font.Bold, s.Font.Color = 16, true, navy
	case subtitle:
		s.Font.Color = grey
	case footer:
		s.Font.Color = navy
	case header:
		s.Font.Bold, s.Font.Color, s.Fill, s.Alignment.Horizontal = true, white, fill(navy), "center"
		if l.kind == Input {
			s.Fill = fill(amber)
		}
	case body:
		l.dress(s)
	}
	return s
}

func (l look) dress(s *excelize.Style) {
	for _, side := range []string{"left", "right", "top", "bottom"} {
		s.Border = append(s.Border, excelize.Border{Type: side, Color: rule, Style: 1})
	}
	if l.banded {
		s.Fill = fill(mist)
	}
	if l.link {
		s.Font.Color, s.Font.Underline = blue, "single"
	}
	format := "0"
	switch l.kind {
	case Label:
		s.Alignment.Horizontal = "center"
	case Input:
		s.Fill = fill(cream)
	case Faint:
		s.Font.Size, s.Font.Color = 8, grey
	case Count:
		s.Alignment.Horizontal, format = "right", "#,##0"
	case Money:
		s.Alignment.Horizontal, format = "right", "#,##0.00"
	case Percent:
		s.Alignment.Horizontal, format = "right", "0.00%"
	}
	if s.Alignment.Horizontal != "center" {
		s.Alignment.Indent = 1 // or a figure runs into the words beside it
	}
	if l.number {
		s.NumFmt, s.CustomNumFmt = 0, &format
	}
}

func fill(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}
