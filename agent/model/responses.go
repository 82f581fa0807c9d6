package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"daren/internal/fastjson"
)

// responsesCodec speaks the Responses API, storing nothing at the provider.
// A message is a JSON array of items.
type responsesCodec struct{ target }

type responsesSettings struct {
	Model           string   `json:"model"`
	Store           bool     `json:"store"`
	Include         []string `json:"include,omitempty"`
	Stream          bool     `json:"stream,omitempty"`
	Temperature     *float64 `json:"temperature,omitempty"`
	MaxOutputTokens int      `json:"max_output_tokens,omitempty"`
	Reasoning       struct {
		Effort string `json:"effort"`
	} `json:"reasoning,omitzero"`
	Tools        []responsesTool `json:"tools,omitempty"`
	Instructions string          `json:"instructions,omitempty"`
}

type responsesTool struct {
	Type        string          `json:"type"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
	Strict      bool            `json:"strict"` // when absent, the model fills in every optional field
}

// The types of item that mean something here.
const (
	messageItem   = "message"
	reasoningItem = "reasoning"
	callItem      = "function_call"
	resultItem    = "function_call_output"
)

type item struct {
	Type      string    `json:"type"`
	Role      Role      `json:"role,omitempty"`
	Content   *content  `json:"content,omitempty"`
	CallID    string    `json:"call_id,omitempty"`
	Name      string    `json:"name,omitempty"`
	Arguments arguments `json:"arguments,omitempty"`
	Output    *content  `json:"output,omitempty"`
}

// beforeReasoning matches OpenAI's models that do not reason. They refuse a request for their reasoning.
var beforeReasoning = regexp.MustCompile(`^(ft:|chat)?gpt-[34]`)

func (c responsesCodec) head(system string, tools []Tool) []byte {
	s := responsesSettings{
		Model: c.Name, Stream: c.stream, Temperature: c.Temperature, MaxOutputTokens: c.MaxOutputTokens, Instructions: system,
	}
	if !beforeReasoning.MatchString(c.Name) {
		s.Include = []string{"reasoning.encrypted_content"}
	}
	s.Reasoning.Effort = c.effort()
	for _, tool := range tools {
		s.Tools = append(s.Tools, responsesTool{Type: "function", Name: tool.Name, Description: tool.Description, Parameters: tool.Schema})
	}
	return openList(s, "input")
}

// encode gives calls no item id: with one, the API demands the reasoning behind them.
func (responsesCodec) encode(m Message) []byte {
	var items []item
	switch text := new(content(m.Text)); {
	case m.Role == ToolResult:
		items = []item{{Type: resultItem, CallID: m.CallID, Output: text}}
	case m.Text != "" || len(m.Calls) == 0:
		items = []item{{Type: messageItem, Role: m.Role, Content: text}}
	}
	for _, call := range m.Calls {
		args, _ := objectOrEmpty(call.Args)
		items = append(items, item{Type: callItem, CallID: call.ID, Name: call.Name, Arguments: arguments(args)})
	}
	return marshal(items)
}

func decodeItems(data []byte) (Message, error) {
	var items []item
	if err := fastjson.Unmarshal(data, &items); err != nil {
		return Message{}, err
	}
	m := gather(items)
	if m.Role == Assistant {
		m.Text = withoutThoughts(m.Text)
	}
	return m, nil
}

func gather(items []item) Message {
	m := Message{Role: Assistant}
	var texts []string
	for _, it := range items {
		switch it.Type {
		case messageItem:
			m.Role, texts = cmp.Or(it.Role, m.Role), append(texts, string(orElse(it.Content, "")))
		case callItem:
			m.Calls = append(m.Calls, Call{ID: it.CallID, Name: it.Name, Args: json.RawMessage(it.Arguments)})
		case resultItem:
			return Message{Role: ToolResult, CallID: it.CallID, Text: string(orElse(it.Output, ""))}
		}
	}
	m.Text = strings.Join(texts, "\n\n")
	return m
}

func (c responsesCodec) read(response []byte) (Reply, error) {
	var r struct {
		Status     string                  `json:"status"`
		Error      json.RawMessage         `json:"error"`
		Incomplete struct{ Reason string } `json:"incomplete_details"`
		Output     []json.RawMessage       `json:"output"`
		Usage      *usage                  `json:"usage"`
	}
	switch err := json.Unmarshal(response, &r); {
	case err != nil:
		return Reply{}, badReply("not a response object; check base_url and api: " + err.Error())
	case present(r.Error):
		return Reply{}, classify(0, response)
	case r.Incomplete.Reason == "content_filter":
		return Reply{}, &Error{Kind: Moderation, Detail: "the reply ended with content_filter"}
	case r.Status != "completed" && r.Status != "incomplete" && r.Status != "":
		return Reply{}, interrupted("the response is " + r.Status)
	}
	items := make([]item, len(r.Output))
	for i, raw := range r.Output {
		if err := json.Unmarshal(raw, &items[i]); err != nil {
			return Reply{}, badReply("unreadable output item: " + err.Error())
		}
	}
	used := r.Usage.neutral()
	spent := c.MaxOutputTokens > 0 && used.Output >= c.MaxOutputTokens // llama.cpp calls this completed
	m, err := vet(gather(items), spent || r.Status == "incomplete")
	if err != nil {
		return Reply{}, err
	}
	wire, err := replay(r.Output, items, m.Calls)
	return Reply{Message: m, Wire: Wire{JSON: wire}, Usage: used}, err
}

// replay returns the output as it must go back: untouched, but for the calls
// that vet changed and for any reasoning that led to nothing.
func replay(output []json.RawMessage, items []item, calls []Call) ([]byte, error) {
	for items[len(items)-1].Type == reasoningItem {
		items = items[:len(items)-1]
	}
	for i, it := range items {
		if it.Type != callItem {
			continue
		}
		call := calls[0]
		calls = calls[1:]
		if !call.Broken && call.ID == it.CallID && string(call.Args) == string(it.Arguments) {
			continue
		}
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(output[i], &fields); err != nil {
			return nil, err
		}
		fields["call_id"], fields["name"], fields["arguments"] = marshal(call.ID), marshal(call.Name), marshal(string(call.Args))
		delete(fields, "status")
		output[i] = marshal(fields)
	}
	return marshal(output[:len(items)]), nil
}

// readStream waits for the final event, which holds the whole response.
func (c responsesCodec) readStream(next func() ([]byte, error)) (Reply, error) {
	for {
		data, err := next()
		if errors.Is(err, io.EOF) {
			return Reply{}, interrupted("the stream ended before the reply did")
		} else if err != nil {
			return Reply{}, err
		}
		var event struct {
			Type            string
			Response, Error json.RawMessage
		}
		switch err := json.Unmarshal(data, &event); {
		case err != nil:
			return Reply{}, interrupted("unreadable stream event: " + err.Error())
		case event.Type == "error", present(event.Error):
			return Reply{}, classify(0, data)
		case event.Type == "response.completed", event.Type == "response.incomplete", event.Type == "response.failed":
			return c.read(event.Response)
		}
	}
}
