package agent

import (
	"daren/agent/model"
	"daren/tools"
)

// cardsAnswer reports whether a step's cards are the whole answer, which saves the model call that would only
// introduce them. The model must have said so of every call, and anything but a full card goes back to it.
func (t *turn) cardsAnswer(calls []model.Call, results []tools.Result) bool {
	for i, result := range results {
		if !tools.IsFinal(calls[i].Args) || result.Status != tools.OK || result.Quiet || result.View.IsZero() {
			return false
		}
	}
	return t.replans == 0 // even a failure that another route seems to have mended needs a word
}
