package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A turn is the state of one run of the loop.
type turn struct {
	*Agent
	in     Input
	lang   text.Lang
	prefix prefix

	conversation records.Conversation
	history      transcript
	focus        records.Focus // as tools see it, step by step
	opening      records.Focus // as the turn began
	notes        []records.Note
	receipts     int           // how many of the conversation's are new in this turn
	oldSkills    int           // how many of the conversation's were loaded in earlier turns
	waiting      bool          // the person has an open card
	lookalikes   *tools.Choice // the projects that the message may mean, if it fits several

	task      records.Task
	shown     []shown
	failures  []failure
	replans   int
	calls     map[string]int // how often each call was made, by its tool and arguments
	deflected []string       // the needs that the focus has answered
	repaired  bool
	recovered []model.Kind
	unfold    func()
	out       Outcome
}

var errOutOfTime = errors.New("the turn ran out of time")

// Turn answers one input. Its error is the store's or ctx's: whatever goes
// wrong with the model or a tool is an outcome, to be told to the person.
func (a *Agent) Turn(ctx context.Context, in Input) (*Outcome, error) {
	caller := in.Actor.Caller()
	t := &turn{Agent: a, in: in, lang: in.Actor.Member.Lang, calls: map[string]int{}}
	t.out.turn = t
	t.task = records.Task{
		ID: in.ID, Conversation: in.Actor.Conversation, Scope: caller.Scope, Member: caller.Member,
		Input: text.Mask(in.Text), Started: a.Now(), State: records.TaskSucceeded,
	}
	t.prefix = a.prefixFor(caller)
	t.task.Prefix = t.prefix.record.Hash
	t.report(records.TaskRunning)
	defer t.leave()

	// A stopped turn still needs its conversation, in order to record that it was stopped.
	var message userMessage
	if err := a.DB.View(context.WithoutCancel(ctx), func(snapshot store.Reader) error {
		message = t.gather(snapshot)
		return nil
	}); err != nil {
		return nil, err
	}
	if t.out.Recall != "" {
		t.task.State, t.task.Proposal = records.TaskWaitingInput, t.out.Recall
		return &t.out, nil
	}

	ctx, cancel := context.WithTimeoutCause(ctx, a.Limits.Time, errOutOfTime)
	defer cancel()
	if totalTokens(t.conversation.Turns) > a.Limits.HistoryTokens {
		t.fold(ctx, a.Limits.HistoryTokens/4, false)
	}
	t.task.From = t.conversation.History.To
	t.say(message)
	if err := t.loop(ctx, message); err != nil {
		return nil, err
	}
	t.task.Took = a.Now().Sub(t.task.Started)
	if t.task.State == records.TaskSucceeded && (t.out.Asked || t.out.Draft.Proposal != nil) {
		t.task.State = records.TaskWaitingInput
	}
	if a.Ended != nil {
		a.Ended(ctx, t.task)
	}
	return &t.out, nil
}

// loop is model, tools, model, until something ends the turn.
func (t *turn) loop(ctx context.Context, message userMessage) error {
	for range t.Limits.Steps {
		reply, err := t.complete(ctx)
		switch cause := context.Cause(ctx); {
		case errors.Is(cause, ErrStopped):
			t.terminate("stopped", t.lang.T("turn.stopped"))
			return nil
		case errors.Is(cause, errOutOfTime):
			t.giveUp("time limit", text.P("turn.out_of_time"))
			return nil
		case cause != nil:
			return cause
		case err != nil:
			if t.recover(ctx, err, message) {
				continue
			}
			t.modelFailed(ctx, err)
			return nil
		}

		t.history.add(reply.Wire, prompt.Piece{Source: prompt.Reply, Tokens: replyTokens(reply.Message)})
		reply.Text = prompt.Untagged(reply.Text)
		if len(reply.Calls) == 0 && t.answer(reply.Text) || len(reply.Calls) > 0 && t.act(ctx, reply.Message) {
			return nil
		}
	}
	t.giveUp("step limit", text.P("turn.out_of_steps", t.Limits.Steps))
	return nil
}

func (t *turn) complete(ctx context.Context) (model.Reply, error) {
	t.report(records.TaskRunning)
	request := model.Request{Prefix: t.prefix.wire, History: t.history.wires(), CacheKey: hash(string(t.in.Actor.Conversation))}
	sent := records.Window{From: t.conversation.History.From, To: t.conversation.History.To + len(t.history.fresh)}
	return t.ask(ctx, t.Model, request, records.TaskStep{Sent: sent})
}

// ask makes one model call, and traces it as step.
func (t *turn) ask(ctx context.Context, client *model.Client, request model.Request, step records.TaskStep) (model.Reply, error) {
	if err := ctx.Err(); err != nil {
		return model.Reply{}, err
	}
	started := t.Now()
	reply, err := client.Complete(ctx, request)
	step.Model, step.Took = reply.Model, t.Now().Sub(started)
	step.Input, step.Cached, step.Output, step.Cost = reply.Usage.Input, reply.Usage.Cached, reply.Usage.Output, reply.Usage.Cost
	if err != nil {
		step.Model, step.Error = client.Name(), text.Mask(err.Error())
	}
	t.task.Steps = append(t.task.Steps, step)
	return reply, err
}

func (t *turn) step() *records.TaskStep { return &t.task.Steps[len(t.task.Steps)-1] }

// recover takes out of the history what made a provider refuse it, once for each kind of refusal.
func (t *turn) recover(ctx context.Context, err error, message userMessage) bool {
	kind := model.KindOf(err)
	if slices.Contains(t.recovered, kind) {
		return false
	}
	t.recovered = append(t.recovered, kind)
	switch kind {
	case model.Moderation:
		if t.withholdResults() {
			t.disownSteps()
			return true
		}
		// It may be something older. If it is not, the fold is undone.
		conversation, history := t.conversation, t.history
		t.unfold = func() { t.conversation, t.history = conversation, history }
		return t.refold(ctx, message)
	case model.Overflow:
		return t.refold(ctx, message)
	default:
		return false
	}
}

// refold folds all earlier turns, and says this turn's message again with the context that went with them.
func (t *turn) refold(ctx context.Context, message userMessage) bool {
	if len(t.conversation.Turns) == 0 {
		return false
	}
	t.disownSteps()
	t.fold(ctx, 0, true)
	rest := t.history.fresh[1:]
	t.history.fresh = nil
	t.say(message)
	t.history.fresh = append(t.history.fresh, rest...)
	return true
}

// disownSteps keeps the trace from pointing at entries that are not what was sent.
func (t *turn) disownSteps() {
	for i := range t.task.Steps {
		t.task.Steps[i].Sent = records.Window{}
	}
}

func (t *turn) modelFailed(ctx context.Context, err error) {
	t.Log.ErrorContext(ctx, "the model failed", "err", err)
	t.task.State, t.task.Reason = records.TaskFailed, text.Mask(err.Error())
	t.out.Notice, t.out.ModelFailed = fault.Say(err, t.lang), true
	t.finish()
	if kind := model.KindOf(err); kind == model.Moderation || kind == model.Overflow || kind == model.Rejected {
		// Kept, these messages could have every later request refused too.
		t.disownSteps()
		if t.unfold != nil {
			t.unfold()
		}
		t.history.fresh, t.conversation.Told, t.conversation.Skills = nil, nil, t.conversation.Skills[:t.oldSkills]
		if kind != model.Rejected {
			return
		}
	} else {
		t.note("(no answer: the model was unavailable)")
	}
	t.offerRetry()
}

func (t *turn) terminate(reason, notice string) {
	t.task.State, t.task.Reason, t.out.Notice = records.TaskTerminated, reason, notice
	t.note("(this turn ended early: " + reason + "; nothing was changed)")
}

// giveUp ends a turn at a limit, saying what is done and what is left.
func (t *turn) giveUp(reason string, why text.Phrase) {
	lines := []string{why.Say(t.lang)}
	var done []string
	for _, s := range t.shown {
		if heading := s.result.View.Heading(); heading != "" && s.result.Status != tools.NeedsChoice && !slices.Contains(done, heading) {
			done = append(done, heading)
		}
	}
	if len(done) > 0 {
		lines = append(lines, t.lang.T("turn.done", strings.Join(done, "; ")))
	}
	lines = append(lines, t.failureLines()...)
	lines = append(lines, t.lang.T("turn.left", text.Clip(text.Clean(t.in.Text), 60)))
	t.terminate(reason, strings.Join(lines, "\n"))
	t.finish()
	t.offerRetry()
}

// note ends the transcript's turn with words that the model did not write.
func (t *turn) note(s string) {
	piece := prompt.Plain(prompt.Harness, s)
	t.history.add(t.Model.Encode(model.Message{Role: model.Assistant, Text: piece.Text}), piece)
}

// maxReceipts is how many a claim of "saved" is checked against.
const maxReceipts = 10

// Commit writes the transcript, the focus and the trace. The caller stores the draft.
func (o *Outcome) Commit(tx store.Tx) {
	t := o.turn
	db, id := records.Write(tx, t.in.Actor.Caller()), t.in.Actor.Conversation
	task := t.task
	task.Project = t.focus.Project
	task.Reply, task.Question = text.Mask(strings.TrimSpace(o.Reply+"\n"+o.Notice)), o.Asked
	if p := o.Draft.Proposal; p != nil {
		task.Proposal = p.ID
	}
	db.PutTask(task, t.prefix.record)
	if o.Recall != "" {
		return
	}

	c := t.history.commit(db, id, t.conversation)
	c.Receipts = c.Receipts[max(0, len(c.Receipts)-maxReceipts):]
	db.PutConversation(id, c)
	db.PutFocus(id, o.Focus())
	for _, note := range t.notes {
		db.DeleteNote(id, note.Seq)
		if note.Member != task.Member {
			moveFocus(tx, t.in.Actor, note)
		}
	}
}
