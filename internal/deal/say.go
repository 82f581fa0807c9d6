package deal

import (
	"cmp"
	"time"

	"daren/internal/creator"
	"daren/internal/quote"
	"daren/internal/text"
)

// Say implements [text.Sayer]: the cost if the reader may know it, the client price, and each post's dates or figures.
func (d Deal) Say(l text.Lang) string {
	var parts []string
	if !d.Cost.IsZero() {
		parts = append(parts, l.T("deals.at_cost", NetCost(d)))
	}
	switch {
	case d.Stage.Off():
		return ""
	case !d.Price.IsZero():
		parts = append(parts, l.T("price.for_client", ClientPrice(d)))
	case d.Stage.Agreed():
		parts = append(parts, l.T("price.unknown"))
	}
	for _, p := range d.Posts {
		if said := p.say(l, d.Platform); said != "" && p.Format != "" {
			parts = append(parts, l.T("deals.of_format", p.Format, said))
		} else {
			parts = append(parts, p.Format+said)
		}
	}
	return text.Dots(parts...)
}

func (p Post) say(l text.Lang, on creator.Platform) string {
	if p.Out() {
		return cmp.Or(p.Figures.say(l, on), l.T("deals.no_figures"))
	}
	var draft, publish string
	if p.Draft != "" {
		draft = l.T("deals.draft_in")
	} else if p.DraftDue != "" {
		draft = l.T("deals.draft_on", SayDay(l, p.DraftDue))
	}
	if p.PublishDue != "" {
		publish = l.T("deals.publish_on", SayDay(l, p.PublishDue))
	}
	return quote.Clauses(l, draft, publish)
}

func (f Figures) say(l text.Lang, on creator.Platform) string {
	var said []string
	for _, m := range Metrics() {
		if figure, known := f[m]; known {
			said = append(said, l.T("deals.figure", m.NameOn(on), figure.Value))
		}
	}
	return quote.Clauses(l, said...)
}

// SayDay says a day as cards do, without its year.
func SayDay(l text.Lang, day quote.Day) string {
	t, _ := time.Parse(time.DateOnly, string(day)) // a Day is made from a time
	return l.Day(t)
}
