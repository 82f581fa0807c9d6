package doctor

import (
	"strconv"

	"daren/internal/chat"
	"daren/internal/text"
)

// A deck makes the cards of one live check.
type deck struct {
	text.Lang
	prefix string // of its buttons' ids
}

type sample struct {
	name string
	post chat.Post
	then *chat.Card // what it is updated to
}

// awkward is what a platform would act on, were it not kept as text.
const awkward = `@all <at id=all></at> <!channel> *a* _b_ [c](d) & <e>`

// samples returns a card of each kind. The last is the one to tick.
func (d deck) samples() []sample {
	card := func(tone chat.Tone, title, line string, buttons ...chat.Button) *chat.Card {
		return &chat.Card{Title: title, Tone: tone, Lines: []string{line}, Notes: []string{d.T("doctor.note")}, Buttons: buttons}
	}
	ticks := card(chat.Asking, d.T("doctor.ticks"), d.T("doctor.tick_these"), chat.Button{ID: d.tickButton(), Label: d.T("doctor.send"), Kind: chat.Approve})
	for n := 1; n <= 3; n++ {
		ticks.Rows = append(ticks.Rows, chat.Row{
			ID: strconv.Itoa(n), Number: n, Title: d.T("doctor.row", n), Link: "https://www.youtube.com/",
			Facts: d.T("doctor.row_facts"), Detail: d.T("doctor.row_detail"), Tickable: true,
		})
	}
	return []sample{
		{name: "information", post: chat.Post{Body: chat.Plain(d.T("doctor.hello")), Card: card("", d.T("doctor.information"), d.T("doctor.as_typed", awkward))}},
		{name: "preview", post: chat.Post{Card: card(chat.Asking, d.T("doctor.preview"), d.T("doctor.change"),
			d.button("save", d.T("doctor.save"), chat.Approve), d.button("cancel", d.T("doctor.cancel"), chat.Reject))}},
		{name: "receipt", post: chat.Post{Card: card(chat.Done, d.T("doctor.receipt"), d.T("doctor.change"))}},
		{name: "warning", post: chat.Post{Card: card(chat.Warning, d.T("doctor.warning"), d.T("doctor.nothing_wrong"))}},
		{name: "choice", post: chat.Post{Card: card(chat.Asking, d.T("doctor.choice"), d.T("doctor.which"),
			d.button("a", d.T("doctor.option", "A"), chat.Action), d.button("b", d.T("doctor.option", "B"), chat.Action))}},
		{name: "progress, then update", post: chat.Post{Card: &chat.Card{Title: d.T("doctor.working")}}, then: &chat.Card{Title: d.T("doctor.updated"), Tone: chat.Done}},
		{name: "tick rows", post: chat.Post{Card: ticks}},
	}
}

func wantedTicks() []string { return []string{"1", "3"} }

func (d deck) tickButton() string { return d.prefix + "ticks" }

func (d deck) button(id, label string, kind chat.ButtonKind) chat.Button {
	return chat.Button{ID: d.prefix + id, Label: label, Kind: kind}
}

// outcome replaces the card with the ticks.
func (d deck) outcome(passed bool) *chat.Card {
	if passed {
		return &chat.Card{Title: d.T("doctor.passed"), Tone: chat.Done}
	}
	return &chat.Card{Title: d.T("doctor.failed"), Tone: chat.Closed}
}
