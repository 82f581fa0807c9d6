package agent

import (
	"bytes"
	"context"
	"slices"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

const (
	// A call that is made this often in one turn will not give a new answer.
	maxSameCall     = 3
	maxCallsInStep  = 20
	maxResultRunes  = 12000
	awaitingAClick  = "A card is shown. Nothing has changed until someone clicks it."
	questionIsShown = "The question is shown."
)

// A shown is a read's result, which may become a card.
type shown struct {
	tool   string
	step   int
	result tools.Result
}

// A failure is a call that went wrong and has not been made good.
type failure struct {
	tool, reason string
	slip         bool // the call itself was wrong, so any other route mends it
}

// act runs a step's calls and answers each of them. It reports whether the turn is over.
func (t *turn) act(ctx context.Context, m model.Message) (over bool) {
	t.report(records.TaskWaitingTool)
	looping := false
	for _, call := range m.Calls {
		key := call.Name + string(call.Args)
		t.calls[key]++
		looping = looping || t.calls[key] >= maxSameCall
	}
	results := t.run(ctx, m.Calls)

	t.failures = slices.DeleteFunc(t.failures, func(f failure) bool {
		return f.slip || slices.ContainsFunc(m.Calls, func(c model.Call) bool { return c.Name == f.tool })
	})
	failed := false
	for i, call := range m.Calls {
		traced := records.TaskCall{Tool: call.Name, Args: text.MaskJSON(call.Args)}
		result := t.intercept(call, results[i], &traced)
		traced.Status, traced.Reason = string(result.Status), text.Mask(result.Reason)
		t.step().Calls = append(t.step().Calls, traced)
		t.record(call, result)
		failed = failed || result.Status.Failed()
	}
	if failed {
		t.replans++
	}

	switch {
	case ctx.Err() != nil:
		t.out = Outcome{turn: t} // the loop says why
		return false
	case t.out.Private:
		t.out = Outcome{turn: t, Private: true}
	case t.out.Draft.Proposal != nil || t.out.Asked:
		t.accompany(m.Text)
	case t.cardsAnswer(m.Calls, results):
		t.accompany(m.Text)
		t.out.Asked = t.out.Asked || isQuestion(t.out.Reply)
	case looping:
		t.giveUp("repeated call", text.P("turn.going_in_circles"))
	case t.replans > t.Limits.Replans:
		t.giveUp("replan limit", text.P("turn.kept_failing"))
	default:
		return false
	}
	return true
}

// run sends a step's calls through the gate, unless the step itself is unsound.
func (t *turn) run(ctx context.Context, calls []model.Call) []tools.Result {
	var unsound error
	switch {
	case slices.ContainsFunc(calls, func(c model.Call) bool { return c.Broken }):
		// The rest of a step that was cut off would make half a card.
		unsound = fault.New(fault.Invalid, "turn.broken_call")
	case len(calls) > maxCallsInStep:
		unsound = fault.New(fault.Invalid, "turn.too_many_calls", maxCallsInStep)
	}
	if unsound != nil {
		return slices.Repeat([]tools.Result{tools.Failure(unsound, t.lang)}, len(calls))
	}

	// The same call twice in one step is one call: a paid one must not be charged double.
	var distinct []gate.Call
	position := make([]int, len(calls))
	for i, call := range calls {
		position[i] = slices.IndexFunc(distinct, func(c gate.Call) bool { return c.Tool == call.Name && bytes.Equal(c.Args, call.Args) })
		if position[i] < 0 {
			position[i], distinct = len(distinct), append(distinct, gate.Call{Tool: call.Name, Args: call.Args})
		}
	}
	step := t.Gate.Step(ctx, t.in.Actor, t.focus, distinct)
	t.focus = step.Focus
	if step.Draft.Proposal != nil || step.Draft.Replaces != "" {
		t.out.Draft = step.Draft
	}
	results := make([]tools.Result, len(calls))
	for i, at := range position {
		results[i] = step.Results[at]
	}
	return results
}

// record gives the model a call's result, and keeps what the user may need to see of it.
func (t *turn) record(call model.Call, result tools.Result) {
	said, source := result.ForModel(), prompt.ToolResult
	switch {
	case result.Status == tools.NeedsConfirmation:
		said = awaitingAClick
	case result.Status.Failed():
		slip := result.Code == fault.Invalid || result.Code == fault.NotFound || result.Code == fault.Conflict
		if result.Code == fault.NotFound || call.Name == askUser {
			source = prompt.Miss
		}
		// A look-up that was merely misspelt is no news to the user, nor a call that failed only with another.
		i := slices.IndexFunc(t.prefix.tools, func(tool *tools.Tool) bool { return tool.Name == call.Name })
		if misspelt := !call.Broken && (i < 0 || t.prefix.tools[i].Effect == tools.Read && result.Code == fault.Invalid); !misspelt && !result.HeldBack {
			t.failures = append(t.failures, failure{call.Name, result.Reason, slip})
		}
	case call.Name == loadSkill:
		source = prompt.Skill
	case !result.View.IsZero():
		t.shown = append(t.shown, shown{call.Name, len(t.task.Steps), result})
	}
	if source != prompt.Skill {
		said = prompt.Inert(text.Clip(said, maxResultRunes))
	}
	piece := prompt.Plain(source, said)
	t.history.add(t.Model.Encode(model.Message{Role: model.ToolResult, CallID: call.ID, Text: piece.Text}), piece)
}

// withholdResults replaces this turn's tool results, one of which a provider's
// moderation may have refused. It reports whether there were any.
func (t *turn) withholdResults() (found bool) {
	piece := prompt.Plain(prompt.Harness, "The model provider refused to read this result. The user sees its card, if it has one.")
	for i, entry := range t.history.fresh {
		if m, err := model.Decode(wireOf(entry)); err == nil && m.Role == model.ToolResult {
			t.history.fresh[i] = newEntry(t.Model.Encode(model.Message{Role: m.Role, CallID: m.CallID, Text: piece.Text}), piece)
			found = true
		}
	}
	return found
}

func replyTokens(m model.Message) int {
	tokens := prompt.Tokens(m.Text)
	for _, call := range m.Calls {
		tokens += prompt.Tokens(call.Name + string(call.Args))
	}
	return tokens
}
