package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	"daren/agent"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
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

// absorb takes in the rest of a quick run of messages, up to the size of one.
func (t *turn) absorb(ctx context.Context) error {
	if !t.merges() {
		return nil
	}
	err := t.job.Absorb(ctx, func(w store.Work) bool {
		next, joins := t.joinedBy(w)
		if joins {
			t.inputs = append(t.inputs, next)
		}
		return joins
	})
	t.running.extend(t.place.Conversation(), t.inputs[len(t.inputs)-1])
	return err
}

// joinedBy returns the input in w, and whether it belongs to this turn.
func (t *turn) joinedBy(w store.Work) (input, bool) {
	next, err := queue.Decode[input](w)
	return next, err == nil && continues(t.inputs[len(t.inputs)-1], next) && len(t.words())+len(next.Message.Text) <= t.Limits.MessageBytes
}

// heed interrupts the turn if the store holds a stop for it, or the rest of its person's words.
func (t *turn) heed(ctx context.Context) error {
	conversation, said := t.place.Conversation(), t.first().Message
	return t.DB.View(ctx, func(snapshot store.Reader) error {
		if _, asked := records.Read(snapshot, access.System(t.Tenant)).StopAsked(conversation, said.Sender); asked {
			t.running.interrupt(conversation, input{Stop: true, Message: said}, false)
		} else if w, found := t.job.Next(snapshot); found {
			if next, joins := t.joinedBy(w); joins {
				t.running.interrupt(conversation, next, t.merges())
			}
		}
		return nil
	})
}

// heedEvery bounds how late a turn hears of a message that another process received.
const heedEvery = 250 * time.Millisecond

// keepHeeding calls heed until stop is called, which waits for it.
func (t *turn) keepHeeding(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var heeding sync.WaitGroup
	heeding.Go(func() {
		for {
			select {
			case <-time.After(heedEvery):
				_ = t.heed(ctx) // the turn's own commit will report an outage
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		heeding.Wait()
	}
}

// stopped ends a stop that has come up in its lane, and so has nothing left before it.
func (t *turn) stopped(o *outbox) {
	conversation, user := t.place.Conversation(), t.first().Message.Sender
	stop, _ := o.db.StopAsked(conversation, user)
	if !stop.Heeded && !t.first().Pressed {
		o.tell(t.place, t.member.Lang, text.P("turn.nothing_to_stop"))
	}
	if o.db.DeleteStop(conversation, user); stop.Queued > 1 {
		o.db.PutStop(conversation, user, records.Stop{Queued: stop.Queued - 1})
	}
}
