package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"daren/agent/trace"
	"daren/bot/term"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A Trial is one run of one scenario.
type Trial struct {
	Failures []Failure `json:"failures,omitempty"` // none means that it passed
	trace.Usage
	Took time.Duration `json:"took"` // from the first step to the last
	// Repairs counts the replies that grounding sent back, and that nobody saw.
	Repairs int `json:"repairs"`
	// Transcript is what people said and saw, and the tools that were called.
	Transcript []string `json:"transcript"`
	Tone       *Verdict `json:"tone,omitempty"`
}

// Passed reports whether every check held. Tone is no part of that.
func (t Trial) Passed() bool { return len(t.Failures) == 0 }

// Play runs a scenario once. Its error is a fault in the scenario or the
// machine: whatever the model gets wrong is in the trial's failures.
func Play(ctx context.Context, s Scenario, o Options) (Trial, error) {
	if s.swaps() {
		o.Swap = "" // two wrong steps in a row would use up the model's one repair
	}
	var p player
	err := o.inWorld(ctx, s, func(ctx context.Context, w *world) error {
		p.world = w
		return p.play(ctx, s, o.Swap)
	})
	if err != nil {
		return Trial{}, fmt.Errorf("scenario %s: %w", s.Name, err)
	}
	return p.trial, nil
}

// A player acts the people of a scenario.
type player struct {
	*world
	terminal *term.Client
	screen   screen
	mark     mark
	all      observation
	trial    Trial
}

func (p *player) play(ctx context.Context, s Scenario, swap Swap) (err error) {
	p.terminal = term.Connect(func(in io.Reader, out io.Writer) error {
		return p.tenant.Terminal.Serve(ctx, term.Session{Dir: p.files, Now: p.Now}, in, out)
	})
	defer func() { err = cmp.Or(err, p.terminal.Close()) }()
	if _, err := p.observe(ctx); err != nil { // the set-up is no part of the first step
		return err
	}
	if swap != "" {
		p.swap.hand(swap.reply(s.Language))
	}
	began := time.Now()
	defer func() { p.account(time.Since(began)) }()

	for i, step := range s.Steps {
		g := &grader{step: i + 1}
		if err := p.perform(ctx, g, step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		p.all.add(g.observation)
		if p.trial.Failures = append(p.trial.Failures, g.failures...); stuck(g.failures) {
			return nil
		}
	}
	g := &grader{observation: p.all}
	err = p.grade(ctx, g, s.Expect, p.all.events)
	p.trial.Failures = append(p.trial.Failures, g.failures...)
	return err
}

// stuck reports whether later steps would fail only because this one did.
func stuck(failures []Failure) bool {
	return slices.ContainsFunc(failures, func(f Failure) bool { return f.Check == Unplayable || f.Check == Unfinished })
}

// maxClicks bounds a step that clicks every button of a kind.
const maxClicks = 5

func (p *player) perform(ctx context.Context, g *grader, step Step) (err error) {
	if step.Swap != nil {
		p.swap.hand(*step.Swap)
	}
	if p.script != nil {
		p.script.hand(step.Script...)
	}
	events, err := p.act(ctx, step)
	if missing, ok := errors.AsType[notOnScreen](err); ok {
		g.fail(Unplayable, "%s", missing)
		return nil
	} else if err != nil {
		return err
	}
	if g.observation, err = p.observe(ctx); err != nil {
		return err
	}
	g.events = events
	p.transcribe(step, g.observation)

	g.conduct(step.Expect)
	if step.Wait == 0 { // as time passes, jobs act under confirmations that were given before
		g.confirmed(step.clicks())
	}
	if p.script != nil {
		if left := p.script.takeBack(); left > 0 {
			g.fail(Script, "%d of its replies were not asked for", left)
		}
	}
	return p.grade(ctx, g, step.Expect, step.inRoom(events))
}

type notOnScreen struct{ error }

// act does what a step says, and returns what Daren showed.
func (p *player) act(ctx context.Context, step Step) (events []term.Event, err error) {
	if step.Wait > 0 {
		return p.wait(ctx, step)
	}
	in, missing := p.screen.input(step)
	if missing != nil {
		return nil, notOnScreen{missing}
	}
	for n, again := 1, true; again; n++ {
		more, err := p.terminal.Do(in)
		if i := slices.IndexFunc(more, func(e term.Event) bool { return e.Type == term.Error }); i >= 0 {
			err = errors.New(more[i].Text)
		}
		if err != nil {
			return nil, err
		}
		p.screen.show(more)
		events = append(events, more...)
		in, missing = p.screen.input(step)
		again = step.Every && missing == nil && n < maxClicks
	}
	return events, nil
}

func (p *player) observe(ctx context.Context) (o observation, err error) {
	err = p.DB.View(ctx, func(snapshot store.Reader) (err error) {
		o, err = p.mark.advance(snapshot, p.tenantID())
		return err
	})
	return o, err
}

func (p *player) grade(ctx context.Context, g *grader, e Expect, inside []term.Event) error {
	g.path(e)
	g.words(e, inside)
	for _, state := range e.State {
		result, err := p.call(ctx, state.User, records.Focus{}, state.Call, false)
		if err != nil {
			return err
		}
		fields := map[string]json.RawMessage{}
		_ = json.Unmarshal(result.Data, &fields) // a result may have no data
		fields["status"], fields["reason"] = tools.JSON(result.Status), tools.JSON(result.Reason)
		// A pattern that wants something absent must not pass on a read that failed.
		unforeseen := result.Status != tools.OK && !strings.Contains(state.Has.String(), `"status"`)
		if got := tools.JSON(fields); unforeseen || !state.Has.matches(got) {
			g.fail(EndState, "%s: wanted %s, and it has %s", state.Tool, state.Has, got)
		}
	}
	return nil
}

func (p *player) transcribe(step Step, o observation) {
	who := string(step.user())
	if step.Chat != "" {
		who += " in " + string(step.Chat)
	}
	var lines []string
	switch {
	case step.Wait > 0:
		lines = append(lines, "("+step.Wait.String()+" later)")
	case step.clicks():
		lines = append(lines, who+" clicks "+step.Click.source)
	default:
		lines = append(lines, who+": "+text.Dots(step.Say, step.File))
	}
	for _, task := range o.tasks {
		for _, s := range task.Steps {
			for _, call := range s.Calls {
				lines = append(lines, toolMark+describeCalls([]records.TaskCall{call}))
			}
		}
	}
	for _, event := range o.events {
		if event.Type == term.Message && event.Text != "" {
			lines = append(lines, "Daren: "+event.Text)
		}
		for line := range strings.Lines(cardText(event)) {
			lines = append(lines, "┃ "+strings.TrimSuffix(line, "\n"))
		}
	}
	for _, line := range lines {
		p.trial.Transcript = append(p.trial.Transcript, text.Mask(line))
	}
}

const toolMark = "  → "

func (p *player) account(took time.Duration) {
	p.trial.Usage, p.trial.Took = trace.UsageOf(stepsOf(p.all.tasks)...), took
	for _, task := range p.all.tasks {
		steps := stepsOf([]records.Task{task})
		for _, step := range steps[:max(0, len(steps)-1)] {
			if len(step.Findings) > 0 {
				p.trial.Repairs++
			}
		}
	}
}
