package remote

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"daren/internal/fault"
	"daren/internal/text"
	"daren/tools"
)

// Every model request carries a tool's schema.
const (
	maxSchemaBytes = 4 << 10
	maxDepth       = 4
	maxNodes       = 200
	maxHintRunes   = 120
	maxEnum        = 40
)

var argumentName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

// longestArgumentName is not in the pattern, which would then take megabytes.
const longestArgumentName = 64

// A node is a schema in the subset that every model provider takes. It may
// allow more than the server's own, which the server still checks.
type node struct {
	Type        string           `json:"type"`
	Description string           `json:"description,omitempty"`
	Enum        []string         `json:"enum,omitempty"`
	Minimum     *float64         `json:"minimum,omitempty"`
	Maximum     *float64         `json:"maximum,omitempty"`
	Items       *node            `json:"items,omitempty"`
	Properties  map[string]*node `json:"properties,omitzero"`
	Required    []string         `json:"required,omitempty"`

	// encoded marks a value that the subset cannot describe. It is taken as JSON in a string.
	encoded bool
}

// portable brings a server's schema into the subset.
func portable(raw json.RawMessage) (*node, error) {
	var root jsonschema.Schema
	if !bytes.HasPrefix(raw, []byte("{")) || json.Unmarshal(raw, &root) != nil {
		return nil, errors.New("its schema is too large, or is no JSON Schema")
	}
	c := converter{root: &root}
	n, named := c.object(c.follow(&root), 0)
	if !named {
		return nil, errors.New("it requires an argument whose name cannot be offered")
	}
	if c.nodes > maxNodes || len(tools.JSON(n)) > maxSchemaBytes {
		return nil, fmt.Errorf("its arguments take more than %d KB to describe", maxSchemaBytes>>10)
	}
	return n, nil
}

type converter struct {
	root  *jsonschema.Schema
	nodes int
}

// follow goes through references within the document, and through unions that only add null.
// It returns an empty schema for any other, and fetches nothing.
func (c *converter) follow(s *jsonschema.Schema) *jsonschema.Schema {
	const maxHops = 8
	for hops := 0; s != nil && hops < maxHops; hops++ {
		choices := slices.DeleteFunc(slices.Concat(s.AnyOf, s.OneOf, s.AllOf), func(c *jsonschema.Schema) bool { return c == nil || c.Type == "null" })
		switch {
		case s.Ref != "":
			s = cmp.Or(c.root.Defs[strings.TrimPrefix(s.Ref, "#/$defs/")], c.root.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")])
		case s.Type == "" && len(choices) == 1:
			s = choices[0]
		default:
			return s
		}
	}
	return &jsonschema.Schema{}
}

func (c *converter) convert(given *jsonschema.Schema, depth int) *node {
	s := c.follow(given)
	kind := s.Type
	if kinds := slices.DeleteFunc(slices.Clone(s.Types), func(t string) bool { return t == "null" }); len(kinds) == 1 {
		kind = kinds[0]
	}
	if c.nodes++; c.nodes > maxNodes || depth > maxDepth {
		kind = ""
	}
	hint := line(cmp.Or(cmp.Or(given, s).Description, s.Description), maxHintRunes)
	switch values := enum(s); {
	case kind == "string", kind == "" && values != nil:
		return &node{Type: "string", Description: hint, Enum: values}
	case kind == "integer", kind == "number", kind == "boolean":
		return &node{Type: kind, Description: hint, Minimum: s.Minimum, Maximum: s.Maximum}
	case kind == "array" && s.Items != nil:
		return &node{Type: kind, Description: hint, Items: c.convert(s.Items, depth+1)}
	case kind == "object" && len(s.Properties) > 0:
		if n, named := c.object(s, depth); named {
			n.Description = hint
			return n
		}
	}
	return &node{Type: "string", Description: text.Dots("a JSON value, as text", hint), encoded: true}
}

// object leaves out the properties that cannot be named, and reports whether it can do without them.
func (c *converter) object(s *jsonschema.Schema, depth int) (n *node, named bool) {
	n = &node{Type: "object", Properties: map[string]*node{}}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if argumentName.MatchString(name) && utf8.RuneCountInString(name) <= longestArgumentName &&
			(depth > 0 || !tools.Reserved(strings.ToLower(name))) {
			n.Properties[name] = c.convert(s.Properties[name], depth+1)
		}
	}
	n.Required = slices.Compact(slices.Sorted(slices.Values(s.Required)))
	return n, !slices.ContainsFunc(n.Required, func(name string) bool { return n.Properties[name] == nil })
}

// enum returns nil unless the values are a few short, plain strings.
func enum(s *jsonschema.Schema) (values []string) {
	for _, value := range s.Enum {
		word, isText := value.(string)
		switch {
		case value == nil:
		case !isText || len(s.Enum) > maxEnum || word != line(word, maxHintRunes):
			return nil
		default:
			values = append(values, word)
		}
	}
	return values
}

// line makes a server's words fit to put before a model.
func line(s string, runes int) string {
	return text.Clip(text.Mask(text.Clean(text.Clip(s, 4*runes))), runes)
}

// restore turns valid arguments into those that the server takes. Name is the value's, for errors.
func (n *node) restore(name string, value json.RawMessage) (restored json.RawMessage, err error) {
	switch {
	case n.encoded:
		var written string
		if json.Unmarshal(value, &written) != nil || !json.Valid([]byte(written)) {
			return nil, fault.New(fault.Invalid, "remote.not_json", name)
		}
		// Written anew, because of a key that is given twice a card shows one value, and a server may take the other.
		decoded, err := decode[any]([]byte(written))
		return tools.JSON(decoded), err
	case n.Type == "array":
		var items []json.RawMessage
		err = json.Unmarshal(value, &items)
		for i := 0; err == nil && i < len(items); i++ {
			items[i], err = n.Items.restore(name, items[i])
		}
		return tools.JSON(items), err
	case n.Type == "object":
		var fields map[string]json.RawMessage
		err = json.Unmarshal(value, &fields)
		for name, property := range n.Properties {
			if field, given := fields[name]; given && err == nil {
				fields[name], err = property.restore(name, field)
			}
		}
		return tools.JSON(fields), err
	}
	return value, nil
}

// decode keeps every digit of a number.
func decode[T any](data []byte) (value T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}
