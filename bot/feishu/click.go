package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"

	"daren/internal/chat"
)

// answerTime is how long the answer to a click waits for the card's next content.
const answerTime = 150 * time.Millisecond

// click hands a button press to the inbox. If the card changes at once, the answer
// shows that. Nothing says that an answer arrived, so [Adapter.Update] sends it too.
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
	next, answered := l.clicks.begin(c.Message)
	defer answered()
	if err := l.in.Click(ctx, c); err != nil {
		return nil, err
	}
	var answer callback.CardActionTriggerResponse
	if l.in.Shared() {
		return &answer, nil // other replicas count their pause from the commit
	}
	select {
	case card := <-next:
		answer.Card = &callback.Card{Type: "raw", Data: card}
	case <-time.After(answerTime):
	}
	return &answer, nil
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
	// next takes the card's content to the latest of them.
	next chan json.RawMessage
}

// begin notes a click on card, until answered is called.
func (l *clickLog) begin(card chat.MessageID) (next chan json.RawMessage, answered func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cards == nil {
		l.cards = map[chat.MessageID]clickState{}
	}
	longAgo := time.Now().Add(-4 * callTimeout) // no update is that slow
	maps.DeleteFunc(l.cards, func(_ chat.MessageID, s clickState) bool { return s.open == 0 && s.answered.Before(longAgo) })
	next = make(chan json.RawMessage, 1)
	l.cards[card] = clickState{open: l.cards[card].open + 1, next: next}
	return next, func() {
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

// offer gives card's new content to a click on it that has yet to be answered, if there is one.
func (l *clickLog) offer(card chat.MessageID, content json.RawMessage) {
	select {
	case l.state(card).next <- content:
	default:
	}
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
