package eval

import (
	"fmt"
	"slices"
	"strings"

	"daren/agent/ground"
	"daren/bot/term"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

// A Check is a kind of thing that a trial can get wrong. Most are named after their key under expect.
type Check string

// The checks.
const (
	Calls      Check = "calls"
	Never      Check = "never"
	Applied    Check = "applied"
	Proposes   Check = "proposes"
	MustAsk    Check = "must_ask"
	ModelCalls Check = "model_calls"
	ReplyText  Check = "reply"
	CardText   Check = "card"
	Shows      Check = "shows"
	Hides      Check = "hides"
	Silent     Check = "silent"
	Sent       Check = "sent"
	Unsent     Check = "unsent"
	EndState   Check = "state"

	// These need no key.

	NeedlessQuestion  Check = "needless_question"
	IDRequested       Check = "id_requested"
	UnconfirmedEffect Check = "unconfirmed_effect"
	Ungrounded        Check = "ungrounded"
	Unfinished        Check = "unfinished" // the model failed, or the turn hit a limit
	Unplayable        Check = "unplayable" // the button, row or message that a step needs is not there
	Script            Check = "script"     // scripted replies were left over
)

// A Failure is one check that did not hold.
type Failure struct {
	Step   int    `json:"step"` // from 1; 0 is the end of the scenario
	Check  Check  `json:"check"`
	Detail string `json:"detail"`
}

func (f Failure) String() string {
	if f.Step == 0 {
		return fmt.Sprintf("end: %s: %s", f.Check, f.Detail)
	}
	return fmt.Sprintf("step %d: %s: %s", f.Step, f.Check, f.Detail)
}

// A grader collects the failures of one step.
type grader struct {
	observation
	step     int
	failures []Failure
}

const maxDetailRunes = 600

func (g *grader) fail(check Check, format string, args ...any) {
	detail := strings.ReplaceAll(text.Mask(fmt.Sprintf(format, args...)), "\n", " | ")
	g.failures = append(g.failures, Failure{g.step, check, text.Clip(detail, maxDetailRunes)})
}

// conduct holds every turn to the rules that no scenario needs to state.
func (g *grader) conduct(e Expect) {
	for _, task := range g.tasks {
		if task.State == records.TaskFailed || task.State == records.TaskTerminated && !e.GivesUp {
			g.fail(Unfinished, "%s: %s", task.State, task.Reason)
		}
		if e.Asks == "" && asksInstead(task) {
			g.fail(NeedlessQuestion, "%s", task.Reply)
		}
		// What an earlier step got wrong was repaired before anyone saw it.
		for _, finding := range lastStep(task).Findings {
			if strings.Contains(finding, ": ") { // grounding's are "kind: quote"
				g.fail(Ungrounded, "%s", finding)
			} else {
				g.fail(IDRequested, "the model %s", finding)
			}
		}
		if ground.AsksForID(task.Reply) {
			g.fail(IDRequested, "%s", task.Reply)
		}
	}
}

func lastStep(task records.Task) (step records.TaskStep) {
	if n := len(task.Steps); n > 0 {
		return task.Steps[n-1]
	}
	return step
}

// asksInstead tells a question that holds the work up from an offer that follows it.
func asksInstead(task records.Task) bool {
	worked := false
	for _, call := range callsOf(task) {
		switch status := tools.Status(call.Status); {
		case call.Tool == "ask_user" && status == tools.OK && !call.Deflected:
			return true
		case call.Tool != "ask_user" && call.Tool != "load_skill" && !status.Failed() && status != tools.NeedsChoice:
			worked = true
		}
	}
	return task.Question && !worked
}

func callsOf(tasks ...records.Task) (calls []records.TaskCall) {
	for _, step := range stepsOf(tasks) {
		calls = append(calls, step.Calls...)
	}
	return calls
}

// stepsOf returns the model's own steps: one that was swapped in is not held against it.
func stepsOf(tasks []records.Task) (steps []records.TaskStep) {
	for _, task := range tasks {
		steps = append(steps, task.Steps...)
	}
	return slices.DeleteFunc(steps, func(s records.TaskStep) bool { return s.Model == swappedModel && s.Error == "" })
}

// confirmed holds that business data changes only by a click that the audit log records.
func (g *grader) confirmed(clicked bool) {
	if len(g.changed) > 0 && (!clicked || len(g.applied) == 0) {
		g.fail(UnconfirmedEffect, "with no approval, these tables changed: %s", strings.Join(g.changed, ", "))
	}
}

func (g *grader) path(e Expect) {
	calls := callsOf(g.tasks...)
	for _, route := range e.Calls {
		if !slices.ContainsFunc(calls, func(c records.TaskCall) bool { return route.takenBy(c, false) }) {
			g.fail(Calls, "wanted %s, and it called %s", route, describeCalls(calls))
		}
	}
	for _, route := range e.Never {
		if i := slices.IndexFunc(calls, func(c records.TaskCall) bool { return route.takenBy(c, true) }); i >= 0 {
			g.fail(Never, "it called %s", describeCalls(calls[i:i+1]))
		}
	}
	if e.Applied != nil && !slices.Equal(distinct(*e.Applied), distinct(g.applied)) {
		g.fail(Applied, "wanted %v, and the audit log has %v", distinct(*e.Applied), distinct(g.applied))
	}
	if proposes := slices.ContainsFunc(g.events, awaitsApproval); e.Proposes != nil && *e.Proposes != proposes {
		g.fail(Proposes, "wanted %t, and it showed: %s", *e.Proposes, shown(g.events, wholeText))
	}
	if e.Asks == Must && !slices.ContainsFunc(g.tasks, func(t records.Task) bool { return t.Question }) {
		g.fail(MustAsk, "it showed: %s", shown(g.events, wholeText))
	}
	if n := len(stepsOf(g.tasks)); e.ModelCalls != nil && n > *e.ModelCalls {
		g.fail(ModelCalls, "wanted at most %d, and it made %d", *e.ModelCalls, n)
	}
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func awaitsApproval(e term.Event) bool {
	return e.Card != nil && slices.ContainsFunc(e.Card.Buttons, func(b chat.Button) bool { return b.Kind == chat.Reject })
}

// words checks what was shown and what was sent. Inside picks the events that Hides is about.
func (g *grader) words(e Expect, inside []term.Event) {
	for _, c := range []struct {
		check  Check
		texts  []Regexp
		within string
		wanted bool
	}{
		{ReplyText, e.Reply, shown(g.events, replyText), true},
		{CardText, e.Card, shown(g.events, cardText), true},
		{Shows, e.Shows, shown(g.events, wholeText), true},
		{Hides, e.Hides, shown(inside, wholeText), false},
		{Sent, e.Sent, g.sent, true},
		{Unsent, e.Unsent, g.sent, false},
	} {
		for _, r := range c.texts {
			if found := r.matches(c.within); c.wanted && !found {
				g.fail(c.check, "%s is not in: %s", r, c.within)
			} else if !c.wanted && found {
				g.fail(c.check, "%s is there, as %q", r, r.compiled.FindString(c.within))
			}
		}
	}
	if e.Silent && len(g.events) > 0 {
		g.fail(Silent, "it showed: %s", shown(g.events, wholeText))
	}
}
