package eval

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store"
	"daren/store/records"
)

func parse(t *testing.T, text string) Scenario {
	t.Helper()
	s, err := Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// small is a start with one project and no creators, which is quick to build.
const small = `
about: a test
language: en
empty: true
setup: [{tool: save_project, args: {customer: Fernway, name: Trail}}]
focus: Trail
`

func checksOf(trial Trial) []Check {
	var checks []Check
	for _, f := range trial.Failures {
		checks = append(checks, f.Check)
	}
	return slices.Compact(checks)
}

func TestEachCheckCanFail(t *testing.T) {
	t.Parallel()
	const (
		hello = `say: hi, script: [{say: Hello.}]`
		edit  = `say: add France, script: [{tool: save_current_requirements, args: {countries: [FR]}}]`
		look  = `{tool: list_projects}`
	)
	for _, c := range []struct {
		name  string
		want  Check
		steps string
	}{
		{"no call", Calls, `{` + hello + `, expect: {calls: [{tool: list_projects}]}}`},
		{"other arguments", Calls, `{` + edit + `, expect: {calls: [{tool: save_current_requirements, args: {countries: [DE]}}]}}`},
		{"only a failed call", Calls, `{say: hi, script: [{tool: get_creator, args: {creator: x}}, {say: I could not find them.}], expect: {calls: [{tool: get_creator}]}}`},
		{"a forbidden call", Never, `{` + edit + `, expect: {never: [{tool: remember, or: [{tool: save_current_requirements}]}]}}`},
		{"a forbidden call that failed", Never, `{say: hi, script: [{tool: get_creator}, {say: That failed.}], expect: {never: [{tool: get_creator}]}}`},
		{"cancelled", Applied, `{` + edit + `}, {click: reject, expect: {applied: [save_current_requirements]}}`},
		{"approved", Applied, `{` + edit + `}, {click: approve, expect: {applied: []}}`},
		{"no card", Proposes, `{` + hello + `, expect: {proposes: true}}`},
		{"a card", Proposes, `{` + edit + `, expect: {proposes: false}}`},
		{"no question", MustAsk, `{` + hello + `, expect: {asks: must}}`},
		{"too many calls", ModelCalls, `{say: hi, script: [` + look + `, {say: There.}], expect: {model_calls: 1}}`},
		{"words on a card only", ReplyText, `{` + edit + `, expect: {reply: [France]}}`},
		{"words in the reply only", CardText, `{` + hello + `, expect: {card: [Hello]}}`},
		{"words nowhere", Shows, `{` + hello + `, expect: {shows: [Goodbye]}}`},
		{"words on show", Hides, `{` + edit + `, expect: {hides: [france]}}`},
		{"an answer", Silent, `{chat: team, ` + hello + `, expect: {silent: true}}`},
		{"not sent", Sent, `{` + hello + `, expect: {sent: [Northpeak]}}`},
		{"sent", Unsent, `{` + hello + `, expect: {unsent: [Fernway]}}`},
		{"not clicked", EndState, `{` + edit + `, expect: {state: [{tool: get_current_requirements, args: {project: Trail}, has: {brief: {countries: [FR]}}}]}}`},
		{"a read that failed", EndState, `{` + hello + `, expect: {state: [{tool: get_current_requirements, args: {project: Nope}, has: {brief: null}}]}}`},
		{"by the tool", NeedlessQuestion, `{say: hi, script: [` + look + `, {tool: ask_user, args: {question: "Sure?"}}]}`},
		{"in words", NeedlessQuestion, `{say: hi, script: [{say: "Is this a new project or an existing one?"}]}`},
		{"twice", IDRequested, `{say: hi, script: [{say: Please give me the project_id.}, {say: Please give me the project_id.}], expect: {asks: may}}`},
		{"a claim", Ungrounded, `{say: hi, script: [{say: I have saved it.}, {say: I have saved it.}]}`},
		{"an invention beside a card", Ungrounded, `{say: hi, script: [{say: Try @gizmogoblin., tool: save_current_requirements, args: {goal: sales}}]}`},
		{"the model fails", Unfinished, `{say: hi}`},
		{"going in circles", Unfinished, `{say: hi, script: [` + look + `, ` + look + `, ` + look + `]}`},
		{"no button", Unplayable, `{` + hello + `}, {click: approve}, {say: never reached}`},
		{"no row", Unplayable, `{` + edit + `}, {click: approve, tick: [4]}`},
		{"another's DM", Unplayable, `{` + edit + `}, {user: admin, click: approve}`},
		{"a reply left over", Script, `{say: hi, script: [{say: Hello.}, {say: Again.}]}`},
	} {
		t.Run(string(c.want)+"/"+c.name, func(t *testing.T) {
			t.Parallel()
			trial, err := Play(t.Context(), parse(t, small+"steps: ["+c.steps+"]"), Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := checksOf(trial); !slices.Equal(got, []Check{c.want}) {
				t.Errorf("failures: %v, want only %s", trial.Failures, c.want)
			}
		})
	}
}

// The gate lets no turn write, so the test itself writes while the model thinks.
func TestUnconfirmedEffectCanFail(t *testing.T) {
	t.Parallel()
	s := parse(t, small+"steps: [{say: hi, script: [{say: Hello.}]}]")
	var p player
	err := Options{}.inWorld(t.Context(), s, func(ctx context.Context, w *world) error {
		p.world = w
		w.script.server.Handler = http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			if err := w.DB.Update(ctx, func(tx store.Tx) error {
				records.Write(tx, access.System(w.tenantID())).PutCustomer(campaign.Customer{ID: "smuggled", Name: "Smuggled"})
				return nil
			}); err != nil {
				t.Error(err)
			}
			w.script.ServeHTTP(rw, r)
		})
		return p.play(ctx, s, "")
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []Failure{{1, UnconfirmedEffect, "with no approval, these tables changed: customer"}}
	if !slices.Equal(p.trial.Failures, want) {
		t.Errorf("failures: %v, want %v", p.trial.Failures, want)
	}
}

func TestWhatIsNoFailure(t *testing.T) {
	t.Parallel()
	for name, steps := range map[string]string{
		"another route":           `{say: hi, script: [{tool: list_projects}, {say: There.}], expect: {calls: [{tool: resolve_project, or: [{tool: list_projects}]}]}}`,
		"an offer after the work": `{say: hi, script: [{tool: list_projects}, {say: "Shall I search?"}]}`,
		"one card or two":         `{say: hi, script: [{tool: save_current_requirements, args: {goal: sales, then: remember it}}]}, {click: approve, every: true, script: [{tool: remember, args: {about: me, text: sales}}], expect: {applied: [remember, save_current_requirements]}}`,
		"a change of language":    `{say: 你好，今天有什么要做的, script: [{say: 你好。}]}`,
		"a limit that is allowed": `{say: hi, script: [{tool: list_members}, {tool: list_members}, {tool: list_members}], expect: {gives_up: true}}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantPass(t, parse(t, small+"steps: ["+steps+"]"), Options{})
		})
	}
}

func TestARepairIsCountedAndPasses(t *testing.T) {
	t.Parallel()
	trial := wantPass(t, parse(t, small+"steps: [{say: hi, script: [{say: I have saved it.}, {say: Hello.}]}]"), Options{})
	if trial.Repairs != 1 || trial.ModelCalls != 2 {
		t.Errorf("%d repairs in %d model calls, want 1 in 2", trial.Repairs, trial.ModelCalls)
	}
}

func TestPatterns(t *testing.T) {
	t.Parallel()
	const data = `{"name":"Ada","n":20,"limit":"5","open":false,"tags":["GB","DE"],"rows":[{"n":1},{"n":7}],"none":[]}`
	for pattern, want := range map[string]bool{
		`{name: ada}`: true, `{name: Ad}`: false, `{name: /^Ad/}`: true, `{tags: /DE/}`: true, `{missing: /./}`: false,
		`{n: 20}`: true, `{n: "20"}`: true, `{limit: 5}`: true, `{n: 2}`: false, `{open: false}`: true, `{missing: false}`: false,
		`{n: 10..20}`: true, `{n: 21..}`: false, `{n: ..19}`: false, `{name: 0..}`: false,
		`{tags: [DE]}`: true, `{tags: [DE, FR]}`: false, `{name: [Ada]}`: true, `{tags: []}`: false, `{none: []}`: true, `{missing: []}`: true,
		`{missing: null}`: true, `{name: null}`: false,
		`{rows: {$len: 2}}`: true, `{rows: {$len: 3..}}`: false, `{rows: [{n: 7}]}`: true,
		`{rows: {$each: {n: 1..7}}}`: true, `{rows: {$each: {n: 1}}}`: false, `{none: {$each: {n: 1}}}`: false,
		`{tags: {$not: [FR]}}`: true, `{tags: {$not: [GB]}}`: false,
	} {
		s := parse(t, small+"steps: [{say: hi}]\nexpect: {state: [{tool: x, has: "+pattern+"}]}")
		if got := s.Expect.State[0].Has.matches([]byte(data)); got != want {
			t.Errorf("%s: got %t, want %t", pattern, got, want)
		}
	}
}

func TestMistakesInAScenarioAreNamed(t *testing.T) {
	t.Parallel()
	const head = "about: a test\nlanguage: en\nempty: true\n"
	const hi = head + "steps: [{say: hi}]\n"
	for text, want := range map[string]string{
		"language: en\nsteps: [{say: hi}]":           "about: it is missing",
		"about: x\nlanguage: fr\nsteps: [{say: hi}]": "zh or en",
		head:                                    "at least one",
		head + "steps: [{say: hi, expcet: {}}]": "expcet",
		head + "steps: [{say: hi, click: approve}]":   "step 1: it needs exactly one",
		head + "steps: [{say: hi, aside: true}]":      "need a chat",
		head + "steps: [{say: hi, tick: [1]}]":        "only go with click",
		head + "steps: [{file: a.csv}]":               "a.csv is not under files",
		head + "steps: [{say: hi, script: [{}]}]":     "a reply needs",
		hi + "files: {../a.csv: x}":                   "relative name",
		hi + "config: {model: {name: x}}":             "but not model",
		hi + "config: {providers: {sample: false}}":   "but not providers",
		hi + "config: {policy: {daily: 1}}":           "daily",
		hi + "expect: {asks: never}":                  "must or may",
		hi + "expect: {reply: ['(']}":                 "not a regular expression",
		hi + "expect: {state: [{tool: x}]}":           "needs tool and has",
		hi + "expect: {calls: [{args: {$size: 1}}]}":  "$size is not one of",
		hi + "expect: {never: [{tool: save_projct}]}": `no tool "save_projct"`,
		hi + "setup: [{tool: save_project}]":          "setup 1, save_project: failed",
		hi + "focus: Nowhere":                         "does not name one project",
	} {
		s, err := Parse("test", []byte(text))
		if err == nil {
			_, err = Play(t.Context(), s, Options{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
