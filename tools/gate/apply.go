package gate

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// apply commits a run's writes, and turns the proposal's card into their receipt.
func (g *Gate) apply(tx store.Tx, db *records.Writer, p *records.Proposal, by access.Member, r run) {
	r.writes.ApplyTo(tx)
	// The read-backs hold the overlay, which now equals the store.
	for i, result := range r.results {
		if r.changed[i] {
			p.Outcomes = append(p.Outcomes, records.Outcome{
				Partial: result.Status == tools.Partial, Reason: result.Reason, Data: result.Data,
				View: result.ReadBack(), Waiting: r.started[i],
			})
		}
	}
	g.decided(db, p, records.Applied, by)
	present(p, by)
	db.PutProposal(*p)
}

// present builds the receipt from the outcomes so far, and sets the state that they add up to.
func present(p *records.Proposal, approver access.Member) {
	views := make([]view.View, len(p.Outcomes))
	for i, outcome := range p.Outcomes {
		views[i] = outcome.View
	}
	p.View = view.Join(p.Lang, views)
	switch {
	case slices.ContainsFunc(p.Outcomes, func(o records.Outcome) bool { return len(o.Waiting) > 0 }):
		p.State, p.View.Tone = records.Running, ""
	case slices.ContainsFunc(p.Outcomes, func(o records.Outcome) bool { return o.Failed }):
		p.State, p.View.Tone, p.View.Title = records.Failed, chat.Warning, "⚠ "+p.View.Title
	default:
		p.State, p.View.Tone, p.View.Title = records.Applied, chat.Done, "✓ "+p.View.Title
	}
	p.View.Notes = append(p.View.Notes, p.Lang.T("card.approved_by", approver.Name, clock(approver.Local(p.Decided), p.Lang)))
}

// close ends a proposal that changed nothing.
func (g *Gate) close(db *records.Writer, p *records.Proposal, state records.ProposalState, by access.Member, why string) {
	g.decided(db, p, state, by)
	p.View = view.View{
		Title: text.Dots(why, p.View.Title), Subject: p.View.Subject, Tone: chat.Closed,
		Notes: []string{text.Dots(by.Name, clock(by.Local(p.Decided), p.Lang))},
	}
	db.PutProposal(*p)
}

// fail ends a proposal that a rule now refuses.
func (g *Gate) fail(db *records.Writer, p *records.Proposal, by access.Member, refusal error) {
	g.close(db, p, records.Failed, by, "⚠ "+p.Lang.T("card.not_done"))
	reason := tools.Failure(refusal, p.Lang).Reason
	p.View.Tone, p.View.Lines = chat.Warning, []string{reason}
	p.Outcomes = []records.Outcome{{Failed: true, Reason: reason}}
	db.PutProposal(*p)
}

// decided records a decision on the card that p still shows.
func (g *Gate) decided(db *records.Writer, p *records.Proposal, state records.ProposalState, by access.Member) {
	p.State, p.DecidedBy, p.Decided = state, by.ID, g.now()
	g.audit(db, *p)
}

func (g *Gate) audit(db *records.Writer, p records.Proposal) {
	entry := records.AuditEntry{
		At: g.now(), Proposal: p.ID, State: p.State, Requester: p.Requester, DecidedBy: p.DecidedBy, Shown: p.View.Text(),
	}
	for _, call := range p.Calls {
		entry.Tools = append(entry.Tools, call.Tool)
	}
	db.Audit(entry)
}

func clock(t time.Time, l text.Lang) string { return l.Day(t) + " " + t.Format("15:04") }
