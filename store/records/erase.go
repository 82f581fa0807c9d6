package records

import (
	"bytes"
	"context"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/outreach"
	"daren/internal/redact"
	"daren/internal/text"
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
	By    access.MemberID   `json:"by,omitempty"`
}

// EraseCreator replaces a creator's record with one that has only a mark for a
// name, ends their mail, and bars them for good. [Erasure.Finish] does the rest.
func (w *Writer) EraseCreator(c creator.Creator, mark string, now time.Time) Erasure {
	e := Erasure{
		Tenant: w.caller.Tenant, Grant: w.caller.Grant, By: w.caller.Member, IDs: c.IDs(),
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
			e.Words = append(e.Words, old.Name, old.Returned().Name, old.Handle, "@"+old.Handle, old.PlatformID, old.Link)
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

// telling reports whether a word is long enough to be looked for at all.
func telling(word string) bool { return len(text.Clean(word)) >= 3 && len([]rune(word)) >= 2 }

// An eraser takes a creator out of one record at a time.
type eraser struct {
	*sweeper
	files *files
	ids   []creator.ID
	mark  string
	grant access.ProposalID

	words redact.Words // that it takes for the creator's wherever they are
	signs redact.Words // those and the ids, by which a message is known to be about them
	all   redact.Words // with the common ones, for where nobody else can be meant
	// thorough is the eraser that an admin lets loose on a [Doubt]. It takes common words too, and edits approved mail.
	thorough bool
}

func (e Erasure) eraser(s *sweeper, f *files, words []string) eraser {
	mark, signs := e.Blank.Name, slices.Clone(words)
	for _, id := range e.IDs {
		signs = append(signs, string(id))
	}
	return eraser{
		sweeper: s, files: f, ids: e.IDs, mark: mark, grant: e.Grant,
		words: redact.New(words, mark), signs: redact.New(signs, mark), all: redact.New(e.Words, mark),
	}
}

// Finish removes the creator from all of the tenant's other records, and leaves
// a [Doubt] wherever it cannot be sure. It is safe to repeat.
func (e Erasure) Finish(ctx context.Context, db store.DB) error {
	s, f := &sweeper{ctx: ctx, db: db, tenant: e.Tenant}, newFiles()
	alone := e.theirsAlone(s)
	x, doubts := e.eraser(s, f, alone), newDoubter(e, s, f, alone)
	x.theirOwn()
	for _, r := range rules() {
		s.sweep(store.Under(s.key(r.table[0], r.table[1:]...)), func(w *Writer, key store.Key, value []byte) {
			r.apply(x, w, key, value)
			doubts.weigh(r, w, key)
		})
	}
	// What an outside call will send has been approved, and stays as it is.
	s.sweep(queue.Bodies(), func(w *Writer, key store.Key, value []byte) {
		if work, _ := store.Decode[store.Work](w.kv, key, value); TenantOf(work) == e.Tenant && !work.Once {
			x.prose(w, key, value)
		}
	})
	if s.err != nil {
		return s.err
	}
	return queue.ForgetFailures(ctx, db, func(f queue.Failed) bool { return TenantOf(f.Work) == e.Tenant && x.signs.InRecord(f) })
}

func (x eraser) is(id creator.ID) bool { return slices.Contains(x.ids, id) }

// alone returns the eraser for a record that is about nobody else, where even a common name is the creator's.
func (x eraser) alone() eraser {
	x.words = x.all
	return x
}

// theirOwn deletes what is filed under the creator, and the saved search index, which is built again.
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
	for _, id := range x.ids {
		x.clear(store.Under(x.key("bought-read", string(id))))
	}
	x.clear(store.Under(x.key(bookkeeping, "index")))
	x.clear(store.Under(x.key(bookkeeping, "index-chunk")))
}
