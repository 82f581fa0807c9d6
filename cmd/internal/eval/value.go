package eval

import (
	"encoding/json"
	"fmt"
	"regexp"

	"go.yaml.in/yaml/v4"
)

// JSON is a value that a scenario writes as YAML and a tool reads as JSON.
type JSON json.RawMessage

// UnmarshalYAML implements [yaml.Unmarshaler].
func (j *JSON) UnmarshalYAML(node *yaml.Node) error {
	eachNode(node, func(n *yaml.Node) {
		if n.ShortTag() == "!!timestamp" {
			n.Tag = "!!str" // a tool wants the date as it was written
		}
	})
	var value any
	if err := node.Load(&value); err != nil {
		return err
	}
	data, err := json.Marshal(value)
	*j = data
	return err
}

// MarshalYAML implements [yaml.Marshaler].
func (j JSON) MarshalYAML() (any, error) {
	var document yaml.Node
	if err := yaml.Load(j.raw(), &document); err != nil {
		return nil, err
	}
	eachNode(&document, func(n *yaml.Node) { n.Style &^= yaml.DoubleQuotedStyle })
	return document.Content[0], nil
}

func (j JSON) raw() json.RawMessage {
	if len(j) == 0 {
		return json.RawMessage("{}")
	}
	return json.RawMessage(j)
}

func eachNode(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		eachNode(child, visit)
	}
}

// A Regexp matches part of a text, whatever its case. The zero value is absent.
type Regexp struct {
	source   string
	compiled *regexp.Regexp
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Regexp) UnmarshalText(source []byte) (err error) {
	if r.compiled, err = regexp.Compile("(?i)" + string(source)); err != nil {
		return fmt.Errorf("%q is not a regular expression: %w", source, err)
	}
	r.source = string(source)
	return nil
}

// MarshalText implements [encoding.TextMarshaler].
func (r Regexp) MarshalText() ([]byte, error) { return []byte(r.source), nil }

// IsZero reports whether r is absent.
func (r Regexp) IsZero() bool { return r.source == "" }

func (r Regexp) String() string { return "/" + r.source + "/" }

func (r Regexp) matches(s string) bool { return r.compiled.MatchString(s) }
