package jobs

import (
	"context"
	"io"
	"slices"
	"strings"

	"daren/bot/term"
	"daren/internal/chat"
	"daren/internal/text"
)

// A screen is a person's DM with Daren.
type screen struct {
	*agency
	client *term.Client
	card   *chat.Card // the newest
	shown  []string
}

func newScreen(a *agency) *screen {
	t, err := a.Tenant(tenant)
	must(a.tb, err)
	session := term.Session{Dir: a.tb.TempDir(), Now: now}
	client := term.Connect(func(in io.Reader, out io.Writer) error {
		return t.Terminal.Serve(context.Background(), session, in, out)
	})
	a.tb.Cleanup(func() { must(a.tb, client.Close()) })
	return &screen{agency: a, client: client}
}

// say types a message, and approves whatever it leads to.
func (s *screen) say(message string) {
	const mostCards = 5 // a real model may never stop proposing
	s.do(term.Input{Text: message})
	for range mostCards {
		button, found := s.button(func(b chat.Button) bool { return b.Kind == chat.Approve })
		if !found {
			return
		}
		s.do(term.Input{Click: button.ID})
	}
}

// press clicks a button of the newest card, with the rows of the given numbers ticked.
func (s *screen) press(label string, numbers ...int) {
	button, found := s.button(func(b chat.Button) bool { return strings.Contains(b.Label, label) })
	if !found {
		s.tb.Fatalf("no button %q on %+v", label, s.card)
	}
	click := term.Input{Click: button.ID}
	for _, row := range s.card.Rows {
		if slices.Contains(numbers, row.Number) {
			click.Ticked = append(click.Ticked, row.ID)
		}
	}
	s.do(click)
}

// openProject goes from the home card to the project's.
func (s *screen) openProject() {
	s.do(term.Input{Home: true})
	s.press("Mate 90")
}

func (s *screen) button(match func(chat.Button) bool) (chat.Button, bool) {
	if s.card != nil {
		if i := slices.IndexFunc(s.card.Buttons, match); i >= 0 {
			return s.card.Buttons[i], true
		}
	}
	return chat.Button{}, false
}

func (s *screen) do(in term.Input) {
	in.User = chat.UserID(s.user.ID)
	events, err := s.client.Do(in)
	must(s.tb, err)
	for _, event := range events {
		s.shown = append(s.shown, event.Text, event.File)
		if card := event.Card; card != nil {
			s.card, s.shown = card, slices.Concat(s.shown, []string{card.Title}, card.Lines, card.Notes)
			for _, row := range card.Rows {
				s.shown = append(s.shown, text.Dots(row.Title, row.Facts, row.Detail))
			}
		}
	}
}

// take returns what was shown since it was last called.
func (s *screen) take() string {
	shown := strings.Join(s.shown, "\n")
	s.shown = nil
	return shown
}
