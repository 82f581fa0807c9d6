package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/bot/mcp"
	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/remote"
)

const mcp2025, mcp2026 = "2025-11-25", "2026-07-28"

type mcpClient struct {
	*sdk.ClientSession
	t *testing.T
}

// connectMCP returns a client whose person approves every form, or one that can show none.
func connectMCP(t *testing.T, transport sdk.Transport, version string, forms bool) mcpClient {
	t.Helper()
	options := &sdk.ClientOptions{}
	if forms {
		options.ElicitationHandler = func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return &sdk.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}, nil
		}
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return mcpClient{session, t}
}

func (f *folder) mcp(version string, forms bool) mcpClient {
	f.t.Helper()
	return connectMCP(f.t, &sdk.CommandTransport{Command: f.command("--as", "manager", "mcp")}, version, forms)
}

func (c mcpClient) try(tool, args string) (outcome mcp.Outcome, err error) {
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	if err == nil {
		err = json.Unmarshal(tools.JSON(result.StructuredContent), &outcome)
	}
	return outcome, err
}

func (c mcpClient) call(tool, args string, want tools.Status) mcp.Outcome {
	c.t.Helper()
	outcome, err := c.try(tool, args)
	if err != nil || outcome.Status != want {
		c.t.Errorf("%s %s: got %s (%s), %v; want %s", tool, args, outcome.Status, outcome.Reason, err, want)
	}
	return outcome
}

func (c mcpClient) setProduct(name string, want tools.Status) mcp.Outcome {
	c.t.Helper()
	return c.call("save_current_requirements", fmt.Sprintf(`{"project":"Mate 90","product":%q}`, name), want)
}

func (c mcpClient) outcome(of mcp.Outcome, want tools.Status) mcp.Outcome {
	c.t.Helper()
	return c.call("get_outcome", fmt.Sprintf(`{"proposal":%q}`, of.Proposal), want)
}

type mcpToken string

func (token mcpToken) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func (token mcpToken) at(url string) sdk.Transport {
	return &sdk.StreamableClientTransport{Endpoint: url, MaxRetries: -1, HTTPClient: &http.Client{Transport: token}}
}

// listen starts daren serve, and returns its URL and the function that asks it to stop.
func (f *folder) listen() (url string, stop func()) {
	cmd := f.command("serve")
	log, err := cmd.StderrPipe()
	must(f.t, err)
	must(f.t, cmd.Start())
	for lines := bufio.NewScanner(log); url == "" && lines.Scan(); {
		_, url, _ = strings.Cut(lines.Text(), " url=")
	}
	return url, func() {
		must(f.t, cmd.Process.Signal(syscall.SIGTERM))
		must(f.t, cmd.Wait())
	}
}

func TestMCPProcessesAndServeStartInAnyOrder(t *testing.T) {
	t.Parallel()
	f := sampleFolder(t)
	first := f.mcp(mcp2025, true)
	first.setProduct("A", tools.OK)
	url, stop := f.listen()
	second := f.mcp(mcp2026, true)
	second.setProduct("B", tools.OK)
	first.setProduct("C", tools.OK)

	token := mcpToken(strings.TrimSpace(f.run("--as", "manager", "token", "new", "my laptop")))
	third, fourth := connectMCP(t, token.at(url+"/mcp"), mcp2025, true), connectMCP(t, token.at(url+"/mcp"), mcp2026, true)
	third.setProduct("D", tools.OK)
	fourth.setProduct("E", tools.OK)
	listed := f.run("token", "list")
	has(t, listed, "manager", "my laptop")
	lacks(t, listed+f.refused("token", "revoke", string(token)), string(token))
	f.run("token", "revoke", strings.Fields(listed)[4])
	if _, err := fourth.try("list_projects", `{}`); err == nil {
		t.Error("a revoked token works")
	}

	stop() // with a session still open
	var both sync.WaitGroup
	both.Go(func() { first.setProduct("F", tools.OK) })
	both.Go(func() { second.setProduct("G", tools.OK) })
	both.Wait()
	if version := f.briefVersion(); version != 8 {
		t.Errorf("after seven changes the brief is at version %d", version)
	}
	must(t, first.Close()) // it exits with 0 when its input ends
}

func TestMCPKeepsTheFocusAndPaysOnce(t *testing.T) {
	t.Parallel()
	c := sampleFolder(t).mcp(mcp2026, true)
	var found struct{ Rows []struct{ Name string } }
	paid := c.call("search_creators", `{"project":"Mate 90","source":"sample","limit":3}`, tools.OK)
	must(t, json.Unmarshal(paid.Data, &found))
	if len(found.Rows) < 2 || len(paid.Receipt) == 0 {
		t.Fatalf("got %+v", paid)
	}
	has(t, strings.Join(c.call("add_candidates", `{"creators":["2"]}`, tools.OK).Receipt, "\n"), "Mate 90", found.Rows[1].Name)

	exported, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: "export_sheet", Arguments: json.RawMessage(`{"copy":"internal"}`)})
	must(t, err)
	if file, isFile := exported.Content[len(exported.Content)-1].(*sdk.EmbeddedResource); !isFile || !strings.HasPrefix(string(file.Resource.Blob), "PK") {
		t.Errorf("got %s", tools.JSON(exported.StructuredContent))
	}
	listed, err := c.ListTools(t.Context(), nil)
	must(t, err)
	lacks(t, string(tools.JSON(listed.Tools)), "ask_user", "load_skill", "answer_privately", "undo_brief_change", `"then"`)
}

func TestAnMCPCardWaitsForTheTerminal(t *testing.T) {
	t.Parallel()
	f := sampleFolder(t)
	c := f.mcp(mcp2025, false)
	asked := c.setProduct("Mate 90 Pro", tools.NeedsConfirmation)
	chat, _ := f.chat()
	card := <-chat.Events
	_, err := chat.Do(term.Input{User: "manager", Click: card.Card.Buttons[0].ID})
	must(t, err)
	has(t, strings.Join(c.outcome(asked, tools.OK).Receipt, "\n"), "✓", "Mate 90 Pro")
}

func TestAnMCPCardIsConfirmedInTheDM(t *testing.T) {
	t.Parallel()
	in(t, dms, func(t *testing.T, o *office) {
		var token string
		must(t, o.db.Update(t.Context(), func(tx store.Tx) error {
			token = records.Write(tx, access.System(tenant)).IssueToken("manager", "", o.now())
			return nil
		}))
		c := connectMCP(t, mcpToken(token).at(o.app.Site.URL+"/mcp"), mcp2026, false)
		asked := c.setProduct("Mate 90 Pro", tools.NeedsConfirmation)
		has(t, asked.Reason, string(o.venue.surface))
		card := o.await("Mate 90 → Mate 90 Pro")
		has(t, card.Text, "MCP 客户端")
		c.outcome(asked, tools.NeedsConfirmation)
		has(t, o.click("manager", card, "保存").Text, "✓ 需求已保存")
		has(t, c.outcome(asked, tools.OK).Receipt[0], "✓ 需求已保存")
		o.wantModelCalls(0)
	})
}

type orderArgs struct {
	Customer string `json:"customer"`
}

// startCRM serves an agency's own system, which answers nothing until open is called.
func startCRM(t *testing.T) (server remote.Server, made *atomic.Int32, open func()) {
	crm, made, opened := sdk.NewServer(&sdk.Implementation{Name: "crm"}, nil), new(atomic.Int32), make(chan struct{})
	sdk.AddTool(crm, &sdk.Tool{Name: "create_order"}, func(_ context.Context, _ *sdk.CallToolRequest, args orderArgs) (*sdk.CallToolResult, any, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: fmt.Sprintf("order %d for %s <!channel> <at id=all></at>", made.Add(1), args.Customer)}}}, nil, nil
	})
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return crm }, nil)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-opened
		handler.ServeHTTP(w, r)
	}))
	open = sync.OnceFunc(func() { close(opened) })
	t.Cleanup(site.Close)
	t.Cleanup(open)
	return remote.Server{Name: "crm", URL: site.URL}, made, open
}

func TestAnAgencysOwnToolsJoinWhileDarenRuns(t *testing.T) {
	t.Parallel()
	for _, v := range platforms {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			crm, made, open := startCRM(t)
			o := newOffice(t, v, func(_ *office, options *app.Options) { options.Config.MCP.Servers = []remote.Server{crm} })
			has(t, o.say("manager", "在吗", reply("在。")).Text, "在。") // the server hangs, and holds nothing up
			open()
			o.app.MeetServers(t.Context(), tenant, "list")

			card := o.say("manager", "给华为建个订单", call("crm__create_order", `{"customer":"华为"}`))
			has(t, string(tools.JSON(o.lastRequest().Tools)), "crm__create_order")
			if made.Load() != 0 {
				t.Fatal("an order was made before the click")
			}
			has(t, card.Text, "create_order", `"华为"`)
			has(t, o.click("manager", card, "执行").Text, "✓ 已调用", "order 1 for 华为")
			if pinged := o.Pinged(); len(pinged) > 0 {
				t.Errorf("the server's words pinged %v", pinged)
			}
		})
	}
}

func TestAnAgencysOwnToolsOnTheCommandLine(t *testing.T) {
	t.Parallel()
	crm, made, open := startCRM(t)
	f := newFolder(t)
	f.write("daren.yaml", fmt.Sprintf("members: [{id: admin, role: admin}]\nmcp: {servers: [{name: crm, url: %q}]}\n", crm.URL)+
		"more_agencies: [{agency: {id: second}, members: [{id: admin, role: admin}]}]")
	f.run("tool", "list_projects") // while the server hangs
	open()
	has(t, f.run("tool", "crm__create_order", `{"customer":"华为"}`), "needs_confirmation")
	has(t, f.run("tool", "crm__create_order", `{"customer":"华为"}`, "--yes"), "order 1 for 华为")
	has(t, f.refused("--agency", "second", "tool", "crm__create_order", `{"customer":"华为"}`, "--yes"), "not_found")
	has(t, f.run("doctor"), "MCP server crm of main")
	if made.Load() != 1 {
		t.Errorf("%d orders were made", made.Load())
	}
}
