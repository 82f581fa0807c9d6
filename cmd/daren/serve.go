package main

import (
	"context"
	"log/slog"

	"daren/cmd/internal/app"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withApp(ctx, app.Everywhere, func(ctx context.Context, a *app.App) error {
		app.ShareCores(a.DB)
		if a.Agent == nil {
			a.Log.Warn("no model is configured, so only buttons work")
		}
		for _, tenant := range a.Config.Tenants() {
			on := []slog.Attr{slog.Any("agency", tenant.Agency.ID)}
			for _, p := range a.Config.Platforms {
				on = append(on, slog.Bool(string(p.Name), tenant.Apps[p.Name] != nil))
			}
			a.Log.LogAttrs(ctx, slog.LevelInfo, "serving", on...)
			if len(tenant.Apps) == 0 {
				a.Log.Info("there is no chat platform: run daren login beside this for a link to the browser", "agency", tenant.Agency.ID)
			}
		}
		<-ctx.Done()
		return nil
	})
}
