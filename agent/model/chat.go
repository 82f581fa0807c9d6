package model

import (
	"encoding/json"
	"strings"

	"daren/internal/fastjson"

	openai "github.com/sashabaranov/go-openai"
)

// chatCodec speaks chat completions.
type chatCodec struct{ target }

type chatSettings struct {
	Model               string                `json:"model"`
	Stream              bool                  `json:"stream,omitempty"`
	StreamOptions       *openai.StreamOptions `json:"stream_options,omitempty"`
	Temperature         *float64              `json:"temperature,omitempty"`
	MaxTokens           int                   `json:"max_tokens,omitempty"`
	MaxCompletionTokens int                   `json:"max_completion_tokens,omitempty"`
	Effort              string                `json:"reasoning_effort,omitempty"`
	EnableThinking      *bool                 `json:"enable_thinking,omitempty"`
	Thinking            struct {
		Type string `json:"type"`
	} `json:"thinking,omitzero"`
	Template struct {
		EnableThinking *bool `json:"enable_thinking"`
	} `json:"chat_template_kwargs,omitzero"`
	Tools []openai.Tool `json:"tools,omitempty"`
}

// A chatMessage has its content last, so that [continues] can tell bare text by its opening.
type chatMessage struct {
	Role   Role       `json:"role"`
	CallID string     `json:"tool_call_id,omitempty"`
	Calls  []chatCall `json:"tool_calls,omitempty"`
	reasoning
	Content content `json:"content"`
}

// reasoning is a message's opaque state, under each name that providers give it.
type reasoning struct {
	Text      *string `json:"reasoning_content,omitempty"`
	Short     string  `json:"reasoning,omitempty"`
	Encrypted string  `json:"encrypted_content,omitempty"`
}

type chatCall struct {
	Index    *int            `json:"index,omitempty"` // in streams only
	ID       string          `json:"id"`
	Type     openai.ToolType `json:"type"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"` // Gemini's thought signature
}

func (c chatCodec) head(system string, tools []Tool) []byte {
	s := chatSettings{Model: c.Name, Temperature: c.Temperature, MaxTokens: c.MaxOutputTokens, Effort: c.effort()}
	if c.stream {
		s.Stream, s.StreamOptions = true, &openai.StreamOptions{IncludeUsage: true}
	}
	if c.preset.openAI {
		s.MaxTokens, s.MaxCompletionTokens = 0, c.MaxOutputTokens
		// On this API, these families take tools only when told not to think.
		if s.Effort == "" && len(tools) > 0 && (strings.HasPrefix(c.Name, "gpt-5.6") || strings.HasPrefix(c.Name, "gpt-6")) {
			s.Effort = "none"
		}
	}
	switch how := c.preset.thinking; {
	case c.Thinking == nil:
	case how == byFlag:
		s.EnableThinking = c.Thinking
	case how == byTemplate:
		s.Template.EnableThinking = c.Thinking
	case how == byType && *c.Thinking:
		s.Thinking.Type = "enabled"
	case how == byType:
		s.Thinking.Type = "disabled"
	}
	for _, tool := range tools {
		s.Tools = append(s.Tools, openai.Tool{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{
			Name: tool.Name, Description: tool.Description, Parameters: tool.Schema,
		}})
	}
	head := openList(s, "messages")
	if system != "" {
		head = append(head, marshal(chatMessage{Role: "system", Content: content(system)})...)
	}
	return head
}

func (c chatCodec) encode(m Message) []byte { return c.encodeWith(m, chatMessage{}) }

// encodeWith encodes m with the reasoning state of the reply that it was read
// from, and with the provider's placeholders where that has none.
func (c chatCodec) encodeWith(m Message, from chatMessage) []byte {
	out := chatMessage{Role: m.Role, CallID: m.CallID, Content: content(m.Text), reasoning: from.reasoning}
	if m.Role == Assistant && orElse(out.Text, "") == "" && c.preset.blankReasoning != nil {
		out.Text = c.preset.blankReasoning
	}
	for i, call := range m.Calls {
		wire := chatCall{ID: call.ID, Type: openai.ToolTypeFunction}
		args, _ := objectOrEmpty(call.Args)
		wire.Function.Name, wire.Function.Arguments = call.Name, arguments(args)
		if i < len(from.Calls) && present(from.Calls[i].Extra) {
			wire.Extra = from.Calls[i].Extra
		} else if i == 0 { // of parallel calls, only the first is signed
			wire.Extra = json.RawMessage(c.preset.blankSignature)
		}
		out.Calls = append(out.Calls, wire)
	}
	return marshal(out)
}

func decodeChat(data []byte) (Message, error) {
	var m chatMessage
	err := fastjson.Unmarshal(data, &m)
	return m.neutral(), err
}

func (m chatMessage) neutral() Message {
	out := Message{Role: m.Role, Text: string(m.Content), CallID: m.CallID}
	for _, call := range m.Calls {
		out.Calls = append(out.Calls, Call{ID: call.ID, Name: call.Function.Name, Args: json.RawMessage(call.Function.Arguments)})
	}
	return out
}
