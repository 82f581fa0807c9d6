package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"daren/internal/fastjson"
)

// A codec writes and reads one API as one provider speaks it.
type codec interface {
	// head returns a request up to where the history goes: inside an open array.
	head(system string, tools []Tool) []byte
	encode(Message) []byte
	encodePicture(question, address string) []byte
	read(response []byte) (Reply, error)
	// readStream calls next for each event, until that returns [io.EOF].
	readStream(next func() ([]byte, error)) (Reply, error)
}

func (e *endpoint) encode(m Message) Wire {
	if m.Role == Assistant && len(m.Calls) == 0 && strings.TrimSpace(m.Text) == "" {
		m.Text = "(no reply)" // providers refuse an empty one for ever after
	}
	return Wire{e.dialect, e.codec.encode(m)}
}

// Decode returns what w says, in any dialect, without its reasoning.
func Decode(w Wire) (m Message, err error) {
	switch {
	case strings.HasSuffix(w.Dialect, "/"+string(Chat)):
		m, err = decodeChat(w.JSON)
	case strings.HasSuffix(w.Dialect, "/"+string(Responses)):
		m, err = decodeItems(w.JSON)
	default:
		return Message{}, fmt.Errorf("unknown dialect %q", w.Dialect)
	}
	if err != nil {
		return Message{}, fmt.Errorf("decode %s message: %w", w.Dialect, err)
	}
	return m, nil
}

// marshal encodes one of this package's values, whose raw parts are known to be valid.
func marshal(v any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return out.Bytes()[:out.Len()-1]
}

// openList returns settings as an unfinished object whose last field is an open array.
func openList(settings any, field string) []byte {
	return fmt.Appendf(bytes.TrimSuffix(marshal(settings), []byte("}")), `,%q:[`, field)
}

func present(raw json.RawMessage) bool { return len(raw) > 0 && string(raw) != "null" }

// content is a message's text, which may arrive as a string, null or a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return fastjson.Unmarshal(data, (*string)(c))
	}
	var list []struct{ Type, Text, Refusal string }
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, part := range list {
		if part.Type == "text" || part.Type == "output_text" || part.Type == "refusal" {
			*c += content(part.Text + part.Refusal)
		}
	}
	return nil
}

// arguments is the text of a call's arguments, which some servers send as JSON rather than as a string of it.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || !present(data) {
		return json.Unmarshal(data, (*string)(a))
	}
	*a = arguments(data)
	return nil
}

// usage holds every provider's way of counting, in both APIs.
type usage struct {
	Prompt        int `json:"prompt_tokens"`
	Completion    int `json:"completion_tokens"`
	Input         int `json:"input_tokens"`
	Output        int `json:"output_tokens"`
	Cached        int `json:"cached_tokens"`
	CacheHit      int `json:"prompt_cache_hit_tokens"`
	PromptDetails struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
	InputDetails struct {
		Cached int `json:"cached_tokens"`
	} `json:"input_tokens_details"`
}

func (u *usage) neutral() Usage {
	if u == nil {
		return Usage{}
	}
	input := max(u.Prompt, u.Input)
	return Usage{
		Reported: input > 0, // proxies that count nothing send zeros
		Input:    input,
		Cached:   min(input, max(u.Cached, u.CacheHit, u.PromptDetails.Cached, u.InputDetails.Cached)),
		Output:   max(u.Completion, u.Output),
	}
}
