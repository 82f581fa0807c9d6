package feishu

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"

	"daren/internal/fake"
)

const clickCallback = "card.action.trigger"

// Where Daren's cards keep the ids of their rows and buttons.
const (
	rowPrefix = "row_"
	buttonKey = "button"
)

// Click implements [fake.Platform]. Feishu never redelivers a click, so when
// the bot dies before answering, the person presses again.
func (s *Server) Click(user string, on fake.Post, button string, ticked ...string) {
	s.t.Helper()
	for again := true; again; {
		again = s.deliver(func() *event { return s.press(user, on, button, ticked) })
	}
}

// TryClick presses a button once, and reports whether the bot answered that it had taken the click.
func (s *Server) TryClick(user string, on fake.Post, button string) (taken bool) {
	s.t.Helper()
	var e *event
	s.deliver(func() *event {
		e = s.press(user, on, button, nil)
		return e
	})
	return look(s, func() bool { return e != nil && e.heard && !e.failed })
}

func (s *Server) press(user string, on fake.Post, button string, ticked []string) *event {
	var shown view
	card := s.message(on.ID)
	if card != nil {
		shown = card.view
	}
	action := &callback.CallBackAction{Tag: "button", Value: object{buttonKey: button}}
	// A button outside the form cannot report ticks. One that the card lacks is forged, and can.
	name, submits := shown.submits[button]
	offered := slices.ContainsFunc(shown.buttons, func(b fake.Button) bool { return b.ID == button })
	if submits || !offered || len(shown.rows) == 0 {
		action.FormValue = object{}
		for _, row := range shown.rows {
			action.FormValue[rowPrefix+row.ID] = s.tick(false)
		}
		for _, id := range ticked {
			action.FormValue[rowPrefix+id] = s.tick(true)
		}
	}
	if action.Name = name; submits && s.opts.Contrary {
		action.Value = nil
	}
	e := s.raise(clickCallback, callback.CardActionTriggerRequest{
		Operator: &callback.Operator{OpenID: user},
		Token:    s.newID("c"),
		Host:     "im_message",
		Action:   action,
		Context:  &callback.Context{OpenMessageID: on.ID, OpenChatID: on.Room},
	})
	if e == nil {
		s.gateway.refusals = append(s.gateway.refusals, *refuse(200340, "the card callback is not configured"))
		return nil
	}
	e.card = card
	return e
}

func (s *Server) tick(on bool) any {
	if s.opts.Contrary {
		return strconv.FormatBool(on)
	}
	return on
}

// beingClicked reports whether the bot has a click on m that it has not answered.
func (s *Server) beingClicked(m *message) bool {
	return slices.ContainsFunc(s.link.pending, func(e *event) bool { return e.card == m && e.conn != nil })
}

// answered applies the bot's answer to a click on m, which is nil if the click was forged.
func (s *Server) answered(m *message, raw []byte) *Refusal {
	var answer *struct {
		Toast *callback.Toast `json:"toast"`
		Card  *struct {
			Type string          `json:"type"`
			Data json.RawMessage `json:"data"`
		} `json:"card"`
	}
	if json.Unmarshal(raw, &answer) != nil || answer == nil {
		return refuse(200672, "the answer to a click is not an object")
	}
	if answer.Card == nil || m == nil {
		return nil
	}
	var card object
	if answer.Card.Type != "raw" || json.Unmarshal(answer.Card.Data, &card) != nil {
		return refuse(200672, "card.data is not an object")
	}
	if card["schema"] != "2.0" {
		return refuse(200830, "a 2.0 card cannot be replaced by a 1.0 card")
	}
	shown, refused := s.render(m.room, typeCard, string(answer.Card.Data))
	if refused != nil {
		return refuse(200673, "%s", refused.Msg)
	}
	s.replace(m, string(answer.Card.Data), shown)
	return nil
}
