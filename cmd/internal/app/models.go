package app

import (
	"context"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/tools"
)

// models are the clients that the config names. Both are nil if it names none.
type models struct{ main, small *model.Client }

func (a *App) connectModels() (m models, err error) {
	c := a.Config
	if c.Model == nil {
		return m, nil
	}
	if m.main, err = model.New(a.Log, *c.Model, c.FallbackModel); err != nil || c.SmallModel == nil {
		return models{m.main, m.main}, err
	}
	m.small, err = model.New(a.Log, *c.SmallModel, c.Model)
	return m, err
}

func (m models) ask() tools.Ask {
	if m.small == nil {
		return nil
	}
	return func(ctx context.Context, instructions, data string) (string, error) {
		message := model.Message{Role: model.User, Text: prompt.Plain(prompt.Message, data).Text}
		reply, err := m.small.Complete(ctx, model.Request{Prefix: m.small.Prefix(instructions, nil), History: []model.Wire{m.small.Encode(message)}})
		return reply.Text, err
	}
}
