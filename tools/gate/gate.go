// Package gate is the only way to run a tool. A read runs at once. Anything
// else takes five steps:
//
//  1. Propose: the calls run on an overlay, and what they changed there is the preview.
//  2. Store: the proposal is a record, so a restart loses nothing.
//  3. Decide: who may click is checked when they click.
//  4. Apply: the calls run again, and commit only if their changes are those that were shown.
//  5. Read back: the receipt is built from what the store then holds.
//
// No argument, setting or model can skip a step.
package gate

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// Timeouts bound a tool's I/O.
type Timeouts struct {
	Read    time.Duration // one attempt at Prepare
	Outside time.Duration // a paid call, which is never tried again
}

// A Gate holds the catalogue.
type Gate struct {
	db       store.DB
	log      *slog.Logger
	now      func() time.Time
	timeouts Timeouts
	tools    []*tools.Tool
	own      []func(access.TenantID) []*tools.Tool
	jobs     []tools.Job
}

// New returns a gate to the tools of the given areas, in that order.
func New(db store.DB, log *slog.Logger, now func() time.Time, timeouts Timeouts, areas ...tools.Area) *Gate {
	g := &Gate{db: db, log: log, now: now, timeouts: timeouts}
	for _, area := range areas {
		g.tools = append(g.tools, area.Tools...)
		g.jobs = append(g.jobs, area.Jobs...)
		if area.Own != nil {
			g.own = append(g.own, area.Own)
		}
	}
	return g
}

// An Actor is a member in a room.
type Actor struct {
	Member       access.Member
	Scope        access.Scope           // the room's
	Conversation records.ConversationID // empty for a script
}

// Caller returns on whose behalf the actor's calls run.
func (a Actor) Caller() access.Caller { return a.Member.Caller(a.Scope) }

// A Call is a request for a tool, as a model, a button or a script made it.
type Call struct {
	Tool string
	Args json.RawMessage
}

// Catalogue returns the tools of a room. It is the same for everyone in it,
// which keeps a shared conversation's prefix cacheable; roles are checked at each call.
func (g *Gate) Catalogue(tenant access.TenantID, scope access.Scope) []*tools.Tool {
	all := slices.Clone(g.tools)
	for _, own := range g.own {
		all = append(all, own(tenant)...)
	}
	return slices.DeleteFunc(all, func(t *tools.Tool) bool { return !t.OfferedIn(scope) })
}

// A bound call is valid, allowed, and ready to prepare.
type bound struct {
	records.Call
	tools.Bound
	tool *tools.Tool
}

func (g *Gate) find(caller access.Caller, name string) (*tools.Tool, error) {
	offered := g.Catalogue(caller.Tenant, caller.Scope)
	i := slices.IndexFunc(offered, func(t *tools.Tool) bool { return t.Name == name })
	if i < 0 {
		return nil, fault.New(fault.NotFound, "gate.no_tool", text.Clip(name, 64))
	}
	return offered[i], nil
}

// admit validates and authorises a new call.
func (g *Gate) admit(caller access.Caller, focus records.Focus, call Call) (bound, error) {
	tool, err := g.find(caller, call.Tool)
	if err != nil {
		return bound{}, err
	}
	args, err := tool.Parse(call.Args)
	if err != nil {
		return bound{}, err
	}
	return g.bind(caller, records.Call{Tool: call.Tool, Args: args.JSON, Focus: focus, Assumed: args.Assumed, Then: args.Then})
}

// bind authorises a call whose arguments are known to be valid.
func (g *Gate) bind(caller access.Caller, call records.Call) (bound, error) {
	tool, err := g.find(caller, call.Tool)
	if err != nil {
		return bound{}, err
	}
	b, err := tool.Bind(call.Args)
	if err != nil {
		return bound{}, err
	}
	least := tool.Role
	if b.Effect == tools.Read && tool.Effect != tools.Read {
		least = access.Viewer // a free use of a tool that can spend
	}
	if !caller.Role.AtLeast(least) {
		return bound{}, fault.New(fault.Forbidden, "gate.role_too_low", least, caller.Role)
	}
	return bound{call, b, tool}, nil
}

// failure turns err into a result, and logs what its person cannot be told.
func (g *Gate) failure(ctx context.Context, tool string, err error, l text.Lang) tools.Result {
	result := tools.Failure(err, l)
	if result.Status == tools.Failed && fault.CodeOf(err) == fault.Internal && ctx.Err() == nil {
		g.log.ErrorContext(ctx, "tool failed", "tool", tool, "err", err)
	}
	return result
}

// safely keeps one tool's panic from taking every conversation down.
func safely(fn func() error) (err error) {
	defer fault.Recover(&err, "panic in a tool")
	return fn()
}
