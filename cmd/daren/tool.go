package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

type toolCommand struct {
	Name string `arg:"" help:"A tool's name, or \"list\"."`
	Args string `arg:"" optional:"" default:"{}" help:"Its arguments, as a JSON object."`
	Yes  bool   `help:"Confirm a write or a paid call. Without it, the preview is printed and nothing changes."`
}

func (c toolCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		_, member, err := inv.member(ctx, a)
		if err != nil {
			return err
		}
		a.MeetServers(ctx, member.Tenant, c.Name)
		if c.Name == "list" {
			return printResult(inv.out, listTools(a.Gate, member))
		}
		call := gate.Call{Tool: c.Name, Args: json.RawMessage(c.Args)}
		result := a.Gate.Script(ctx, a.Runner, member, records.Focus{}, call, c.Yes)
		if document := result.View.Document; document != nil {
			var saved struct {
				File string `json:"file"`
			}
			if saved.File, err = term.Save(inv.dir, *document); err != nil {
				return err
			}
			result.Data = joinObjects(tools.JSON(saved), result.Data)
		}
		return cmp.Or(printResult(inv.out, result), exitError(result, c.Yes))
	})
}

func listTools(g *gate.Gate, member access.Member) tools.Result {
	type entry struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Effect      tools.Effect    `json:"effect"`
		Role        access.Role     `json:"role"`
		Arguments   json.RawMessage `json:"arguments"`
	}
	var catalogue struct {
		Tools []entry `json:"tools"`
	}
	for _, tool := range g.Catalogue(member.Tenant, member.Scope()) {
		catalogue.Tools = append(catalogue.Tools, entry{tool.Name, tool.Line, tool.Effect, tool.Role, tool.Schema()})
	}
	return tools.Result{Status: tools.OK, Data: tools.JSON(catalogue)}
}

// printResult prints one JSON object: the status, the card of an effect, and then the tool's own fields.
func printResult(out io.Writer, result tools.Result) error {
	head := struct {
		Status  tools.Status `json:"status"`
		Reason  string       `json:"reason,omitempty"`
		Preview []string     `json:"preview,omitempty"`
		Receipt []string     `json:"receipt,omitempty"`
	}{Status: result.Status, Reason: result.Reason}
	if result.Status == tools.NeedsConfirmation {
		head.Preview = result.View.Text()
	} else if result.Applied {
		head.Receipt = result.View.Text()
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, joinObjects(tools.JSON(head), result.Data), "", "  "); err != nil {
		return err
	}
	_, err := io.WriteString(out, text.Mask(indented.String())+"\n")
	return err
}

// joinObjects keeps the order of the fields, which a map would lose. The first object must have some.
func joinObjects(first, second json.RawMessage) json.RawMessage {
	if len(second) <= len("{}") {
		return first
	}
	return slices.Concat(first[:len(first)-1], []byte(","), second[1:])
}

// exitError is non-nil when the call failed, or was told to go ahead and could not.
func exitError(result tools.Result, confirmed bool) error {
	if result.Status.Failed() || confirmed && result.Status == tools.NeedsChoice {
		return errors.New(text.Mask(result.Reason))
	}
	return nil
}
