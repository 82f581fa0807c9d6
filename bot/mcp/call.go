package mcp

import (
	"cmp"
	"context"
	"mime"
	"net/url"
	"path"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"daren/internal/access"
	"daren/tools"
)

const (
	// From this version on a server sends no requests: it returns its question, and is called again.
	firstStateless = "2026-07-28"
	lastStateful   = "2025-11-25"

	// formPatience bounds the wait for a form. The SDK does not notice an HTTP client that has gone, and cannot close its session meanwhile.
	formPatience = time.Hour

	formName     = "confirm"
	approveField = "approve"
)

func (s *server) call(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	stateless := req.ProtocolVersion() >= firstStateless
	r := Request{Tool: req.Params.Name, Args: req.Params.Arguments, CanAsk: showsForms(req.ClientCapabilities())}
	if response, answered := req.Params.InputResponses[formName].(*sdk.ElicitResult); answered && stateless && req.Params.RequestState != "" {
		r.Answer = &Answer{access.ProposalID(req.Params.RequestState), verdictOf(response)}
	}
	// The SDK would ask an older client for us, but only once, and a stale preview needs asking again.
	for {
		reply, err := s.relayInFocus(ctx, r)
		question := reply.Question
		switch {
		case err != nil:
			return nil, err
		case question == nil:
			return result(reply), nil
		case stateless:
			return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{formName: form(*question)}, RequestState: string(question.Proposal)}, nil
		}
		r.Answer = &Answer{question.Proposal, ask(ctx, req.Session, *question)}
	}
}

func ask(ctx context.Context, session *sdk.ServerSession, q Question) Verdict {
	ctx, cancel := context.WithTimeout(ctx, formPatience)
	defer cancel()
	response, err := session.Elicit(ctx, form(q))
	if err != nil {
		return Unanswered
	}
	return verdictOf(response)
}

func (s *server) relayInFocus(ctx context.Context, r Request) (Reply, error) {
	s.mu.Lock()
	r.Focus = s.focus
	s.mu.Unlock()
	reply, err := s.relay(ctx, r)
	// A call that moved nothing must not undo one that ran beside it.
	if err == nil && (reply.Focus.Project != r.Focus.Project || !slices.Equal(reply.Focus.Rows, r.Focus.Rows)) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.focus = reply.Focus
	}
	return reply, err
}

// showsForms reads an elicitation capability that names no mode as forms, as the protocol says.
func showsForms(c *sdk.ClientCapabilities) bool {
	return c != nil && c.Elicitation != nil && (c.Elicitation.Form != nil || c.Elicitation.URL == nil)
}

// form has a required field with no default, because some clients accept an empty form unseen.
func form(q Question) *sdk.ElicitParams {
	return &sdk.ElicitParams{Mode: "form", Message: q.Preview, RequestedSchema: &jsonschema.Schema{
		Type: "object", Required: []string{approveField},
		Properties: map[string]*jsonschema.Schema{approveField: {Type: "boolean", Title: q.Confirm}},
	}}
}

func verdictOf(response *sdk.ElicitResult) Verdict {
	switch approve, given := response.Content[approveField].(bool); {
	case response.Action == "accept" && approve:
		return Approved
	case response.Action == "accept" && given, response.Action == "decline":
		return Declined
	default:
		return Unanswered
	}
}

func result(reply Reply) *sdk.CallToolResult {
	outcome := tools.JSON(reply.Outcome)
	r := &sdk.CallToolResult{
		IsError: reply.Outcome.Status.Failed(), StructuredContent: outcome,
		Content: []sdk.Content{&sdk.TextContent{Text: string(outcome)}},
	}
	if d := reply.Document; d != nil {
		r.Content = append(r.Content, &sdk.EmbeddedResource{Resource: &sdk.ResourceContents{
			URI: "daren://documents/" + url.PathEscape(d.Name), Blob: d.Data,
			MIMEType: cmp.Or(mime.TypeByExtension(path.Ext(d.Name)), "application/octet-stream"),
		}})
	}
	return r
}
