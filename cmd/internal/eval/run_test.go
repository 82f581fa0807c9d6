package eval

import (
	"log/slog"
	"math"
	"strings"
	"testing"

	"daren/agent/model"
	"daren/bot/platform"
	"daren/bot/slack"
	"daren/cmd/internal/config"
	"daren/internal/access"
	fake "daren/internal/fake/model"
)

const addFrance = small + `
steps:
  - say: add France
    script: [{tool: save_current_requirements, args: {countries: [FR]}}]
    expect: {model_calls: 1}
  - click: approve
expect:
  state: [{tool: get_current_requirements, args: {project: Trail}, has: {brief: {countries: [FR]}}}]
`

func saveCountry(code string) fake.Step {
	return fake.Call("save_current_requirements", `{"countries":["`+code+`"]}`)
}

func modelAt(llm *fake.Server) model.Config {
	return model.Config{BaseURL: llm.URL(), APIKey: fake.Key, Name: fake.Name, Prices: model.Prices{Input: 2, Output: 10}}
}

func liveWith(llm *fake.Server) *config.Config { return &config.Config{Model: new(modelAt(llm))} }

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	squeezed := strings.Join(strings.Fields(text), " ")
	for _, part := range parts {
		if !strings.Contains(squeezed, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func runTwo(t *testing.T, answers ...fake.Step) (Report, *fake.Server) {
	t.Helper()
	llm := fake.Start(t)
	llm.Queue(answers...)
	first, second := parse(t, addFrance), parse(t, addFrance)
	first.Name, second.Name = "first", "second"
	report, err := Run(t.Context(), []Scenario{first, second}, Options{Live: liveWith(llm), K: 2, Parallel: 1})
	if err != nil {
		t.Fatal(err)
	}
	return report, llm
}

func TestALiveRunIsScoredAndCompared(t *testing.T) {
	t.Parallel()
	right, wrong := saveCountry("FR"), saveCountry("DE")
	before, llm := runTwo(t, right, right, right, wrong)
	wantIn(t, before.String(), "FAIL second (passed 1 of 2)", "model fake-model, k = 2",
		"pass^1 75.0% (3 of 4)", "pass^k 50.0% (1 of 2)", "failed checks state 1")

	input := 0
	for _, r := range llm.Requests() {
		input += r.Tokens
	}
	totals := before.Totals()
	cost := float64(2*totals.Input+10*totals.Output) / 1e6
	if totals.ModelCalls != 4 || totals.Input != input || totals.Output == 0 || math.Abs(totals.Cost-cost) > 1e-9 {
		t.Errorf("usage is %+v, want 4 calls, %d tokens in and a cost of %f", totals.Usage, input, cost)
	}

	after, _ := runTwo(t, wrong, wrong, right, right)
	difference, err := Diff(before, after)
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, difference, "pass^1 75.0% (3 of 4) 50.0% (2 of 4)", "WORSE first: 2 of 2 → 0 of 2 end: state:", "better second: 1 of 2 → 2 of 2")

	after.Scripted = true
	if _, err := Diff(before, after); err == nil {
		t.Error("a scripted run was compared with a live one")
	}
}

func TestAScriptedRunGivesNoScore(t *testing.T) {
	t.Parallel()
	report, err := Run(t.Context(), []Scenario{parse(t, addFrance)}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if wantIn(t, report.String(), "as scripted 1 of 1", "is no model's score"); strings.Contains(report.String(), "pass^") {
		t.Errorf("it reports a score:\n%s", report)
	}
}

func TestASwappedStepIsShownToTheModelAndNotCounted(t *testing.T) {
	t.Parallel()
	for swap, want := range map[Swap]string{
		UnknownTool: "ERROR:", BadArgs: `no argument "project_id"`, FalseClaim: "has no receipt", AsksForID: "Never ask for an id",
	} {
		t.Run(string(swap), func(t *testing.T) {
			t.Parallel()
			llm := fake.Start(t, fake.As(fake.DeepSeek))
			llm.Queue(saveCountry("FR"))
			live := liveWith(llm)
			live.Model.Provider = string(fake.DeepSeek)
			if trial := wantPass(t, parse(t, addFrance), Options{Live: live, Swap: swap}); trial.ModelCalls != 1 || trial.Repairs != 0 {
				t.Errorf("%d model calls and %d repairs, want 1 and none", trial.ModelCalls, trial.Repairs)
			}
			wantIn(t, llm.Requests()[0].Last().Text, want)
		})
	}
}

func TestToneIsReportedApart(t *testing.T) {
	t.Parallel()
	llm := fake.Start(t)
	llm.Queue(fake.Say("1: Far too chatty."), fake.Say("**4**：简洁。"), fake.Say("It was fine, 5 out of 10."))
	judge, err := NewJudge(slog.New(slog.DiscardHandler), modelAt(llm))
	if err != nil {
		t.Fatal(err)
	}
	report, err := Run(t.Context(), []Scenario{parse(t, addFrance)}, Options{K: 3, Judge: judge})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, report.String(), "as scripted 3 of 3", "model-labelled by fake-model and no part of passing: 2.5 of 5, over 2 of 3 trials")
	if got, want := *report.Results[0].Trials[0].Tone, (Verdict{1, "Far too chatty."}); got != want {
		t.Errorf("verdict is %v, want %v", got, want)
	}
	if wantIn(t, llm.Requests()[0].Last().Text, "manager: add France"); strings.Contains(llm.Requests()[0].Text(), "save_current") {
		t.Error("the judge was shown tool calls")
	}
}

func TestATrialTakesOnlyModelsFromTheConfig(t *testing.T) {
	t.Parallel()
	llm := fake.Start(t)
	llm.Queue(saveCountry("FR"))
	live := liveWith(llm)
	live.Store, live.Apps, live.MoreAgencies = "operator.db", map[access.Surface]platform.App{access.Slack: &slack.Config{}}, []config.Tenant{{}}
	wantPass(t, parse(t, addFrance), Options{Live: live, Configure: func(c *config.Config) {
		if c.Store == live.Store || c.Apps != nil || c.MoreAgencies != nil {
			t.Errorf("the trial's config has the operator's: %+v", c)
		}
	}})
}

func TestConfigureReachesTheApp(t *testing.T) {
	t.Parallel()
	s := parse(t, small+"steps: [{say: hi, script: [{tool: list_projects}], expect: {gives_up: true, model_calls: 1}}]")
	wantPass(t, s, Options{Configure: func(c *config.Config) { c.Limits.Turn.Steps = 1 }})
}

func TestTheLogHasTheModelsErrorAndNoRefusal(t *testing.T) {
	t.Parallel()
	llm := fake.Start(t)
	llm.Queue(fake.Fail(401, `{"error":{"message":"that key has expired"}}`))
	var log strings.Builder
	trial, err := Play(t.Context(), parse(t, addFrance), Options{Live: liveWith(llm), Swap: FalseClaim, Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	if wantIn(t, log.String(), "that key has expired"); strings.Contains(log.String(), swappedModel) || trial.Failures[0].Check != Unfinished {
		t.Errorf("failures: %v, log:\n%s", trial.Failures, &log)
	}
}
