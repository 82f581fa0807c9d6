package main

import (
	"context"

	"daren/tools"
	"daren/tools/gate"
	"daren/tools/upkeep"
)

type eraseCommand struct {
	Creator string `arg:"" help:"Their name, handle or profile link."`
	Yes     bool   `short:"y" help:"Erase them. Without this, the preview is printed and nothing changes."`
}

func (c eraseCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.printCard(ctx, gate.Call{Tool: upkeep.EraseTool, Args: tools.JSON(upkeep.EraseArgs{Creator: c.Creator})}, c.Yes)
}
