package feishu

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"

	"daren/internal/chat"
)

// click hands a button press to the inbox. Its answer changes nothing: the
// card is updated later, by [Adapter.Update].
func (l listener) click(ctx context.Context, e *callback.CardActionTriggerEvent) (*callback.CardActionTriggerResponse, error) {
	press := e.Event
	if press == nil || press.Operator == nil || press.Action == nil || press.Context == nil {
		return nil, errors.New("a card callback lacks its operator, action or context")
	}
	c := chat.Click{
		ID:      e.EventV2Base.Header.EventID,
		Room:    chat.RoomID(press.Context.OpenChatID),
		Message: chat.MessageID(press.Context.OpenMessageID),
		Sender:  chat.UserID(press.Operator.OpenID),
		Button:  pressed(press.Action),
		Ticked:  ticked(press.Action),
	}
	defer l.clicks.begin(c.Message)()
	return &callback.CardActionTriggerResponse{}, l.in.Click(ctx, c)
}

// pressed returns the button's id. A form's button may report only its name.
func pressed(action *callback.CallBackAction) string {
	if id, ok := action.Value["button"].(string); ok {
		return id
	}
	return strings.TrimPrefix(action.Name, buttonPrefix)
}

// ticked returns the ticked rows, sorted. Feishu does not document a tick's type.
func ticked(action *callback.CallBackAction) []string {
	var rows []string
	for name, value := range action.FormValue {
		if id, ok := strings.CutPrefix(name, rowPrefix); ok && (value == true || value == "true") {
			rows = append(rows, id)
		}
	}
	slices.Sort(rows)
	return rows
}

// settleTime is how long an answer to a click is given to reach Feishu. The
// SDK writes it after the handler returns, and does not say when it has.
const settleTime = 200 * time.Millisecond

// A clickLog knows which cards are being clicked. Feishu refuses or undoes an
// update that is made before a click on the same card has been answered.
type clickLog struct {
	mu    sync.Mutex
	cards map[chat.MessageID]clickState
}

type clickState struct {
	open     int       // clicks whose handler is running
	answered time.Time // when the last one returned
}

// begin notes a click on card, and returns the function that notes its answer.
func (l *clickLog) begin(card chat.MessageID) (answered func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cards == nil {
		l.cards = map[chat.MessageID]clickState{}
	}
	maps.DeleteFunc(l.cards, func(_ chat.MessageID, s clickState) bool {
		return s.open == 0 && time.Since(s.answered) > 4*callTimeout // no update is that slow
	})
	l.cards[card] = clickState{open: l.cards[card].open + 1}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.cards[card] = clickState{open: l.cards[card].open - 1, answered: time.Now()}
	}
}

func (l *clickLog) state(card chat.MessageID) clickState {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.cards[card]
}

// between runs update once every click on card has been answered. If another
// comes meanwhile the update may have been undone, so it counts as failed.
func (l *clickLog) between(ctx context.Context, card chat.MessageID, update func() error) error {
	before, err := l.settled(ctx, card)
	if err != nil {
		return err
	}
	if err := update(); err != nil {
		return err
	}
	if after := l.state(card); after.open > 0 || after.answered.After(before.answered) {
		return failed(chat.Transient, "card %s was clicked while it was being updated", card)
	}
	return nil
}

func (l *clickLog) settled(ctx context.Context, card chat.MessageID) (clickState, error) {
	for {
		s, wait := l.state(card), settleTime
		if s.open == 0 {
			if wait -= time.Since(s.answered); wait <= 0 {
				return s, nil
			}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return s, ctx.Err()
		}
	}
}
