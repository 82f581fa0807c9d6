package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/tools"
)

var update = flag.Bool("update", false, "write docs/tools.md from the catalogue")

const regenerate = "go test ./cmd/daren -run TestToolsPage -update"

const toolsPreface = `# Tools

The model, card buttons, [MCP](mcp.md) and [§daren tool§](cli.md#daren-tool) all call these tools.
This page is generated from the catalogue by §` + regenerate + `§.

| Effect | Meaning |
|---|---|
| read | Runs at once |
| write | Changes records, after a person confirms its preview |
| paid | May spend a provider's credits, after a person confirms the cost |
| external | May reach people outside the agency, after a person confirms the text |

A role includes those above it: client, viewer, manager, admin. A viewer may also make those calls of a paid or writing tool
that only read, such as a search of the library. Only tools marked so work in a [client's room](security.md).
Arguments in bold are required. Most tools that take §project§ default to the one in focus, which a script does not have.
A tool that is not a read also takes §then§: what the model is to do once the card is confirmed.

`

func TestToolsPageIsCurrent(t *testing.T) {
	o := newOperator(t)
	const name = repository + "/docs/tools.md"
	want := o.toolsPage()
	if *update {
		o.must(os.WriteFile(name, []byte(want), 0o644))
	}
	got, err := os.ReadFile(name)
	if o.must(err); string(got) != want {
		t.Error("docs/tools.md is stale: run " + regenerate)
	}
}

func staffRoom() access.Scope  { return access.Scope{Staff: true} }
func clientRoom() access.Scope { return access.Scope{Customer: "any"} }

// catalogue returns the built-in tools of every kind of room.
func (o *operator) catalogue() (all []*tools.Tool) {
	o.succeeds("", "init")
	inv := &invocation{cli: &cli{Config: usualConfig}, dir: o.dir, errOut: io.Discard, getenv: o.getenv}
	o.must(inv.withApp(o.Context(), app.NoChat, func(_ context.Context, a *app.App) error {
		agency := a.Config.Agency.ID
		clientsOnly := slices.DeleteFunc(a.Gate.Catalogue(agency, clientRoom()), func(t *tools.Tool) bool { return t.OfferedIn(staffRoom()) })
		all = append(a.Gate.Catalogue(agency, staffRoom()), clientsOnly...)
		return nil
	}))
	return all
}

func (o *operator) toolsPage() string {
	var index, sections strings.Builder
	for _, tool := range o.catalogue() {
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s | %s |\n", tool.Name, tool.Effect, callers(tool))
		fmt.Fprintf(&sections, "\n## %s\n\n%s\n\nEffect: %s. Who may call: %s.\n", tool.Name, literal(tool.Line), tool.Effect, callers(tool))
		if rows := o.argumentRows("", tool.Schema()); rows != "" {
			sections.WriteString("\n| Argument | Type | Notes |\n|---|---|---|\n" + rows)
		}
		if help := tool.Help(); help != "" {
			sections.WriteString("\n" + literal(help) + "\n")
		}
	}
	return strings.ReplaceAll(toolsPreface, "§", "`") + "| Tool | Effect | Who may call |\n|---|---|---|\n" + index.String() + sections.String()
}

func callers(tool *tools.Tool) string {
	who := string(tool.Role)
	switch {
	case !tool.OfferedIn(staffRoom()):
		who += ", only in a client's room"
	case tool.OfferedIn(clientRoom()):
		who += ", also in a client's room"
	}
	if tool.ButtonOnly {
		who += ", not through the model"
	}
	return who
}

// argumentRows has a row for each property of an object's schema, followed by those of any object inside it.
func (o *operator) argumentRows(prefix string, schema json.RawMessage) string {
	var object jsonschema.Schema
	var ordered struct{ Properties yaml.Node } // JSON is YAML, whose nodes keep their order
	var raw struct{ Properties map[string]json.RawMessage }
	o.must(json.Unmarshal(schema, &object))
	o.must(json.Unmarshal(schema, &raw))
	o.must(yaml.Load(schema, &ordered))
	var rows strings.Builder
	for pair := range slices.Chunk(ordered.Properties.Content, 2) {
		name := pair[0].Value
		if prefix+name == "then" {
			continue
		}
		property, inner, path := object.Properties[name], raw.Properties[name], prefix+name
		label, kind := "`"+path+"`", property.Type
		if slices.Contains(object.Required, name) {
			label = "**" + label + "**"
		}
		if property.Items != nil {
			var list struct{ Items json.RawMessage }
			o.must(json.Unmarshal(inner, &list))
			kind, inner, path = "list of "+property.Items.Type+"s", list.Items, path+"[]"
		}
		fmt.Fprintf(&rows, "| %s | %s | %s |\n%s", label, kind, notes(property), o.argumentRows(path+".", inner))
	}
	return rows.String()
}

func notes(property *jsonschema.Schema) string {
	var values, parts []string
	for _, value := range property.Enum {
		values = append(values, fmt.Sprintf("`%v`", value))
	}
	if len(values) > 0 {
		parts = append(parts, strings.Join(values, ", "))
	}
	if property.Description != "" {
		parts = append(parts, literal(property.Description))
	}
	return strings.Join(parts, "; ")
}

// literal keeps a description, which is plain text, from being read as Markdown.
func literal(s string) string {
	return strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "[", `\[`, "\n", " ").Replace(s)
}
