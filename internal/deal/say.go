package deal

import (
	"cmp"
	"strings"

	"daren/internal/quote"
	"daren/internal/text"
)

// Say implements [text.Sayer]: the client price, and each post's dates or figures.
func (d Deal) Say(l text.Lang) string {
	var parts []string
	switch {
	case d.Stage.Off():
		return ""
	case !d.Price.IsZero():
		parts = append(parts, l.T("price.for_client", d.Price))
	case d.Stage.Agreed():
		parts = append(parts, l.T("price.unknown"))
	}
	for _, p := range d.Posts {
		parts = append(parts, strings.TrimSpace(p.Format+" "+p.say(l)))
	}
	return text.Dots(parts...)
}

func (p Post) say(l text.Lang) string {
	if p.Out() {
		return cmp.Or(p.Figures.Say(l), l.T("deals.no_figures"))
	}
	var draft, publish string
	if p.Draft != "" {
		draft = l.T("deals.draft_in")
	} else if p.DraftDue != "" {
		draft = l.T("deals.draft_on", p.DraftDue)
	}
	if p.PublishDue != "" {
		publish = l.T("deals.publish_on", p.PublishDue)
	}
	return quote.Clauses(l, draft, publish)
}

// Say implements [text.Sayer].
func (f Figures) Say(l text.Lang) string {
	var said []string
	for _, m := range Metrics() {
		if figure, known := f[m]; known {
			said = append(said, l.T("deals.figure", m, figure.Value))
		}
	}
	return quote.Clauses(l, said...)
}
