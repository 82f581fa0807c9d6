package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

type chatRequest struct {
	Model         string
	Messages      []json.RawMessage
	Stream        bool
	StreamOptions *struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Tools []struct {
		Type     string
		Function Tool
	}
	ToolChoice     any `json:"tool_choice"`
	Temperature    *float64
	MaxTokens      *int   `json:"max_tokens"`
	Effort         string `json:"reasoning_effort"`
	Thinking       struct{ Type string }
	EnableThinking *bool `json:"enable_thinking"`
}

type chatMessage struct {
	Role    string
	Content json.RawMessage
	CallID  string `json:"tool_call_id"`
	Calls   []struct {
		ID, Type string
		Function struct{ Name, Arguments string }
		Extra    *struct {
			Google struct {
				Signature string `json:"thought_signature"`
			}
		} `json:"extra_content"`
	} `json:"tool_calls"`
	Reasoning *string `json:"reasoning_content"`
}

func parseChat(body []byte, p Profile) (Request, error) {
	var c chatRequest
	sent, err := parse(body, &c, append(p.traits().fields, "model", "messages", "tools", "tool_choice",
		"stream", "stream_options", "temperature", "max_tokens", "reasoning_effort")...)
	if err != nil {
		return Request{}, err
	}
	if sent["tools"] != nil && len(c.Tools) == 0 {
		return Request{}, errors.New("tools must not be empty")
	}
	if err := c.checkSettings(p); err != nil {
		return Request{}, err
	}
	r := Request{
		model: c.Model, Stream: c.Stream, prompt: sent["tools"],
		counts: c.StreamOptions != nil && c.StreamOptions.IncludeUsage,
	}
	for _, tool := range c.Tools {
		if tool.Type != "function" {
			return Request{}, errors.New("a tool's type must be 'function'")
		}
		r.Tools = append(r.Tools, tool.Function)
	}
	for i, raw := range c.Messages {
		m, err := c.parseMessage(raw, p)
		if err != nil {
			return Request{}, fmt.Errorf("messages[%d]: %w", i, err)
		}
		if i == 0 && m.Role == "system" {
			r.System = m.Text
		} else {
			r.Messages = append(r.Messages, m)
		}
		r.prompt = append(r.prompt, raw...)
	}
	return r, nil
}

func (c chatRequest) thinks() bool {
	return c.Thinking.Type != "disabled" && (c.EnableThinking == nil || *c.EnableThinking)
}

func (c chatRequest) checkSettings(p Profile) error {
	forced := c.ToolChoice != nil && c.ToolChoice != "auto" && c.ToolChoice != "none"
	switch {
	case c.StreamOptions != nil && !c.Stream:
		return errors.New("the 'stream_options' parameter is only allowed when 'stream' is enabled")
	case p == OpenAI && len(c.Tools) > 0 && c.Effort != "none":
		return errors.New("function tools with reasoning_effort are not supported in /v1/chat/completions; use /v1/responses or set reasoning_effort to 'none'")
	case p == OpenAI && c.MaxTokens != nil:
		return errors.New("'max_tokens' is not supported with this model; use 'max_completion_tokens'")
	case p == DeepSeek && c.thinks() && forced:
		return errors.New("thinking mode does not support this tool_choice")
	case p == Kimi && c.Temperature != nil && *c.Temperature != 1:
		return errors.New("invalid temperature: only 1 is allowed for this model")
	case p == Qwen && c.thinks() && !c.Stream:
		return errors.New("parameter.enable_thinking must be set to false for non-streaming calls")
	}
	return nil
}

func (c chatRequest) parseMessage(raw json.RawMessage, p Profile) (Message, error) {
	var m chatMessage
	state := p.traits().state
	sent, err := parse(raw, &m, slices.Concat(state, []string{"role", "content", "tool_calls", "tool_call_id"})...)
	if err != nil {
		return Message{}, err
	}
	if absent(m.Content) && len(m.Calls) == 0 {
		return Message{}, errors.New("missing field `content`")
	}
	for _, name := range state {
		if value := strings.Trim(string(sent[name]), `" `); value != "" && !p.made(value) {
			return Message{}, fmt.Errorf("%s was not made by this provider", name)
		}
	}
	if err := c.checkState(m, p); err != nil {
		return Message{}, err
	}
	out := Message{Role: m.Role, CallID: m.CallID}
	if !absent(m.Content) {
		if err := out.readContent(m.Content, false); err != nil {
			return Message{}, err
		}
	}
	for _, call := range m.Calls {
		if call.Type != "function" {
			return Message{}, errors.New("a tool call's type must be 'function'")
		}
		out.Calls = append(out.Calls, ToolCall{call.ID, call.Function.Name, call.Function.Arguments})
	}
	return out, nil
}

// checkState demands the reasoning state that the provider wants back.
func (c chatRequest) checkState(m chatMessage, p Profile) error {
	switch {
	case m.Role != "assistant" || !c.thinks():
	case p == DeepSeek && m.Reasoning == nil && len(c.Tools)+len(m.Calls) > 0:
		return errors.New("the `reasoning_content` in the thinking mode must be passed back to the API")
	case p == Kimi && len(m.Calls) > 0 && (m.Reasoning == nil || *m.Reasoning == ""):
		return errors.New("thinking is enabled but reasoning_content is missing in assistant tool call message")
	}
	for i, call := range m.Calls {
		switch {
		case p != Gemini && call.Extra != nil:
			return errors.New("unrecognised request argument supplied: extra_content")
		case p != Gemini || i > 0:
		case call.Extra == nil:
			return errors.New("function call is missing a thought_signature in functionCall parts")
		case !slices.Contains([]string{p.seal("signature"), "skip_thought_signature_validator"}, call.Extra.Google.Signature):
			return errors.New("corrupted thought signature")
		}
	}
	return nil
}
