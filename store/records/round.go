package records

import (
	"errors"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/view"
	"daren/store"
)

//	("shortlist", tenant, project, round) → campaign.Shortlist

// clientCopy is built field by field, so a new field is private until it is listed.
func clientCopy(s campaign.Shortlist) campaign.Shortlist {
	shown := campaign.Shortlist{Project: s.Project, Round: s.Round, ID: s.ID, BriefVersion: s.BriefVersion, Budget: s.Budget, At: s.At, Sent: s.Sent}
	shown.Refigured = s.Refigured
	for _, p := range s.Creators {
		verdict := campaign.Verdict{Selection: p.Verdict.Selection, Relayed: p.Verdict.Relayed, At: p.Verdict.At}
		if !p.Verdict.Relayed {
			verdict = p.Verdict // the client's own
		}
		shown.Creators = append(shown.Creators, campaign.Pick{
			Number: p.Number, Account: campaign.Public(p.Account), Price: p.Price.ForClient(), Pitch: p.Pitch, Verdict: verdict,
		})
	}
	return shown
}

func (r *Reader) visibleShortlist(s campaign.Shortlist) (campaign.Shortlist, bool) {
	if r.staff() {
		return s, true
	}
	return clientCopy(s), s.WasSent() && r.seesProject(s.Project)
}

func (r *Reader) shortlistKey(project campaign.ProjectID, round int) store.Key {
	return r.key("shortlist", string(project), store.Ordinal(round))
}

// Shortlists returns a project's confirmed rounds, first to last. A client's
// room gets the client's copies of those that were sent to it.
func (r *Reader) Shortlists(project campaign.ProjectID) []campaign.Shortlist {
	return slices.Collect(each(r, store.Under(r.key("shortlist", string(project))), r.visibleShortlist))
}

// ClientCopies returns [Reader.Shortlists] as the client's room reads them, or
// will once they are sent. Whatever goes to a client is built from these.
func (r *Reader) ClientCopies(project campaign.ProjectID) []campaign.Shortlist {
	rounds := r.Shortlists(project)
	for i, round := range rounds {
		rounds[i] = clientCopy(round)
	}
	return rounds
}

// PutShortlist saves a round, and moves its candidates with it.
func (w *Writer) PutShortlist(s campaign.Shortlist) {
	save(w, w.shortlistKey(s.Project, s.Round), s)
	w.followRounds(s)
}

// DeleteShortlist withdraws a round, and frees its candidates.
func (w *Writer) DeleteShortlist(s campaign.Shortlist) {
	if w.mayWrite() {
		w.tx.Delete(w.shortlistKey(s.Project, s.Round))
		w.followRounds(s)
	}
}

func (w *Writer) followRounds(changed campaign.Shortlist) {
	rounds := w.Shortlists(changed.Project)
	for _, c := range w.Candidates(changed.Project) {
		if _, held := changed.Pick(c.Number); held {
			c.Follow(rounds)
			w.PutCandidate(c)
		}
	}
}

// PutVerdicts records the client's word on some rows of a round that the caller
// can see. It is the one business write that a client's scope allows, and it
// changes nothing else.
func (w *Writer) PutVerdicts(project campaign.ProjectID, round int, byNumber map[int]campaign.Verdict) {
	key := w.shortlistKey(project, round)
	if _, visible := load(w.Reader, key, w.visibleShortlist); !visible {
		w.tx.Fail(errors.New("a verdict was given on a round outside the caller's scope"))
		return
	}
	whole, _ := store.Load[campaign.Shortlist](w.kv, key)
	for i, pick := range whole.Creators {
		if verdict, given := byNumber[pick.Number]; given {
			whole.Creators[i].Verdict = verdict
		}
	}
	Write(w.tx, access.System(w.caller.Tenant)).PutShortlist(whole)
}

// SeenShortlists fingerprints a project's rounds.
func (r *Reader) SeenShortlists(project campaign.ProjectID) view.Seen {
	return r.seen(r.key("shortlist", string(project)))
}
