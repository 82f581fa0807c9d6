package trace

import (
	"encoding/json"
	"fmt"
	"slices"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

// A Message is one entry of a transcript, without its reasoning.
type Message struct {
	// Seq is its place in the transcript. The two that summarise old turns are -2 and -1.
	Seq    int            `json:"seq"`
	Role   model.Role     `json:"role"`
	Text   string         `json:"text,omitempty"`
	Calls  []Call         `json:"calls,omitempty"`
	Pieces []prompt.Piece `json:"pieces"`
}

// A Call is a tool call as the model wrote it.
type Call struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
}

// Messages returns a window of a task's conversation, with contact details masked.
func Messages(snapshot store.Reader, tenant access.TenantID, task records.Task, w records.Window) ([]Message, error) {
	if w == (records.Window{}) {
		return nil, nil
	}
	// A transcript is kept under the scope of its room.
	db := records.Read(snapshot, access.Caller{Tenant: tenant, Scope: task.Scope})
	stored := db.Transcript(task.Conversation, w, records.Transcript{})
	var messages []Message
	for i, entry := range slices.Concat(stored.Summary, stored.Entries) {
		m, err := decode(entry)
		if err != nil {
			return nil, fmt.Errorf("task %s: %w", task.ID, err)
		}
		if m.Seq = i - len(stored.Summary); m.Seq >= 0 {
			m.Seq += w.From
		}
		messages = append(messages, m)
	}
	return messages, nil
}

func decode(entry records.Entry) (Message, error) {
	said, err := model.Decode(model.Wire{Dialect: entry.Dialect, JSON: entry.Message})
	if err != nil {
		return Message{}, err
	}
	m := Message{Role: said.Role, Text: text.Mask(said.Text)}
	for _, call := range said.Calls {
		m.Calls = append(m.Calls, Call{call.Name, text.MaskJSON(call.Args)})
	}
	return m, json.Unmarshal(entry.Pieces, &m.Pieces)
}
