package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"daren/bot"
	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/skills"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// A Desk answers one agency's requests, in the process that holds the store. It keeps nothing between them.
type Desk struct {
	Bot    *bot.Bot
	Skills skills.Set
	// Withheld names the tools that mean something only in a chat.
	Withheld []string
	// Foreign reports whether a tool is one of the agency's own systems'.
	Foreign func(tool string) bool
	// Served says that this process delivers cards to chat platforms.
	Served bool
	// Patience is how long a call waits for a job, before it reports that the job is running.
	Patience time.Duration
}

// A visit is one request at the desk.
type visit struct {
	*Desk
	Request
	member access.Member
}

// Serve answers a member's request. Whatever goes wrong is in the reply's outcome.
func (d *Desk) Serve(ctx context.Context, m access.Member, r Request) Reply {
	v := &visit{Desk: d, Request: r, member: m}
	if r.Tool == "" {
		return Reply{Menu: v.menu()}
	}
	reply, err := v.callSafely(ctx)
	if err == nil {
		return reply
	}
	if fault.CodeOf(err) == fault.Internal && ctx.Err() == nil {
		d.Bot.Log.Error("an MCP call failed", "tool", r.Tool, "err", err)
	}
	return v.reply(tools.Failure(err, m.Lang), "")
}

func (v *visit) catalogue() []*tools.Tool {
	return slices.DeleteFunc(v.Bot.Gate.Catalogue(v.member.Tenant, v.member.Scope()), func(t *tools.Tool) bool {
		return t.ButtonOnly || slices.Contains(v.Withheld, t.Name)
	})
}

func (v *visit) menu() (menu Menu) {
	for _, t := range append(v.catalogue(), outcomeTool()) {
		menu.Tools = append(menu.Tools, Tool{
			Name: t.Name, Line: t.Line, Schema: t.SchemaWithoutThen(), Effect: t.Effect,
			Idempotent: t.Effect == tools.Read || t.Patch,
			Outside:    t.Effect == tools.Paid || t.Effect == tools.External || v.Foreign(t.Name),
		})
	}
	if v.member.Scope().Staff {
		for _, skill := range v.Skills {
			menu.Skills = append(menu.Skills, Skill(skill))
		}
	}
	return menu
}

// callSafely keeps one call's panic from stopping the server: the SDK runs it on a goroutine that nothing guards.
func (v *visit) callSafely(ctx context.Context) (reply Reply, err error) {
	defer fault.Recover(&err, "panic")
	return v.call(ctx)
}

func (v *visit) call(ctx context.Context) (Reply, error) {
	v.Args = withoutThen(v.Args)
	if v.Tool == outcomeName {
		return v.lookUp(ctx)
	}
	catalogue := v.catalogue()
	i := slices.IndexFunc(catalogue, func(t *tools.Tool) bool { return t.Name == v.Tool })
	switch {
	case i < 0:
		return Reply{}, fault.New(fault.NotFound, "gate.no_tool", text.Clip(v.Tool, 64))
	case v.Answer != nil:
		return v.answer(ctx, catalogue[i])
	}

	// A form stands alone, where a card joins the others in the person's DM.
	actor, _ := bot.InDM(v.member)
	if v.CanAsk {
		actor.Conversation = ""
	}
	step := v.Bot.Gate.Step(ctx, actor, v.Focus, []gate.Call{{Tool: v.Tool, Args: v.Args}})
	v.Focus = step.Focus
	if step.Draft.Proposal != nil {
		return v.propose(ctx, step.Draft)
	}
	var err error
	if step.Draft.Replaces != "" { // the call took back all that an open card would change
		err = v.Bot.DB.Update(ctx, func(tx store.Tx) error {
			if replaced := v.Bot.Gate.Store(tx, actor, step.Draft); replaced != nil {
				v.Bot.Redraw(tx, *replaced)
			}
			return nil
		})
	}
	return v.reply(step.Results[0], ""), err
}

// withoutThen keeps a client from leaving instructions for Daren's own model.
func withoutThen(args json.RawMessage) json.RawMessage {
	var fields map[string]json.RawMessage
	if len(args) > 0 && json.Unmarshal(args, &fields) != nil {
		return args // the gate says what is wrong with them
	}
	if delete(fields, "then"); len(fields) == 0 {
		return json.RawMessage("{}")
	}
	return tools.JSON(fields)
}

func (v *visit) reply(result tools.Result, id access.ProposalID) Reply {
	outcome := Outcome{Status: cmp.Or(result.Status, tools.OK), Reason: text.Mask(result.Reason), Proposal: id}
	if len(result.Data) > 0 {
		outcome.Data = json.RawMessage(text.Mask(string(result.Data)))
	}
	lines := result.View.Text()
	for i, line := range lines {
		lines[i] = text.Mask(line)
	}
	if result.Status == tools.NeedsConfirmation {
		outcome.Preview = lines
	} else if result.Applied {
		outcome.Receipt = lines
	}
	return Reply{Outcome: outcome, Document: result.View.Document, Focus: v.Focus}
}

// books reads as Daren itself.
func (d *Desk) books(ctx context.Context, fn func(*records.Reader)) error {
	return d.Bot.DB.View(ctx, func(snapshot store.Reader) error {
		fn(records.Read(snapshot, access.System(d.Bot.Tenant)))
		return nil
	})
}
