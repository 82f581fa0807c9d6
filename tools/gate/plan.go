package gate

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A plan is a proposal's calls, prepared. The preview and the real thing are
// both [plan.run], which is why they cannot differ.
type plan struct {
	proposal  records.Proposal
	requester access.Member
	calls     []bound
}

// A callError says which call of a plan went wrong.
type callError struct {
	index int
	error
}

func (e *callError) Unwrap() error { return e.error }

func (g *Gate) newPlan(ctx context.Context, requester access.Member, p records.Proposal) (*plan, error) {
	pl := &plan{proposal: p, requester: requester}
	for i, call := range p.Calls {
		request := pl.request(call)
		b, err := g.bind(request.Caller, call)
		if err == nil {
			err = g.prepare(ctx, request, b)
		}
		if err != nil {
			return nil, &callError{i, err}
		}
		pl.calls = append(pl.calls, b)
	}
	return pl, nil
}

func (pl *plan) request(call records.Call) tools.Request {
	caller := pl.requester.Caller(pl.proposal.Scope)
	caller.Grant = pl.proposal.ID
	return tools.Request{
		Caller: caller, Lang: pl.proposal.Lang, Now: pl.requester.Local(pl.proposal.At),
		Focus: call.Focus, Inferred: call.Assumed,
	}
}

// A run is what a plan did to an overlay.
type run struct {
	results []tools.Result
	changed []bool     // for each call
	started [][]string // likewise
	writes  *store.Overlay
	digest  string // empty if nothing changed
	opens   bool   // it creates a project
	policy  access.Policy
}

func (pl *plan) run(base store.Reader) (run, error) {
	r := run{writes: store.NewOverlay(base)}
	r.policy = records.Read(base, access.System(pl.requester.Tenant)).Tenant().Policy
	var inHand campaign.ProjectID // that an earlier call created, or named when there was no focus
	for i, call := range pl.calls {
		request := pl.request(call.Call)
		request.Focus.Look(inHand)
		own := store.NewOverlay(r.writes)
		env := tools.NewEnv(request, own, fmt.Sprintf("%s/%d", pl.proposal.ID, i))
		err := safely(func() error {
			result, err := call.Run(env)
			r.results = append(r.results, result)
			return err
		})
		if err != nil {
			return r, &callError{i, err}
		}
		about := r.results[i].View.Project
		if _, existed := records.Read(base, request.Caller).Project(about); about != "" && (!existed || request.Focus.Project == "") {
			inHand = about
			r.opens = r.opens || !existed
		}
		r.changed, r.started = append(r.changed, digest(r.writes, own) != ""), append(r.started, env.Started())
		own.ApplyTo(r.writes)
		// From here on the call reads the whole plan's writes, as its read-back must.
		env.DB = records.Write(r.writes, request.Caller)
	}
	r.digest = digest(base, r.writes)
	return r, nil
}

// digest fingerprints each change, before and after, and the work that goes with it.
func digest(base store.Reader, writes *store.Overlay) string {
	var changes []byte
	for _, c := range writes.Changes() {
		before := base.Get(c.Key)
		same := bytes.Equal(before, c.Value) && (before == nil) == (c.Value == nil)
		if !same && !records.IsBookkeeping(c.Key) {
			changes = fmt.Appendf(changes, "%q %x %x\n", string(c.Key), sha256.Sum256(before), sha256.Sum256(c.Value))
		}
	}
	for _, w := range writes.Work() {
		changes = append(changes, store.Encode(base, w)...)
	}
	if changes == nil {
		return ""
	}
	sum := sha256.Sum256(changes)
	return hex.EncodeToString(sum[:])
}

func (r run) touches() []string {
	var all []string
	for _, result := range r.results {
		all = append(all, result.Touches...)
	}
	return all
}

// shown returns the plan's proposal, open, with r as its preview.
func (pl *plan) shown(r run) records.Proposal {
	p, l := pl.proposal, pl.proposal.Lang
	p.State, p.Digest, p.Touches = records.Open, r.digest, r.touches()
	var (
		previews          []view.View
		confirm           string
		credits, creators int
		byTool            = map[string]int{} // a review and a round may be about the same creators, but two reviews are not
	)
	for i, result := range r.results {
		if role := pl.calls[i].tool.Role; !p.Role.AtLeast(role) {
			p.Role = role
		}
		if project := result.View.Project; project != "" && !slices.Contains(p.Projects, project) {
			p.Projects = append(p.Projects, project)
		}
		if r.changed[i] {
			previews, confirm = append(previews, result.View), result.Confirm
			byTool[pl.calls[i].Tool] += result.Creators
			credits, creators = credits+result.Credits, max(creators, byTool[pl.calls[i].Tool])
			p.Outside = p.Outside || pl.calls[i].Effect != tools.Write
		}
	}
	p.Large = credits > r.policy.OwnerAboveCredits || creators > r.policy.OwnerAboveCreators

	switch {
	case len(previews) > 1 && credits > 0:
		confirm = l.T("card.confirm_all_paid", credits)
	case len(previews) > 1:
		confirm = l.T("card.confirm_all")
	}
	p.View = view.Join(l, previews)
	p.View.Tone = chat.Asking
	if p.Large {
		p.View.Notes = append(p.View.Notes, l.T("card.large"))
	}
	for i := range p.View.Rows {
		p.View.Rows[i].Tickable, p.View.Rows[i].Basis = false, nil // it is approved whole
	}
	p.View.Offers = []view.Offer{
		{Label: cmp.Or(confirm, l.T("card.confirm")), Decide: &view.Decision{Proposal: p.ID, Approve: true}},
		{Label: l.T("card.cancel"), Decide: &view.Decision{Proposal: p.ID}},
	}
	return p
}
