package model

import "encoding/json"

// A Role is who a message is from.
type Role string

// The roles. The system text is part of a [Prefix], not of the history.
const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// A Message is one entry of a conversation, in no provider's form.
type Message struct {
	Role   Role
	Text   string
	Calls  []Call // of an Assistant
	CallID string // of a ToolResult
}

// A Call asks for a tool.
type Call struct {
	ID   string // never empty, and unique within its message
	Name string
	Args json.RawMessage // always a JSON object
	// Broken marks arguments that were cut off or malformed. Args is then {},
	// and the call must be answered with an error, not run.
	Broken bool
}

// Wire is a message as it is sent and stored, reasoning state included.
type Wire struct {
	Dialect string // which provider and API JSON is for
	JSON    []byte
}

// A Tool is one entry of the catalogue.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Usage is what one call consumed. Cached tokens are part of Input.
type Usage struct {
	Reported bool    `json:"reported"` // false when the provider said nothing
	Input    int     `json:"input"`
	Cached   int     `json:"cached"`
	Output   int     `json:"output"`
	Cost     float64 `json:"cost,omitempty"` // an estimate at the configured prices, not a booked sum
}

// A Reply is one step of the model.
type Reply struct {
	Message
	Wire  Wire // what goes into the history
	Usage Usage
	Model string // the one that answered, which may be the fallback
}
