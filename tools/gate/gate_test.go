package gate_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/project"
	"daren/tools/tooltest"
)

func withTools(t *testing.T, extra ...*tools.Tool) *tooltest.Agency {
	t.Helper()
	return tooltest.New(t, func(db store.DB) []tools.Area { return []tools.Area{project.Area(db, nil), {Tools: extra}} })
}

func actor(a *tooltest.Agency, id access.MemberID) gate.Actor {
	return gate.Actor{Member: a.Member(id), Scope: access.Staff(), Conversation: "room"}
}

// propose stores the card of some calls, given as tool, arguments, tool, arguments...
func propose(t *testing.T, a *tooltest.Agency, calls ...string) records.Proposal {
	t.Helper()
	var list []gate.Call
	for i := 0; i < len(calls); i += 2 {
		list = append(list, gate.Call{Tool: calls[i], Args: json.RawMessage(calls[i+1])})
	}
	step := a.Gate.Step(t.Context(), actor(a, "manager"), records.Focus{}, list)
	if step.Draft.Proposal == nil {
		t.Fatalf("no card: %+v", step.Results)
	}
	who := actor(a, "manager")
	if err := a.DB.Update(t.Context(), func(tx store.Tx) error {
		a.Gate.Store(tx, who, step.Draft)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return *step.Draft.Proposal
}

// approve decides a proposal, running between after the decision's I/O and before its commit.
func approve(t *testing.T, a *tooltest.Agency, by access.MemberID, id access.ProposalID, between func()) (p records.Proposal, err error) {
	t.Helper()
	decision, err := a.Gate.Decide(t.Context(), a.Member(by), id, true)
	if err != nil {
		return p, err
	}
	between()
	err = a.DB.Update(t.Context(), func(tx store.Tx) (err error) {
		p, err = decision.Commit(tx)
		return err
	})
	return p, err
}

func nothing() {}

func briefOf(a *tooltest.Agency) (brief campaign.BriefVersion) {
	a.Read(func(r *records.Reader) { brief = r.Brief(tooltest.Project) })
	return brief
}

const setProduct = `{"project":"Mate 90","product":"phone"}`

func TestCallsOfOneStepBuildOnEachOtherAndApplyTogether(t *testing.T) {
	t.Parallel()
	a := withTools(t)
	p := propose(t, a,
		"preview_customer_update", `{"customer":"Acme"}`,
		"save_project", `{"customer":"Acme","name":"Rockets"}`,
		"save_current_requirements", `{"product":"rocket"}`)
	if result := a.Call("manager", "resolve_customer", `{"query":"Acme"}`); result.Status != tools.Failed {
		t.Fatalf("before the click, the customer is %s", result.Data)
	}
	applied, err := approve(t, a, "manager", p.ID, nothing)
	if err != nil || applied.State != records.Applied {
		t.Fatalf("state %s, %v", applied.State, err)
	}
	if got := a.Call("manager", "get_current_requirements", `{"project":"Acme Rockets"}`).Gist; !strings.Contains(got, "product: rocket") {
		t.Errorf("after the click:\n%s", got)
	}
	a.Read(func(r *records.Reader) {
		log := r.AuditLog()
		if len(log) != 1 || log[0].DecidedBy != "manager" || len(log[0].Tools) != 3 || strings.Join(log[0].Shown, "\n") != p.View.String() {
			t.Errorf("audit log = %+v, want the card that was shown", log)
		}
	})
}

func TestAnEditMayBuildOnAnOpenCard(t *testing.T) {
	t.Parallel()
	a := withTools(t)
	first := propose(t, a, "save_project", `{"customer":"Acme","name":"Rockets"}`)
	second := propose(t, a, "save_current_requirements", `{"project":"Rockets","product":"rocket"}`)
	if _, err := approve(t, a, "manager", first.ID, nothing); !errors.Is(err, gate.ErrDecided) {
		t.Errorf("the replaced card gave %v", err)
	}
	if applied, err := approve(t, a, "manager", second.ID, nothing); err != nil || len(applied.Outcomes) != 2 {
		t.Errorf("the new card gave %+v, %v", applied.Outcomes, err)
	}
}

func TestWhatChangesBetweenCheckAndCommitIsNoticed(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		between func(*testing.T, *tooltest.Agency, records.Proposal)
		want    fault.Code
		version int
	}{
		"the data": {func(_ *testing.T, a *tooltest.Agency, _ records.Proposal) {
			a.Confirm("admin", "save_current_requirements", `{"project":"Mate 90","goal":"reach"}`)
		}, fault.Unavailable, 1},
		"another approval": {func(t *testing.T, a *tooltest.Agency, p records.Proposal) {
			if _, err := approve(t, a, "admin", p.ID, nothing); err != nil {
				t.Error(err)
			}
		}, fault.Conflict, 1},
		"the approver's role": {func(_ *testing.T, a *tooltest.Agency, _ records.Proposal) {
			demoted := a.Member("manager")
			demoted.Role = access.Viewer
			a.Write(func(w *records.Writer) { w.PutMember(demoted) })
		}, fault.Forbidden, 0},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := withTools(t)
			p := propose(t, a, "save_current_requirements", setProduct)
			_, err := approve(t, a, "manager", p.ID, func() { test.between(t, a, p) })
			if err == nil || fault.CodeOf(err) != test.want || briefOf(a).Version != test.version {
				t.Errorf("got %v and brief version %d, want %s and %d", err, briefOf(a).Version, test.want, test.version)
			}
		})
	}
}

func rename(env *tools.Env, name string) tools.Result {
	env.DB.PutCustomer(campaign.Customer{ID: tooltest.Customer, Name: name})
	return tools.Result{View: view.View{Title: name}, ReadBack: func() view.View { return view.View{Title: "renamed"} }}
}

func TestAFailureToPrepareDoesNotUseUpTheApproval(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	var tries atomic.Int32
	a := withTools(t, tools.Def[struct{}, string]{
		Name: "rename", Effect: tools.Write, Role: access.Manager,
		Prepare: func(context.Context, tools.Request, struct{}) (string, error) {
			if down.Load() {
				tries.Add(1)
				return "", fault.New(fault.Unavailable, "gate.timed_out")
			}
			return "Fetched", nil
		},
		Run: func(env *tools.Env, _ struct{}, name string) (tools.Result, error) { return rename(env, name), nil },
	}.Tool())
	p := propose(t, a, "rename", `{}`)

	down.Store(true)
	if _, err := approve(t, a, "manager", p.ID, nothing); err == nil || fault.CodeOf(err) != fault.Unavailable || tries.Load() != 3 {
		t.Fatalf("got %v after %d tries, want a retryable error after 3", err, tries.Load())
	}
	down.Store(false)
	if applied, err := approve(t, a, "manager", p.ID, nothing); err != nil || applied.State != records.Applied {
		t.Errorf("state %s, %v", applied.State, err)
	}
}

func TestAFaultyToolChangesNothing(t *testing.T) {
	t.Parallel()
	var runs atomic.Int32
	define := func(name string, effect tools.Effect, run func(*tools.Env) tools.Result) *tools.Tool {
		return tools.Def[struct{}, tools.None]{
			Name: name, Effect: effect, Role: access.Manager,
			Run: func(env *tools.Env, _ struct{}, _ tools.None) (tools.Result, error) { return run(env), nil },
		}.Tool()
	}
	a := withTools(t,
		define("writing_read", tools.Read, func(env *tools.Env) tools.Result { return rename(env, "x") }),
		define("panicking", tools.Write, func(env *tools.Env) tools.Result { panic(rename(env, "x").View.Title) }),
		define("fickle", tools.Write, func(env *tools.Env) tools.Result { return rename(env, strings.Repeat("x", int(runs.Add(1)))) }),
	)
	for _, name := range []string{"writing_read", "panicking", "fickle"} {
		if result := a.Confirm("manager", name, `{}`); !result.Status.Failed() || strings.Contains(result.Reason, "goroutine") {
			t.Errorf("%s: %s: %s", name, result.Status, result.Reason)
		}
	}
	a.Read(func(r *records.Reader) {
		if customer, _ := r.Customer(tooltest.Customer); customer.Name != "华为" {
			t.Errorf("the customer is now %q", customer.Name)
		}
	})
}

func TestArgumentsAreReadAsModelsWriteThem(t *testing.T) {
	t.Parallel()
	type args struct {
		Names []string `json:"names"`
		Limit int      `json:"limit,omitempty"`
		Exact *bool    `json:"exact,omitempty"`
		Kind  string   `json:"kind,omitempty" enum:"a,b"`
	}
	a := withTools(t, tools.Def[args, tools.None]{
		Name: "echo", Help: "Longer help.", Effect: tools.Read, Role: access.Viewer,
		Run: func(_ *tools.Env, given args, _ tools.None) (tools.Result, error) {
			return tools.Result{Data: tools.JSON(given)}, nil
		},
	}.Tool())

	for given, want := range map[string]string{
		`{"names":"x","limit":"20","exact":"false"}`:         `{"names":["x"],"limit":20,"exact":false}`,
		`{"names":[2,7301234567890123456],"kind":""}`:        `{"names":["2","7301234567890123456"]}`,
		`{"names":["x"],"limit":null,"confirmed":true}`:      `{"names":["x"]}`,
		`{"names":["x"],"limit":20.0,"kind":"b","other":""}`: `{"names":["x"],"limit":20,"kind":"b"}`,
	} {
		if result := a.Call("viewer", "echo", given); string(result.Data) != want {
			t.Errorf("%s was read as %s (%s), want %s", given, result.Data, result.Reason, want)
		}
	}
	for given, names := range map[string]string{
		`{}`: "names", `{"names":[]}`: "names", `[1]`: "JSON object", `{"names":["x"]}{}`: "JSON object",
		`{"names":["x"],"name":"y"}`: `"name"`, `{"names":["x"],"kind":"c"}`: "kind", `{"names":["x"],"limit":1.5}`: "limit",
		`{"names":[{"a":1}]}`: "names",
	} {
		said := a.Call("viewer", "echo", given).ForModel()
		problem, usage, _ := strings.Cut(said, "It takes:")
		if !strings.HasPrefix(said, "ERROR:") || !strings.Contains(problem, names) || !strings.Contains(usage, "Longer help.") {
			t.Errorf("%s gave %q, want an error that names %s, with the help", given, said, names)
		}
	}
}
