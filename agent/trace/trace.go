// Package trace presents the tasks that the harness has recorded: what the
// model was sent, where each part came from, what it chose, and what that cost.
//
// It only reads. Nothing that it returns holds a contact detail or a model's
// reasoning, so a trace can be shared with whoever may see the conversation.
package trace

import "daren/store/records"

// Usage is what some model calls consumed. Tokens are the provider's counts.
type Usage struct {
	ModelCalls int     `json:"model_calls"`
	Input      int     `json:"input_tokens"`
	Cached     int     `json:"cached_tokens"` // part of Input
	Output     int     `json:"output_tokens"`
	Cost       float64 `json:"cost"` // at the configured prices
}

// UsageOf adds up some steps.
func UsageOf(steps ...records.TaskStep) (u Usage) {
	for _, step := range steps {
		u = u.Plus(Usage{1, step.Input, step.Cached, step.Output, step.Cost})
	}
	return u
}

// Plus returns the sum of two usages.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.ModelCalls + v.ModelCalls, u.Input + v.Input, u.Cached + v.Cached, u.Output + v.Output, u.Cost + v.Cost}
}
