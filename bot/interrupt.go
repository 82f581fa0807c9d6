package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	"daren/agent"
	"daren/internal/access"
	"daren/store/records"
)

// runWindow is how soon a person's next message must follow to be part of the same thought.
const runWindow = 5 * time.Second

// merges reports whether a quick run of messages is one turn. At a terminal
// it is not, because a script's lines are all quick.
func (s *Surface) merges() bool { return s.name != access.Terminal }

// continues reports whether next carries on from last.
func continues(last, next input) bool {
	return last.typed() && next.typed() && next.Message.Sender == last.Message.Sender && next.Received.Sub(last.Received) <= runWindow
}

// errOvertaken cancels a turn whose person has gone on typing. It starts again
// with all their words, which costs them no wait, since turns write nothing until they end.
var errOvertaken = errors.New("overtaken by the next message")

// runningTurns lets a new message reach the turn that its conversation is in.
type runningTurns struct {
	mu    sync.Mutex
	turns map[records.ConversationID]runningTurn
}

type runningTurn struct {
	last   input
	cancel context.CancelCauseFunc
}

// enter returns the context of a turn, and a function to call when it has ended.
func (r *runningTurns) enter(ctx context.Context, conversation records.ConversationID, last input) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.turns == nil {
		r.turns = map[records.ConversationID]runningTurn{}
	}
	r.turns[conversation] = runningTurn{last, cancel}
	return ctx, func() {
		cancel(nil)
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.turns, conversation)
	}
}

// extend notes that the turn of a conversation now reaches up to last.
func (r *runningTurns) extend(conversation records.ConversationID, last input) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turns[conversation] = runningTurn{last, r.turns[conversation].cancel}
}

func (r *runningTurns) interrupt(conversation records.ConversationID, next input, merge bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch turn, running := r.turns[conversation]; {
	case !running || turn.last.Message.Sender != next.Message.Sender || turn.last.ID == next.ID:
	case next.Stop:
		turn.cancel(agent.ErrStopped)
	case merge && continues(turn.last, next):
		turn.cancel(errOvertaken)
	}
}
