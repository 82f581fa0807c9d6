package queue

import (
	"strings"
	"time"

	"daren/internal/text"
	"daren/store"
)

// GivenUp is the work that tells of a failure which no handler's GiveUp has
// dealt with. Its body is the [Failed]. A runner that does not handle it enqueues none.
const GivenUp store.Kind = "given-up"

// Failed is work that was given up on.
type Failed struct {
	ID     string     `json:"-"`
	Work   store.Work `json:"work"`
	Reason string     `json:"reason"`
	At     time.Time  `json:"at"`
	// Handled says that its handler's GiveUp has told a person, and tidied up.
	Handled bool `json:"handled,omitempty"`
}

// Retryable reports whether the work can safely run again. Once work may have had
// its effect, and handled work was declared failed to someone who may have acted on that.
func (f Failed) Retryable() bool { return !f.Work.Once && !f.Handled }

func (r *Runner) keep(tx store.Tx, job *Job, why error, handled bool) {
	failed := Failed{Work: job.Work, Reason: text.Mask(why.Error()), At: r.now(), Handled: handled}
	store.Save(tx, key("failed", store.Ordinal(failed.At.UnixNano()), job.lane.Lease), failed)
	if _, heard := r.handlers[GivenUp]; heard && !handled && job.Kind != GivenUp {
		// With a due time it is no part of the failed work's cause, so nobody waits for it.
		tx.Enqueue(store.Work{Kind: GivenUp, Body: store.Encode(tx, failed), Due: failed.At})
	}
}

// Failures returns the work that was given up on, oldest first.
func Failures(r store.Reader) []Failed {
	var all []Failed
	for k := range r.Scan(store.Under(key("failed"))) {
		failed, _ := store.Load[Failed](r, k)
		failed.ID = strings.Join(k.Parts()[2:], "-")
		all = append(all, failed)
	}
	return all
}

// Retry puts one of the [Failures] back at the end of its lane, if it is retryable.
func Retry(tx store.Tx, id string) bool {
	k := key("failed").With(strings.Split(id, "-")...)
	failed, found := store.Load[Failed](tx, k)
	if !found || !failed.Retryable() {
		return false
	}
	tx.Delete(k)
	tx.Enqueue(store.Work{Kind: failed.Work.Kind, Body: failed.Work.Body, Lane: failed.Work.Lane})
	return true
}
