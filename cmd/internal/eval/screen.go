package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"daren/bot/term"
	"daren/internal/chat"
	"daren/internal/text"
)

// A screen is Daren's messages as they now stand, oldest first.
type screen []term.Event

func (s *screen) show(events []term.Event) {
	for _, event := range events {
		if i := slices.IndexFunc(*s, func(e term.Event) bool { return e.ID == event.ID }); i >= 0 {
			(*s)[i] = event
		} else {
			*s = append(*s, event)
		}
	}
}

func (s Step) user() chat.UserID { return cmp.Or(s.User, defaultUser) }

// inRoom returns the events that can be read where the step takes place.
func (s Step) inRoom(events []term.Event) []term.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e term.Event) bool {
		return e.Chat != s.Chat || s.Chat == "" && e.User != s.user()
	})
}

// input returns a step as the terminal takes it, or says what the person cannot find on their screen.
func (s screen) input(step Step) (term.Input, error) {
	in := term.Input{User: step.user(), Chat: step.Chat, Outsiders: step.Outsiders, Text: step.Say, File: step.File, Aside: step.Aside}
	if !step.clicks() && step.Quote.IsZero() {
		return in, nil
	}
	room := step.inRoom(s)
	for _, message := range slices.Backward(room) {
		if !step.clicks() && step.Quote.matches(wholeText(message)) {
			in.Quote = message.ID
			return in, nil
		}
		if button, found := step.button(message.Card); found {
			var err error
			in.Click = button.ID
			in.Ticked, err = rowIDs(message.Card, step.Tick)
			return in, err
		}
	}
	return in, fmt.Errorf("nothing matches %s in: %s", cmp.Or(step.Click, step.Quote), shown(room[max(0, len(room)-2):], wholeText))
}

func (s Step) button(card *chat.Card) (chat.Button, bool) {
	if card == nil || !s.clicks() {
		return chat.Button{}, false
	}
	// A kind is not looked for in labels: "Approve ticked" is not an approve button.
	kind := chat.ButtonKind(s.Click.source)
	byKind := kind == chat.Approve || kind == chat.Reject || kind == chat.Action
	for _, b := range card.Buttons {
		if byKind && b.Kind == kind || !byKind && s.Click.matches(b.Label) {
			return b, true
		}
	}
	return chat.Button{}, false
}

func rowIDs(card *chat.Card, numbers []int) (ids []string, err error) {
	for _, n := range numbers {
		i := slices.IndexFunc(card.Rows, func(row chat.Row) bool { return row.Number == n && row.Tickable })
		if i < 0 {
			return nil, fmt.Errorf("the card %q has no row %d to tick", card.Title, n)
		}
		ids = append(ids, card.Rows[i].ID)
	}
	return ids, nil
}

func shown(events []term.Event, part func(term.Event) string) string {
	texts := make([]string, len(events))
	for i, event := range events {
		texts[i] = part(event)
	}
	return joinLines(texts...)
}

func replyText(e term.Event) string { return e.Text }
func wholeText(e term.Event) string { return joinLines(e.Text, cardText(e)) }

func cardText(e term.Event) string {
	if e.Card == nil {
		return ""
	}
	lines := append([]string{e.Card.Title}, e.Card.Lines...)
	for _, row := range e.Card.Rows {
		line := text.Dots(row.Title, row.Facts, row.Detail)
		if row.Number > 0 {
			line = strconv.Itoa(row.Number) + " " + line
		}
		lines = append(lines, line)
	}
	var buttons []string
	for _, b := range e.Card.Buttons {
		buttons = append(buttons, "["+b.Label+"]")
	}
	return joinLines(slices.Concat(lines, e.Card.Notes, []string{strings.Join(buttons, " ")})...)
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
