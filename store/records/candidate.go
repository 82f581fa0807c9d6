package records

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/view"
	"daren/store"
)

//	("candidate", tenant, project, creator) → campaign.Candidate
//	("shortlist", tenant, project, round)   → campaign.Shortlist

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

// Shortlists returns a project's confirmed rounds, first to last.
func (r *Reader) Shortlists(project campaign.ProjectID) []campaign.Shortlist {
	return slices.Collect(each(r, store.Under(r.key("shortlist", string(project))), staffOnly[campaign.Shortlist](r)))
}

// PutShortlist saves a round.
func (w *Writer) PutShortlist(s campaign.Shortlist) {
	save(w, w.key("shortlist", string(s.Project), store.Ordinal(s.Round)), s)
}

// SeenShortlists fingerprints a project's rounds.
func (r *Reader) SeenShortlists(project campaign.ProjectID) view.Seen {
	return r.seen(r.key("shortlist", string(project)))
}
