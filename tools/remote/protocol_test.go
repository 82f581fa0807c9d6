package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/tools"
	"daren/tools/tooltest"
)

// speakingOnly makes a program meet the other year's opening as real ones do.
func speakingOnly(year string) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			switch year + " " + method {
			case "2025 server/discover":
				os.Exit(1)
			case "2026 initialize":
				return nil, &jsonrpc.Error{Code: sdk.CodeUnsupportedProtocolVersion, Message: "unsupported protocol version"}
			}
			return next(ctx, method, req)
		}
	}
}

func TestACommandMaySpeakOnlyOneVersion(t *testing.T) {
	t.Parallel()
	for _, year := range []string{"2025", "2026"} {
		server := Server{Name: "local", Command: []string{os.Args[0]}, Env: map[string]string{serveStdio: year}}
		if a, err := server.call(t.Context(), "orders.create", json.RawMessage(`{}`)); err != nil || a.Output != "made\norder 8" {
			t.Errorf("%s: got %+v, %v", year, a, err)
		}
	}
}

func TestAnArgumentMayTravelInAHeaderToo(t *testing.T) {
	t.Parallel()
	c := newCRM()
	c.offer("find_order", `{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}`, says)
	a := newAgency(t, c.start(t, true))
	same(t, tooltest.Data[answer](t, a.Call("viewer", "crm__find_order", `{"region":"华南"}`), tools.OK).Output, `{"region":"华南"}`)
}

func TestAServerMayCloseItsStreamAndAnswerLater(t *testing.T) {
	t.Parallel()
	c := newCRM()
	c.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if method == "tools/call" {
				req.GetExtra().CloseSSEStream(sdk.CloseSSEStreamArgs{RetryAfter: time.Millisecond})
			}
			return next(ctx, method, req)
		}
	})
	site := httptest.NewServer(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return c.Server },
		&sdk.StreamableHTTPOptions{EventStore: sdk.NewMemoryEventStore(nil)}))
	t.Cleanup(site.Close)
	a, err := Server{Name: "crm", URL: site.URL}.call(t.Context(), "orders.create", json.RawMessage(`{}`))
	same(t, fmt.Sprint(a.Output, err, len(c.called())), "made\norder 8<nil> 1")
}

func TestARefusalToResumeIsNoRefusalOfTheCall(t *testing.T) {
	t.Parallel()
	c := newCRM()
	a := newAgency(t, c.start(t, false))
	for _, status := range []int{http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound} {
		c.suffer(func(w http.ResponseWriter, r *http.Request, body string) bool {
			switch {
			case strings.Contains(body, "tools/call"):
				w.Header().Set("Content-Type", "text/event-stream")
				fmt.Fprint(w, "id: 1\nretry: 1\ndata: \n\n")
			case r.Method == http.MethodGet:
				w.WriteHeader(status)
				fmt.Fprint(w, `{"jsonrpc":"2.0","id":"server-error","error":{"code":-32600,"message":"no such session"}}`)
			default:
				return false
			}
			return true
		})
		has(t, a.Confirm("manager", "crm__orders_create", `{"customer":"x"}`).Reason, "may or may not have happened")
	}
}

func TestARefusalIsNoUnknownOutcome(t *testing.T) {
	t.Parallel()
	c := newCRM()
	a := newAgency(t, c.start(t, false))
	for want, refusal := range map[string]struct{ status, code int }{
		"HTTP 401":    {status: http.StatusUnauthorized},
		"HTTP 403":    {status: http.StatusForbidden},
		"code -32021": {http.StatusBadRequest, sdk.CodeMissingRequiredClientCapabilities},
		"code -32042": {http.StatusBadRequest, sdk.CodeURLElicitationRequired},
		"code -32601": {http.StatusNotFound, jsonrpc.CodeMethodNotFound},
	} {
		c.suffer(func(w http.ResponseWriter, _ *http.Request, body string) bool {
			if !strings.Contains(body, "tools/call") {
				return false
			}
			if w.WriteHeader(refusal.status); refusal.code != 0 {
				fmt.Fprintf(w, `{"jsonrpc":"2.0","id":3,"error":{"code":%d,"message":"code %[1]d"}}`, refusal.code)
			}
			return true
		})
		reason := a.Confirm("manager", "crm__orders_create", `{"customer":"x"}`).Reason
		has(t, reason, "crm reports an error")
		has(t, reason, want)
	}
}
