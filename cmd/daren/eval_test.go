package main

import (
	"strings"
	"testing"

	fakemodel "daren/internal/fake/model"
)

const greetingScenario = `
about: A greeting gets one.
language: en
empty: true
steps:
  - {say: hi, script: [{say: Hello.}], expect: {reply: [hello]}}
`

// withFakeModel names a fake model in the operator's environment.
func (o *operator) withFakeModel(options ...fakemodel.Option) *fakemodel.Server {
	llm := fakemodel.Start(o.T, options...)
	for _, setting := range llm.Env() {
		name, value, _ := strings.Cut(setting, "=")
		o.env[name] = value
	}
	return llm
}

func TestEvalScriptedNeedsNoConfigAndLeavesNothing(t *testing.T) {
	o := newOperator(t)
	o.sees(o.succeeds("", "eval", "--scripted", "--match", "brief/zh-acceptance", "-v"), "manager: 是的", "1 of 1", "no model's score")
	o.sees(o.succeeds("", "eval", "list", "--match", "acceptance"), "brief/en-acceptance\n", "brief/zh-acceptance\n")
	o.same(o.files(), []string(nil))
}

func TestEvalScoresSavesAndCompares(t *testing.T) {
	o := newOperator(t)
	llm := o.withFakeModel()
	o.write("ours/greeting.yaml", greetingScenario)
	llm.Queue(fakemodel.Say("Hello."), fakemodel.Say("5: Brief."), fakemodel.Say("Hello!"), fakemodel.Say("4: Loud."))
	o.sees(o.succeeds("", "eval", "ours", "-k", "2", "-p", "1", "--judge", fakemodel.Name, "--save", "a.json"), "100.0% (2 of 2)", "4.5 of 5")
	llm.Queue(fakemodel.Say("Go away."))
	o.sees(o.fails("", "eval", "ours", "--save", "b.json"), "step 1: reply: /hello/ is not in: Go away.", "1 of 1 trials failed")
	o.sees(o.succeeds("", "eval", "diff", "a.json", "b.json"), "WORSE  ours/greeting: 2 of 2 → 0 of 1")
}

func TestEvalNamesWhatIsWrongBeforeItSpends(t *testing.T) {
	o := newOperator(t)
	o.write("greeting.yaml", greetingScenario)
	o.write("empty/notes.txt", "")
	o.sees(o.fails("", "eval"), "no model is configured", "--scripted")
	o.withFakeModel() // a request to it would fail the test
	o.sees(o.fails("", "eval", "greeting.yaml", "--save", "missing/run.json"), "missing/run.json")
	o.sees(o.fails("", "eval", "greeting.yaml", "greeting.yaml"), "two scenarios are called greeting")
	o.sees(o.fails("", "eval", "greeting.yaml", "-k", "0"), "at least 1")
	o.sees(o.fails("", "eval", "empty"), "holds no scenario")
	o.sees(o.fails("", "eval", "--match", "nothing-like-it"), "no scenario's name matches")
	o.sees(o.fails("", "--config", "other.yaml", "eval"), "other.yaml")
	o.sees(o.fails("", "eval", "diff", "greeting.yaml", "greeting.yaml"), "is not a run")
}
