package main

import (
	"context"
	"errors"

	"daren/tools"
	"daren/tools/gate"
	"daren/tools/upkeep"
)

type eraseCommand struct {
	Creator string `arg:"" optional:"" help:"Their name, handle or profile link. With none, the places that erasures could not be sure of are listed."`
	Places  []int  `placeholder:"N" help:"Erase in these places of that list."`
	Keep    []int  `placeholder:"N" help:"Leave these places as they are, and take them off the list."`
	Yes     bool   `help:"Erase them. Without this, the preview is printed and nothing changes."`
}

func (c eraseCommand) Run(ctx context.Context, inv *invocation) error {
	var (
		call gate.Call
		list = gate.Call{Tool: upkeep.DoubtsTool, Args: tools.JSON(tools.None{})}
	)
	switch settling := len(c.Places)+len(c.Keep) > 0; {
	case settling && c.Creator != "":
		return errors.New("--places and --keep take numbers from the list that an erasure leaves, and no creator")
	case settling:
		call = gate.Call{Tool: upkeep.SettleTool, Args: tools.JSON(upkeep.SettleArgs{Erase: c.Places, Keep: c.Keep})}
	case c.Creator != "":
		call = gate.Call{Tool: upkeep.EraseTool, Args: tools.JSON(upkeep.EraseArgs{Creator: c.Creator})}
	default:
		return inv.printCard(ctx, list, false)
	}
	if err := inv.printCard(ctx, call, c.Yes); err != nil || !c.Yes {
		return err
	}
	return inv.printCard(ctx, list, false)
}
