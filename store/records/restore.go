package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/queue"
)

//	("restore", tenant) → Restore

// A Restore is the last time that a tenant's records came from a backup.
// Between Taken and At, anything may have been sent, spent or decided.
type Restore struct {
	Taken time.Time `json:"taken"`
	At    time.Time `json:"at"`
	Held  bool      `json:"held,omitempty"` // until an admin releases it, nothing is sent or spent
}

// Restore returns the tenant's last restore, or the zero one. It says nothing private.
func (r *Reader) Restore() Restore {
	last, _ := store.Load[Restore](r.kv, r.key("restore"))
	return last
}

// Tenants returns every tenant that a store holds.
func Tenants(kv store.Reader) (ids []access.TenantID) {
	for key := range kv.Scan(store.Under(store.K("tenant"))) {
		ids = append(ids, access.TenantID(key.Last()))
	}
	return ids
}

// Hold makes a store that has just been restored safe to start: open cards
// expire, the browser's sessions end, and all work waits for its tenant's release.
func Hold(tx store.Tx, taken, now time.Time) {
	queue.Hold(tx, func(w store.Work) string { return string(TenantOf(w)) })
	if taken.After(now) { // it was taken by a clock that runs ahead
		now = taken
	}
	for _, tenant := range Tenants(tx) {
		w, restore := Write(tx, access.System(tenant)), Restore{Taken: taken, At: now, Held: true}
		if last := w.Restore(); last.Held {
			restore.Taken = last.Taken
		}
		save(w, w.key("restore"), restore)
		w.dropPasses(func(pass) bool { return true })
		for key := range tx.Scan(store.Under(w.key("stop-asked"))) {
			tx.Delete(key) // it would drop its person's inputs until its own held work came up
		}
		for key := range tx.Scan(store.Under(w.key("proposal-open"))) {
			p, _ := w.Proposal(access.ProposalID(key.Last()))
			p.Lapsed = true
			w.PutProposal(p)
		}
	}
}

// Released is what came of a tenant's held work.
type Released struct {
	Resumed int               `json:"resumed"`
	Calls   int               `json:"calls_in_doubt"`
	Mails   []outreach.Thread `json:"-"` // whose next mail is now in doubt
}

// Release lets the tenant's held work go on. Unless the old store is known to
// have done nothing after the backup, what runs at most once and may have run
// is put in doubt, for a person to settle.
func (w *Writer) Release(now time.Time, nothingRan bool) (r Released) {
	restore := w.Restore()
	restore.Held = false
	save(w, w.key("restore"), restore)
	for _, work := range queue.TakeHeld(w.tx, string(w.caller.Tenant)) {
		if !work.Due.After(restore.At) {
			// With a due time it is no part of the release's cause, so nobody waits for it.
			if work.Due = now; !nothingRan {
				work.Tried = restore.Taken
			}
		}
		if w.tx.Enqueue(work); work.Once && !work.Tried.IsZero() {
			r.Calls++
			w.stopChain(work)
		} else {
			r.Resumed++
		}
	}
	if !nothingRan {
		r.Mails = w.doubtMails(restore)
	}
	return r
}

// stopChain keeps a job from making the calls that follow one in doubt, since those may have been made too.
func (w *Writer) stopChain(work store.Work) {
	order, _ := queue.Decode[struct {
		Caller access.Caller `json:"caller"`
	}](work) // a body of another shape is no job's
	if p, _ := w.Proposal(order.Caller.Grant); p.State == Running {
		w.Stop(p.ID)
	}
}

func (w *Writer) doubtMails(restore Restore) (doubted []outreach.Thread) {
	for due := range w.DueMails(restore.At) {
		t, _ := w.ThreadWith(due.Letter)
		if letter := t.Letter(due.Letter); letter != nil {
			earliest := slices.MaxFunc([]time.Time{letter.NotBefore, restore.Taken}, time.Time.Compare)
			letter.State, letter.At = outreach.Unknown, restore.At
			// If the backup is old enough, the follow-ups may have left too.
			for next := t.Upcoming(); next != nil && !letter.Answer && !next.ByHand(); next = t.Upcoming() {
				if earliest = t.Hours.After(earliest, next.WaitDays); earliest.After(restore.At) {
					break
				}
				next.State, next.At = outreach.Unknown, restore.At
			}
			w.PutThread(t)
			doubted = append(doubted, t)
		}
	}
	return doubted
}
