package trace

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"daren/agent/prompt"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

// A Detail is all that is known of one task.
type Detail struct {
	Summary
	Hashes   Hashes    `json:"hashes,omitzero"`
	System   string    `json:"system,omitempty"`
	Offered  []Tool    `json:"tools_offered,omitempty"`
	Requests []Request `json:"requests"`
	Ladder   []Supply  `json:"ladder"`
	Warnings []string  `json:"warnings,omitempty"`
}

// Hashes tell apart the versions of what every request starts with.
type Hashes struct {
	Prompt    string `json:"prompt"`
	Skills    string `json:"skills"`
	Catalogue string `json:"catalogue"`
}

// A Tool is one entry of the catalogue.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// A Request is one model call: what was sent, and what came back.
type Request struct {
	Model string        `json:"model"`
	Took  time.Duration `json:"took"`
	Usage
	Folds bool `json:"folds,omitempty"` // it summarised old turns
	// Messages follow the system text. A fold's are not kept, nor are those that a provider refused.
	Messages []Message `json:"messages,omitempty"`
	Context  Context   `json:"context,omitzero"`

	Said     string             `json:"said,omitempty"`
	Calls    []records.TaskCall `json:"calls,omitempty"`
	Findings []string           `json:"findings,omitempty"`
	Error    string             `json:"error,omitempty"`
}

// Open returns the detail of the task whose id starts with prefix.
func (l Log) Open(prefix string) (Detail, error) {
	task, err := l.Find(prefix)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Summary: l.summarise(task), Requests: []Request{}}
	fixed, found := l.db().Prefix(task.Prefix)
	if found && fixed.Tools != nil && len(task.Steps) > 0 {
		d.System, d.Hashes = text.Mask(fixed.System), Hashes{hash(fixed.System), fixed.Skills, hash(string(fixed.Tools))}
		if err := json.Unmarshal(fixed.Tools, &d.Offered); err != nil {
			return Detail{}, fmt.Errorf("the catalogue of task %s: %w", task.ID, err)
		}
	}
	for _, step := range task.Steps {
		r, err := l.request(task, step)
		if err != nil {
			return Detail{}, err
		}
		if len(r.Messages) > 0 {
			r.Context = weigh(fixed, r.Messages, task.From)
		}
		d.Requests = append(d.Requests, r)
	}
	d.Ladder, d.Warnings = d.climb(task.From), d.warnings()
	return d, nil
}

func (l Log) request(task records.Task, step records.TaskStep) (Request, error) {
	r := Request{
		Model: step.Model, Took: step.Took, Usage: UsageOf(step), Folds: step.Summary,
		Calls: slices.Clone(step.Calls), Findings: step.Findings, Error: text.Mask(step.Error),
	}
	for i := range r.Calls {
		r.Calls[i].Args = text.MaskJSON(r.Calls[i].Args)
	}
	window := step.Sent
	answered := window.To > 0 && step.Error == ""
	if answered {
		window.To++ // the reply is the next entry
	}
	messages, err := Messages(l.Snapshot, l.Tenant, task, window)
	if last := len(messages) - 1; answered && last >= 0 && messages[last].Seq == step.Sent.To {
		if messages[last].from(prompt.Reply) {
			r.Said = messages[last].Text
		}
		messages = messages[:last]
	}
	r.Messages = messages
	return r, err
}

func (m Message) from(source prompt.Source) bool {
	return slices.ContainsFunc(m.Pieces, func(p prompt.Piece) bool { return p.Source == source })
}

// lastSent returns the last request whose messages were kept.
func (d Detail) lastSent() Request {
	for _, r := range slices.Backward(d.Requests) {
		if len(r.Messages) > 0 {
			return r
		}
	}
	return Request{}
}

func (d Detail) warnings() (warnings []string) {
	for i, r := range d.Requests {
		if c := r.Context; c.Varying > 0 && c.TaskShare() < leastTaskShare {
			warnings = append(warnings, fmt.Sprintf("request %d: task content is %d%% of the non-fixed context, under %d%%; the rest is %s",
				i+1, c.TaskShare(), leastTaskShare, c.describeRest()))
		}
	}
	return warnings
}

func hash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:6])
}

// A Supply is something that one rung of the ladder gave the model.
type Supply struct {
	Rung int    `json:"rung"`
	What string `json:"what"`
}

const (
	rungContext   = 2
	rungReads     = 3
	rungInference = 4
	rungAsk       = 5
)

// climb says which rung supplied what, to the task whose first entry is from.
func (d Detail) climb(from int) []Supply {
	ladder := []Supply{}
	add := func(rung int, what string) {
		if s := (Supply{rung, what}); rung > 0 && !slices.Contains(ladder, s) {
			ladder = append(ladder, s)
		}
	}
	messages := d.lastSent().Messages
	for i, m := range messages {
		for _, piece := range m.Pieces {
			switch source := piece.Source; {
			case m.Seq >= from && source != prompt.Reply && source.Rung() != prompt.ToolResult.Rung(), source == prompt.Summary:
				add(source.Rung(), string(source))
			case m.Seq < from && stands(source) && bearsOnTask(source, false, messages[i+1:]):
				add(source.Rung(), string(source)+" from an earlier turn")
			case m.Seq < from:
				add(1, "earlier turns")
			}
		}
	}
	for _, r := range d.Requests {
		for _, call := range r.Calls {
			add(supplied(call))
		}
	}
	if d.State == records.TaskWaitingInput && d.Card == "" && !slices.ContainsFunc(ladder, func(s Supply) bool { return s.Rung == rungAsk }) {
		add(rungAsk, "a question in the reply")
	}
	slices.SortStableFunc(ladder, func(a, b Supply) int { return a.Rung - b.Rung })
	return ladder
}

// supplied returns the rung that a call stands for, or 0.
func supplied(call records.TaskCall) (rung int, what string) {
	var args struct {
		Assumed         []string
		Question, Needs string
	}
	_ = json.Unmarshal(call.Args, &args) // a model may write anything; what cannot be read supplied nothing
	switch status := tools.Status(call.Status); {
	case status.Failed(), call.Tool == "load_skill", call.Tool == "answer_privately":
		return 0, ""
	case call.Deflected:
		return rungContext, args.Needs + ", in place of a question"
	case call.Tool == "ask_user":
		return rungAsk, "asked: " + args.Question
	case len(args.Assumed) > 0:
		return rungInference, "assumed " + strings.Join(args.Assumed, ", ") + " in " + call.Tool
	case status == tools.NeedsConfirmation:
		return 0, ""
	default:
		return rungReads, call.Tool
	}
}
