package mcp

import (
	"context"
	_ "embed" // the instructions and the schema
	"encoding/json"
	"io"
	"runtime/debug"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/store/records"
	"daren/tools"
)

var (
	//go:embed instructions.md
	instructions string
	//go:embed outcome.schema.json
	outcomeSchema string
)

// A server speaks the protocol for one member, with one focus.
type server struct {
	*sdk.Server
	relay Relay
	// stopping ends the calls under way, which the SDK would otherwise wait for.
	stopping context.Context
	stop     context.CancelFunc

	mu    sync.Mutex
	menu  Menu
	focus records.Focus
}

// ServeStdio speaks to one client until its input or ctx ends.
func ServeStdio(ctx context.Context, relay Relay, in io.Reader, out io.Writer) error {
	s, err := newServer(ctx, relay)
	if err != nil {
		return err
	}
	defer s.stop()
	defer context.AfterFunc(ctx, s.stop)()
	if err := s.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}}); ctx.Err() == nil {
		return err
	}
	return nil
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

func newServer(ctx context.Context, relay Relay) (*server, error) {
	self := &sdk.Implementation{Name: "daren", Title: "Daren", Version: "unknown"}
	if build, found := debug.ReadBuildInfo(); found {
		self.Version = build.Main.Version
	}
	s := &server{relay: relay, Server: sdk.NewServer(self, &sdk.ServerOptions{
		Instructions: instructions,
		// There are no prompts, but the SDK answers a request for their list, so it must be declared.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Resources: &sdk.ResourceCapabilities{}, Prompts: &sdk.PromptCapabilities{}},
		SetCacheable: func(_ context.Context, _ sdk.Request, c *sdk.Cacheable) { c.CacheScope = "private" },
	})}
	s.stopping, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.AddReceivingMiddleware(s.receive)
	return s, s.fetchMenu(ctx)
}

func (s *server) receive(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.stopping, cancel)()
		// A session settles on a version that has sessions, but the SDK then goes by the one that was asked for.
		if opening, ok := req.GetParams().(*sdk.InitializeParams); ok {
			opening.ProtocolVersion = min(opening.ProtocolVersion, lastStateful)
		}
		// The agency's own systems come and go, and so does a member's role.
		if method == "tools/list" || method == "resources/list" || method == "resources/read" {
			if err := s.fetchMenu(ctx); err != nil {
				return nil, err
			}
		}
		return next(ctx, method, req)
	}
}

func (s *server) fetchMenu(ctx context.Context) error {
	reply, err := s.relay(ctx, Request{})
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, old := range s.menu.Tools {
		if !slices.ContainsFunc(reply.Menu.Tools, func(t Tool) bool { return t.Name == old.Name }) {
			s.RemoveTools(old.Name)
		}
	}
	for _, old := range s.menu.Skills {
		if !slices.Contains(reply.Menu.Skills, old) {
			s.RemoveResources(old.uri())
		}
	}
	s.menu = reply.Menu
	for _, t := range s.menu.Tools {
		s.AddTool(describe(t), s.call)
	}
	for _, skill := range s.menu.Skills {
		s.addSkill(skill)
	}
	return nil
}

func describe(t Tool) *sdk.Tool {
	return &sdk.Tool{
		Name: t.Name, Description: t.Line, InputSchema: t.Schema, OutputSchema: json.RawMessage(outcomeSchema),
		// A tool that can spend is not read-only, even where some of its calls are free.
		// Any write may overwrite, and nothing that is spent or sent comes back.
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: t.Effect == tools.Read, DestructiveHint: new(t.Effect != tools.Read),
			IdempotentHint: t.Idempotent, OpenWorldHint: new(t.Outside),
		},
	}
}

func (s Skill) uri() string { return "daren://skills/" + s.Name }

func (s *server) addSkill(skill Skill) {
	resource := &sdk.Resource{URI: skill.uri(), Name: skill.Name, Description: skill.Description, MIMEType: "text/markdown"}
	s.AddResource(resource, func(context.Context, *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
		return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: resource.URI, MIMEType: resource.MIMEType, Text: skill.Body}}}, nil
	})
}

// close ends the server's sessions, and waits for their calls.
func (s *server) close() {
	s.stop()
	for session := range s.Sessions() {
		_ = session.Close() // the client may have gone first
	}
}
