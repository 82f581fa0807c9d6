package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A document is a parsed file. It words its own errors, because the library's
// quote values, which may be secrets, and name Go types in place of keys.
type document struct {
	root     yaml.Node
	entries  []entry // outer before inner
	expanded []substitution
}

// An entry is one value of the file, with the key that leads to it, if any.
type entry struct {
	path       string // such as members[0].role
	key, value *yaml.Node
}

type substitution struct{ reference, value string }

var (
	// variable matches ${NAME}, and its escaped form $${NAME}.
	variable = regexp.MustCompile(`\$?\$\{(\w+)\}`)
	// afterKey is what a forgotten space glues to a key, as in {api_key:secret}.
	afterKey = regexp.MustCompile(`(?s)([:：=]).+`)
)

func parseDocument(data []byte) (*document, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	d := &document{}
	if err := loader.Load(&d.root); errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty: list at least one admin under members, as config.example.yaml does")
	} else if err != nil {
		return nil, malformed(err)
	}
	for {
		var further any
		if err := loader.Load(&further); errors.Is(err, io.EOF) {
			break
		} else if err != nil || further != nil {
			return nil, errors.New("it goes on after a --- line, which starts a second document: remove that line")
		}
	}
	d.index(entry{value: d.root.Content[0]})
	return d, nil
}

func malformed(err error) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	switch {
	case !ok:
		return err
	case e.Stage == yaml.ReaderStage:
		return errors.New("it must be saved as UTF-8 text")
	}
	where := fmt.Sprintf("line %d", e.Mark.Line)
	if began := e.ContextMark.Line; began > 0 && began < e.Mark.Line {
		where = fmt.Sprintf("lines %d to %d", began, e.Mark.Line)
	}
	return errors.New(where + ": this is not YAML. Indent with spaces, not tabs; put a plain space after each colon; " +
		`and put text that has ": " in it, or starts with a symbol, between a pair of quotes`)
}

func (d *document) index(e entry) {
	d.entries = append(d.entries, e)
	for i, child := range e.value.Content {
		if e.value.Kind == yaml.SequenceNode {
			d.index(entry{path: fmt.Sprintf("%s[%d]", e.path, i), value: child})
		} else if i%2 == 1 {
			key := e.value.Content[i-1]
			d.index(entry{strings.TrimPrefix(e.path+"."+afterKey.ReplaceAllString(key.Value, "$1…"), "."), key, child})
		}
	}
}

func (e entry) mistake(problem string) error {
	return fmt.Errorf("line %d: %s: %s", cmp.Or(e.key, e.value).Line, cmp.Or(e.path, "the file"), problem)
}

// expand replaces ${NAME} in values. It comes after parsing, so that a secret
// cannot change the file's structure, and "$500" stays as it is.
func (d *document) expand(getenv func(string) string) error {
	var unset []error
	for _, e := range d.entries {
		node := e.value
		if node.Kind != yaml.ScalarNode {
			continue
		}
		node.Value = variable.ReplaceAllStringFunc(node.Value, func(reference string) string {
			if strings.HasPrefix(reference, "$$") {
				return reference[1:]
			}
			name := strings.Trim(reference, "${}")
			value := strings.TrimSpace(getenv(name))
			if value == "" {
				unset = append(unset, e.mistake(name+" is not set, in the environment or in the .env file beside this one"))
			}
			d.expanded = append(d.expanded, substitution{reference, value})
			return value
		})
		// A number or a switch may be read as one, in quotes or not. Where text is wanted, it is still taken as written.
		if _, err := strconv.ParseFloat(node.Value, 64); err == nil || node.Value == "true" || node.Value == "false" {
			node.Tag, node.Style = "", 0
		}
	}
	return errors.Join(unset...)
}

// quote returns s as a value that loads as exactly s.
func quote(s string) string { return strconv.Quote(variable.ReplaceAllStringFunc(s, escape)) }

func escape(reference string) string { return "$" + reference }

func (d *document) decode(c *Config) error {
	err := c.Decode(&d.root)
	all, ok := errors.AsType[*yaml.LoadErrors](err)
	if !ok {
		return d.conceal(err)
	}
	mistakes := make([]error, len(all.Errors))
	for i, one := range all.Errors {
		mistakes[i] = d.explain(one, c.keys())
	}
	return errors.Join(mistakes...)
}

func (d *document) explain(err *yaml.LoadError, keys []string) error {
	at := func(n *yaml.Node) bool { return n != nil && n.Line == err.Mark.Line && n.Column == err.Mark.Column }
	// A block starts where its first key does, so the message must say which of the two is meant.
	unknown, twice := strings.Contains(err.Message, " not found in type "), strings.Contains(err.Message, " already ")
	for _, e := range slices.Backward(d.entries) {
		switch {
		case unknown && at(e.key):
			return e.mistake(noSuchKey(e.key.Value, keys))
		case twice && at(e.key):
			return e.mistake("it is set twice")
		case !unknown && !twice && at(e.value):
			return e.mistake("it must be " + wanted(err.Message))
		}
	}
	return fmt.Errorf("line %d: it is not a key and its value", err.Mark.Line)
}

// wanted says what a value should have been, from the Go type that ends the library's message.
func wanted(message string) string {
	switch goType := message[strings.LastIndexByte(message, ' ')+1:]; {
	case strings.HasPrefix(message, "slog:"):
		return "debug, info, warn or error"
	case goType == "time.Duration":
		return "a duration with its unit, such as 30s or 10m"
	case strings.HasPrefix(goType, "int"):
		return "a whole number, in digits alone"
	case strings.HasPrefix(goType, "float"):
		return "a number such as 0.5"
	case goType == "bool":
		return "true or false"
	case strings.HasPrefix(goType, "[]"):
		return "a list, each item after a dash"
	case strings.Contains(message, "!!map"), strings.Contains(message, "!!seq") && goType == "string":
		return "a single value; text that starts with [ or { needs quotes"
	default:
		return "keys and their values, with a space after each colon"
	}
}

// conceal takes variables' values out of err, in case a secret was put where a mistake gets quoted.
func (d *document) conceal(err error) error {
	const shortestSecret = 8
	for _, s := range d.expanded {
		if err != nil && len(s.value) >= shortestSecret && strings.Contains(err.Error(), s.value) {
			err = errors.New(strings.ReplaceAll(err.Error(), s.value, s.reference))
		}
	}
	return err
}
