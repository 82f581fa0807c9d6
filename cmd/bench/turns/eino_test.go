package turns

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"
)

// einoSide is one shared agent, with each conversation's history in memory.
type einoSide struct {
	runner    *adk.Runner
	opening   string // a conversation's first message, with the context that Daren adds
	histories [][]*schema.Message
}

func startEino(tb testing.TB, w *workload, conversations int, system, opening string) *einoSide {
	var all []tool.BaseTool
	for i, ours := range w.area().Tools {
		var parameters jsonschema.Schema
		if err := parameters.UnmarshalJSON(ours.Schema()); err != nil {
			tb.Fatal(err)
		}
		info := &schema.ToolInfo{Name: ours.Name, Desc: ours.Line, ParamsOneOf: schema.NewParamsOneOfByJSONSchema(&parameters)}
		all = append(all, utils.NewTool(info, func(_ context.Context, args lookUp) (string, error) { return w.lookUpResult(i, args), nil }))
	}
	// Without a pool as large as Daren's, most of its calls would open a connection.
	pooled := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	tb.Cleanup(pooled.CloseIdleConnections)
	model, err := openai.NewChatModel(tb.Context(), &openai.ChatModelConfig{BaseURL: w.url, Model: "m", HTTPClient: pooled})
	if err != nil {
		tb.Fatal(err)
	}
	agent, err := adk.NewChatModelAgent(tb.Context(), &adk.ChatModelAgentConfig{
		Name: "peer", Description: "The peer.", Instruction: system, Model: model,
		ToolsConfig: adk.ToolsConfig{ToolsNodeConfig: compose.ToolsNodeConfig{Tools: all}},
	})
	if err != nil {
		tb.Fatal(err)
	}
	return &einoSide{adk.NewRunner(tb.Context(), adk.RunnerConfig{Agent: agent}), opening, make([][]*schema.Message, conversations)}
}

func (e *einoSide) turn(ctx context.Context, conversation int) (string, error) {
	history, words := e.histories[conversation], e.opening
	if len(history) > 0 { // Daren, too, repeats only the time
		now, _, _ := strings.Cut(words, "\n")
		words = now + words[strings.LastIndexByte(words, '\n'):]
	}
	history = append(history, schema.UserMessage(words))
	events := e.runner.Run(ctx, history)
	for event, more := events.Next(); more; event, more = events.Next() {
		if event.Err != nil {
			return "", event.Err
		}
		if event.Output != nil && event.Output.MessageOutput != nil {
			history = append(history, event.Output.MessageOutput.Message)
		}
	}
	e.histories[conversation] = history
	return history[len(history)-1].Content, nil
}
