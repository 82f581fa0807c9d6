package slack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf16"
)

// A node is a block, an element, an option or a text object.
type node struct {
	Type     string `json:"type,omitempty"`
	BlockID  string `json:"block_id,omitempty"`
	ActionID string `json:"action_id,omitempty"`
	Text     text   `json:"text,omitzero"`
	Elements []node `json:"elements,omitzero"`
	Fields   []node `json:"fields,omitzero"`

	Options     []node `json:"options,omitzero"`
	Initial     []node `json:"initial_options,omitzero"`
	Description *node  `json:"description,omitempty"`
	Value       string `json:"value,omitempty"`

	Emoji    *bool           `json:"emoji,omitempty"`
	Verbatim *bool           `json:"verbatim,omitempty"`
	Style    json.RawMessage `json:"style,omitempty"`
	URL      string          `json:"url,omitempty"`
	Name     string          `json:"name,omitempty"`
	User     string          `json:"user_id,omitempty"`
	Group    string          `json:"usergroup_id,omitempty"`
	Range    string          `json:"range,omitempty"`
}

// A text is a string within a text object, and a text object elsewhere.
type text struct {
	words  string
	object *node
}

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return decodeStrictly(string(data), &t.object)
	}
	return json.Unmarshal(data, &t.words)
}

func (t text) MarshalJSON() ([]byte, error) {
	if t.object != nil {
		return json.Marshal(t.object)
	}
	return json.Marshal(t.words)
}

func decodeStrictly(data string, into any) error {
	decoder := json.NewDecoder(strings.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// parseBlocks reads blocks, and refuses them with code unless they keep every rule.
func parseBlocks(data string, most int, code string) ([]node, error) {
	if !strings.HasPrefix(data, "[") || !json.Valid([]byte(data)) {
		return nil, refuse("invalid_blocks_format")
	}
	var blocks []node
	err := decodeStrictly(data, &blocks)
	if err == nil {
		err = cmp.Or(
			count("blocks", blocks, 0, most),
			unique("block_id", blocks, func(n node) string { return n.BlockID }),
			each(blocks, checkBlock),
		)
	}
	if err != nil {
		return nil, &refusal{code: code, detail: err.Error()}
	}
	return blocks, nil
}

func checkBlock(b node) error {
	if err := length("block_id", b.BlockID, 0, 255); err != nil {
		return err
	}
	switch b.Type {
	case "divider":
		return nil
	case "header":
		return checkPlain(b.Text.object, 150)
	case "section":
		fields := cmp.Or(count("fields", b.Fields, 0, 10), each(b.Fields, func(n node) error { return checkText(&n, 2000) }))
		if b.Text.object == nil && len(b.Fields) > 0 {
			return fields
		}
		return cmp.Or(fields, checkText(b.Text.object, 3000))
	case "context":
		return cmp.Or(count("context elements", b.Elements, 1, 10), each(b.Elements, func(n node) error { return checkText(&n, 3000) }))
	case "actions":
		return cmp.Or(
			count("actions", b.Elements, 1, 25),
			unique("action_id", b.Elements, func(n node) string { return n.ActionID }),
			each(b.Elements, checkAction),
		)
	case "rich_text":
		return cmp.Or(count("rich text parts", b.Elements, 1, 100), each(b.Elements, checkRichSection))
	default:
		return unsupported(b)
	}
}

func checkAction(a node) error {
	if err := length("action_id", a.ActionID, 0, 255); err != nil {
		return err
	}
	switch a.Type {
	case "button":
		if !slices.Contains([]string{"", `"primary"`, `"danger"`}, string(a.Style)) {
			return fmt.Errorf("unknown button style %s", a.Style)
		}
		return cmp.Or(checkPlain(a.Text.object, 75), length("value", a.Value, 0, 2000), length("url", a.URL, 0, 3000))
	case "checkboxes":
		return cmp.Or(
			count("options", a.Options, 1, 10),
			unique("value", a.Options, func(n node) string { return n.Value }),
			each(a.Options, checkOption),
			checkInitial(a),
		)
	default:
		return unsupported(a)
	}
}

func checkOption(o node) error {
	if o.Description != nil {
		if err := checkText(o.Description, 75); err != nil {
			return err
		}
	}
	return cmp.Or(checkText(o.Text.object, 75), length("value", o.Value, 1, 75))
}

func checkInitial(boxes node) error {
	if boxes.Initial == nil {
		return nil
	}
	return cmp.Or(count("initial_options", boxes.Initial, 1, 10), each(boxes.Initial, func(initial node) error {
		if !slices.ContainsFunc(boxes.Options, func(o node) bool { return reflect.DeepEqual(o, initial) }) {
			return fmt.Errorf("initial option %q matches no option", initial.Value)
		}
		return nil
	}))
}

func checkRichSection(section node) error {
	if section.Type != "rich_text_section" {
		return unsupported(section)
	}
	return cmp.Or(count("rich text elements", section.Elements, 1, maxBlockText), each(section.Elements, func(e node) error {
		switch e.Type {
		case "text":
			return length("text", e.Text.words, 1, maxText)
		case "link":
			return length("url", e.URL, 1, 3000)
		case "emoji", "user", "usergroup", "broadcast":
			return length(e.Type, cmp.Or(e.Name, e.User, e.Group, e.Range), 1, 255)
		default:
			return unsupported(e)
		}
	}))
}

func checkPlain(t *node, most int) error {
	if t != nil && t.Type != "plain_text" {
		return fmt.Errorf("must be plain_text, not %q", t.Type)
	}
	return checkText(t, most)
}

func checkText(t *node, most int) error {
	switch {
	case t == nil:
		return errors.New("missing text object")
	case t.Type != "plain_text" && t.Type != "mrkdwn":
		return unsupported(*t)
	case t.Type == "mrkdwn" && t.Emoji != nil:
		return errors.New("emoji is not allowed on mrkdwn")
	case t.Type == "plain_text" && t.Verbatim != nil:
		return errors.New("verbatim is not allowed on plain_text")
	}
	return length("text", t.Text.words, 1, most)
}

func unsupported(n node) error { return fmt.Errorf("unsupported type %q", n.Type) }

func each(nodes []node, check func(node) error) error {
	for _, n := range nodes {
		if err := check(n); err != nil {
			return err
		}
	}
	return nil
}

func unique(what string, nodes []node, id func(node) string) error {
	seen := map[string]bool{}
	return each(nodes, func(n node) error {
		if seen[id(n)] {
			return fmt.Errorf("%s %q is used twice", what, id(n))
		}
		seen[id(n)] = id(n) != ""
		return nil
	})
}

func count(what string, nodes []node, least, most int) error {
	return within("number of "+what, len(nodes), least, most)
}

// length counts UTF-16 units, the stricter reading of Slack's "characters".
func length(what, s string, least, most int) error {
	return within("length of "+what, len(utf16.Encode([]rune(s))), least, most)
}

func within(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, not %d to %d", what, n, least, most)
	}
	return nil
}
