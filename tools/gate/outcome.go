package gate

import (
	"cmp"
	"strings"

	"daren/store/records"
	"daren/tools"
)

// Receipt returns what came of an approved proposal, as the result of its call.
func Receipt(p records.Proposal) tools.Result {
	result := tools.Result{Status: tools.OK, Applied: true, View: p.View}
	for _, outcome := range p.Outcomes {
		result.Reason, result.Data = outcome.Reason, outcome.Data
		if outcome.Partial {
			result.Status = tools.Partial
		}
	}
	if p.State == records.Failed {
		result.Status, result.Reason = tools.Failed, cmp.Or(result.Reason, strings.Join(p.View.Text(), " "))
	}
	return result
}
