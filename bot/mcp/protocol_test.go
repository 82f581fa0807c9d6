package mcp

import (
	"context"
	"io"
	"testing"
	"testing/synctest"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/tools"
)

// A client opens with the newest version that it knows, and settles for the server's answer.
func TestAClientThatSettlesForAnOlderVersionIsAskedInIt(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	hopeful := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		MultiRoundTrip:     &sdk.MultiRoundTripOptions{Disabled: true},
		ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) { return approves()(nil), nil },
	})
	hopeful.AddSendingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if opening, ok := req.GetParams().(*sdk.InitializeParams); ok {
				opening.ProtocolVersion = newer
			}
			return next(ctx, method, req)
		}
	})
	session, err := hopeful.Connect(t.Context(), r.stdio("manager"), &sdk.ClientSessionOptions{ProtocolVersion: older})
	must(t, err)
	defer session.Close()
	same(t, session.InitializeResult().ProtocolVersion, older)
	client{session, t}.call("rename", toAlpha, tools.OK)
	r.wantName("Alpha")
}

func TestAFormThatIsLeftOpenCountsAsUnanswered(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		relay := func(_ context.Context, r Request) (Reply, error) {
			switch {
			case r.Tool == "":
				return Reply{Menu: Menu{Tools: []Tool{{Name: "rename", Schema: []byte(`{"type":"object"}`)}}}}, nil
			case r.Answer == nil:
				return Reply{Question: &Question{Proposal: "p1", Preview: "Rename it?"}}, nil
			}
			return Reply{Outcome: Outcome{Status: tools.NeedsConfirmation, Reason: string(r.Answer.Verdict)}}, nil
		}
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		served := make(chan error)
		go func() { served <- ServeStdio(t.Context(), relay, serverIn, serverOut) }()
		session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
			ElicitationHandler: func(ctx context.Context, _ *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
				<-ctx.Done()
				return nil, ctx.Err()
			},
		}).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, &sdk.ClientSessionOptions{ProtocolVersion: older})
		must(t, err)
		same(t, client{session, t}.call("rename", `{}`, tools.NeedsConfirmation).Reason, string(Unanswered))
		synctest.Wait()
		must(t, session.Close())
		must(t, <-served)
	})
}

func TestAPanicFailsOnlyItsOwnCall(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	r.desk.Bot.Runner = nil
	c := r.connect(route{"http", newer}, "manager", nil)
	c.outcome("p1", tools.Failed)
	c.call("export", `{}`, tools.OK)
}
