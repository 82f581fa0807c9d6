// Package tools says what a tool is, and resolves the names that tools take.
//
// A tool is one typed [Def]. The model's catalogue, validation, the CLI and
// card buttons all derive from it, and package gate is the only way to run it.
package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"daren/internal/access"
)

// An Effect is what a tool may do. Anything but Read needs a confirmation.
type Effect string

// The effects.
const (
	Read     Effect = "read"
	Write    Effect = "write"    // changes the store
	Paid     Effect = "paid"     // spends a provider's credits
	External Effect = "external" // reaches people outside the agency
)

// None is the Prepared of a tool that has no Prepare.
type None struct{}

// A Def defines a tool. Args is a struct: its json tags name the arguments
// (without omitempty, required), a jsonschema tag describes one, an enum tag
// lists its values, separated by commas, and rare:"true" keeps it short in [Tool.Offer].
type Def[Args, Prepared any] struct {
	Name string
	Line string // the one-line description that every model request carries
	Help string // more, which comes back with a validation error

	Effect     Effect
	Role       access.Role // the least that may call it, or confirm it
	ClientSafe bool        // offered in a client's room too
	ClientOnly bool        // offered nowhere else
	ButtonOnly bool        // for cards and scripts; the model is not offered it

	// Free marks the calls of a tool with an effect that only read.
	Free func(Args) bool
	// Patch says that arguments are fields to set, so that two calls which
	// touch the same record can become one.
	Patch bool
	// Amends is for a tool whose calls only sometimes add up to one. It returns the
	// fields to lay over an older call that touches the same records, if any will do.
	Amends func(older, newer Args) (Args, bool)
	// Restates says that a call gives its whole effect anew, so that it takes the
	// place of a call on an open card that touches the same record.
	Restates bool
	// Assumes adds the argument "assumed", which [Request.Assumed] reports.
	Assumes bool
	// Leads says that more work often waits for its click, and Shows that its card
	// is often the whole answer. The model's schema then spells out "then", or "final".
	Leads, Shows bool

	// Extras are arguments that no field can declare, because the wiring names them.
	Extras []Extra[Args]

	// Prepare does the I/O that Run needs, such as parsing a file or fetching a
	// price. It changes nothing, and runs before the preview and again after the click.
	Prepare func(context.Context, Request, Args) (Prepared, error)
	// Stage writes bulk data in short transactions, after the click and before
	// Run. What it writes must stay invisible until Run publishes it.
	Stage func(context.Context, Request, Prepared) error
	// Run does no I/O, and spends only by starting a [Job]. It runs once for
	// the preview and once for real, and must make the same changes from the
	// same data: ids come from [Env.NewID] and time from [Request.Now].
	Run func(*Env, Args, Prepared) (Result, error)
}

// A Tool is a [Def] with its types erased, so that a catalogue can hold it.
type Tool struct {
	Name, Line string
	Effect     Effect
	Role       access.Role
	Patch      bool
	Restates   bool
	ButtonOnly bool

	clientSafe, clientOnly bool
	leads, shows           bool
	rare                   []string
	schema                 *schema
	amends                 func(older, newer json.RawMessage) (json.RawMessage, bool)
	bind                   func(json.RawMessage) (Bound, error)
}

// Bound is a tool with valid arguments. Prepare must come before Stage and Run.
type Bound struct {
	Effect  Effect
	Prepare func(context.Context, Request) error
	Stage   func(context.Context, Request) error // nil for most tools
	Run     func(*Env) (Result, error)
}

// Tool returns the definition as a catalogue entry.
func (d Def[Args, Prepared]) Tool() *Tool {
	return &Tool{
		Name: d.Name, Line: d.Line, Effect: d.Effect, Role: d.Role, Patch: d.Patch, Restates: d.Restates, ButtonOnly: d.ButtonOnly,
		clientSafe: d.ClientSafe || d.ClientOnly, clientOnly: d.ClientOnly,
		leads: d.Leads, shows: d.Shows, rare: rareArguments[Args](),
		schema: newSchema[Args](d.Name, d.Help, d.Extras, d.Effect != Read, d.Assumes),
		amends: d.amends, bind: d.bind,
	}
}

func (d Def[Args, Prepared]) amends(older, newer json.RawMessage) (json.RawMessage, bool) {
	if d.Amends == nil {
		return newer, d.Patch
	}
	var before, after Args
	_, _ = json.Unmarshal(older, &before), json.Unmarshal(newer, &after) // both have been bound
	fields, fits := d.Amends(before, after)
	return JSON(fields), fits
}

func (d Def[Args, Prepared]) bind(raw json.RawMessage) (Bound, error) {
	var args Args
	if err := cmp.Or(json.Unmarshal(raw, &args), setExtras(raw, d.Extras, &args)); err != nil {
		return Bound{}, fmt.Errorf("decode the arguments of %s: %w", d.Name, err)
	}
	var prepared Prepared
	bound := Bound{
		Effect: d.Effect,
		Prepare: func(ctx context.Context, r Request) (err error) {
			if d.Prepare != nil {
				prepared, err = d.Prepare(ctx, r, args)
			}
			return err
		},
		Run: func(env *Env) (Result, error) { return d.Run(env, args, prepared) },
	}
	if d.Stage != nil {
		bound.Stage = func(ctx context.Context, r Request) error { return d.Stage(ctx, r, prepared) }
	}
	if d.Free != nil && d.Free(args) {
		bound.Effect = Read
	}
	return bound, nil
}

// OfferedIn reports whether the tool exists in a room with the given scope.
func (t *Tool) OfferedIn(scope access.Scope) bool {
	if scope.Staff {
		return !t.clientOnly
	}
	return t.clientSafe && scope.Customer != ""
}

// Schema returns the JSON Schema of the arguments, in the subset that every provider takes.
func (t *Tool) Schema() json.RawMessage { return t.schema.portable }

// Parse checks arguments as a model or a script wrote them.
func (t *Tool) Parse(raw json.RawMessage) (Arguments, error) { return t.schema.parse(raw) }

// Bind takes the JSON of arguments that Parse returned.
func (t *Tool) Bind(args json.RawMessage) (Bound, error) { return t.bind(args) }

// Amends returns the fields by which a call changes an older one, if the two can become one call.
func (t *Tool) Amends(older, newer json.RawMessage) (fields json.RawMessage, fits bool) {
	return t.amends(older, newer)
}

// Help says more about the arguments than [Tool.Line] has room for.
func (t *Tool) Help() string { return t.schema.help }
