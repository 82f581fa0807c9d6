package tools

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"daren/internal/fault"
)

// Arguments are a call's valid arguments, with those that the harness reads set apart.
type Arguments struct {
	JSON    json.RawMessage `json:"-"`
	Then    string          `json:"then"`
	Assumed []string        `json:"assumed"`
}

type schema struct {
	tool, help string
	root       *jsonschema.Schema
	resolved   *jsonschema.Resolved
	portable   json.RawMessage
}

// newSchema panics on a type that has no schema, which any test of the tool finds.
func newSchema[Args any](tool, help string, extras []Extra[Args], confirmed, assumes bool) *schema {
	root := must(jsonschema.For[Args](nil))
	simplify(root, reflect.TypeFor[Args]())
	add := func(name string, property *jsonschema.Schema) {
		root.Properties[name] = property
		root.PropertyOrder = append(root.PropertyOrder, name)
	}
	for _, extra := range extras {
		add(extra.Name, &jsonschema.Schema{Type: "string"})
	}
	if assumes {
		add("assumed", &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}, Description: "arguments you inferred"})
	}
	if confirmed {
		add("then", &jsonschema.Schema{Type: "string"}) // explained once, in the system prompt
	}
	return &schema{tool, help, root, must(root.Resolve(nil)), must(json.Marshal(root))}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// simplify leaves one type on each node and no boolean schemas, which some
// providers refuse, and adds the enums that the struct's tags name.
func simplify(s *jsonschema.Schema, t reflect.Type) {
	if len(s.Types) > 0 {
		s.Type, s.Types = s.Types[len(s.Types)-1], nil
	}
	s.AdditionalProperties = nil
	switch t.Kind() {
	case reflect.Pointer:
		simplify(s, t.Elem())
	case reflect.Slice:
		simplify(s.Items, t.Elem())
	case reflect.Struct:
		if s.Properties == nil {
			s.Properties = map[string]*jsonschema.Schema{}
		}
		for _, field := range reflect.VisibleFields(t) {
			if property := s.Properties[argumentName(field)]; property != nil {
				simplify(property, field.Type)
				for value := range strings.FieldsFuncSeq(field.Tag.Get("enum"), func(r rune) bool { return r == ',' }) {
					property.Enum = append(property.Enum, value)
				}
			}
		}
	}
}

func (s *schema) parse(raw json.RawMessage) (Arguments, error) {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber() // a 19-digit id must not pass through a float
	if err := decoder.Decode(&object); err != nil || object == nil || decoder.More() {
		return Arguments{}, s.invalid("they are not one JSON object")
	}
	// Only a click confirms, so a claim of confirmation is no mistake worth a model call.
	delete(object, "confirmed")
	if s.root.Properties[final] == nil { // a foreign tool may have its own
		delete(object, final)
	}
	if _, err := coerce(s.root, object); err != nil {
		return Arguments{}, s.invalid(err.Error())
	}
	if err := s.resolved.Validate(object); err != nil {
		problem := err.Error()
		return Arguments{}, s.invalid(problem[max(0, strings.LastIndex(problem, "validating /")):])
	}
	var args Arguments
	if err := json.Unmarshal(must(json.Marshal(object)), &args); err != nil {
		return Arguments{}, s.invalid(err.Error())
	}
	delete(object, "then")
	delete(object, "assumed")
	args.JSON = must(json.Marshal(object))
	return args, nil
}

// coerce reads what models get slightly wrong as what they meant: 2 for "2",
// one item for a list, and null or "" for an argument that they did not need.
func coerce(s *jsonschema.Schema, value any) (any, error) {
	switch s.Type {
	case "object":
		if object, ok := value.(map[string]any); ok {
			return object, coerceFields(s, object)
		}
	case "array":
		items, ok := value.([]any)
		if !ok {
			items = []any{value}
		}
		for i := range items {
			var err error
			if items[i], err = coerce(s.Items, items[i]); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return coerceScalar(s.Type, value), nil
}

func coerceFields(s *jsonschema.Schema, object map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		property, value := s.Properties[name], object[name]
		list, isList := value.([]any)
		switch {
		case value == nil, value == "", isList && len(list) == 0:
			delete(object, name)
		case property == nil:
			return fmt.Errorf("there is no argument %q", name)
		default:
			var err error
			if object[name], err = coerce(property, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func coerceScalar(want string, value any) any {
	written, isText := value.(string)
	if number, ok := value.(json.Number); ok {
		written = number.String()
	} else if !isText {
		return value
	}
	switch want {
	case "integer", "number":
		if n, err := strconv.ParseFloat(written, 64); err == nil && n > -1e15 && n < 1e15 {
			return n
		}
	case "boolean":
		if b, err := strconv.ParseBool(written); err == nil {
			return b
		}
	}
	return written
}

func (s *schema) invalid(problem string) error {
	usage := make([]string, len(s.root.PropertyOrder))
	for i, name := range s.root.PropertyOrder {
		usage[i] = name + " (" + s.root.Properties[name].Type
		if slices.Contains(s.root.Required, name) {
			usage[i] += ", required"
		}
		usage[i] += ")"
	}
	return fault.New(fault.Invalid, "tool.bad_arguments", s.tool, problem, strings.TrimSpace(strings.Join(usage, ", ")+". "+s.help))
}
