package model

import (
	"encoding/json"
	"fmt"
	"slices"
)

// portable returns tools with schemas that every provider accepts. Generators
// mark what is optional as nullable, which Gemini and Kimi refuse.
func portable(tools []Tool) ([]Tool, error) {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		root := map[string]any{}
		if present(tool.Schema) {
			if err := json.Unmarshal(tool.Schema, &root); err != nil {
				return nil, fmt.Errorf("schema of tool %s: %w", tool.Name, err)
			}
		}
		changed := dropNull(root)
		if root["properties"] == nil {
			root["type"], root["properties"], changed = "object", struct{}{}, true
		}
		if changed { // otherwise the author's order of properties is kept
			tools[i].Schema = marshal(root)
		}
	}
	return tools, nil
}

// dropNull rewrites "T or null" as T throughout a schema, and reports whether it found any.
func dropNull(schema any) (changed bool) {
	node, ok := schema.(map[string]any)
	if !ok {
		return false
	}
	if inner, ok := besideNull(node["anyOf"]).(map[string]any); ok {
		delete(node, "anyOf")
		for key, value := range inner {
			if node[key] == nil {
				node[key] = value
			}
		}
		changed = true
	}
	if only := besideNull(node["type"]); only != nil {
		node["type"], changed = only, true
	}
	properties, _ := node["properties"].(map[string]any)
	for _, property := range properties {
		changed = dropNull(property) || changed
	}
	return dropNull(node["items"]) || changed
}

// besideNull returns the other of two alternatives when one is null, or else nil.
func besideNull(alternatives any) any {
	pair, _ := alternatives.([]any)
	if len(pair) != 2 {
		return nil
	}
	for i, one := range pair {
		if node, _ := one.(map[string]any); one == "null" || node["type"] == "null" {
			return pair[1-i]
		}
	}
	return nil
}
