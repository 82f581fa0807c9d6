package doctor

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"daren/agent/model"
	"daren/cmd/internal/config"
	"daren/internal/health"
)

// A modelUse is one of the config's models.
type modelUse struct {
	key        string
	config     *model.Config
	needsTools bool
}

// modelsOf returns the main model, set or not, and the others that are set.
func modelsOf(c config.Config) []modelUse {
	others := []modelUse{{"fallback_model", c.FallbackModel, true}, {"small_model", c.SmallModel, false}, {"image_model", c.ImageModel, false}}
	return append([]modelUse{{"model", c.Model, true}}, slices.DeleteFunc(others, func(m modelUse) bool { return m.config == nil })...)
}

var (
	errNoCall        = errors.New("it answered, but did not call the tool as it was asked to")
	errResultIgnored = errors.New("it called the tool, but its answer did not use the result")
)

func (m modelUse) check(ctx context.Context) health.Finding {
	if m.config == nil {
		return warn(m.key, "none is configured, so only buttons work",
			"Add a model block as docs/models.md shows, or set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.")
	}
	subject := m.key + " " + m.config.Name
	client, err := model.New(quiet(), *m.config, nil) // a fallback would hide the fault
	if err == nil {
		err = useTool(ctx, client)
	}
	if err == nil {
		return ok(subject + " (called a tool and used its result)")
	}
	// Where no tools are needed, it is enough to answer without them.
	if !m.needsTools && model.KindOf(err) == model.Rejected {
		hello := client.Encode(model.Message{Role: model.User, Text: "Say hello."})
		_, err = client.Complete(ctx, model.Request{Prefix: client.Prefix(instructions, nil), History: []model.Wire{hello}})
	}
	if err == nil || !m.needsTools && (errors.Is(err, errNoCall) || errors.Is(err, errResultIgnored)) {
		return ok(subject + " (answered; it needs no tools)")
	}
	return fail(subject, err.Error(), m.fix(err))
}

const instructions = "You are checking a connection. Do as the user asks, briefly."

// useTool has the model fetch a code that it cannot guess, and repeat it.
func useTool(ctx context.Context, client *model.Client) error {
	tool := model.Tool{
		Name: "get_check_code", Description: "Returns the check code of a project.",
		Schema: json.RawMessage(`{"type":"object","properties":{"project":{"type":"string"}},"required":["project"]}`),
	}
	request := model.Request{
		Prefix:  client.Prefix(instructions, []model.Tool{tool}),
		History: []model.Wire{client.Encode(model.Message{Role: model.User, Text: `Call get_check_code for the project "Aurora", then tell me the code.`})},
	}
	reply, err := client.Complete(ctx, request)
	if err != nil {
		return err
	}
	if len(reply.Calls) == 0 || slices.ContainsFunc(reply.Calls, func(c model.Call) bool { return c.Broken || c.Name != tool.Name }) {
		return errNoCall
	}
	code := rand.Text()[:6]
	request.History = append(request.History, reply.Wire)
	for _, call := range reply.Calls {
		request.History = append(request.History, client.Encode(model.Message{Role: model.ToolResult, CallID: call.ID, Text: code}))
	}
	if reply, err = client.Complete(ctx, request); err == nil && !strings.Contains(reply.Text, code) {
		return errResultIgnored
	}
	return err
}

func (m modelUse) fix(err error) string {
	switch model.KindOf(err) {
	case model.BadKey:
		return "Check " + m.key + ".api_key, and that the key may use this model at this address."
	case model.NoCredit:
		return "Top up the account with the model's provider."
	case model.Unavailable:
		return "Check " + m.key + ".base_url and this machine's network and proxy. A slow local model may need a longer timeout."
	case model.Rejected:
		return "Check " + m.key + ".name, and the other settings against docs/models.md."
	default:
		return "Choose a model that can call tools. On a local server, turn tool calling on and use a chat template that supports it."
	}
}
