package records

import (
	"cmp"
	"context"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/queue"
)

//	(bookkeeping, tenant, "attached", scope, sum) → when a sweep first saw the attachment

// Retention says for how many days each kind of working data is kept. Zero is
// for ever. Business records and the audit log are never among it.
type Retention struct {
	Traces      int `yaml:"traces_days"`
	Transcripts int `yaml:"transcripts_days"`
	Cards       int `yaml:"cards_days"` // posts, proposals and the browser's history
	Files       int `yaml:"files_days"`
	EventIDs    int `yaml:"event_ids_days"` // by which a redelivery is known
	FailedWork  int `yaml:"failed_work_days"`
}

// A sweeper changes one tenant's records in short transactions, and keeps its first error.
type sweeper struct {
	ctx    context.Context
	db     store.DB
	tenant access.TenantID
	err    error
}

func (s *sweeper) key(table string, parts ...string) store.Key {
	return Read(nil, access.System(s.tenant)).key(table, parts...)
}

func (s *sweeper) view(fn func(*Reader)) {
	if s.err == nil {
		s.err = s.db.View(s.ctx, func(snapshot store.Reader) error {
			fn(Read(snapshot, access.System(s.tenant)))
			return nil
		})
	}
}

func (s *sweeper) sweep(keys store.Range, visit func(w *Writer, key store.Key, value []byte)) {
	if s.err == nil {
		s.err = store.Sweep(s.ctx, s.db, keys, func(tx store.Tx, key store.Key, value []byte) {
			visit(Write(tx, access.System(s.tenant)), key, value)
		})
	}
}

func (s *sweeper) clear(keys store.Range) {
	s.sweep(keys, func(w *Writer, key store.Key, _ []byte) { w.tx.Delete(key) })
}

// sweepTable is [sweeper.sweep] over one table's JSON records.
func sweepTable[T any](s *sweeper, table string, visit func(w *Writer, key store.Key, record T)) {
	s.sweep(store.Under(s.key(table)), func(w *Writer, key store.Key, value []byte) {
		if record, ok := store.Decode[T](w.kv, key, value); ok {
			visit(w, key, record)
		}
	})
}

// sweepOlder is [sweepTable] for the proposals made, or the posts last changed, before some time.
// Of the others, which are nearly all, it decodes only the date.
func sweepOlder[T Proposal | Post](s *sweeper, table string, before time.Time, visit func(w *Writer, key store.Key, record T)) {
	type dated struct {
		At      time.Time `json:"at"`
		Changed time.Time `json:"changed"`
	}
	s.sweep(store.Under(s.key(table)), func(w *Writer, key store.Key, value []byte) {
		if d, ok := store.Decode[dated](w.kv, key, value); !ok || !cmp.Or(d.Changed, d.At).Before(before) {
			return
		}
		if record, ok := store.Decode[T](w.kv, key, value); ok {
			visit(w, key, record)
		}
	})
}

// Apply deletes what has been kept long enough. It passes over a tenant that
// is held, whose old backup may have been restored in order to be read.
func (r Retention) Apply(ctx context.Context, db store.DB, now time.Time) error {
	var tenants []access.TenantID
	err := db.View(ctx, func(snapshot store.Reader) error {
		tenants = slices.DeleteFunc(Tenants(snapshot), func(id access.TenantID) bool { return Read(snapshot, access.System(id)).Restore().Held })
		return nil
	})
	expire := func(days int, before func(time.Time) error) {
		if err == nil && days > 0 {
			err = before(now.AddDate(0, 0, -days))
		}
	}
	for _, tenant := range tenants {
		s := &sweeper{ctx: ctx, db: db, tenant: tenant}
		expire(r.Traces, s.expireTraces)
		expire(r.Transcripts, func(before time.Time) error { return s.expireTranscripts(before, now) })
		expire(r.Cards, s.expireCards)
		expire(r.Files, func(before time.Time) error { return s.expireFiles(before, now) })
	}
	expire(r.EventIDs, func(before time.Time) error { return queue.ForgetKeys(ctx, db, before, now) })
	expire(r.FailedWork, func(before time.Time) error {
		return queue.ForgetFailures(ctx, db, func(f queue.Failed) bool { return f.At.Before(before) })
	})
	return err
}

func (s *sweeper) expireTraces(before time.Time) error {
	s.clear(store.Range{From: s.key("task"), To: s.key("task", store.Ordinal(max(0, before.UnixNano())))})
	return s.err
}

func (r *Reader) attachedKey(attachment store.Key) store.Key {
	return r.key(bookkeeping, "attached").With(attachment.Parts()[2:]...)
}

func (s *sweeper) expireFiles(before, now time.Time) error {
	s.sweep(store.Under(s.key("attachment")), func(w *Writer, key store.Key, _ []byte) {
		if seen, dated := store.Load[time.Time](w.kv, w.attachedKey(key)); !dated {
			save(w, w.attachedKey(key), now)
		} else if seen.Before(before) {
			w.tx.Delete(key)
			w.tx.Delete(w.attachedKey(key))
		}
	})
	return s.err
}

func (s *sweeper) expireCards(before time.Time) error {
	var inUse map[access.ProposalID]bool
	places := map[PostID]bool{} // such a post may since have become the card of another proposal
	s.view(func(r *Reader) {
		inUse = r.grantsInUse()
		for id, used := range inUse {
			if p, _ := r.Proposal(id); used {
				for _, post := range p.Posts {
					places[post] = true
				}
			}
		}
	})
	sweepOlder(s, "proposal", before, func(w *Writer, key store.Key, p Proposal) {
		if p.State != Running && !inUse[p.ID] {
			w.tx.Delete(key)
			w.tx.Delete(w.openKey(p))
			w.tx.Delete(w.key("stop", string(p.ID)))
		}
	})
	s.sweep(store.Under(s.key(bookkeeping, "edit")), func(w *Writer, key store.Key, _ []byte) {
		const proposalPart = 4
		if w.kv.Get(w.key("proposal", key.Parts()[proposalPart])) == nil {
			w.tx.Delete(key)
		}
	})
	sweepOlder(s, "post", before, func(w *Writer, key store.Key, p Post) {
		if !places[p.ID] {
			w.tx.Delete(key)
			w.tx.Delete(w.sentKey(p.Surface, p.Sent))
		}
	})
	s.sweep(store.Under(s.key("bubble")), func(w *Writer, key store.Key, value []byte) {
		if parts := key.Parts(); parts[3] == "id" {
			if b, _ := store.Decode[Bubble](w.kv, key, value); b.At.Before(before) {
				w.tx.Delete(key)
				w.tx.Delete(w.key("bubble", parts[2], "order", store.Ordinal(b.Order)))
				w.tx.Delete(w.key("bubble", parts[2], "change", store.Ordinal(b.Change)))
			}
		}
	})
	return s.err
}

// grantsInUse returns the confirmations that schedules and mail still act under, or whose rooms get their news.
func (r *Reader) grantsInUse() map[access.ProposalID]bool {
	inUse := map[access.ProposalID]bool{}
	for _, schedule := range r.Schedules() {
		inUse[schedule.Grant] = true
	}
	open := map[campaign.ProjectID]bool{}
	for _, p := range r.Projects() {
		open[p.ID] = !p.Closed
	}
	for t := range r.threads() {
		inUse[t.Grant] = inUse[t.Grant] || open[t.Project]
		for _, letter := range t.Letters {
			inUse[letter.Grant] = inUse[letter.Grant] || letter.State != outreach.Gone
		}
	}
	delete(inUse, "")
	return inUse
}
