package records

import "daren/internal/access"

//	("stop", tenant, proposal) → present once a person has stopped its job

// Stop withdraws the confirmation of the calls that a proposal has yet to make.
func (w *Writer) Stop(id access.ProposalID) { save(w, w.key("stop", string(id)), true) }

// Stopped reports whether a person has stopped a proposal's job.
func (r *Reader) Stopped(id access.ProposalID) bool {
	return r.kv.Get(r.key("stop", string(id))) != nil
}
