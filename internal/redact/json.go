package redact

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// MayBeIn rules out most of a large library's JSON records, at little cost.
func (ws Words) MayBeIn(record []byte) bool {
	lower := bytes.ToLower(record)
	return slices.ContainsFunc(ws.encoded, func(word []byte) bool { return bytes.Contains(lower, word) })
}

// InRecord reports whether any text in a record, which must encode as JSON, has one of the words.
func (ws Words) InRecord(record any) bool {
	data, _ := json.Marshal(record) // it was decoded from JSON
	found := false
	Rewrite(data, func(_, s string) string {
		// A message holds a tool's arguments and results as JSON within JSON.
		nested := strings.IndexAny(s, "{[") == 0 && json.Valid([]byte(s))
		found = found || nested && ws.InRecord(json.RawMessage(s)) || !nested && ws.In(s)
		return s
	})
	return found
}

// Rewrite puts each string of a JSON value through change, with the name of its
// field. It returns data itself if none changed, or it is not JSON.
func Rewrite(data []byte, change func(field, s string) string) []byte {
	return transform(data, func(field string, value any) any {
		if s, isString := value.(string); isString {
			return change(field, s)
		}
		return value
	})
}

// Prune takes out of a JSON value's lists each string that is unwanted, and each
// object with such a field. It reports whether that left a list empty.
func Prune(data []byte, unwanted func(field, s string) bool) (left []byte, emptied bool) {
	left = transform(data, func(field string, value any) any {
		list, _ := value.([]any)
		if len(list) == 0 {
			return value
		}
		list = slices.DeleteFunc(list, func(item any) bool {
			fields, isObject := item.(map[string]any)
			if !isObject {
				fields = map[string]any{field: item}
			}
			for name, value := range fields {
				if s, isString := value.(string); isString && unwanted(name, s) {
					return true
				}
			}
			return false
		})
		emptied = emptied || len(list) == 0
		return list
	})
	return left, emptied
}

// transform puts each part of a JSON value through change, the outermost first.
func transform(data []byte, change func(field string, value any) any) []byte {
	var walk func(field string, value any) any
	walk = func(field string, value any) any {
		value = change(field, value)
		switch v := value.(type) {
		case []any:
			for i := range v {
				v[i] = walk(field, v[i])
			}
		case map[string]any:
			for _, name := range slices.Sorted(maps.Keys(v)) {
				v[name] = walk(name, v[name])
			}
		}
		return value
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.UseNumber(); decoder.Decode(&value) != nil {
		return data
	}
	before, _ := json.Marshal(value) // it was decoded from JSON
	after, _ := json.Marshal(walk("", value))
	if bytes.Equal(before, after) {
		return data
	}
	return after
}
