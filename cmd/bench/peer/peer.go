// Package peer is Daren's job done the usual way: Eino's ADK agent with Daren's tools and data, which keeps its
// history, pauses for approval by interrupt and resume, and answers in text.
package peer

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"daren/agent/model"
	"daren/cmd/internal/app"
	"daren/internal/access"
)

//go:embed instruction.md
var instruction string

const checkpoint = "turn"

// A Chat is one member's conversation with the agent.
type Chat struct {
	runner  *adk.Runner
	history []adk.Message
}

// New returns a chat whose tools run through the gate of a, which needs no model of its own.
func New(ctx context.Context, a *app.App, member access.Member, m model.Config) (*Chat, error) {
	client, err := openai.NewChatModel(ctx, &openai.ChatModelConfig{BaseURL: m.BaseURL, APIKey: m.APIKey, Model: m.Name, Timeout: m.Timeout})
	if err != nil {
		return nil, err
	}
	catalogue, err := (&desk{App: a, member: member}).tools()
	if err != nil {
		return nil, err
	}
	agent, err := adk.NewChatModelAgent(ctx, &adk.ChatModelAgentConfig{
		Name: "daren", Description: "Delivers creator-marketing projects.", Instruction: instruction + a.Skills.Index(),
		Model: client, MaxIterations: a.Config.Limits.Turn.Steps,
		ToolsConfig: adk.ToolsConfig{
			ToolsNodeConfig: compose.ToolsNodeConfig{
				Tools: catalogue, ExecuteSequentially: true, // writes may build on each other
				UnknownToolsHandler: func(_ context.Context, name, _ string) (string, error) {
					return "ERROR: no tool is called " + name, nil
				},
			},
			ReturnDirectly: map[string]bool{"export_sheet": true}, // a file needs no words
		},
	})
	if err != nil {
		return nil, err
	}
	return &Chat{runner: adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: checkpoints{}})}, nil
}

// Say sends a message, approves whatever the agent pauses for, and returns all that the user was shown.
func (c *Chat) Say(ctx context.Context, text string) (string, error) {
	c.history = append(c.history, schema.UserMessage(text))
	var shown []string
	for events := c.runner.Run(ctx, c.history, adk.WithCheckPointID(checkpoint)); ; {
		paused, err := c.follow(events)
		if err != nil {
			return "", err
		}
		if len(paused) == 0 {
			return strings.Join(append(shown, c.history[len(c.history)-1].Content), "\n"), nil
		}
		approvals := &adk.ResumeParams{Targets: map[string]any{}}
		for _, pause := range paused {
			shown, approvals.Targets[pause.ID] = append(shown, fmt.Sprint(pause.Info)), true
		}
		if events, err = c.runner.ResumeWithParams(ctx, checkpoint, approvals); err != nil {
			return "", err
		}
	}
}

// follow keeps a run's messages, until it ends or pauses.
func (c *Chat) follow(events *adk.AsyncIterator[*adk.AgentEvent]) (paused []*adk.InterruptCtx, err error) {
	for event, more := events.Next(); more; event, more = events.Next() {
		switch {
		case event.Err != nil:
			err = event.Err
		case event.Action != nil && event.Action.Interrupted != nil:
			paused = event.Action.Interrupted.InterruptContexts
		case event.Output != nil && event.Output.MessageOutput != nil:
			c.history = append(c.history, event.Output.MessageOutput.Message)
		}
	}
	return paused, err
}

type checkpoints map[string][]byte

func (c checkpoints) Get(_ context.Context, id string) ([]byte, bool, error) {
	state, found := c[id]
	return state, found, nil
}

func (c checkpoints) Set(_ context.Context, id string, state []byte) error {
	c[id] = state
	return nil
}
