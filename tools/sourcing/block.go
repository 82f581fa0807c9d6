package sourcing

import (
	"slices"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

type blockArgs struct {
	Creators []string `json:"creators"`
	Customer string   `json:"customer,omitempty" jsonschema:"default: all"`
	Reason   string   `json:"reason,omitempty"`
	Unblock  bool     `json:"unblock,omitempty"`
}

func blockTools() []*tools.Tool {
	return []*tools.Tool{blockCreators(), listBlocked()}
}

func blockCreators() *tools.Tool {
	return tools.Def[blockArgs, tools.None]{
		Name: "block_creators", Line: "Block or unblock creators.",
		Effect: tools.Write, Role: access.Manager,
		Run: runBlockCreators,
	}.Tool()
}

type blockRow struct {
	tools.CreatorRow
	Customer string `json:"customer,omitempty"` // absent on the tenant's own list
	Reason   string `json:"reason,omitempty"`
}

type blockData struct {
	Rows []blockRow `json:"rows"`
}

func newBlockRow(env *tools.Env, b records.Block, c creator.Creator) blockRow {
	customer, _ := env.DB.Customer(b.Customer)
	return blockRow{tools.NewCreatorRow(0, c), customer.Name, b.Reason}
}

func sayList(env *tools.Env, id access.CustomerID) string {
	if customer, found := env.DB.Customer(id); found {
		return env.Lang.T("block.customers_list", customer.Name)
	}
	return env.Lang.T("block.agency_list")
}

func sayBlock(env *tools.Env, b records.Block) string {
	return text.Dots(sayList(env, b.Customer), b.Reason, env.DB.MemberName(b.By), env.Day(b.At))
}

// listOf resolves a customer's name to their list, and none to the tenant's.
func listOf(env *tools.Env, name string) (access.CustomerID, error) {
	if name == "" {
		return "", nil
	}
	customer, err := env.Customer(name)
	return customer.ID, err
}

func runBlockCreators(env *tools.Env, args blockArgs, _ tools.None) (tools.Result, error) {
	const longestReason = 200
	list, err := listOf(env, args.Customer)
	if err != nil {
		return tools.Result{}, err
	}
	creators, err := env.Creators(env.Focus.Project, args.Creators)
	if err != nil {
		return tools.Result{}, err
	}
	l, reason := env.Lang, text.Clip(text.Clean(args.Reason), longestReason)
	title, done := l.T("block.title"), l.T("block.done")
	if args.Unblock {
		title, done = l.T("block.lift"), l.T("block.lifted")
	}
	result := tools.Result{View: view.View{Title: title, Subject: sayList(env, list)}, Confirm: title}
	data := blockData{Rows: []blockRow{}}
	for _, c := range creators {
		b := records.Block{Creator: c.ID, Customer: list, Reason: reason, By: env.Caller.Member, At: env.Now}
		if setBlock(env, b, c, !args.Unblock) {
			result.View.Rows = append(result.View.Rows, env.Row("", 0, c, text.Dots(c.Platform.Say(l), reason)))
			result.Touches = append(result.Touches, "block/"+string(list)+"/"+string(c.ID))
			data.Rows = append(data.Rows, newBlockRow(env, b, c))
		}
	}
	result.Data = tools.JSON(data)
	result.ReadBack = func() view.View {
		receipt := view.View{Title: done, Subject: sayList(env, list)}
		for _, c := range creators {
			state := l.T("block.free")
			if b, blocked := env.DB.Blocked(list, c); blocked {
				state = sayBlock(env, b)
			}
			receipt.Rows = append(receipt.Rows, env.Row("", 0, c, state))
		}
		return receipt
	}
	return result, nil
}

// setBlock puts c on a list or takes them off, and reports whether that changed anything.
func setBlock(env *tools.Env, b records.Block, c creator.Creator, blocked bool) bool {
	before := env.DB.BlocksOn(b.Customer, c)
	if blocked && slices.ContainsFunc(before, func(old records.Block) bool { return b.Reason == "" || old.Reason == b.Reason }) {
		return false
	}
	for _, old := range before {
		env.DB.DeleteBlock(old)
	}
	if blocked {
		env.DB.PutBlock(b)
	}
	return blocked || len(before) > 0
}

type listBlockedArgs struct {
	Customer string `json:"customer,omitempty"`
}

func listBlocked() *tools.Tool {
	return tools.Def[listBlockedArgs, tools.None]{
		Name: "list_blocked_creators", Line: "Show block lists.",
		Effect: tools.Read, Role: access.Viewer,
		Run: runListBlocked,
	}.Tool()
}

func runListBlocked(env *tools.Env, args listBlockedArgs, _ tools.None) (tools.Result, error) {
	list, err := listOf(env, args.Customer)
	if err != nil {
		return tools.Result{}, err
	}
	var blocks []records.Block
	if list == "" {
		blocks = env.DB.Blocks()
	} else {
		blocks = env.DB.BlocksFor(list)
	}
	v, data := view.View{Title: env.Lang.T("block.count", len(blocks))}, blockData{Rows: []blockRow{}}
	for _, b := range blocks {
		c, _ := env.DB.Creator(b.Creator)
		data.Rows = append(data.Rows, newBlockRow(env, b, c))
		if len(v.Rows) < mostRows {
			v.Rows = append(v.Rows, env.Row("", 0, c, sayBlock(env, b)))
		}
	}
	if len(blocks) > len(v.Rows) {
		v.Notes = []string{env.Lang.T("block.first_shown", len(v.Rows))}
	}
	return tools.Result{View: v, Quiet: len(blocks) == 0, Data: tools.JSON(data), Gist: v.String()}, nil
}
