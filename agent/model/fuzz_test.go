package model

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
)

// Whatever a stream holds, it is refused, or is safe to run and to send back.
func FuzzStream(f *testing.F) {
	f.Add(`{"choices":[{"delta":{"content":"<think>hm</think>找"}}]}
{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"search","arguments":"{\"q\":"}}]}}]}
{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"1}"}}]},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":3}}`)
	f.Add(`{"type":"response.output_text.delta","delta":"a"}
{"type":"response.completed","response":{"status":"completed","output":[{"type":"reasoning","id":"r"},` +
		`{"type":"message","role":"assistant","content":[{"type":"output_text","text":"a"}]},{"type":"function_call","call_id":"a","name":"search","arguments":"{}"}]}}`)
	f.Add(`{"error":{"message":"overloaded","code":503}}`)
	var endpoints []*endpoint
	for _, api := range []API{Chat, Responses} {
		target, err := Config{BaseURL: "http://127.0.0.1:1/v1", APIKey: "key", Name: "model", API: api}.resolve()
		if err != nil {
			f.Fatal(err)
		}
		endpoints = append(endpoints, newEndpoint(target))
	}
	f.Fuzz(func(t *testing.T, stream string) {
		for _, e := range endpoints {
			events := strings.Split(stream, "\n")
			reply, err := e.codec.readStream(func() (event []byte, err error) {
				if len(events) == 0 {
					return nil, io.EOF
				}
				event, events = []byte(events[0]), events[1:]
				return event, nil
			})
			if _, classified := errors.AsType[*Error](err); classified {
				continue
			}
			stored, errStored := Decode(Wire{e.dialect, reply.Wire.JSON})
			if err != nil || errStored != nil || len(stored.Calls) != len(reply.Calls) || reply.Text == "" && len(reply.Calls) == 0 {
				t.Fatalf("%s: %+v is stored as %s: %v, %v", e.API, reply.Message, reply.Wire.JSON, err, errStored)
			}
			ids := map[string]bool{"": true}
			for i, call := range reply.Calls {
				var args map[string]json.RawMessage
				if json.Unmarshal(call.Args, &args) != nil || args == nil || ids[call.ID] || stored.Calls[i].ID != call.ID {
					t.Fatalf("%s: the call %+v is stored as %+v", e.API, call, stored.Calls[i])
				}
				ids[call.ID] = true
			}
		}
	})
}
