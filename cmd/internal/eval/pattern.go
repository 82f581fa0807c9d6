package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"daren/tools"
)

// A Pattern matches JSON, and ignores whatever it does not mention. The zero value matches anything.
type Pattern struct {
	source JSON
	match  matcher
}

// A matcher takes a decoded JSON value, which is nil if it is absent.
type matcher func(value any) bool

// UnmarshalYAML implements [yaml.Unmarshaler].
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error {
	var want any
	err := p.source.UnmarshalYAML(node)
	if err == nil {
		err = json.Unmarshal(p.source, &want)
	}
	if err == nil {
		p.match, err = compile(want)
	}
	return err
}

// MarshalYAML implements [yaml.Marshaler].
func (p Pattern) MarshalYAML() (any, error) { return p.source.MarshalYAML() }

// IsZero reports whether p is absent.
func (p Pattern) IsZero() bool { return len(p.source) == 0 }

func (p Pattern) String() string { return string(p.source) }

func (p Pattern) matches(data json.RawMessage) bool {
	var value any
	return p.match == nil || json.Unmarshal(data, &value) == nil && p.match(value)
}

func compile(want any) (matcher, error) {
	switch want := want.(type) {
	case map[string]any:
		var all []matcher
		for key, inner := range want {
			m, err := compileKey(key, inner)
			if err != nil {
				return nil, err
			}
			all = append(all, m)
		}
		return allOf(all), nil
	case []any:
		return compileList(want)
	case string:
		return compileText(want)
	case nil:
		return func(value any) bool { return value == nil }, nil
	default: // a model may write 20 or "20"
		return func(value any) bool { return asText(value) == asText(want) }, nil
	}
}

func compileKey(key string, want any) (matcher, error) {
	inner, err := compile(want)
	switch {
	case key == "$not":
		return func(value any) bool { return !inner(value) }, err
	case key == "$len":
		return func(value any) bool { return inner(float64(len(asList(value)))) }, err
	case key == "$each":
		return func(value any) bool {
			items := asList(value)
			return len(items) > 0 && !slices.ContainsFunc(items, func(item any) bool { return !inner(item) })
		}, err
	case strings.HasPrefix(key, "$"):
		return nil, fmt.Errorf("%s is not one of $not, $len and $each", key)
	default:
		return func(value any) bool {
			object, _ := value.(map[string]any)
			return inner(object[key])
		}, err
	}
}

// compileList wants each of its items somewhere in a list, or with none, an empty list.
func compileList(want []any) (matcher, error) {
	if len(want) == 0 {
		return func(value any) bool { return len(asList(value)) == 0 }, nil
	}
	var all []matcher
	for _, item := range want {
		inner, err := compile(item)
		if err != nil {
			return nil, err
		}
		all = append(all, func(value any) bool { return slices.ContainsFunc(asList(value), inner) })
	}
	return allOf(all), nil
}

var bounds = regexp.MustCompile(`^(\d+(?:\.\d+)?)?\.\.(\d+(?:\.\d+)?)?$`)

func compileText(want string) (matcher, error) {
	if source, slashed := strings.CutPrefix(want, "/"); slashed && strings.HasSuffix(source, "/") {
		var r Regexp
		err := r.UnmarshalText([]byte(strings.TrimSuffix(source, "/")))
		return func(value any) bool { return value != nil && r.matches(asText(value)) }, err
	}
	if ends := bounds.FindStringSubmatch(want); ends != nil {
		least, _ := strconv.ParseFloat(cmp.Or(ends[1], "-Inf"), 64) // bounds admits only numbers
		most, _ := strconv.ParseFloat(cmp.Or(ends[2], "+Inf"), 64)
		return func(value any) bool {
			n, err := strconv.ParseFloat(asText(value), 64)
			return err == nil && least <= n && n <= most
		}, nil
	}
	return func(value any) bool { return value != nil && strings.EqualFold(asText(value), want) }, nil
}

func allOf(all []matcher) matcher {
	return func(value any) bool { return !slices.ContainsFunc(all, func(m matcher) bool { return !m(value) }) }
}

func asText(value any) string {
	if s, isText := value.(string); isText {
		return s
	}
	return string(tools.JSON(value))
}

// asList takes a lone value as a list of one, as tools do.
func asList(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}
