package remote

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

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
		if s.URL != "" && session.InitializeResult().ProtocolVersion > lastWithSessions {
			// A schema may want arguments in headers too, which the SDK does only for a tool that it has seen listed.
			for listed, err := range session.Tools(ctx, nil) {
				if err != nil || listed.Name == tool {
					break
				}
			}
		}
		result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: args})
		switch why := refusal(err); {
		case why != nil:
			a = answer{Output: s.conceal(why), refused: true}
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

// refusal returns the server's reason if err says that it turned a call away, and otherwise nil.
func refusal(err error) error {
	if denied, ok := errors.AsType[denial](err); ok {
		return denied
	}
	if rpc, ok := errors.AsType[*jsonrpc.Error](err); ok {
		switch rpc.Code {
		case jsonrpc.CodeInvalidRequest, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidParams,
			sdk.CodeHeaderMismatch, sdk.CodeMissingRequiredClientCapabilities, sdk.CodeURLElicitationRequired:
			return rpc
		}
	}
	return nil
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
