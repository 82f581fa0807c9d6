package records

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/view"
	"daren/internal/watch"
	"daren/store"
	"daren/store/queue"
)

//	(bookkeeping, tenant, "erased") → the library's version after the last erasure

// An Erasure is what it takes to find the other copies of a creator's personal
// data. It is itself the last copy, and goes when its work ends.
type Erasure struct {
	Tenant access.TenantID `json:"tenant"`
	IDs    []creator.ID    `json:"ids"`
	Words  []string        `json:"words"` // names, handles, links and contacts
	Blank  creator.Creator `json:"blank"` // what is left of them

	Grant access.ProposalID `json:"grant,omitempty"` // the card that confirmed it, and names them
}

// EraseCreator replaces a creator's record with one that has only a mark for a
// name, ends their mail, and bars them for good. [Erasure.Finish] does the rest.
func (w *Writer) EraseCreator(c creator.Creator, mark string, now time.Time) Erasure {
	e := Erasure{
		Tenant: w.caller.Tenant, Grant: w.caller.Grant, IDs: c.IDs(),
		Blank: creator.Creator{ID: c.ID, Platform: c.Platform, Name: mark, Formerly: c.Formerly},
	}
	addresses := Addresses(c)
	for _, t := range w.ThreadsOf(c) {
		addresses = append(addresses, t.Addresses()...)
		t.End(outreach.AskedToStop, now)
		w.PutThread(t)
	}
	w.PutBar(c, addresses, Bar{Why: outreach.AskedToStop, At: now})

	e.Words = addresses
	for _, place := range w.Places(c) {
		d, _ := w.Deal(place.Project, place.Creator)
		for _, p := range d.Posts {
			e.Words = append(e.Words, p.Link)
		}
	}
	blanks := []creator.Creator{e.Blank}
	for _, id := range e.IDs {
		for key, value := range w.kv.Scan(store.Under(w.key("creator", string(id)))) {
			old, _ := store.Decode[creator.Creator](w.kv, key, value)
			e.Words = append(e.Words, old.Name, old.Handle, "@"+old.Handle, old.PlatformID, old.Link)
			for _, contact := range old.Contacts {
				e.Words = append(e.Words, contact.Value)
			}
			w.tx.Delete(key)
		}
		if id != c.ID {
			blanks = append(blanks, creator.Creator{ID: id, Platform: c.Platform, SameAs: c.ID})
		}
	}
	e.Words = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(e.Words))), func(word string) bool { return word == mark || !telling(word) })
	w.AddCreators(blanks)
	save(w, w.key(bookkeeping, "erased"), w.LibraryVersion())
	w.PutBlock(Block{Creator: c.ID, Reason: mark, By: w.caller.Member, At: now})
	return e
}

// Ordered reports whether an outside call that has yet to end is about a creator.
func (r *Reader) Ordered(id creator.ID) bool {
	for work := range store.Each[store.Work](r.kv, queue.Bodies()) {
		if work.Once && TenantOf(work) == r.caller.Tenant && bytes.Contains(work.Body, store.Encode(r.kv, id)) {
			return true
		}
	}
	return false
}

// ErasedSince reports whether a search index of some version of the library may hold the words of an erased creator.
func (r *Reader) ErasedSince(version int64) bool {
	erased, _ := store.Load[int64](r.kv, r.key(bookkeeping, "erased"))
	return erased > version
}

type eraser struct {
	*sweeper
	Erasure
	words
}

// Finish removes the creator from all of the tenant's other records. It is safe to repeat.
func (e Erasure) Finish(ctx context.Context, db store.DB) error {
	s := &sweeper{ctx: ctx, db: db, tenant: e.Tenant}
	x := eraser{s, e, e.theirsAlone(s)}
	x.theirOwn()
	x.business()
	x.ownProse()
	x.cards()
	x.conversations()
	x.freeText()
	if x.err != nil {
		return x.err
	}
	return queue.ForgetFailures(ctx, db, func(f queue.Failed) bool { return TenantOf(f.Work) == e.Tenant && x.in(f) })
}

func (x eraser) is(id creator.ID) bool { return slices.Contains(x.IDs, id) }

// within returns the eraser for a proposal's records. On the erasure's own, even a common name is the creator's.
func (x eraser) within(id access.ProposalID) eraser {
	if id != "" && id == x.Grant {
		x.words = newWords(x.Words, x.mark)
	}
	return x
}

// edit saves the records of a table that change changes.
func edit[T any](x eraser, table string, change func(*T)) {
	sweepTable(x.sweeper, table, func(w *Writer, key store.Key, record T) {
		before := store.Encode(w.kv, record)
		if change(&record); !bytes.Equal(before, store.Encode(w.kv, record)) {
			save(w, key, record)
		}
	})
}

func drop[T any](x eraser, table string, unwanted func(T) bool) {
	sweepTable(x.sweeper, table, func(w *Writer, key store.Key, record T) {
		if unwanted(record) {
			w.tx.Delete(key)
		}
	})
}

// theirOwn deletes what is filed under the creator, and what cannot be searched: a file may be zipped, or a picture.
func (x eraser) theirOwn() {
	for _, table := range []store.Key{
		x.key("creator-spelling"), x.key("thread"), x.key("thread-brake"), x.key("thread-by"), x.key("reveal"), x.key(bookkeeping, "edit"),
	} {
		x.sweep(store.Under(table), func(w *Writer, key store.Key, _ []byte) {
			if x.is(creator.ID(key.Last())) {
				w.tx.Delete(key)
			}
		})
	}
	for _, id := range x.IDs {
		x.clear(store.Under(x.key("bought-read", string(id))))
	}
	for _, table := range []store.Key{x.key("attachment"), x.key(bookkeeping, "attached"), x.key(bookkeeping, "index"), x.key(bookkeeping, "index-chunk")} {
		x.clear(store.Under(table))
	}
	drop(x, "bought-search", func(s BoughtSearch) bool { return x.in(s.Query) })
	edit(x, "lead", func(l *Lead) {
		if x.is(l.Is) {
			l.Row = provider.Subject{}
		}
	})
}

// erasedLink stands for the address of a post, which still counts as published.
const erasedLink = "https://erased.invalid/"

// business keeps the money and the decisions, and loses who they were about.
func (x eraser) business() {
	edit(x, "candidate", func(c *campaign.Candidate) {
		if x.is(c.Creator) {
			c.Name, c.Reason, c.Verdict.Reason, c.Pitch = x.mark, "", "", campaign.Pitch{}
		}
	})
	edit(x, "shortlist", func(s *campaign.Shortlist) {
		for i := range s.Creators {
			if p := &s.Creators[i]; x.is(p.Account.ID) {
				p.Account, p.Verdict.Reason, p.Pitch = creator.Creator{ID: p.Account.ID, Platform: p.Account.Platform, Name: x.mark}, "", campaign.Pitch{}
			}
		}
	})
	edit(x, "deal", func(d *deal.Deal) {
		if !x.is(d.Creator) {
			return
		}
		d.Name = x.mark
		for i := range d.Posts {
			p := &d.Posts[i]
			if p.Draft != "" {
				p.Draft = x.mark
			}
			if p.Out() {
				p.Link = erasedLink
			}
		}
	})
	edit(x, "block", func(b *Block) {
		if x.is(b.Creator) {
			b.Reason = x.mark
		}
	})
	edit(x, "schedule", func(s *Schedule) { s.Run.Report.Findings = without(x, s.Run.Report.Findings) })
	edit(x, "watch", func(log *watch.Log) {
		maps.DeleteFunc(log.Seen, func(video string, _ time.Time) bool { return x.in(video) })
	})
	edit(x, "audit", func(e *AuditEntry) {
		for i, line := range e.Shown {
			if x.within(e.Proposal).in(line) {
				e.Shown[i] = x.mark
			}
		}
	})
}

func without[T any](x eraser, all []T) []T {
	return slices.DeleteFunc(all, func(one T) bool { return x.in(one) })
}

// blank empties a card that names the creator, and takes the file off any card. It reports whether it did the first.
func (x eraser) blank(v *view.View) bool {
	hadFile := v.Document != nil
	v.Document = nil
	named := x.in(*v) || x.is(v.Reveals)
	if named || hadFile && v.IsZero() {
		*v = view.View{Title: x.mark}
	}
	return named
}

func (x eraser) unfocus(f *Focus) {
	if f.Files = nil; x.in(f.Pasted) {
		f.Pasted = ""
	}
	if x.in(f.Last.Question) {
		f.Last.Question = ""
	}
}

func (x eraser) cards() {
	edit(x, "post", func(p *Post) {
		x := x.within(p.Proposal)
		if x.in(p.Body) {
			p.Body, p.View.Title = nil, cmp.Or(p.View.Title, x.mark)
		}
		x.blank(&p.View)
		x.unfocus(&p.Focus)
	})
	sweepTable(x.sweeper, "proposal", func(w *Writer, _ store.Key, p Proposal) {
		before := store.Encode(w.kv, p)
		if x.within(p.ID).unname(&p); !bytes.Equal(before, store.Encode(w.kv, p)) {
			w.PutProposal(p)
		}
	})
}

func (x eraser) unname(p *Proposal) {
	shown := x.blank(&p.View) // then its calls may be about them by a row's number
	named := shown
	for i := range p.Calls {
		call := &p.Calls[i]
		if x.unfocus(&call.Focus); shown || x.in(call.Args) || x.in(call.Then) {
			call.Args, call.Then, named = []byte("{}"), "", true
		}
	}
	for i := range p.Outcomes {
		o := &p.Outcomes[i]
		if x.blank(&o.View) || x.in(o.Data) || x.in(o.Reason) {
			o.Data, o.Reason = nil, ""
		}
	}
	if p.Touches = without(x, p.Touches); named && p.State == Open {
		p.State = Cancelled
	}
}

// conversations forgets a whole transcript, because what follows a name is about its bearer too.
func (x eraser) conversations() {
	drop(x, "task", func(t Task) bool { return x.in(t) })
	drop(x, "note", func(n Note) bool { return x.in(n) })
	edit(x, "focus", x.unfocus)
	edit(x, "talk", func(t *Talk) { t.Recent = without(x, t.Recent) })
	for _, table := range []string{"transcript", "summary"} {
		x.sweep(store.Under(x.key(table)), func(w *Writer, key store.Key, entry []byte) {
			if x.in(string(entry[bytes.LastIndexByte(entry, '\n')+1:])) {
				w.forget(key)
			}
		})
	}
	sweepTable(x.sweeper, "conversation", func(w *Writer, key store.Key, c Conversation) {
		if x.in(c.Receipts) {
			w.forget(key)
		}
	})
	x.purge()
}

func (ws words) scrubRecord(w *Writer, key store.Key, value []byte) {
	if scrubbed := ws.scrub(value); scrubbed != nil {
		w.tx.Put(key, scrubbed)
	}
}

// ownProse takes even a common name out of the records that are about the creator, where it means nobody else.
func (x eraser) ownProse() {
	all := newWords(x.Words, x.mark)
	for _, table := range []string{"candidate", "deal"} {
		x.sweep(store.Under(x.key(table)), func(w *Writer, key store.Key, value []byte) {
			if x.is(creator.ID(key.Last())) {
				all.scrubRecord(w, key, value)
			}
		})
	}
}

// freeText takes the creator's words out of what people wrote about anything else.
func (x eraser) freeText() {
	scrub := x.scrubRecord
	for _, table := range []string{"block", "brief", "bubble", "candidate", "creator", "customer", "deal", "import", "memory", "schedule", "shortlist", "thread"} {
		x.sweep(store.Under(x.key(table)), scrub)
	}
	x.sweep(store.Under(x.key(bookkeeping, "edit")), scrub)
	x.sweep(queue.Bodies(), func(w *Writer, key store.Key, value []byte) {
		if work, _ := store.Decode[store.Work](w.kv, key, value); TenantOf(work) == x.Tenant {
			scrub(w, key, value)
		}
	})
}

// telling reports whether a word is long enough to be looked for at all.
func telling(word string) bool { return len(text.Clean(word)) >= 3 && len([]rune(word)) >= 2 }
