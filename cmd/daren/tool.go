package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	Args string `arg:"" optional:"" default:"{}" help:"Its arguments, as a JSON object, or @FILE to read them from a file."`
	Yes  bool   `short:"y" help:"Confirm a write or a paid call. Without it, the preview is printed and nothing changes."`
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
		args, err := c.arguments(inv)
		if err != nil {
			return err
		}
		result := a.Gate.Script(ctx, a.Runner, member, records.Focus{}, gate.Call{Tool: c.Name, Args: args}, c.Yes)
		if document := result.View.Document; document != nil {
			var saved struct {
				File string `json:"file"`
			}
			if saved.File, err = term.Save(inv.dir, *document); err != nil {
				return err
			}
			result.Data = joinObjects(tools.JSON(saved), result.Data)
		}
		failure := withAdvice(exitError(result, c.Yes), c.advice(a.Gate.Catalogue(member.Tenant, member.Scope()), args))
		return cmp.Or(printResult(inv.out, result), failure)
	})
}

// arguments may come from a file, since Windows' shells take the quotes out of JSON.
func (c toolCommand) arguments(inv *invocation) (json.RawMessage, error) {
	name, inFile := strings.CutPrefix(c.Args, "@")
	if !inFile {
		return json.RawMessage(c.Args), nil
	}
	data, err := os.ReadFile(inv.path(name))
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// advice is for the mistakes that a person makes at a shell, of which the gate knows nothing.
func (c toolCommand) advice(catalogue []*tools.Tool, args json.RawMessage) string {
	const list = "daren tool list shows every tool."
	var names []string
	for _, tool := range catalogue {
		names = append(names, tool.Name)
	}
	if slices.Contains(names, c.Name) {
		if json.Valid(args) {
			return ""
		}
		return `Write JSON with plain double quotes, inside single ones: '{"project":"Mate 90"}'. ` +
			"On Windows, put it in a file and pass '@FILE'."
	}
	alike := slices.DeleteFunc(names, func(name string) bool {
		return !strings.Contains(name, c.Name) && edlib.OSADamerauLevenshteinDistance(name, c.Name) > 2
	})
	if len(alike) == 0 {
		return list
	}
	return "Did you mean " + strings.Join(alike[:min(len(alike), 5)], " or ") + "? " + list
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
