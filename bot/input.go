package bot

import (
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
)

// An input is the body of a turn's work: a message, or something that stands for one.
type input struct {
	ID       string       `json:"id"` // of its task, and of the post that answers it
	Message  chat.Message `json:"message"`
	Received time.Time    `json:"received"`

	Stop    bool               `json:"stop,omitempty"`
	Pressed bool               `json:"pressed,omitempty"` // a button made it
	Chosen  campaign.ProjectID `json:"chosen,omitempty"`
	Resumed bool               `json:"resumed,omitempty"`
	// ReplyTo is set when it is answered elsewhere than it was said: by DM, for a group that outsiders can read.
	ReplyTo chat.Address `json:"reply_to,omitzero"`
}

func (in input) typed() bool {
	return !in.Stop && !in.Pressed && !in.Resumed && in.ReplyTo == chat.Address{}
}

// senderOf returns whose turn some work is, so that one person's many conversations cannot hold every worker.
func senderOf(w store.Work) string {
	in, _ := queue.Decode[input](w) // its turn reports a body that cannot be read
	return string(in.Message.Sender)
}

func turnOf(w store.Work) string {
	in, _ := queue.Decode[input](w) // its turn reports a body that cannot be read
	return in.ID
}

// inputAt returns an input that stands for user saying words at place.
func (b *Bot) inputAt(place records.Place, user chat.UserID, words string) input {
	return input{ID: records.NewID[string](), Received: b.Now(), Message: chat.Message{
		ID: place.To.Answers, Room: place.To.Room, Direct: place.To.User != "", Thread: place.To.Thread, Sender: user, Text: words,
	}}
}

func (s *Surface) answerPlace(in input) records.Place {
	if in.ReplyTo != (chat.Address{}) {
		return records.Place{Surface: s.name, To: in.ReplyTo}
	}
	return s.placeOf(in.Message)
}

func (o *outbox) enqueueTurn(place records.Place, in input) {
	conversation := place.Conversation()
	if in.Stop {
		stop, _ := o.db.StopAsked(conversation, in.Message.Sender)
		stop.Queued++
		o.db.PutStop(conversation, in.Message.Sender, stop)
	}
	o.tx.Enqueue(store.Work{
		Kind: o.kind(turnWork, place.Surface), Lane: o.label("conversation", string(conversation)), Body: store.Encode(o.tx, in),
	})
}

// Unfinished returns the queued inputs as tasks, and then what the agent is doing with those that it has begun.
func (b *Bot) Unfinished(snapshot store.Reader) []records.Task {
	db := records.Read(snapshot, access.System(b.Tenant))
	var tasks []records.Task
	surfaces := []access.Surface{access.Browser, access.Terminal}
	for _, p := range b.Platforms {
		surfaces = append(surfaces, p.Name)
	}
	for _, surface := range surfaces {
		for _, w := range queue.Waiting(snapshot, b.kind(turnWork, surface)) {
			in, err := queue.Decode[input](w)
			if err != nil || in.Stop {
				continue
			}
			state := records.TaskPending
			if queue.Running(snapshot, w, b.Now()) { // perhaps in another process
				state = records.TaskRunning
			}
			tasks = append(tasks, records.Task{
				ID: in.ID, Conversation: (&Surface{name: surface}).answerPlace(in).Conversation(), State: state,
				Member: whoever(db, surface, in.Message.Sender).ID, Input: text.Mask(in.Message.Text), Started: in.Received,
			})
		}
	}
	if b.Agent != nil {
		for _, live := range b.Agent.Live() {
			if live.Tenant == b.Tenant {
				tasks = append(tasks, live.Task)
			}
		}
	}
	return tasks
}
