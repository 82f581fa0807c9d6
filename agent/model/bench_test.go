package model

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	openai "github.com/sashabaranov/go-openai"
)

// BenchmarkCall sets one call beside the same call through go-openai's structs:
// 25 tools (22 KB), a 3 KB system text, and no or 100 earlier turns of two
// look-ups and an answer. The server only reads the request, and its time is included.
func BenchmarkCall(b *testing.B) {
	answer := strings.Repeat("a", 300)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err == nil {
			fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%q},"finish_reason":"stop"}],"usage":{"prompt_tokens":9}}`, answer)
		}
	}))
	defer server.Close()
	client, err := New(slog.New(slog.DiscardHandler), Config{BaseURL: server.URL, Name: "m"}, nil)
	if err != nil {
		b.Fatal(err)
	}
	var tools []Tool
	for i := range 25 {
		schema := `{"type":"object","properties":{"q":{"type":"string","description":"` + strings.Repeat("d", 800) + `"}}}`
		tools = append(tools, Tool{fmt.Sprint("tool", i), "A tool", json.RawMessage(schema)})
	}
	ask, call := Message{Role: User, Text: "next"}, Message{Role: Assistant, Calls: []Call{{ID: "c", Name: "tool0"}}}
	turn := []Message{
		ask, call, {Role: ToolResult, CallID: "c", Text: "ok"},
		call, {Role: ToolResult, CallID: "c", Text: strings.Repeat("r", 2048)}, {Role: Assistant, Text: answer},
	}

	for _, turns := range []int{0, 100} {
		r := Request{Prefix: client.Prefix(strings.Repeat("s", 3072), tools)}
		for i := range turns*len(turn) + 1 {
			r.History = append(r.History, client.Encode(turn[i%len(turn)]))
		}
		b.Run(fmt.Sprint("spliced/turns=", turns), func(b *testing.B) {
			for b.Loop() {
				if _, err := client.Complete(b.Context(), r); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("structs/turns=", turns), func(b *testing.B) { benchmarkStructs(b, client.endpoints[0], r, tools) })
	}
}

func benchmarkStructs(b *testing.B, e *endpoint, r Request, tools []Tool) {
	var request openai.ChatCompletionRequest
	body, err := e.body(r)
	if err != nil || json.NewDecoder(body.open()).Decode(&request) != nil {
		b.Fatal("cannot rebuild the request", err)
	}
	for i, tool := range tools {
		request.Tools[i].Function.Parameters = tool.Schema
	}
	config := openai.DefaultConfig("")
	config.BaseURL = e.BaseURL
	sdk := openai.NewClientWithConfig(config)
	for b.Loop() {
		if _, err := sdk.CreateChatCompletion(b.Context(), request); err != nil {
			b.Fatal(err)
		}
	}
}
