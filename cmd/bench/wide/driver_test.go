package wide

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/bot/mcp"
	"daren/cmd/internal/binarytest"
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// A way is an interface.
type way string

const (
	feishu  way = "Feishu"
	slack   way = "Slack"
	browser way = "Browser"
	overMCP way = "MCP"
	cli     way = "CLI"
	inside  way = "In process" // timers, and whatever only the CLI offers, so that its memory is known too
)

// ways returns them in the order of a run. The CLI's commands come last, with no server running.
func ways() []way { return []way{feishu, slack, browser, overMCP, inside, cli} }

// offers reports whether a feature can be had this way. Tool is nil for one that is no tool.
func (w way) offers(f feature, tool *tools.Tool) bool {
	switch {
	case f.only != nil:
		return slices.Contains(f.only, w)
	case w == inside:
		return f.work != nil
	case w == cli:
		return tool != nil || f.command != nil
	case w == overMCP:
		return tool != nil && !tool.ButtonOnly && f.file == nil
	default:
		return tool != nil || w == browser && f.page != ""
	}
}

// A driver uses a feature from a seat, confirms it if it writes, and adds to spent what Daren took over that.
type driver func(f feature, spent *cost) error

func (s *seat) args(f feature) string { return s.fill(cmp.Or(f.args, "{}")) }

func (s *seat) insideDriver() driver {
	return func(f feature, spent *cost) (err error) {
		s.db.add(spent, func() {
			if f.work != nil {
				f.work(s)
				return
			}
			call := gate.Call{Tool: f.tool, Args: json.RawMessage(s.args(f))}
			result := s.app.Gate.Script(s.t.Context(), s.app.Runner, s.who(f), records.Focus{}, call, true)
			err = wantOK(result.Status, result.Reason)
		})
		return err
	}
}

func wantOK(status tools.Status, reason string) error {
	if status != tools.OK {
		return fmt.Errorf("%s: %s", status, reason)
	}
	return nil
}

func (s *seat) cliDriver(binary *binarytest.Binary) driver {
	return func(f feature, spent *cost) error {
		args := []string{"tool", f.tool, s.args(f), "--yes"}
		if f.command != nil {
			args = nil
			for _, arg := range f.command {
				args = append(args, s.fill(arg))
			}
		}
		if f.file != nil {
			name, data := f.file(s)
			must(s.t, os.WriteFile(filepath.Join(s.dir, name), data, 0o600))
		}
		command := binary.Command(s.t, s.dir, []string{}, append([]string{"--as", string(s.who(f).ID)}, args...)...)
		began := time.Now()
		output, err := command.CombinedOutput()
		if spent.time += time.Since(began); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
		return nil
	}
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

// connectMCP returns a client over HTTP, whose person approves every form.
func (s *seat) connectMCP(m access.Member) *sdk.ClientSession {
	var token string
	s.edit(func(w *records.Writer, _ store.Tx) { token = w.IssueToken(m.ID, "bench", s.now) })
	client := sdk.NewClient(&sdk.Implementation{Name: "bench"}, &sdk.ClientOptions{
		ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return &sdk.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}, nil
		},
	})
	transport := &sdk.StreamableClientTransport{Endpoint: s.app.Site.URL + "/mcp", MaxRetries: -1, HTTPClient: &http.Client{Transport: bearer(token)}}
	session, err := client.Connect(s.t.Context(), transport, nil)
	must(s.t, err)
	s.t.Cleanup(func() { _ = session.Close() }) // the server may have gone first
	return session
}

func (s *seat) mcpDriver() driver {
	sessions := map[access.MemberID]*sdk.ClientSession{s.admin.ID: s.connectMCP(s.admin), s.client.ID: s.connectMCP(s.client)}
	return func(f feature, spent *cost) (err error) {
		var result *sdk.CallToolResult
		s.db.add(spent, func() {
			result, err = sessions[s.who(f).ID].CallTool(s.t.Context(), &sdk.CallToolParams{Name: f.tool, Arguments: json.RawMessage(s.args(f))})
			s.settle()
		})
		if err != nil {
			return err
		}
		var outcome mcp.Outcome
		return cmp.Or(json.Unmarshal(tools.JSON(result.StructuredContent), &outcome), wantOK(outcome.Status, outcome.Reason))
	}
}
