package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A schema is the part of JSON Schema that every provider takes. Decoding into
// it refuses a list of types, a boolean schema and an enum of anything but strings.
type schema struct {
	Type       string            `json:"type"`
	Properties map[string]schema `json:"properties"`
	Items      *schema           `json:"items"`
	Enum       []string          `json:"enum"`

	Ref                 json.RawMessage `json:"$ref"`
	AnyOf, OneOf, AllOf json.RawMessage
}

func checkSchema(data json.RawMessage) error {
	var root schema
	if err := json.Unmarshal(data, &root); err != nil {
		return err
	}
	if root.Type != "object" || root.Properties == nil {
		return errors.New("parameters must be an object schema with properties")
	}
	return root.check()
}

func (s schema) check() error {
	switch {
	case s.Ref != nil, s.AnyOf != nil, s.OneOf != nil, s.AllOf != nil:
		return errors.New("$ref, anyOf, oneOf and allOf are not supported")
	case !slices.Contains([]string{"object", "array", "string", "integer", "number", "boolean"}, s.Type):
		return fmt.Errorf("type %q is not supported", s.Type)
	case s.Type == "array" && s.Items == nil:
		return errors.New("an array needs items")
	case s.Items != nil:
		return s.Items.check()
	}
	for name, property := range s.Properties {
		if err := property.check(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// padded returns args as a model writes them under a schema that was made
// strict: with "" for every property that it had nothing to say about.
func (t Tool) padded(args string) string {
	var (
		root  schema
		given fields
	)
	if json.Unmarshal(t.Schema, &root) != nil || json.Unmarshal([]byte(args), &given) != nil || given == nil {
		return args
	}
	for name := range root.Properties {
		if given[name] == nil {
			given[name] = json.RawMessage(`""`)
		}
	}
	return encode(given)
}
