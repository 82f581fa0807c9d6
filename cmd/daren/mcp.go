package main

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"daren/bot/mcp"
	"daren/cmd/internal/app"
	"daren/tools"
)

type mcpCommand struct {
	Relay string `hidden:"" help:"Answer this one request, for the process that speaks to the client."`
}

// Run holds the store for one request at a time, as daren tool does, so that
// any number of these and daren serve can start and stop in any order.
func (c mcpCommand) Run(ctx context.Context, inv *invocation) error {
	if c.Relay != "" {
		return c.answer(ctx, inv)
	}
	return mcp.ServeStdio(ctx, func(ctx context.Context, r mcp.Request) (reply mcp.Reply, err error) {
		var out bytes.Buffer
		one, piped := mcpCommand{Relay: string(tools.JSON(r))}, *inv
		piped.args, piped.out = append(slices.Clone(inv.args), "--relay="+one.Relay), &out
		if err := one.answer(ctx, &piped); err != nil {
			return reply, err
		}
		err = json.Unmarshal(out.Bytes(), &reply)
		return reply, err
	}, inv.in, inv.out)
}

func (c mcpCommand) answer(ctx context.Context, inv *invocation) error {
	var r mcp.Request
	if err := json.Unmarshal([]byte(c.Relay), &r); err != nil {
		return err
	}
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		tenant, member, err := inv.member(ctx, a)
		if err != nil {
			return err
		}
		return json.NewEncoder(inv.out).Encode(a.Desk(tenant).Serve(ctx, member, r))
	})
}
