package records

import (
	"encoding/json"
	"iter"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store"
)

//	("task", tenant, started, task) → Task
//	("prefix", tenant, hash)        → Prefix

// A TaskState is where one turn stands.
type TaskState string

// The states. Only the last four are stored.
const (
	TaskPending      TaskState = "pending"
	TaskRunning      TaskState = "running"
	TaskWaitingTool  TaskState = "waiting_tool"
	TaskWaitingInput TaskState = "waiting_input" // on a question or a card
	TaskSucceeded    TaskState = "succeeded"
	TaskFailed       TaskState = "failed"
	TaskTerminated   TaskState = "terminated" // stopped by a person or a limit
)

// A Task is the trace of one turn. It points into the transcript, and copies none of it.
type Task struct {
	ID           string             `json:"id"`
	Conversation ConversationID     `json:"conversation"`
	Scope        access.Scope       `json:"scope"`
	Member       access.MemberID    `json:"member"`
	Project      campaign.ProjectID `json:"project,omitempty"` // in focus when it ended
	Input        string             `json:"input"`             // masked
	Started      time.Time          `json:"started"`
	Took         time.Duration      `json:"took"`
	State        TaskState          `json:"state"`
	Reason       string             `json:"reason,omitempty"` // why it failed or was terminated
	Prefix       string             `json:"prefix,omitempty"` // the hash of its [Prefix]
	From         int                `json:"from"`             // its first entry in the transcript
	Steps        []TaskStep         `json:"steps,omitempty"`
	Reply        string             `json:"reply,omitempty"` // as it was shown
	Question     bool               `json:"question,omitempty"`
	Proposal     access.ProposalID  `json:"proposal,omitempty"`
}

// A TaskStep is one model call, and the tool calls that it made.
type TaskStep struct {
	// Sent is the history of the request. It is empty for a summary, and for a
	// request whose messages were not kept.
	Sent     Window        `json:"sent"`
	Summary  bool          `json:"summary,omitempty"` // it folded old turns
	Model    string        `json:"model"`
	Took     time.Duration `json:"took"`
	Input    int           `json:"input"` // tokens, as the provider reported them; 0 if it did not
	Cached   int           `json:"cached"`
	Output   int           `json:"output"`
	Cost     float64       `json:"cost,omitempty"`
	Error    string        `json:"error,omitempty"`
	Calls    []TaskCall    `json:"calls,omitempty"`
	Findings []string      `json:"findings,omitempty"` // what grounding held against its text
}

// A TaskCall is one tool call.
type TaskCall struct {
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
	Status string          `json:"status"`
	Reason string          `json:"reason,omitempty"`
	// Deflected marks a question that the focus answered, so that nobody was asked.
	Deflected bool `json:"deflected,omitempty"`
}

// A Prefix is the fixed start of requests, stored once for all the tasks that share it.
type Prefix struct {
	Hash   string          `json:"hash"`
	System string          `json:"system"`
	Skills string          `json:"skills"` // a hash of every skill, bodies included
	Tools  json.RawMessage `json:"tools"`  // a list of name, description and schema
}

// PutTask saves a trace, and its prefix if that is new.
func (w *Writer) PutTask(t Task, p Prefix) {
	store.Save(w.tx, w.key("task", store.Ordinal(t.Started.UnixNano()), t.ID), t)
	if key := w.key("prefix", p.Hash); w.kv.Get(key) == nil {
		store.Save(w.tx, key, p)
	}
}

// Tasks returns the traces, newest first.
func (r *Reader) Tasks() iter.Seq[Task] {
	return each(r, store.Under(r.key("task")).Backward(), staffOnly[Task](r))
}

// Prefix returns the prefix with the given hash.
func (r *Reader) Prefix(hash string) (Prefix, bool) {
	return load(r, r.key("prefix", hash), staffOnly[Prefix](r))
}
