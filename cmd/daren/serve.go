package main

import (
	"context"

	"daren/cmd/internal/app"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withApp(ctx, app.Everywhere, func(ctx context.Context, a *app.App) error {
		if a.Agent == nil {
			a.Log.Warn("no model is configured, so only buttons work")
		}
		for _, tenant := range a.Config.Tenants() {
			a.Log.Info("serving", "agency", tenant.Agency.ID, "feishu", tenant.Feishu != nil, "slack", tenant.Slack != nil)
			if tenant.Feishu == nil && tenant.Slack == nil {
				a.Log.Info("there is no chat platform: run daren login beside this for a link to the browser", "agency", tenant.Agency.ID)
			}
		}
		<-ctx.Done()
		return nil
	})
}
