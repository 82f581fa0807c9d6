package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"

	"daren/agent/trace"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/eval"
	"daren/cmd/internal/sample"
	"daren/internal/text"
)

type evalCommand struct {
	Play      evalRunCommand   `cmd:"" name:"run" default:"withargs" help:"Play scenarios and grade them. This is the default."`
	List      evalListCommand  `cmd:"" help:"List the scenarios."`
	Diff      evalDiffCommand  `cmd:"" help:"Compare two saved runs."`
	FromTrace evalDraftCommand `cmd:"" help:"Print a scenario that replays a stored task."`
}

type scenarioChoice struct {
	Paths []string       `arg:"" optional:"" help:"Scenario files, or folders of them (default: the built-in ones)."`
	Match *regexp.Regexp `placeholder:"REGEXP" help:"Only scenarios whose names match, such as brief/ or /zh-."`
}

func (c scenarioChoice) load(inv *invocation) (scenarios []eval.Scenario, err error) {
	if len(c.Paths) == 0 {
		if scenarios, err = eval.Builtin(); err != nil {
			return nil, err
		}
	}
	for _, path := range c.Paths {
		more, err := eval.Load(inv.path(path))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, withAdvice(err, "Name a scenario file, a folder of them, or one of the commands in daren eval --help.")
		}
		if err != nil {
			return nil, err
		}
		for _, s := range more {
			if slices.ContainsFunc(scenarios, func(other eval.Scenario) bool { return other.Name == s.Name }) {
				return nil, fmt.Errorf("two scenarios are called %s, and a report tells them apart by name", s.Name)
			}
		}
		scenarios = append(scenarios, more...)
	}
	scenarios = slices.DeleteFunc(scenarios, func(s eval.Scenario) bool { return c.Match != nil && !c.Match.MatchString(s.Name) })
	if len(scenarios) == 0 {
		return nil, fmt.Errorf("no scenario's name matches %q; daren eval list shows them", c.Match)
	}
	return scenarios, nil
}

type evalRunCommand struct {
	Choice   scenarioChoice `embed:""`
	Scripted bool           `xor:"judge" help:"Play each scenario's own replies. It checks the harness, needs no model, and scores none."`
	Trials   int            `short:"k" default:"1" help:"Run each scenario this many times."`
	Parallel int            `short:"p" default:"4" help:"Run this many trials at once."`
	Swap     eval.Swap      `enum:"unknown-tool,bad-args,false-claim,asks-for-id," default:"" placeholder:"KIND" help:"Swap each scenario's first model step for a wrong one: unknown-tool, bad-args, false-claim or asks-for-id."`
	Judge    string         `xor:"judge" placeholder:"MODEL" help:"Have this model, at the configured provider, rate tone."`
	Save     string         `placeholder:"FILE" help:"Write the run as JSON, with each trial's transcript."`
	Verbose  bool           `short:"v" help:"Print each trial's transcript."`
}

func (c evalRunCommand) Run(ctx context.Context, inv *invocation) error {
	if min(c.Trials, c.Parallel) < 1 {
		return errors.New("-k and --parallel must be at least 1")
	}
	scenarios, err := c.Choice.load(inv)
	if err != nil {
		return err
	}
	options, err := c.options(inv)
	if err != nil {
		return err
	}
	if c.Save != "" { // a live run costs money, so a path that cannot be written must fail before it
		file, err := os.OpenFile(inv.path(c.Save), os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return err
		}
		_ = file.Close() // nothing was written
	}
	report, err := eval.Run(ctx, scenarios, options)
	if err != nil {
		return err
	}
	if _, err = io.WriteString(inv.out, report.String()); c.Save != "" {
		err = errors.Join(err, os.WriteFile(inv.path(c.Save), []byte(asJSON(report)), 0o600))
	}
	if totals := report.Totals(); totals.Passed < totals.Trials {
		err = errors.Join(err, fmt.Errorf("%d of %d trials failed", totals.Trials-totals.Passed, totals.Trials))
	}
	return err
}

func (c evalRunCommand) options(inv *invocation) (o eval.Options, err error) {
	o = eval.Options{K: c.Trials, Parallel: c.Parallel, Swap: c.Swap}
	o.Log = slog.New(slog.NewTextHandler(inv.errOut, &slog.HandlerOptions{Level: slog.LevelWarn}))
	o.Progress = func(scenario string, t eval.Trial) {
		outcome := "ok  "
		if !t.Passed() {
			outcome = "FAIL"
		}
		if c.Verbose {
			fmt.Fprintf(inv.out, "%s %s\n%s\n\n", outcome, scenario, strings.Join(t.Transcript, "\n"))
		} else if !c.Scripted {
			fmt.Fprintln(inv.errOut, outcome, scenario)
		}
	}
	if c.Scripted {
		return o, nil
	}
	live, err := inv.configOrEnvironment()
	if err != nil {
		return o, err
	}
	if live.Model == nil {
		return o, errors.New("no model is configured: add one to the config, or set OPENAI_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY; " +
			"daren eval --scripted checks the harness without one")
	}
	if o.Live = &live; c.Judge != "" {
		judge := *live.Model
		judge.Name = c.Judge
		o.Judge, err = eval.NewJudge(o.Log, judge)
	}
	return o, err
}

// configOrEnvironment lets the OPENAI_ variables alone name a model, unless --config was given.
func (inv *invocation) configOrEnvironment() (config.Config, error) {
	if _, err := os.Stat(inv.path(inv.Config)); errors.Is(err, fs.ErrNotExist) && inv.Config == usualConfig {
		return config.Parse([]byte(sample.Config(text.EN)), inv.getenv)
	}
	return inv.loadConfig()
}

type evalListCommand struct {
	Choice scenarioChoice `embed:""`
}

func (c evalListCommand) Run(inv *invocation) error {
	scenarios, err := c.Choice.load(inv)
	for _, s := range scenarios {
		fmt.Fprintf(inv.out, "%s\n    %s\n", s.Name, s.About)
	}
	return err
}

type evalDiffCommand struct {
	Before string `arg:"" help:"A run that --save wrote."`
	After  string `arg:"" help:"Another."`
}

func (c evalDiffCommand) Run(inv *invocation) error {
	var before, after eval.Report
	if err := cmp.Or(readReport(inv.path(c.Before), &before), readReport(inv.path(c.After), &after)); err != nil {
		return err
	}
	difference, err := eval.Diff(before, after)
	if err == nil {
		_, err = io.WriteString(inv.out, difference)
	}
	return err
}

func readReport(path string, into *eval.Report) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, into) != nil || len(into.Results) == 0 {
		return fmt.Errorf("%s is not a run that daren eval --save wrote", path)
	}
	return nil
}

type evalDraftCommand struct {
	Task string `arg:"" help:"The start of a task's id, or \"last\"."`
}

func (c evalDraftCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.printFromTraces(ctx, func(log trace.Log, tenant *app.Tenant) (string, error) {
		draft, err := eval.Draft(log, tenant.Config, c.Task)
		return string(draft), err
	})
}
