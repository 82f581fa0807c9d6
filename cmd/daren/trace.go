package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"daren/agent/trace"
	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
)

type traceCommand struct {
	Task  string `arg:"" optional:"" help:"The start of a task's id, or \"last\". Without it, tasks are listed."`
	Other string `arg:"" optional:"" help:"A second task, to compare their contexts."`
	JSON  bool   `help:"Print JSON."`
	Whole bool   `help:"Show the system text and the catalogue too."`

	State        records.TaskState `group:"Listing:" placeholder:"STATE" default:"" enum:"pending,running,waiting_tool,waiting_input,succeeded,failed,terminated," help:"Only tasks in this state: pending, running, waiting_tool, waiting_input, succeeded, failed or terminated."`
	Member       access.MemberID   `group:"Listing:" placeholder:"USER" help:"Only this member's."`
	Conversation string            `group:"Listing:" placeholder:"PART" help:"Only those in a conversation whose id has this in it, such as feishu/group."`
	Tool         string            `group:"Listing:" placeholder:"NAME" help:"Only those that called this tool."`
	Text         string            `group:"Listing:" placeholder:"WORDS" help:"Only those with these words in the input or the reply."`
	Since        time.Duration     `group:"Listing:" placeholder:"2h" help:"Only those this recent, in minutes or hours: 30m, 48h."`
	Limit        uint              `group:"Listing:" short:"n" default:"20" help:"At most this many; 0 lists all."`
}

func (c traceCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.printFromTraces(ctx, func(log trace.Log, _ *app.Tenant) (string, error) { return c.read(log) })
}

func (c traceCommand) read(log trace.Log) (string, error) {
	switch {
	case c.Other != "":
		difference, err := log.Diff(trace.Pair[string]{c.Task, c.Other})
		return textOrJSON(c.JSON, difference, difference.String()), err
	case c.Task != "":
		detail, err := log.Open(c.Task)
		return textOrJSON(c.JSON, detail, detail.Text(c.Whole)), err
	default:
		list := log.List(trace.Filter{
			State: c.State, Member: c.Member, Conversation: c.Conversation, Tool: c.Tool, Text: c.Text, Since: c.Since, Limit: int(c.Limit),
		})
		return textOrJSON(c.JSON, list, list.String()), nil
	}
}

func textOrJSON[T any](wantJSON bool, value T, text string) string {
	if wantJSON {
		return asJSON(value)
	}
	return text
}

func asJSON[T any](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // our own types, into a builder
	return out.String()
}

// printFromTraces prints what read makes of the tasks. It prints afterwards, so that a pager holds no snapshot open.
func (inv *invocation) printFromTraces(ctx context.Context, read func(trace.Log, *app.Tenant) (string, error)) error {
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		tenant, member, err := inv.member(ctx, a)
		if err != nil {
			return err
		}
		if member.Role != access.Admin {
			return fmt.Errorf("traces hold everyone's conversations, so only admins may read them, and %s is a %s: name an admin with --as", member.ID, member.Role)
		}
		var out string
		if err := a.DB.View(ctx, func(snapshot store.Reader) (err error) {
			log := trace.Log{Snapshot: snapshot, Tenant: member.Tenant, Now: member.Local(a.Now()), Unfinished: tenant.Bot.Unfinished(snapshot)}
			out, err = read(log, tenant)
			return err
		}); err != nil {
			return err
		}
		_, err = io.WriteString(inv.out, out)
		return err
	})
}
