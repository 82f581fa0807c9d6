package records

import (
	"bytes"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/view"
	"daren/store"
)

//	("bookkeeping", tenant, "edit", project, proposal, creator) → Edit

// An Edit is what one confirmed card did to one candidate.
type Edit struct {
	Creator creator.ID          `json:"creator"`
	Before  *campaign.Candidate `json:"before,omitempty"` // nil if the card added them
	After   view.Seen           `json:"after"`
	Ties    Ties                `json:"ties,omitzero"` // as the card found them
}

// Ties are how far the work that rests on a candidate has come.
type Ties struct {
	Outreach bool       `json:"outreach,omitempty"`
	Deal     bool       `json:"deal,omitempty"`
	Stage    deal.Stage `json:"stage,omitempty"`
}

// Ties returns those of one candidate.
func (r *Reader) Ties(project campaign.ProjectID, id creator.ID) Ties {
	_, approached := r.Thread(project, id)
	d, dealt := r.Deal(project, id)
	return Ties{approached, dealt, d.Stage}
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
		edit.Before, edit.Ties = &stored, w.Ties(c.Project, c.Creator)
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
