package records

import (
	"iter"
	"slices"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/outreach"
	"daren/store"
)

//	("thread", tenant, project, creator)                        → outreach.Thread
//	("thread-brake", tenant, project, creator)                  → outreach.Brake
//	("thread-by", tenant, kind, value, project, creator)        → nothing; kind is creator, address or letter
//	("bookkeeping", tenant, "mail-due", time, project, creator) → DueMail

// Thread returns a creator's outreach in a project, under whichever id they had then.
func (r *Reader) Thread(project campaign.ProjectID, id creator.ID) (outreach.Thread, bool) {
	if t, found := r.thread(project, id); found {
		return t, true
	}
	c, _ := r.Creator(id)
	for _, id := range c.IDs() {
		if t, found := r.thread(project, id); found {
			return t, true
		}
	}
	return outreach.Thread{}, false
}

func (r *Reader) thread(project campaign.ProjectID, id creator.ID) (outreach.Thread, bool) {
	return load(r, r.key("thread", string(project), string(id)), r.withBrake)
}

func (r *Reader) withBrake(t outreach.Thread) (outreach.Thread, bool) {
	t.Brake, _ = store.Load[outreach.Brake](r.kv, r.threadKey("thread-brake", t))
	return t, r.staff()
}

func (r *Reader) threadKey(table string, t outreach.Thread, before ...string) store.Key {
	return r.key(table, before...).With(string(t.Project), string(t.Creator))
}

// Threads returns a project's outreach.
func (r *Reader) Threads(project campaign.ProjectID) []outreach.Thread {
	return slices.Collect(r.threads(string(project)))
}

// threads yields the outreach of one project, or with none of all. Few threads have a brake, so those are read first.
func (r *Reader) threads(project ...string) iter.Seq[outreach.Thread] {
	brakes := map[store.Key]outreach.Brake{}
	for key, value := range r.kv.Scan(store.Under(r.key("thread-brake", project...))) {
		brakes[key], _ = store.Decode[outreach.Brake](r.kv, key, value)
	}
	return each(r, store.Under(r.key("thread", project...)), func(t outreach.Thread) (outreach.Thread, bool) {
		t.Brake = brakes[r.threadKey("thread-brake", t)]
		return t, r.staff()
	})
}

// ThreadsOf returns a creator's outreach in every project.
func (r *Reader) ThreadsOf(c creator.Creator) (threads []outreach.Thread) {
	for _, id := range c.IDs() {
		threads = append(threads, r.threadsBy("creator", string(id))...)
	}
	return threads
}

// ThreadsAt returns the outreach, in every project, that has had a mail for an address.
func (r *Reader) ThreadsAt(address string) []outreach.Thread { return r.threadsBy("address", address) }

// ThreadWith returns the thread that holds the mail with the given Message-ID.
func (r *Reader) ThreadWith(letter string) (outreach.Thread, bool) {
	return first(slices.Values(r.threadsBy("letter", letter)))
}

func (r *Reader) threadsBy(kind, value string) (threads []outreach.Thread) {
	for key := range r.kv.Scan(store.Under(r.key("thread-by", kind, value))) {
		parts := key.Parts()
		if t, found := r.thread(campaign.ProjectID(parts[4]), creator.ID(parts[5])); found {
			threads = append(threads, t)
		}
	}
	return threads
}

// LastContact returns who last wrote to a creator, in any project.
func (r *Reader) LastContact(c creator.Creator) (last outreach.Contact, found bool) {
	for _, t := range r.ThreadsOf(c) {
		if contact, made := t.LastContact(); made && contact.At.After(last.At) {
			last, found = contact, true
		}
	}
	return last, found
}

// A DueMail is the next mail of a thread, with what it takes to choose a batch.
type DueMail struct {
	Letter string         `json:"letter"`
	Answer bool           `json:"answer,omitempty"`
	Hours  outreach.Hours `json:"hours"`
}

// DueMails returns the mails whose wait is over, the longest waiting first.
func (r *Reader) DueMails(now time.Time) iter.Seq[DueMail] {
	index := r.key(bookkeeping, "mail-due")
	return each(r, store.Range{From: index, To: index.With(store.Ordinal(now.Unix() + 1))}, staffOnly[DueMail](r))
}

func (r *Reader) dueKey(t outreach.Thread, next *outreach.Letter) store.Key {
	return r.threadKey(bookkeeping, t, "mail-due", store.Ordinal(next.NotBefore.Unix()))
}

// PutThread saves a thread.
func (w *Writer) PutThread(t outreach.Thread) {
	if !w.mayWrite() {
		return
	}
	old, _ := w.thread(t.Project, t.Creator)
	if next := old.Next(); next != nil {
		w.tx.Delete(w.dueKey(old, next))
	}
	if next := t.Next(); next != nil && !next.ByHand() {
		save(w, w.dueKey(t, next), DueMail{next.ID, next.Answer, t.Hours})
	}
	save(w, w.threadKey("thread", t), t)
	if t.Brake.On() {
		save(w, w.threadKey("thread-brake", t), t.Brake)
	} else {
		w.tx.Delete(w.threadKey("thread-brake", t))
	}
	w.tx.Put(w.threadKey("thread-by", t, "creator", string(t.Creator)), nil)
	for _, l := range t.Letters {
		if !l.ByHand() && old.Letter(l.ID) == nil {
			w.tx.Put(w.threadKey("thread-by", t, "address", l.To), nil)
			w.tx.Put(w.threadKey("thread-by", t, "letter", l.ID), nil)
		}
	}
}

// StopOutreach ends what is left of a creator's outreach in a project, if they have any.
func (w *Writer) StopOutreach(project campaign.ProjectID, id creator.ID, at time.Time) {
	if t, found := w.Thread(project, id); found {
		t.Brake = outreach.Brake{Final: true, At: at}
		w.PutThread(t)
	}
}
