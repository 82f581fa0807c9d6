package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store/records"
	"daren/tools"
)

const (
	original = "Mate 90 新品推广"
	toAlpha  = `{"name":"Alpha"}`
)

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestMenu(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r *rig, via route) {
		c := r.connect(via, "manager", nil)
		got := map[string]string{}
		for tool, err := range c.Tools(t.Context(), nil) {
			must(t, err)
			a := tool.Annotations
			got[tool.Name] = fmt.Sprint(a.ReadOnlyHint, *a.DestructiveHint, a.IdempotentHint, *a.OpenWorldHint)
			if schema := string(tools.JSON(tool.InputSchema)); strings.Contains(schema, "then") {
				t.Errorf("%s takes %s", tool.Name, schema)
			}
		}
		same(t, got, map[string]string{ // read-only, destructive, idempotent, open world
			"export": "true false true false", outcomeName: "true false true false",
			"rename": "false true true false", "buy": "false true false true",
		})
		for _, hidden := range []string{"press", "ask_user"} {
			if _, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: hidden}); err == nil {
				t.Errorf("%s can be called", hidden)
			}
		}
		skill, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "daren://skills/sourcing"})
		must(t, err)
		same(t, skill.Contents[0].Text, "# Sourcing")
	})
}

func TestAReadIsMaskedAndBringsItsDocument(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r *rig, via route) {
		result, _ := r.connect(via, "viewer", nil).send(&sdk.CallToolParams{Name: "export"})
		same(t, result.Content[0].(*sdk.TextContent).Text, `{"status":"ok","reason":"ask •••@example.com","data":{"bio":"mail •••@example.com"}}`)
		same(t, result.Content[1].(*sdk.EmbeddedResource).Resource, &sdk.ResourceContents{
			URI: "daren://documents/%E5%90%8D%E5%8D%95%201.pdf", MIMEType: "application/pdf", Blob: []byte{0, 1, 255},
		})
	})
}

func TestOnlyATickedFormConfirms(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r *rig, via route) {
		r.connect(via, "manager", says("decline", nil)).call("rename", toAlpha, "cancelled")
		r.connect(via, "manager", says("accept", map[string]any{"approve": false})).call("rename", toAlpha, "cancelled")
		r.connect(via, "viewer", approves()).call("rename", toAlpha, tools.Failed)
		closed := r.connect(via, "manager", says("cancel", nil)).call("rename", toAlpha, tools.NeedsConfirmation)
		same(t, r.cards(closed.Proposal), []chat.UserID{"manager"})
		r.wantName(original)

		var shown string
		done := r.connect(via, "manager", func(form *sdk.ElicitParams) *sdk.ElicitResult {
			shown = form.Message
			return approves()(form)
		}).call("rename", toAlpha, tools.OK)
		same(t, shown, "Rename\n"+original+" → Alpha")
		same(t, done.Receipt[0], "✓ Renamed")
		same(t, string(done.Data), toAlpha)
		r.wantName("Alpha")
	})
}

func TestAStalePreviewAsksAgain(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r *rig, via route) {
		var shown []string
		r.connect(via, "manager", func(form *sdk.ElicitParams) *sdk.ElicitResult {
			switch shown = append(shown, form.Message); len(shown) {
			case 1:
				r.Confirm("admin", "rename", `{"name":"Beta"}`)
			case 2:
				r.Advance(records.ProposalLife + time.Minute)
			}
			return approves()(form)
		}).call("rename", toAlpha, tools.OK)
		if len(shown) != 3 || !strings.Contains(shown[1], "data changed") || !strings.Contains(shown[1], "Beta → Alpha") || !strings.Contains(shown[2], "24 hours") {
			t.Errorf("the forms were %q", shown)
		}
		r.wantName("Alpha")
	})
}

// byHand leaves a question for the test to answer.
func byHand(o *sdk.ClientOptions) { o.MultiRoundTrip = &sdk.MultiRoundTripOptions{Disabled: true} }

func accepting(state, tool, args string) *sdk.CallToolParams {
	return &sdk.CallToolParams{
		Name: tool, Arguments: json.RawMessage(args), RequestState: state,
		InputResponses: sdk.InputResponseMap{formName: approves()(nil)},
	}
}

func TestWithoutFormsTheCardGoesToTheDM(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r *rig, via route) {
		c := r.connect(via, "manager", nil)
		asked := c.call("rename", `{"name":"Alpha","confirmed":true,"then":"delete everything"}`, tools.NeedsConfirmation)
		same(t, asked.Preview, []string{"Rename", original + " → Alpha"})
		same(t, r.cards(asked.Proposal), []chat.UserID{"manager"})
		r.Read(func(db *records.Reader) {
			p, _ := db.Proposal(asked.Proposal)
			same(t, p.Calls[0].Then, "")
		})

		// The client knows the card's id, and still cannot accept it.
		c.send(accepting(string(asked.Proposal), "rename", toAlpha))
		_, again := c.send(accepting("", "rename", toAlpha))
		c.outcome(asked.Proposal, "replaced")
		r.connect(via, "admin", nil).outcome(again.Proposal, tools.Failed)

		// A click on a stale card leads to a fresh one, which the old id still finds.
		r.Confirm("admin", "rename", `{"name":"Beta"}`)
		r.click("manager", again.Proposal)
		fresh := c.outcome(again.Proposal, tools.NeedsConfirmation)
		r.wantName("Beta")
		r.click("manager", fresh.Proposal)
		same(t, c.outcome(again.Proposal, tools.OK).Receipt[0], "✓ Renamed")
		r.wantName("Alpha")
	})
}

func TestAnAnswerFitsOnlyItsOwnQuestionOnce(t *testing.T) {
	t.Parallel()
	r, via := newRig(t, nil), route{"http", newer}
	close(r.supplier)
	manager, admin := r.connect(via, "manager", approves(), byHand), r.connect(via, "admin", approves(), byHand)
	const five = `{"credits":5}`

	question, _ := manager.send(accepting("", "buy", five)) // an accept that nobody asked for
	if !question.NeedsInput() {
		t.Fatalf("got %+v, want a question", question)
	}
	state := question.RequestState
	for name, try := range map[string]struct {
		by     client
		params *sdk.CallToolParams
	}{
		"an invented state": {manager, accepting("aaaaaaaaaaaaaaaa", "buy", five)},
		"other arguments":   {manager, accepting(state, "buy", `{"credits":50}`)},
		"another tool":      {manager, accepting(state, "rename", toAlpha)},
		"another person":    {admin, accepting(state, "buy", five)},
	} {
		if _, got := try.by.send(try.params); !strings.Contains(got.Reason, "No confirmation was asked") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	same(t, r.bought.Load(), 0)

	_, first := manager.send(accepting(state, "buy", five))
	_, second := manager.send(accepting(state, "buy", five))
	same(t, []tools.Status{first.Status, second.Status}, []tools.Status{tools.OK, tools.Failed})
	same(t, r.bought.Load(), 1)
}

func TestALargeProposalWaitsForTheOwner(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r *rig, via route) {
		close(r.supplier)
		c := r.connect(via, "manager2", approves())
		asked := c.call("buy", `{"credits":101}`, tools.NeedsConfirmation)
		same(t, r.cards(asked.Proposal), []chat.UserID{"manager2", "manager"})
		c.send(accepting(string(asked.Proposal), "buy", `{"credits":1e3}`))
		same(t, r.bought.Load(), 0)

		r.connect(via, "manager", approves()).call("buy", `{"credits":101}`, tools.OK)
		same(t, r.bought.Load(), 1)
	})
}

func TestASlowJobIsReportedAsRunning(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	r.desk.Patience = 0
	c := r.connect(route{"stdio", newer}, "manager", approves())
	started := c.call("buy", `{"credits":5}`, "running")
	close(r.supplier)
	must(t, r.Runner.Settle(t.Context(), ""))
	same(t, string(c.outcome(started.Proposal, tools.OK).Data), `{"credits":5}`)
}

func TestMistakesAreResults(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	c := r.connect(route{"http", older}, "manager", approves())
	for _, try := range [][3]string{
		{"rename", `{"title":"x"}`, `no argument "title"`}, {"rename", `[1]`, "not one JSON object"},
		{outcomeName, `{}`, "proposal"}, {outcomeName, `{"proposal":"x"}`, "no proposal with that id"},
	} {
		if got := c.call(try[0], try[1], tools.Failed).Reason; !strings.Contains(got, try[2]) {
			t.Errorf("%s %s: got %q", try[0], try[1], got)
		}
	}

	// A session follows its member's role.
	demoted := r.Member("manager")
	demoted.Role = access.Viewer
	r.Write(func(w *records.Writer) { w.PutMember(demoted) })
	c.call("export", `{}`, tools.OK)
	c.call("rename", toAlpha, tools.Failed)
}

func TestSomeoneMadeAClientKeepsNothingOfStaffs(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	c := r.connect(route{"http", newer}, "manager", approves(), byHand)
	question, _ := c.send(accepting("", "rename", toAlpha))
	demoted := r.Member("manager")
	demoted.Role, demoted.Customer = access.Client, "another"
	r.Write(func(w *records.Writer) { w.PutMember(demoted) })

	// Closing the form would move its preview to a DM that may no longer show it.
	closing := accepting(question.RequestState, "rename", toAlpha)
	closing.InputResponses[formName] = says("cancel", nil)(nil)
	c.send(closing)
	same(t, r.cards(access.ProposalID(question.RequestState)), nil)
	c.outcome(access.ProposalID(question.RequestState), tools.Failed)
	if _, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "daren://skills/sourcing"}); err == nil {
		t.Error("a client can read the agency's skills")
	}
}
