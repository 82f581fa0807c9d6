package report

import (
	"cmp"
	"slices"

	"daren/internal/deal"
	"daren/internal/quote"
	"daren/internal/text"
)

// changes returns a line for each field that differs from the stored deal's.
func (e *entry) changes() []string {
	lines := e.sourced(e.facts(e.before), e.facts(e.Deal))
	for i, p := range e.Posts {
		var old deal.Post
		if at := slices.IndexFunc(e.before.Posts, func(o deal.Post) bool { return o.Format == p.Format }); at >= 0 {
			old = e.before.Posts[at]
		} else if len(e.before.Posts) == 1 && i == 0 {
			old = e.before.Posts[0]
		}
		changed := e.sourced(e.postFacts(old), e.postFacts(p))
		// Where figures are from is news unless they have just been typed.
		if len(changed) == 0 || !e.typed {
			changed = append(changed, e.sourced(e.provenance(old), e.provenance(p))...)
		}
		for _, line := range changed {
			if len(e.Posts) > 1 {
				line = text.Dots(p.Format, line)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// A fact has a source if the call did not give its value.
type fact struct {
	label  text.Phrase
	value  string
	source text.Sayer
}

// sourced returns a line for each fact that differs, with its source.
func (e *entry) sourced(before, after []fact) (lines []string) {
	l := e.book.Lang
	for i, f := range after {
		if f.value == before[i].value {
			continue
		}
		if f.source != nil {
			f.value = l.T("deals.sourced", f.value, f.source)
		}
		lines = append(lines, e.book.Change(f.label, before[i].value, cmp.Or(f.value, l.T("card.nothing"))))
	}
	return lines
}

func (e *entry) facts(d deal.Deal) []fact {
	l := e.book.Lang
	formats := make([]string, len(d.Posts))
	for i, p := range d.Posts {
		formats[i] = p.Format
	}
	return []fact{
		{label: text.P("deals.stage"), value: d.Stage.Say(l)},
		{label: text.P("deals.cost"), value: deal.NetCost(d).Say(l), source: e.assumed.cost},
		{label: text.P("deals.client_price"), value: deal.ClientPrice(d).Say(l), source: e.assumed.price},
		{label: text.P("deals.terms"), value: d.Terms},
		{label: text.P("deals.deliverables"), value: l.List(formats)},
	}
}

func (e *entry) postFacts(p deal.Post) []fact {
	l, day := e.book.Lang, e.sayDay
	facts := []fact{
		{label: text.P("deals.draft_due"), value: day(p.DraftDue)},
		{label: text.P("deals.publish_due"), value: day(p.PublishDue)},
		{label: text.P("deals.draft"), value: p.Draft},
		{label: text.P("deals.link"), value: p.Link},
		{label: text.P("deals.published"), value: day(p.Published), source: e.assumed.published},
	}
	for _, m := range deal.Metrics() {
		f := fact{label: m.NameOn(e.Platform)}
		if figure, known := p.Figures[m]; known {
			f.value = l.T("deals.number", figure.Value)
		}
		facts = append(facts, f)
	}
	return facts
}

func (e *entry) provenance(p deal.Post) []fact {
	return []fact{{label: text.P("deals.source"), value: p.Figures.Provenance(e.book.Lang, e.book.Now.Location(), e.sayDay)}}
}

func (e *entry) sayDay(d quote.Day) string { return d.SayFrom(e.book.Lang, e.book.Now) }
