package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

type item struct {
	Type, ID, Role, Phase string
	Content               json.RawMessage
	CallID                string `json:"call_id"`
	Name, Arguments       string
	Output                *string
	Encrypted             string `json:"encrypted_content"`
}

func parseResponses(body []byte) (Request, error) {
	var c struct {
		Model, Instructions string
		Stream              bool
		Input               []json.RawMessage
		Include             []string
		CacheKey            string `json:"prompt_cache_key"`
		Tools               []struct {
			Type string
			Tool
		}
	}
	sent, err := parse(body, &c, "model", "instructions", "input", "tools", "store", "include", "reasoning",
		"stream", "temperature", "max_output_tokens", "prompt_cache_key")
	if err != nil {
		return Request{}, err
	}
	switch encrypted := slices.Contains(c.Include, "reasoning.encrypted_content"); {
	case string(sent["store"]) != "false", reasons(c.Model) && !encrypted:
		return Request{}, errors.New("this server stores nothing: set store to false and include reasoning.encrypted_content")
	case !reasons(c.Model) && encrypted:
		return Request{}, errors.New("encrypted content is not supported with this model")
	case len(c.CacheKey) > 64:
		return Request{}, errors.New("invalid 'prompt_cache_key': string too long")
	}
	r := Request{
		responses: true, model: c.Model, System: c.Instructions, Stream: c.Stream,
		prompt: slices.Concat(sent["tools"], sent["instructions"]),
	}
	for i, tool := range c.Tools {
		if tool.Type != "function" || tool.Name == "" {
			return Request{}, fmt.Errorf("missing required parameter: 'tools[%d].name'", i)
		}
		r.Tools = append(r.Tools, tool.Tool)
	}
	reasoning := "" // the id of the latest reasoning item
	for i, raw := range c.Input {
		var it item
		if err := json.Unmarshal(raw, &it); err != nil {
			return Request{}, err
		}
		if it.Type == "reasoning" {
			reasoning = it.ID
		}
		if err := r.add(it, reasoning); err != nil {
			return Request{}, fmt.Errorf("input[%d]: %w", i, err)
		}
		r.prompt = append(r.prompt, raw...)
	}
	return r, nil
}

func reasons(model string) bool { return !strings.Contains(model, "gpt-4") }

// add appends an item to the messages. The ids of one reply's items are
// "rs_7", "msg_7" and "fc_7_1", so each names the reasoning that it needs.
func (r *Request) add(it item, reasoning string) error {
	if id := strings.Split(it.ID, "_"); len(id) > 1 && reasons(r.model) && reasoning != "rs_"+id[1] {
		return fmt.Errorf("item '%s' of type '%s' was provided without its required 'reasoning' item", it.ID, it.Type)
	}
	switch it.Type {
	case "reasoning":
		if it.Encrypted != OpenAI.seal(it.ID) {
			return fmt.Errorf("the encrypted content for item %s could not be verified", it.ID)
		}
	case "function_call":
		if len(r.Messages) == 0 || r.Last().Role != "assistant" {
			r.Messages = append(r.Messages, Message{Role: "assistant"})
		}
		last := &r.Messages[len(r.Messages)-1]
		last.Calls = append(last.Calls, ToolCall{it.CallID, it.Name, it.Arguments})
	case "function_call_output":
		if it.Output == nil {
			return errors.New("missing required parameter: 'output'")
		}
		r.Messages = append(r.Messages, Message{Role: "tool", CallID: it.CallID, Text: *it.Output})
	default:
		return r.addMessage(it)
	}
	return nil
}

func (r *Request) addMessage(it item) error {
	if it.Role == "assistant" && it.Type != "message" { // as llama.cpp demands
		return errors.New("cannot determine type of 'item'")
	}
	if it.ID != "" && it.Phase == "" {
		return fmt.Errorf("item '%s' lost its phase", it.ID)
	}
	if absent(it.Content) {
		return errors.New("missing required parameter: 'content'")
	}
	m := Message{Role: it.Role}
	if err := m.readContent(it.Content, true); err != nil {
		return err
	}
	r.Messages = append(r.Messages, m)
	return nil
}

func (o output) response() object {
	reply := object{"object": "response", "model": o.request.model, "status": "completed", "error": nil, "output": o.items()}
	switch reason := o.step.finish; reason {
	case "":
	case "length":
		reply["status"], reply["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
	case "content_filter":
		reply["status"], reply["incomplete_details"] = "incomplete", object{"reason": reason}
	default:
		reply["status"], reply["error"] = "failed", object{"code": reason, "message": "The response failed."}
	}
	if !o.step.has(NoUsage) {
		reply["usage"] = object{
			"input_tokens": o.request.Tokens, "output_tokens": o.outputTokens(),
			"input_tokens_details": object{"cached_tokens": o.request.Cached, "cache_write_tokens": 0},
		}
	}
	return reply
}

func (o output) items() []object {
	serial := o.request.serial
	items := []object{}
	if id := fmt.Sprintf("rs_%d", serial); reasons(o.request.model) {
		items = append(items, object{"type": "reasoning", "id": id, "summary": []object{}, "encrypted_content": OpenAI.seal(id)})
	}
	if o.step.text != "" {
		items = append(items, object{
			"type": "message", "id": fmt.Sprintf("msg_%d", serial), "role": "assistant", "phase": "final_answer",
			"content": []object{{"type": "output_text", "text": o.step.text, "annotations": []object{}}},
		})
	}
	for i, call := range o.step.calls {
		for _, tool := range o.request.Tools {
			if tool.Name == call.Name && tool.Strict == nil {
				call.Args = tool.padded(call.Args)
			}
		}
		items = append(items, object{
			"type": "function_call", "id": fmt.Sprintf("fc_%d_%d", serial, i+1),
			"call_id": o.callID(i), "name": call.Name, "arguments": call.Args,
		})
	}
	return items
}

func (o output) responseEvents() []object {
	events := []object{{"type": "response.created", "response": object{"status": "in_progress", "output": []object{}}}}
	for _, it := range o.items() {
		events = append(events,
			object{"type": "response.output_item.added", "item": object{"type": it["type"], "id": it["id"]}},
			object{"type": "response.output_item.done", "item": it})
	}
	if o.step.has(NoFinish) {
		return events
	}
	reply := o.response()
	return append(events, object{"type": fmt.Sprintf("response.%s", reply["status"]), "response": reply})
}
