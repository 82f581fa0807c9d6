package tools

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// final is the model's word that a read's card is the whole answer. Every tool accepts it, and none is given it.
const final = "final"

// Offer returns the tool as the model's catalogue has it. Every request carries
// that, so a rare argument is only named, and its type comes with a validation error.
func (t *Tool) Offer() (description string, arguments json.RawMessage) {
	root, description := t.schema.without(t.rare...), t.Line
	if len(t.rare) > 0 {
		description += " Also takes " + strings.Join(t.rare, ", ")
	}
	if !t.leads {
		drop(root, "then") // the system text names it
	}
	if t.shows {
		root.Properties[final] = &jsonschema.Schema{Type: "boolean"}
		root.PropertyOrder = append(root.PropertyOrder, final)
	}
	return description, JSON(root)
}

// IsFinal reports whether a call's arguments say that its card is the whole answer, and name no work that is left.
func IsFinal(args json.RawMessage) bool {
	var said struct {
		Final bool
		Then  string
	}
	return json.Unmarshal(args, &said) == nil && said.Final && said.Then == ""
}

// without returns a copy of the schema that lacks some arguments.
func (s *schema) without(names ...string) *jsonschema.Schema {
	root := s.root.CloneSchemas()
	for _, name := range names {
		drop(root, name)
	}
	return root
}

func drop(root *jsonschema.Schema, name string) {
	delete(root.Properties, name)
	root.PropertyOrder = slices.DeleteFunc(slices.Clone(root.PropertyOrder), func(other string) bool { return other == name })
}

func rareArguments[Args any]() (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Args]()) {
		if field.Tag.Get("rare") == "true" {
			names = append(names, argumentName(field))
		}
	}
	return names
}

func argumentName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
