package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"daren/agent/trace"
	"daren/bot/term"
	"daren/internal/chat"
	fakemodel "daren/internal/fake/model"
	"daren/store/records"
)

// A tracedAgency has a project in focus, a model that reasons, and a chat that holds the store.
type tracedAgency struct {
	*operator
	llm  *fakemodel.Server
	chat *term.Client
}

func newTracedAgency(t *testing.T) *tracedAgency {
	o := newOperator(t)
	a := &tracedAgency{operator: o, llm: fakemodel.Start(t, fakemodel.As(fakemodel.DeepSeek))}
	o.write("daren.yaml", fmt.Sprintf(`
agency: {language: en}
members: [{id: boss, role: admin}, {id: mia, role: manager}]
model: {provider: deepseek, base_url: %q, api_key: %s, name: %s, prices: {input: 2, output: 8}}
`, a.llm.URL(), fakemodel.Key, fakemodel.Name))
	o.succeeds("", "--as", "mia", "tool", "save_project", `{"customer":"Fernway","name":"Trail Shoe"}`, "--yes")
	o.succeeds("", "--as", "mia", "tool", "save_current_requirements", `{"project":"Trail Shoe","countries":["GB","IE"],"budget":"9000 USD"}`, "--yes")
	a.chat = term.Connect(func(in io.Reader, out io.Writer) error {
		return run(t.Context(), &invocation{args: []string{"--as", "mia", "chat", "--json"}, dir: o.dir, in: in, out: out, errOut: io.Discard, getenv: o.getenv})
	})
	t.Cleanup(func() { _ = a.chat.Close() }) // the test's context has ended it
	return a
}

func (a *tracedAgency) does(in term.Input, replies ...fakemodel.Step) []term.Event {
	a.Helper()
	a.llm.Queue(replies...)
	events, err := a.chat.Do(in)
	a.must(err)
	return events
}

func (a *tracedAgency) approves(events []term.Event, replies ...fakemodel.Step) {
	a.Helper()
	button := events[len(events)-1].Card.Buttons[0]
	a.same(button.Kind, chat.Approve)
	a.does(term.Input{Click: button.ID}, replies...)
}

func traced[T any](a *tracedAgency, args ...string) (value T) {
	a.Helper()
	a.must(json.Unmarshal([]byte(a.succeeds("", append([]string{"trace", "--json"}, args...)...)), &value))
	return value
}

func TestTraceShowsWhatTheModelWasSent(t *testing.T) {
	a := newTracedAgency(t)
	card := a.does(term.Input{Text: "Trail Shoe is due Friday, ask kim@example.com"},
		fakemodel.Call("ask_user", `{"question":"Which markets?","needs":"countries"}`),
		fakemodel.Call("list_projects", `{}`),
		fakemodel.Call("save_current_requirements", `{"deadline":"2031-10-17","notes":"lee\u0040example.com","assumed":["deadline"]}`))
	a.sees(a.succeeds("", "trace"), "waiting_input (card open)")
	a.approves(card)
	a.sees(a.succeeds("", "trace"), "waiting_input (card applied by mia)")

	d, sent := traced[trace.Detail](a, "last"), a.llm.Requests()
	a.same(len(d.Requests), len(sent))
	for i, r := range d.Requests {
		a.same([]int{r.Input, r.Cached, len(r.Messages)}, []int{sent[i].Tokens, sent[i].Cached, len(sent[i].Messages)})
		for j, m := range r.Messages {
			a.same(m.Text, sent[i].Messages[j].Text)
		}
	}
	a.same([]any{d.System, len(d.Offered)}, []any{sent[0].System, len(sent[0].Tools)})
	a.same(d.Ladder, []trace.Supply{
		{Rung: 1, What: "message"}, {Rung: 2, What: "focus"}, {Rung: 2, What: "countries, in place of a question"},
		{Rung: 3, What: "list_projects"}, {Rung: 4, What: "now"}, {Rung: 4, What: "assumed deadline in save_current_requirements"},
	})

	shown := a.succeeds("", "trace", d.ID[:6], "--whole")
	t.Log(shown)
	a.sees(shown, "Estimated tokens: ", "cached (", ", cost 0.0", "catalogue "+d.Hashes.Catalogue, "You are Daren")
	for _, out := range []string{shown, a.succeeds("", "trace", "last", "--json"), a.succeeds("", "eval", "from-trace", "last")} {
		for _, private := range []string{"kim@", "lee@", `lee\u0040`, fakemodel.Thought} {
			if strings.Contains(out, private) {
				t.Errorf("%s is in:\n%s", private, out)
			}
		}
	}
	a.sees(a.fails("", "--as", "mia", "trace"), "only admins")
	a.sees(a.fails("", "--as", "mia", "eval", "from-trace", "last"), "only admins")
	a.sees(a.fails("", "trace", "0000"), "there is no task")
}

func TestTraceListsTasksThatHaveNotEnded(t *testing.T) {
	a := newTracedAgency(t)
	held, gate := fakemodel.Hold(fakemodel.Say("One."))
	a.llm.Queue(held, fakemodel.Say("Two."))
	a.must(a.chat.Send(term.Input{Text: "first"}))
	<-gate.Reached()
	a.must(a.chat.Send(term.Input{Text: "second"}))
	a.does(term.Input{Chat: "team", Aside: true, Text: "lines are taken in order"})

	var states []records.TaskState
	for _, task := range traced[trace.Summaries](a) {
		states = append(states, task.State)
	}
	a.same(states, []records.TaskState{records.TaskPending, records.TaskRunning})
	a.sees(a.succeeds("", "trace", "--state", "running"), "first")
	a.sees(a.fails("", "eval", "from-trace", "last"), "has not ended")

	gate.Release()
	a.must(a.chat.Close())
	tasks := traced[trace.Summaries](a, "--state", "succeeded", "--member", "mia")
	a.same([]string{tasks[0].Reply, tasks[1].Reply}, []string{"Two.", "One."})
	difference := a.succeeds("", "trace", tasks[1].ID, tasks[0].ID)
	t.Log(difference)
	a.sees(difference, "both start with: 1\n", "+    One.\n", "+    mia: second\n")
}

func TestAScenarioFromATraceReplays(t *testing.T) {
	a := newTracedAgency(t)
	a.does(term.Input{Text: "Trail Shoe needs another market"}, fakemodel.Call("ask_user", `{"question":"Which one?"}`))
	card := a.does(term.Input{Text: "France: then show me where we are"},
		fakemodel.Call("save_current_requirements", `{"countries":["GB","IE","FR"],"deadline":"2031-10-17","then":"show the status"}`))
	a.approves(card, fakemodel.Call("get_project_status", `{}`), fakemodel.Say("No candidates yet."))

	draft := a.succeeds("", "eval", "from-trace", "last")
	t.Log(draft)
	a.write("draft.yaml", draft)
	a.sees(a.succeeds("", "eval", "--scripted", "-v", "draft.yaml"),
		"United Kingdom, Ireland → United Kingdom, Ireland, France", "mia clicks approve", "Daren: No candidates yet.")
}
