package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"daren/internal/fastjson"
)

// A chatResponse is a whole reply, or one chunk of a stream.
type chatResponse struct {
	Choices []struct {
		Message chatAnswer `json:"message"`
		Delta   chatAnswer `json:"delta"`
		Finish  string     `json:"finish_reason"`
		Usage   *usage     `json:"usage"` // where Kimi streams it
	} `json:"choices"`
	Usage *usage          `json:"usage"`
	Error json.RawMessage `json:"error"`
}

type chatAnswer struct {
	chatMessage
	Refusal content `json:"refusal"`
}

func (c chatCodec) read(response []byte) (Reply, error) {
	var r chatResponse
	switch err := fastjson.Unmarshal(response, &r); {
	case err != nil:
		return Reply{}, badReply("not a chat completion; check base_url: " + err.Error())
	case present(r.Error), len(r.Choices) == 0:
		return Reply{}, classify(0, response)
	}
	choice := r.Choices[0]
	choice.Message.Content += choice.Message.Refusal
	return c.reply(choice.Message.chatMessage, choice.Finish, cmp.Or(r.Usage, choice.Usage))
}

func (c chatCodec) readStream(next func() ([]byte, error)) (Reply, error) {
	var (
		draft  chatDraft
		finish string
		used   *usage
	)
	for { // past the finish reason, since usage comes after it
		event, err := next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Reply{}, err
		}
		var chunk chatResponse
		if err := fastjson.Unmarshal(event, &chunk); err != nil {
			return Reply{}, interrupted("unreadable stream event: " + err.Error())
		}
		if present(chunk.Error) {
			return Reply{}, classify(0, event)
		}
		used = cmp.Or(chunk.Usage, used)
		if len(chunk.Choices) > 0 {
			choice := chunk.Choices[0]
			draft.add(choice.Delta)
			finish, used = cmp.Or(choice.Finish, finish), cmp.Or(choice.Usage, used)
		}
	}
	if finish == "" {
		return Reply{}, interrupted("the stream ended before the reply did")
	}
	return c.reply(draft.message(), finish, used)
}

// reply judges a finished message. Whether it holds calls is read from the
// message, because Gemini says "stop" either way.
func (c chatCodec) reply(answer chatMessage, finish string, used *usage) (Reply, error) {
	reason := "the reply ended with " + finish
	finish, _, _ = strings.Cut(strings.ToLower(finish), ":") // Gemini adds a cause
	switch finish {
	case "stop", "eos", "tool_calls", "length", "": // simple servers give no reason
	case "content_filter", "sensitive":
		return Reply{}, &Error{Kind: Moderation, Detail: reason}
	case "model_context_window_exceeded":
		return Reply{}, &Error{Kind: Overflow, Detail: reason}
	case "network_error", "insufficient_system_resource", "error":
		return Reply{}, interrupted(reason)
	default:
		return Reply{}, badReply(reason)
	}
	m, err := vet(answer.neutral(), finish == "length")
	if err != nil {
		return Reply{}, err
	}
	m.CallID = ""
	return Reply{Message: m, Wire: Wire{JSON: c.encodeWith(m, answer)}, Usage: used.neutral()}, nil
}

// A chatDraft gathers a stream's deltas.
type chatDraft struct {
	text, thought, short, encrypted strings.Builder
	calls                           []chatCall
}

func (d *chatDraft) add(delta chatAnswer) {
	d.text.WriteString(string(delta.Content + delta.Refusal))
	d.thought.WriteString(orElse(delta.Text, ""))
	d.short.WriteString(delta.Short)
	d.encrypted.WriteString(delta.Encrypted)
	for _, fragment := range delta.Calls {
		call := d.callFor(fragment)
		if call == nil {
			d.calls = append(d.calls, fragment)
			continue
		}
		call.Function.Name = cmp.Or(call.Function.Name, fragment.Function.Name)
		call.Function.Arguments += fragment.Function.Arguments
		if present(fragment.Extra) {
			call.Extra = fragment.Extra
		}
	}
}

// callFor returns the call that a fragment extends, or nil when it opens one.
// Neither id nor index can be trusted alone: each may be absent or repeated.
func (d *chatDraft) callFor(fragment chatCall) *chatCall {
	for i, call := range slices.Backward(d.calls) {
		sameID := fragment.ID == "" || fragment.ID == call.ID
		sameIndex := fragment.Index == nil || *fragment.Index == orElse(call.Index, 0)
		if !sameID || !sameIndex {
			continue
		}
		if fragment.Function.Name != "" && fragment.Function.Arguments != "" && json.Valid([]byte(call.Function.Arguments)) {
			return nil // that one is complete, and this is the next
		}
		return &d.calls[i]
	}
	return nil
}

func (d *chatDraft) message() chatMessage {
	m := chatMessage{Content: content(d.text.String()), Calls: d.calls}
	m.Short, m.Encrypted = d.short.String(), d.encrypted.String()
	if d.thought.Len() > 0 {
		m.Text = new(d.thought.String())
	}
	return m
}
