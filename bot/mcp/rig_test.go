package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/bot"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/view"
	"daren/skills"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

const older, newer = "2025-11-25", "2026-07-28"

// A rig is an agency with a few small tools, behind both transports.
type rig struct {
	*tooltest.Agency
	t      *testing.T
	desk   *Desk
	url    string
	bought atomic.Int32
	// supplier holds a paid call up until it is closed.
	supplier chan struct{}
}

type renameArgs struct {
	Name string `json:"name"`
}

type buyArgs struct {
	Credits int `json:"credits"`
}

func (r *rig) area() tools.Area {
	job := tools.JobDef[buyArgs, int32]{
		Kind: "buy",
		Call: func(context.Context, access.Caller, buyArgs) (int32, error) {
			<-r.supplier
			return r.bought.Add(1), nil
		},
		Settle: func(_ *tools.Env, args buyArgs, _ int32, _ error) tools.Result {
			return tools.Result{View: view.View{Title: "Bought"}, Data: tools.JSON(args)}
		},
	}
	read := func(name string, buttonOnly bool) *tools.Tool {
		return tools.Def[struct{}, tools.None]{Name: name, Line: "Read.", Effect: tools.Read, Role: access.Viewer, ButtonOnly: buttonOnly,
			Run: func(*tools.Env, struct{}, tools.None) (tools.Result, error) {
				return tools.Result{
					Reason: "ask amy@example.com", Data: json.RawMessage(`{"bio":"mail amy@example.com"}`),
					View: view.View{Document: &chat.Document{Name: "名单 1.pdf", Data: []byte{0, 1, 255}}},
				}, nil
			}}.Tool()
	}
	return tools.Area{Jobs: []tools.Job{job.Job()}, Tools: []*tools.Tool{
		read("export", false), read("press", true), read("ask_user", false),
		tools.Def[renameArgs, tools.None]{Name: "rename", Line: "Rename.", Effect: tools.Write, Role: access.Manager, Patch: true, ClientSafe: true,
			Run: func(env *tools.Env, args renameArgs, _ tools.None) (tools.Result, error) {
				p, _ := env.DB.Project(tooltest.Project)
				preview := view.View{Title: "Rename", Project: p.ID, Lines: []string{p.Name + " → " + args.Name}}
				p.Name = args.Name
				env.DB.PutProject(p)
				return tools.Result{View: preview, Confirm: "Save", Touches: []string{"name"}, Data: tools.JSON(args),
					ReadBack: func() view.View { return view.View{Title: "Renamed"} }}, nil
			}}.Tool(),
		tools.Def[buyArgs, tools.None]{Name: "buy", Line: "Buy.", Effect: tools.Paid, Role: access.Manager,
			Run: func(env *tools.Env, args buyArgs, _ tools.None) (tools.Result, error) {
				job.Start(env, args)
				card := view.View{Title: "Buy", Project: tooltest.Project}
				return tools.Result{View: card, Credits: args.Credits, ReadBack: func() view.View { return card }}, nil
			}}.Tool(),
	}}
}

func newRig(t *testing.T, oauth *OAuth) *rig {
	t.Helper()
	r := &rig{t: t, supplier: make(chan struct{})}
	area := r.area()
	r.Agency = tooltest.New(t, func(store.DB) []tools.Area { return []tools.Area{area} }, func(a *tooltest.Agency) {
		r.desk = &Desk{
			Bot: bot.New(bot.Config{
				Tenant: tooltest.Tenant, DB: a.DB, Runner: a.Runner, Gate: a.Gate, Now: a.Now,
				Limits: bot.InputLimits{TurnsPerMinute: 2}, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
			}),
			Skills:   skills.Set{{Name: "sourcing", Description: "How to source.", Body: "# Sourcing"}},
			Withheld: []string{"ask_user"}, Foreign: func(string) bool { return false }, Served: true, Patience: time.Minute,
		}
	})
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	r.url = site.URL + "/mcp"
	endpoint := Mount(mux, site.URL, "/mcp", r.desk, oauth)
	t.Cleanup(func() {
		must(t, endpoint.Run(t.Context()))
		site.Close()
	})
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) token(member access.MemberID) (secret string) {
	r.Write(func(w *records.Writer) { secret = w.IssueToken(member, "", r.Now()) })
	return secret
}

func (r *rig) projectName() (name string) {
	r.Read(func(db *records.Reader) {
		p, _ := db.Project(tooltest.Project)
		name = p.Name
	})
	return name
}

func (r *rig) wantName(want string) {
	r.t.Helper()
	if got := r.projectName(); got != want {
		r.t.Errorf("the project is called %q, want %q", got, want)
	}
}

// cards returns in whose DMs a proposal is shown.
func (r *rig) cards(id access.ProposalID) (users []chat.UserID) {
	r.Read(func(db *records.Reader) {
		p, _ := db.Proposal(id)
		for _, post := range p.Posts {
			shown, _ := db.Post(post)
			users = append(users, shown.To.User)
		}
	})
	return users
}

// click decides a proposal as its card's button would.
func (r *rig) click(as access.MemberID, id access.ProposalID) {
	r.t.Helper()
	decision, err := r.Gate.Decide(r.t.Context(), r.Member(as), id, true)
	must(r.t, err)
	must(r.t, r.DB.Update(r.t.Context(), func(tx store.Tx) error {
		p, err := decision.Commit(tx)
		r.desk.Bot.Redraw(tx, p)
		return err
	}))
}

// A route is a kind of client.
type route struct{ transport, version string }

func onEveryRoute(t *testing.T, test func(*testing.T, *rig, route)) {
	t.Helper()
	t.Parallel()
	for _, via := range []route{{"stdio", older}, {"stdio", newer}, {"http", older}, {"http", newer}} {
		t.Run(via.transport+" "+via.version, func(t *testing.T) {
			t.Parallel()
			test(t, newRig(t, nil), via)
		})
	}
}

// A person answers forms. A client with none cannot show them.
type person func(*sdk.ElicitParams) *sdk.ElicitResult

func says(action string, content map[string]any) person {
	return func(*sdk.ElicitParams) *sdk.ElicitResult { return &sdk.ElicitResult{Action: action, Content: content} }
}

func approves() person { return says("accept", map[string]any{"approve": true}) }

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

type client struct {
	*sdk.ClientSession
	t *testing.T
}

func (r *rig) connect(via route, as access.MemberID, p person, tweaks ...func(*sdk.ClientOptions)) client {
	r.t.Helper()
	options := &sdk.ClientOptions{}
	if p != nil {
		options.ElicitationHandler = func(_ context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) { return p(req.Params), nil }
	}
	for _, tweak := range tweaks {
		tweak(options)
	}
	var transport sdk.Transport = &sdk.StreamableClientTransport{Endpoint: r.url, HTTPClient: &http.Client{Transport: bearer(r.token(as))}}
	if via.transport == "stdio" {
		transport = r.stdio(as)
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(r.t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: via.version})
	must(r.t, err)
	r.t.Cleanup(func() { _ = session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != via.version {
		r.t.Fatalf("the session speaks %s, want %s", got, via.version)
	}
	return client{session, r.t}
}

func (r *rig) stdio(as access.MemberID) sdk.Transport {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	member := r.Member(as)
	var serving sync.WaitGroup
	serving.Go(func() {
		relay := func(ctx context.Context, req Request) (Reply, error) { return r.desk.Serve(ctx, member, req), nil }
		if err := errors.Join(ServeStdio(r.t.Context(), relay, serverIn, serverOut), serverOut.Close(), serverIn.Close()); err != nil {
			r.t.Error(err)
		}
	})
	r.t.Cleanup(serving.Wait)
	return &sdk.IOTransport{Reader: clientIn, Writer: clientOut}
}

func (c client) send(params *sdk.CallToolParams) (*sdk.CallToolResult, Outcome) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), params)
	must(c.t, err)
	var outcome Outcome
	must(c.t, json.Unmarshal(tools.JSON(result.StructuredContent), &outcome))
	if result.IsError != outcome.Status.Failed() {
		c.t.Errorf("isError is %v beside the status %s", result.IsError, outcome.Status)
	}
	return result, outcome
}

func (c client) call(tool, args string, want tools.Status) Outcome {
	c.t.Helper()
	_, outcome := c.send(&sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	if outcome.Status != want {
		c.t.Fatalf("%s %s: got %+v, want the status %s", tool, args, outcome, want)
	}
	return outcome
}

func (c client) outcome(id access.ProposalID, want tools.Status) Outcome {
	c.t.Helper()
	return c.call(outcomeName, string(tools.JSON(outcomeArgs{id})), want)
}
