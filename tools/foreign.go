package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Reserved reports whether the harness takes an argument of this name for itself, so that no tool is given it.
func Reserved(argument string) bool {
	return argument == "then" || argument == "assumed" || argument == "confirmed"
}

// Foreign returns a tool whose arguments are known only at run time. Their
// schema must be in the portable subset, and name nothing that is [Reserved].
func Foreign[Prepared any](d Def[json.RawMessage, Prepared], arguments json.RawMessage) (*Tool, error) {
	var root jsonschema.Schema
	if err := json.Unmarshal(arguments, &root); err != nil {
		return nil, fmt.Errorf("read the schema of %s: %w", d.Name, err)
	}
	// The harness's arguments come from a definition that has none of its own.
	t := Def[struct{}, Prepared]{Name: d.Name, Line: d.Line, Help: d.Help, Effect: d.Effect, Role: d.Role}.Tool()
	s := t.schema
	root.PropertyOrder = append(slices.Sorted(maps.Keys(root.Properties)), s.root.PropertyOrder...)
	maps.Copy(s.root.Properties, root.Properties)
	root.Properties = s.root.Properties
	resolved, err := root.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("read the schema of %s: %w", d.Name, err)
	}
	s.root, s.resolved, s.portable = &root, resolved, JSON(&root)
	t.bind = d.bind
	return t, nil
}

// SchemaWithoutThen is [Tool.Schema] for a caller whom the harness cannot resume after a click.
func (t *Tool) SchemaWithoutThen() json.RawMessage {
	return JSON(t.schema.without("then"))
}
