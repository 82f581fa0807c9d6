package records

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
)

//	("proposal", tenant, proposal)                     → Proposal
//	("proposal-open", tenant, requester, at, proposal) → present while it is open
//	("audit", tenant, at, n)                           → AuditEntry

// ProposalLife is how long a preview can be approved.
const ProposalLife = 24 * time.Hour

// A Proposal is the calls of one card, and what became of them.
type Proposal struct {
	ID           access.ProposalID `json:"id"`
	Requester    access.MemberID   `json:"requester"`
	Scope        access.Scope      `json:"scope"`
	Lang         text.Lang         `json:"lang"`
	Conversation ConversationID    `json:"conversation,omitempty"`
	At           time.Time         `json:"at"` // the time that its calls see
	Calls        []Call            `json:"calls"`

	Digest   string               `json:"digest"`            // of the changes that were shown
	Touches  []string             `json:"touches,omitempty"` // the records that it edits
	Projects []campaign.ProjectID `json:"projects,omitempty"`
	Role     access.Role          `json:"role"`              // the least that may approve
	Large    bool                 `json:"large,omitempty"`   // takes the projects' owner or an admin
	Outside  bool                 `json:"outside,omitempty"` // it spends or sends
	Lapsed   bool                 `json:"lapsed,omitempty"`  // it was open in a backup, and may have been decided since

	State     ProposalState   `json:"state"`
	View      view.View       `json:"view"` // the preview, then the receipt
	Posts     []PostID        `json:"posts,omitempty"`
	DecidedBy access.MemberID `json:"decided_by,omitempty"`
	Decided   time.Time       `json:"decided,omitzero"`
	Outcomes  []Outcome       `json:"outcomes,omitempty"`
}

// A Call is a tool call with all that is needed to run it again.
type Call struct {
	Tool    string          `json:"tool"`
	Args    json.RawMessage `json:"args"`
	Focus   Focus           `json:"focus"`
	Assumed []string        `json:"assumed,omitempty"` // arguments that the model inferred
	Then    string          `json:"then,omitempty"`    // what the model has left to do afterwards
}

// An Outcome is what came of one applied call.
type Outcome struct {
	Failed  bool            `json:"failed,omitempty"`
	Partial bool            `json:"partial,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	Data    json.RawMessage `json:"data,omitempty"`
	View    view.View       `json:"view"`
	Waiting []string        `json:"waiting,omitempty"` // the call's outside calls that have not ended
}

// A ProposalState is where a proposal stands. Only an open one can be decided.
type ProposalState string

// The states.
const (
	Open      ProposalState = "open"
	Running   ProposalState = "running" // applied, with outside calls under way
	Applied   ProposalState = "applied"
	Cancelled ProposalState = "cancelled"
	Replaced  ProposalState = "replaced" // by a later edit or a fresh preview
	Failed    ProposalState = "failed"   // a rule now refuses it, or an outside call failed
)

// Expired reports whether the preview is too old to approve.
func (p Proposal) Expired(now time.Time) bool { return p.Lapsed || now.Sub(p.At) > ProposalLife }

// Proposal returns a proposal that was made within the caller's scope.
func (r *Reader) Proposal(id access.ProposalID) (Proposal, bool) {
	return load(r, r.key("proposal", string(id)), func(p Proposal) (Proposal, bool) {
		return p, r.caller.Scope.Covers(p.Scope)
	})
}

// OpenProposals returns a member's proposals that can still be approved, newest first.
func (r *Reader) OpenProposals(requester access.MemberID, now time.Time) []Proposal {
	index := r.key("proposal-open", string(requester))
	recent := store.Under(index).Starting(index.With(store.Ordinal(now.Add(-ProposalLife).UnixNano())))
	var open []Proposal
	for key := range r.kv.Scan(recent.Backward()) {
		if p, visible := r.Proposal(access.ProposalID(key.Last())); visible {
			open = append(open, p)
		}
	}
	return open
}

// AllOpenProposals returns everyone's proposals that can still be approved, by requester and then newest first.
func (r *Reader) AllOpenProposals(now time.Time) (open []Proposal) {
	oldest := now.Add(-ProposalLife).UnixNano()
	for key := range r.kv.Scan(store.Under(r.key("proposal-open"))) {
		if parts := key.Parts(); store.ParseOrdinal(parts[3]) >= oldest {
			if p, visible := r.Proposal(access.ProposalID(parts[4])); visible {
				open = append(open, p)
			}
		}
	}
	slices.SortStableFunc(open, func(a, b Proposal) int { return cmp.Or(cmp.Compare(a.Requester, b.Requester), b.At.Compare(a.At)) })
	return open
}

// PutProposal saves a proposal.
func (w *Writer) PutProposal(p Proposal) {
	store.Save(w.tx, w.key("proposal", string(p.ID)), p)
	if p.State == Open && !p.Lapsed {
		w.tx.Put(w.openKey(p), nil)
	} else {
		w.tx.Delete(w.openKey(p))
	}
}

func (r *Reader) openKey(p Proposal) store.Key {
	return r.key("proposal-open", string(p.Requester), store.Ordinal(p.At.UnixNano()), string(p.ID))
}

// An AuditEntry records one decision, or the end of an outside call.
type AuditEntry struct {
	At        time.Time         `json:"at"`
	Proposal  access.ProposalID `json:"proposal"`
	State     ProposalState     `json:"state"`
	Requester access.MemberID   `json:"requester"`
	DecidedBy access.MemberID   `json:"decided_by"`
	Tools     []string          `json:"tools"`
	Shown     []string          `json:"shown"` // the card that was decided, or the outcome
}

// Audit appends to the audit log, which nothing but an [Erasure] edits.
func (w *Writer) Audit(e AuditEntry) {
	at := w.key("audit", store.Ordinal(e.At.UnixNano()))
	same := 0
	for range w.kv.Scan(store.Under(at)) {
		same++
	}
	store.Save(w.tx, at.With(store.Ordinal(same)), e)
}

// AuditLog returns the audit log, oldest first.
func (r *Reader) AuditLog() []AuditEntry {
	return slices.Collect(each(r, store.Under(r.key("audit")), staffOnly[AuditEntry](r)))
}
