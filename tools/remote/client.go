package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

// What a server may send.
const (
	maxResponseBytes  = 4 << 20
	maxListed         = 1000 // tools that are looked through
	maxRawSchemaBytes = 32 << 10
	maxOutputRunes    = 8000
)

var errUnreachable = errors.New("cannot connect")

// session connects for as long as fn runs. With no connection kept, a server
// that has died and come back needs nothing done.
func (s Server) session(ctx context.Context, fn func(*sdk.ClientSession) error) error {
	// It offers the server nothing: no model, no files and no way to ask a person.
	client := sdk.NewClient(&sdk.Implementation{Name: "daren", Version: "1"}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{}, MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: true},
	})
	session, err := client.Connect(ctx, s.transport(ctx), nil)
	if err != nil {
		return fmt.Errorf("%w: %s", errUnreachable, s.conceal(err))
	}
	defer session.Close()
	if err := fn(session); err != nil {
		return errors.New(s.conceal(err))
	}
	return nil
}

func (s Server) transport(ctx context.Context) sdk.Transport {
	if s.URL != "" {
		return &sdk.StreamableClientTransport{Endpoint: s.URL, MaxRetries: -1, DisableStandaloneSSE: true, HTTPClient: &http.Client{
			Transport: bounded{ctx, s.Headers},
			// A redirect would take the headers along.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}}
	}
	command := exec.CommandContext(ctx, s.Command[0], s.Command[1:]...)
	command.Env = inherited()
	for name, value := range s.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	return &sdk.CommandTransport{Command: command, TerminateDuration: time.Second}
}

// inherited returns what a program needs in order to start, on Windows too, and none of Daren's secrets.
func inherited() []string {
	env := []string{"PATH=" + os.Getenv("PATH")} // never nil, which would pass on everything
	for _, name := range []string{"HOME", "PATHEXT", "COMSPEC", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// bounded adds a server's headers, caps its responses, and sends nothing once the session's time is up.
type bounded struct {
	session context.Context
	headers map[string]string
}

func (b bounded) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	context.AfterFunc(b.session, cancel)
	r = r.Clone(ctx)
	for name, value := range b.headers {
		r.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	}
	return response, err
}

// conceal returns an error's words without the settings that may be secret.
func (s Server) conceal(err error) string { return text.Clip(text.Clean(s.hide(err.Error(), 8)), 300) }

// hide masks the settings that have at least the given length.
func (s Server) hide(said string, shortestSecret int) string {
	for _, setting := range slices.Concat([]string{s.URL}, slices.Collect(maps.Values(s.Headers)), slices.Collect(maps.Values(s.Env))) {
		if secret := strings.TrimPrefix(setting, "Bearer "); len(secret) >= shortestSecret {
			said = strings.ReplaceAll(said, secret, text.Masked)
		}
	}
	return said
}

// list returns those of the server's tools that the config offers, in the order of their names.
func (s Server) list(ctx context.Context) (listed []records.ListedTool, err error) {
	err = s.session(ctx, func(session *sdk.ClientSession) error {
		seen := 0
		for tool, err := range session.Tools(ctx, nil) {
			if seen++; err != nil || seen > maxListed {
				return err
			}
			if tool == nil || !s.offers(tool.Name) {
				continue
			}
			entry := records.ListedTool{Name: text.Clip(tool.Name, 2*maxNameBytes), Description: line(tool.Description, maxLineRunes)}
			if schema := tools.JSON(tool.InputSchema); len(schema) <= maxRawSchemaBytes {
				entry.Schema = schema
			}
			listed = append(listed, entry)
		}
		return nil
	})
	slices.SortStableFunc(listed, func(a, b records.ListedTool) int { return strings.Compare(a.Name, b.Name) })
	return listed, err
}

// An answer is what a server said to a call, masked and cut to size.
type answer struct {
	Output  string `json:"untrusted_output"`
	Cut     bool   `json:"cut_short,omitempty"`
	Omitted int    `json:"omitted_parts,omitempty"` // pictures and the like

	refused bool
}

// call makes one attempt. After an error other than [errUnreachable], the tool may have run.
func (s Server) call(ctx context.Context, tool string, args json.RawMessage) (a answer, err error) {
	err = s.session(ctx, func(session *sdk.ClientSession) error {
		result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: args})
		switch rpc, _ := errors.AsType[*jsonrpc.Error](err); {
		case rpc != nil && rpc.Code == jsonrpc.CodeInvalidParams:
			a = answer{Output: s.conceal(rpc), refused: true}
		case err != nil:
			return err
		case result.NeedsInput():
			a = answer{Output: "it asks for input, which Daren does not give", refused: true}
		default:
			a = s.read(result)
		}
		return nil
	})
	return a, err
}

func (s Server) read(result *sdk.CallToolResult) answer {
	a := answer{refused: result.IsError}
	var parts []string
	for _, content := range result.Content {
		if words, isText := content.(*sdk.TextContent); isText {
			parts = append(parts, words.Text)
		} else {
			a.Omitted++
		}
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		parts = []string{string(tools.JSON(result.StructuredContent))}
	}
	const longerThanAWord = 16 // a setting such as "production" must not vanish from data
	// The last cut comes after masking, so that it cannot leave half an address in the clear.
	whole := text.Mask(text.Clip(s.hide(strings.Join(parts, "\n"), longerThanAWord), 4*maxOutputRunes))
	a.Output = text.Clip(whole, maxOutputRunes)
	a.Cut = a.Output != whole
	return a
}
