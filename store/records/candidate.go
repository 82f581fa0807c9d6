package records

import (
	"bytes"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/view"
	"daren/store"
)

//	("candidate", tenant, project, creator)                     → campaign.Candidate
//	("bookkeeping", tenant, "edit", project, proposal, creator) → Edit

// Candidate returns a creator's place in a project.
func (r *Reader) Candidate(project campaign.ProjectID, id creator.ID) (campaign.Candidate, bool) {
	return load(r, r.key("candidate", string(project), string(id)), staffOnly[campaign.Candidate](r))
}

// Candidates returns a project's candidates in the order of their numbers.
func (r *Reader) Candidates(project campaign.ProjectID) []campaign.Candidate {
	all := each(r, store.Under(r.key("candidate", string(project))), staffOnly[campaign.Candidate](r))
	return slices.SortedFunc(all, func(a, b campaign.Candidate) int { return a.Number - b.Number })
}

// PutCandidate saves a candidate.
func (w *Writer) PutCandidate(c campaign.Candidate) {
	save(w, w.key("candidate", string(c.Project), string(c.Creator)), c)
}

// SeenCandidate fingerprints a creator's place in a project, or that they have none.
func (r *Reader) SeenCandidate(project campaign.ProjectID, id creator.ID) view.Seen {
	return r.seen(r.key("candidate", string(project), string(id)))
}

// SeenTerms fingerprints the markup and the rates that a project's prices rest on.
func (r *Reader) SeenTerms(p campaign.Project) []view.Seen {
	return []view.Seen{r.seen(r.key("customer", string(p.Customer))), r.seen(r.key("project", string(p.ID)))}
}

// An Edit is what one confirmed card did to one candidate.
type Edit struct {
	Creator creator.ID          `json:"creator"`
	Before  *campaign.Candidate `json:"before,omitempty"` // nil if the card added them
	After   view.Seen           `json:"after"`
}

func (r *Reader) editKey(project campaign.ProjectID, proposal access.ProposalID) store.Key {
	return r.key(bookkeeping, "edit", string(project), string(proposal))
}

// EditCandidate saves a candidate in a way that [Writer.Undo] can take back.
func (w *Writer) EditCandidate(c campaign.Candidate) {
	stored, exists := w.Candidate(c.Project, c.Creator)
	if exists && bytes.Equal(store.Encode(w.tx, stored), store.Encode(w.tx, c)) {
		return
	}
	key := w.editKey(c.Project, w.caller.Grant).With(string(c.Creator))
	edit, again := load(w.Reader, key, staffOnly[Edit](w.Reader))
	if exists && !again {
		edit.Before = &stored
	}
	w.PutCandidate(c)
	edit.Creator, edit.After = c.Creator, w.SeenCandidate(c.Project, c.Creator)
	save(w, key, edit)
}

// Edits returns what a proposal did to a project's candidates, unless it has been undone.
func (r *Reader) Edits(project campaign.ProjectID, proposal access.ProposalID) []Edit {
	return slices.Collect(each(r, store.Under(r.editKey(project, proposal)), staffOnly[Edit](r)))
}

// Undo puts a candidate back as they were before a proposal's edit.
func (w *Writer) Undo(project campaign.ProjectID, proposal access.ProposalID, edit Edit) {
	if !w.mayWrite() {
		return
	}
	w.tx.Delete(w.editKey(project, proposal).With(string(edit.Creator)))
	if edit.Before == nil {
		w.tx.Delete(w.key("candidate", string(project), string(edit.Creator)))
	} else {
		w.PutCandidate(*edit.Before)
	}
}
