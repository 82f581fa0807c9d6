package gate

import (
	"context"
	"errors"
	"slices"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// ErrDecided is the answer to any decision after the first.
var ErrDecided = fault.New(fault.Conflict, "gate.already_decided")

// A Decision has done its I/O, and waits to be committed.
type Decision struct {
	gate     *Gate
	by       access.Member
	proposal records.Proposal
	approve  bool
	unstored bool // the click that made the proposal also decides it

	shown   *plan // nil if the card has expired, or its data has changed
	fresh   *plan // the same calls as a new proposal, if shown is nil
	refusal error // why the calls can no longer run at all
}

// Decide prepares a member's answer to a stored proposal. An error leaves it open.
func (g *Gate) Decide(ctx context.Context, by access.Member, id access.ProposalID, approve bool) (*Decision, error) {
	d := &Decision{gate: g, by: by, approve: approve}
	var (
		requester access.Member
		present   bool
	)
	err := g.db.View(ctx, func(snapshot store.Reader) (err error) {
		if d.proposal, err = d.open(snapshot, id); err == nil {
			requester, present = books(snapshot, by).Member(d.proposal.Requester)
		}
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case !approve:
		return d, nil
	case !present:
		d.refusal = fault.New(fault.Forbidden, "gate.requester_left")
		return d, nil
	}
	return d, d.prepare(ctx, requester)
}

// Accept prepares the approval of an actor's own draft, for a caller whose
// request is itself the confirmation: a script's --yes, or a button on a card
// that shows what it will write. It fails if the actor may not approve it.
func (g *Gate) Accept(ctx context.Context, actor Actor, draft Draft) (*Decision, error) {
	d := &Decision{gate: g, by: actor.Member, proposal: *draft.Proposal, approve: true, unstored: true, shown: draft.plan}
	err := g.db.View(ctx, func(snapshot store.Reader) error {
		return MayDecide(books(snapshot, actor.Member), actor.Member, d.proposal, true)
	})
	if err != nil {
		return nil, err
	}
	return d, nil
}

// books reads what the gate needs in order to judge a member, whatever they may see.
func books(snapshot store.Reader, m access.Member) *records.Reader {
	return records.Read(snapshot, access.System(m.Tenant))
}

// open returns the proposal, if it is open and the decider is entitled, both as of this snapshot.
func (d *Decision) open(snapshot store.Reader, id access.ProposalID) (records.Proposal, error) {
	db := books(snapshot, d.by)
	p, found := db.Proposal(id)
	if !found && d.unstored {
		p, found = d.proposal, true
	}
	if !found {
		return p, fault.New(fault.NotFound, "gate.no_proposal")
	}
	by, _ := db.Member(d.by.ID)
	if err := MayDecide(db, by, p, d.approve); err != nil {
		return p, err
	}
	if p.State != records.Open {
		return p, ErrDecided
	}
	// Budgets and mail caps know nothing of what was used after the backup.
	if d.approve && p.Outside && db.Restore().Held {
		return p, fault.New(fault.Conflict, "hold.refused")
	}
	return p, nil
}

// MayDecide returns nil if a member may approve, or else cancel, a proposal.
func MayDecide(db *records.Reader, m access.Member, p records.Proposal, approve bool) error {
	if m.Role == access.Admin {
		return nil
	}
	if !m.Role.AtLeast(p.Role) || !m.Scope().Covers(p.Scope) {
		return fault.New(fault.Forbidden, "gate.role_too_low", p.Role, m.Role)
	}
	owner, team := len(p.Projects) > 0, len(p.Projects) > 0
	for _, id := range p.Projects {
		project, exists := db.Project(id)
		if !exists {
			project.Owner = p.Requester // of the project that this card creates
		}
		owner, team = owner && project.Owner == m.ID, team && project.Has(m.ID)
	}
	switch {
	case approve && p.Large && !owner:
		return fault.New(fault.Forbidden, "gate.takes_owner")
	case m.ID != p.Requester && !team:
		return fault.New(fault.Forbidden, "gate.not_yours", db.MemberName(p.Requester))
	}
	return nil
}

// Approvers returns whom to ask when the requester may not approve: the
// projects' owner if there is one, and otherwise the admins.
func Approvers(db *records.Reader, p records.Proposal) []access.Member {
	entitled := slices.DeleteFunc(db.Members(), func(m access.Member) bool { return MayDecide(db, m, p, true) != nil })
	if i := slices.IndexFunc(entitled, func(m access.Member) bool { return m.Role != access.Admin }); i >= 0 {
		return entitled[i : i+1]
	}
	return entitled
}

// prepare does the calls' I/O again, and finds out whether the preview still holds.
func (d *Decision) prepare(ctx context.Context, requester access.Member) error {
	g, p := d.gate, d.proposal
	if !p.Expired(g.now()) {
		pv, err := g.dryRun(ctx, requester, p)
		if err != nil {
			return d.refuse(err)
		}
		if pv.digest == p.Digest {
			d.shown = pv.plan
			return nil
		}
	}
	var err error
	d.fresh, err = g.newPlan(ctx, requester, g.renewed(p))
	return d.refuse(err)
}

// refuse closes the card on a rule's refusal. Any other error may pass, so it leaves the card open.
func (d *Decision) refuse(err error) error {
	if err != nil && isRefusal(err) {
		d.refusal, err = err, nil
	}
	return err
}

func isRefusal(err error) bool {
	if _, several := errors.AsType[*tools.Choice](err); several {
		return true
	}
	return fault.CodeOf(err) != fault.Internal && fault.CodeOf(err) != fault.Unavailable
}

func (g *Gate) renewed(p records.Proposal) records.Proposal {
	return records.Proposal{
		ID: records.NewID[access.ProposalID](), At: g.now(),
		Requester: p.Requester, Scope: p.Scope, Lang: p.Lang, Conversation: p.Conversation, Calls: p.Calls, Posts: p.Posts,
	}
}

// Stage writes the bulk data of an approval, which stays invisible until
// Commit. It must come before Commit; progress may be nil.
func (d *Decision) Stage(ctx context.Context, progress func(done, total int)) error {
	if d.shown == nil {
		return nil
	}
	for _, call := range d.shown.calls {
		if call.Stage == nil {
			continue
		}
		request := d.shown.request(call.Call)
		request.OnProgress = progress
		if err := safely(func() error { return call.Stage(ctx, request) }); err != nil {
			return err
		}
	}
	return nil
}

// ErrRaced means that data changed between a decision's I/O and its commit.
// Nothing was written, and deciding again will see the change.
var ErrRaced = fault.New(fault.Unavailable, "gate.raced")

// Commit applies the decision in tx, and returns the proposal that its card
// should now show: the same one, closed or applied, or a fresh one, open.
func (d *Decision) Commit(tx store.Tx) (records.Proposal, error) {
	p, err := d.open(tx, d.proposal.ID)
	if err != nil {
		return p, err
	}
	g, db := d.gate, records.Write(tx, access.System(d.by.Tenant))
	switch {
	case !d.approve:
		g.close(db, &p, records.Cancelled, d.by, p.Lang.T("card.cancelled"))
	case d.refusal != nil:
		g.fail(db, &p, d.by, d.refusal)
	case d.shown == nil:
		return d.refresh(tx, db, p)
	default:
		r, err := d.shown.run(tx)
		if err != nil && fault.CodeOf(err) == fault.Internal && !isRefusal(err) {
			return p, err
		}
		if err != nil || r.digest != p.Digest {
			return p, ErrRaced
		}
		g.apply(tx, db, &p, d.by, r)
	}
	return p, nil
}

// refresh replaces a stale or expired card with a preview of the present.
func (d *Decision) refresh(tx store.Tx, db *records.Writer, old records.Proposal) (records.Proposal, error) {
	g := d.gate
	r, err := d.fresh.run(tx)
	switch {
	case err != nil && !isRefusal(err):
		return old, err
	case err != nil:
		g.fail(db, &old, d.by, err)
		return old, nil
	case r.digest == "":
		g.close(db, &old, records.Replaced, d.by, old.Lang.T("card.already_so"))
		return old, nil
	}
	fresh := Reconsider(d.fresh.shown(r), old.Expired(g.now()), old.Lapsed)
	fresh.Posts = old.Posts
	db.PutProposal(fresh)
	g.close(db, &old, records.Replaced, d.by, old.Lang.T("card.replaced"))
	return fresh, nil
}

// Reconsider returns p with a first line that says why a click led to it, and not to a receipt.
func Reconsider(p records.Proposal, expired, restored bool) records.Proposal {
	why := text.P("card.stale")
	if restored {
		why = text.P("card.restored")
	} else if expired {
		why = text.P("card.expired")
	}
	p.View.Lines = append([]string{why.Say(p.Lang)}, p.View.Lines...)
	return p
}

// Retrying runs decide again for as long as it loses a race, up to a bound.
func Retrying(decide func() error) (err error) {
	const tries = 5
	for range tries {
		if err = decide(); !errors.Is(err, ErrRaced) {
			break
		}
	}
	return err
}
