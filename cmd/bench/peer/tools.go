package peer

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// A desk is what a chat's tools share. It follows the project and the row numbers in use, so the peer's
// arguments are as short as Daren's.
type desk struct {
	*app.App
	member access.Member
	focus  records.Focus
}

// tools returns Daren's catalogue, less what only Daren's loop acts on, which would cost the peer tokens for nothing.
func (d *desk) tools() (all []tool.BaseTool, err error) {
	for _, t := range d.Gate.Catalogue(d.member.Tenant, d.member.Scope()) {
		if t.ButtonOnly || t.Name == "ask_user" {
			continue
		}
		description, raw := t.Offer()
		var arguments jsonschema.Schema
		if err := json.Unmarshal(raw, &arguments); err != nil {
			return nil, fmt.Errorf("read the schema of %s: %w", t.Name, err)
		}
		for _, name := range []string{"then", "final", "assumed"} {
			arguments.Properties.Delete(name)
		}
		all = append(all, gated{d, &schema.ToolInfo{Name: t.Name, Desc: description, ParamsOneOf: schema.NewParamsOneOfByJSONSchema(&arguments)}})
	}
	return all, nil
}

// A gated is one of Daren's tools as Eino calls it.
type gated struct {
	*desk
	info *schema.ToolInfo
}

func (g gated) Info(context.Context) (*schema.ToolInfo, error) { return g.info, nil }

// InvokableRun pauses on a write with its preview, which costs the peer no tokens, and applies it when resumed.
func (g gated) InvokableRun(ctx context.Context, args string, _ ...tool.Option) (string, error) {
	_, _, approved := tool.GetResumeContext[bool](ctx)
	result := g.Gate.Script(ctx, g.Runner, g.member, g.focus, gate.Call{Tool: g.info.Name, Args: []byte(args)}, approved)
	if result.Status == tools.NeedsConfirmation {
		return "", tool.Interrupt(ctx, result.View.String())
	}
	g.focus.Follow(result.View)
	if card := result.View.String(); card != "" && result.Status == tools.OK && !result.Quiet {
		return card, nil // all that the user is to be told, and far shorter than the JSON
	}
	return result.ForModel(), nil
}
