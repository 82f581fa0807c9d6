package records

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/view"
	"daren/store"
)

//	("candidate", tenant, project, creator) → campaign.Candidate

// Candidate returns a creator's place in a project.
func (r *Reader) Candidate(project campaign.ProjectID, id creator.ID) (campaign.Candidate, bool) {
	return load(r, r.key("candidate", string(project), string(id)), staffOnly[campaign.Candidate](r))
}

// CandidateOf returns a creator's place in a project, under whichever id they had when they were added.
func (r *Reader) CandidateOf(project campaign.ProjectID, c creator.Creator) (campaign.Candidate, bool) {
	for _, id := range c.IDs() {
		if candidate, found := r.Candidate(project, id); found {
			return candidate, true
		}
	}
	return campaign.Candidate{}, false
}

// Candidates returns a project's candidates in the order of their numbers.
func (r *Reader) Candidates(project campaign.ProjectID) []campaign.Candidate {
	all := each(r, store.Under(r.key("candidate", string(project))), staffOnly[campaign.Candidate](r))
	return slices.SortedFunc(all, func(a, b campaign.Candidate) int { return a.Number - b.Number })
}

// PutCandidate saves a candidate.
func (w *Writer) PutCandidate(c campaign.Candidate) {
	saveIndexed(w, "candidate", string(c.Project), c.Creator, c)
}

// SeenCandidate fingerprints a creator's place in a project, or that they have none.
func (r *Reader) SeenCandidate(project campaign.ProjectID, id creator.ID) view.Seen {
	return r.seen(r.key("candidate", string(project), string(id)))
}

// SeenTerms fingerprints the markup and the rates that a project's prices rest on.
func (r *Reader) SeenTerms(p campaign.Project) []view.Seen {
	return []view.Seen{r.seen(r.key("customer", string(p.Customer))), r.seen(r.key("project", string(p.ID)))}
}
