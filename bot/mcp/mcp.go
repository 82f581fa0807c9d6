// Package mcp is a front door to the gate for programs such as Codex, Claude
// and ChatGPT. Nothing that a client's model can write confirms anything: an
// effect waits for the person's answer to a form, or for their click in chat.
//
// It has two halves, so that a process can speak the protocol for days without
// holding the store:
//
//	client ⇄ server (stdio or HTTP) ⇄ Relay ⇄ Desk ⇄ gate
//
// All that passes between them is a [Request] and a [Reply], as plain data.
package mcp

import (
	"context"
	"encoding/json"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store/records"
	"daren/tools"
)

// A Relay takes one member's request to a [Desk], in this process or another.
type Relay func(context.Context, Request) (Reply, error)

// A Request calls a tool or, with no tool, asks for the [Menu].
type Request struct {
	Tool  string          `json:"tool,omitempty"`
	Args  json.RawMessage `json:"args,omitempty"`
	Focus records.Focus   `json:"focus,omitzero"`
	// CanAsk says that the client can put a form to its person.
	CanAsk bool    `json:"can_ask,omitempty"`
	Answer *Answer `json:"answer,omitempty"`
}

// An Answer is what a client says that its person did with a [Question].
type Answer struct {
	Proposal access.ProposalID `json:"proposal"`
	Verdict  Verdict           `json:"verdict"`
}

// A Verdict is the gist of an answer.
type Verdict string

// The verdicts.
const (
	Approved   Verdict = "approved"
	Declined   Verdict = "declined"
	Unanswered Verdict = "unanswered" // the form was closed, or never shown
)

// A Reply holds a menu, a question or an outcome. Contact details in it are masked.
type Reply struct {
	Menu     Menu      `json:"menu,omitzero"`
	Question *Question `json:"question,omitempty"`

	Outcome  Outcome        `json:"outcome,omitzero"`
	Document *chat.Document `json:"document,omitempty"`
	Focus    records.Focus  `json:"focus,omitzero"` // after the call
}

// A Menu is what one member is offered.
type Menu struct {
	Tools  []Tool  `json:"tools"`
	Skills []Skill `json:"skills"`
}

// A Tool is an entry of the catalogue.
type Tool struct {
	Name       string          `json:"name"`
	Line       string          `json:"line"`
	Schema     json.RawMessage `json:"schema"`
	Effect     tools.Effect    `json:"effect"`
	Idempotent bool            `json:"idempotent"`
	Outside    bool            `json:"outside"` // it reaches beyond the store
}

// A Skill is offered as a resource.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Body        string `json:"body"`
}

// A Question is a stored proposal that waits for the client's person.
type Question struct {
	Proposal access.ProposalID `json:"proposal"`
	Preview  string            `json:"preview"`
	Confirm  string            `json:"confirm"` // the words of the approving button
}

// An Outcome is the structured result of every tool.
type Outcome struct {
	Status   tools.Status      `json:"status"`
	Reason   string            `json:"reason,omitempty"`
	Proposal access.ProposalID `json:"proposal,omitempty"`
	Preview  []string          `json:"preview,omitempty"`
	Receipt  []string          `json:"receipt,omitempty"`
	Data     json.RawMessage   `json:"data,omitempty"`
}
