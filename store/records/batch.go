package records

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/store"
)

//	("creator-batch", tenant, batch, chunk)       → the ids that it wrote
//	("import", tenant, id)                        → Import
//	(bookkeeping, tenant, "batch", batch)         → the version that published it
//	(bookkeeping, tenant, "library", version)     → logEntry

// A Batch is creators' records, ready to be written in short transactions and
// then made visible in one. It is named by its content, so staging it twice,
// or staging one that is never published, harms nothing.
type Batch struct {
	Name   string
	ids    []creator.ID
	rows   []store.Change // records in the order of ids, then spellings in order
	joined []*creator.Creator
}

// chunkRows keeps one transaction to a few milliseconds, since a click may wait behind several.
const chunkRows = 400

// NewBatch encodes the records of a plan. It writes nothing.
func (r *Reader) NewBatch(plan creator.Plan) *Batch {
	creators := slices.SortedFunc(slices.Values(plan.Writes), func(a, b *creator.Creator) int { return cmp.Compare(a.ID, b.ID) })
	var (
		spellings []store.Change
		spelling  sync.WaitGroup
	)
	spelling.Go(func() { spellings = r.spellings(plan) })
	b, sum := &Batch{rows: make([]store.Change, len(creators))}, sha256.New()
	for i, c := range creators {
		b.ids, b.rows[i].Value = append(b.ids, c.ID), store.Encode(r.kv, c)
		sum.Write(b.rows[i].Value)
		if c.SameAs != "" {
			b.joined = append(b.joined, c)
		}
	}
	b.Name = hex.EncodeToString(sum.Sum(nil)[:8])
	for i, id := range b.ids {
		b.rows[i].Key = r.key("creator", string(id), b.Name)
	}
	spelling.Wait()
	b.rows = append(b.rows, spellings...)
	return b
}

// spellings returns the new keys that lead to a plan's creators. In order, each chunk of them touches few pages.
func (r *Reader) spellings(plan creator.Plan) (rows []store.Change) {
	for _, c := range plan.Writes {
		if !plan.SameNames[c.ID] {
			for _, spelling := range c.Spellings() {
				rows = append(rows, store.Change{Key: r.spellingKey(spelling, string(c.ID)), Value: []byte{}})
			}
		}
	}
	slices.SortFunc(rows, func(x, y store.Change) int { return cmp.Compare(x.Key, y.Key) })
	return rows
}

// Chunks returns how many calls of [Writer.StageBatch] the batch takes.
func (b *Batch) Chunks() int { return (len(b.rows) + chunkRows - 1) / chunkRows }

// StageBatch writes one chunk of a batch, which no read sees yet.
func (w *Writer) StageBatch(b *Batch, chunk int) {
	if !w.mayWrite() {
		return
	}
	from, to := chunk*chunkRows, (chunk+1)*chunkRows
	if from < len(b.ids) {
		ids := b.ids[from:min(to, len(b.ids))]
		for _, key := range w.superseded(ids, b.Name) {
			w.tx.Delete(key)
		}
		save(w, w.key("creator-batch", b.Name, store.Ordinal(chunk)), ids)
	}
	for _, row := range b.rows[from:min(to, len(b.rows))] {
		w.tx.Put(row.Key, row.Value)
	}
}

// superseded returns the keys of published records that later ones have
// replaced, so that a weekly import does not grow the store without end.
func (r *Reader) superseded(ids []creator.ID, keep string) (stale []store.Key) {
	if r.LibraryVersion() == 0 {
		return nil
	}
	seen := versions{}
	for _, keys := range r.keysOfEach(ids) {
		published := slices.DeleteFunc(keys, func(key store.Key) bool { return key.Last() == keep || seen.of(r, key.Last()) == 0 })
		slices.SortFunc(published, func(a, b store.Key) int { return cmp.Compare(seen.of(r, a.Last()), seen.of(r, b.Last())) })
		stale = append(stale, published[:max(0, len(published)-1)]...)
	}
	return stale
}

// keysOfEach returns the keys of all versions of each of ids, which are in order.
// Near neighbours share a scan, since on PostgreSQL each scan is a round trip.
func (r *Reader) keysOfEach(ids []creator.ID) [][]store.Key {
	const maxPassed = 8
	keys, wanted := make([][]store.Key, len(ids)), make([]store.Range, len(ids))
	for i, id := range ids {
		wanted[i] = store.Under(r.key("creator", string(id)))
	}
	last := len(ids) - 1
	for i, passed := 0, maxPassed; passed == maxPassed; {
		passed = 0
		for key := range r.kv.Scan(store.Range{From: wanted[i].From, To: wanted[last].To}) {
			for key >= wanted[i].To {
				i++
			}
			if key >= wanted[i].From {
				keys[i], passed = append(keys[i], key), 0
			} else if passed++; passed == maxPassed {
				break
			}
		}
	}
	return keys
}

type logEntry struct {
	Batch string            `json:"batch"`
	Grant access.ProposalID `json:"grant,omitempty"`
}

// PublishBatch makes a staged batch visible. The library must not have changed
// since the batch's records were worked out.
func (w *Writer) PublishBatch(b *Batch) {
	version := store.Ordinal(w.LibraryVersion() + 1)
	save(w, w.key(bookkeeping, "library", version), logEntry{b.Name, w.caller.Grant})
	w.tx.Put(w.key(bookkeeping, "batch", b.Name), []byte(version))
	if len(b.joined) > 0 {
		w.repoint(b.joined)
	}
}

// repoint lets candidates and their deals follow the records that were joined
// to others. One whose project has both records keeps its old id. So do blocks,
// opt-outs, outreach and bought reads, which are read under all of a creator's ids.
func (w *Writer) repoint(joined []*creator.Creator) {
	for _, old := range joined {
		for _, candidate := range entriesOf[campaign.Candidate](w.Reader, "candidate", old.ID) {
			project := candidate.Project
			if _, taken := w.Candidate(project, old.SameAs); taken {
				continue
			}
			w.tx.Delete(w.key("candidate", string(project), string(old.ID)))
			candidate.Creator = old.SameAs
			w.PutCandidate(candidate)
			if d, found := w.Deal(project, old.ID); found {
				w.tx.Delete(w.key("deal", string(project), string(old.ID)))
				d.Creator = old.SameAs
				w.PutDeal(d)
			}
		}
	}
}

// versions remembers which version published each batch, or 0 if none did.
type versions map[string]int64

func (v versions) of(r *Reader, batch string) int64 {
	version, known := v[batch]
	if !known {
		version = store.ParseOrdinal(string(r.kv.Get(r.key(bookkeeping, "batch", batch))))
		v[batch] = version
	}
	return version
}

// LibraryVersion counts the batches that have been published.
func (r *Reader) LibraryVersion() int64 {
	for key := range r.kv.Scan(store.Under(r.key(bookkeeping, "library")).Backward()) {
		return store.ParseOrdinal(key.Last())
	}
	return 0
}

// PublishedByGrant reports whether the newest batch is of the caller's own confirmation.
func (r *Reader) PublishedByGrant() bool {
	entry, found := first(each(r, store.Under(r.key(bookkeeping, "library")).Backward(), staffOnly[logEntry](r)))
	return found && entry.Grant == r.caller.Grant
}

// CreatorsChanged returns the ids that the batches after a version wrote.
func (r *Reader) CreatorsChanged(after int64) (ids []creator.ID) {
	log := r.key(bookkeeping, "library")
	for entry := range each(r, store.Under(log).Starting(log.With(store.Ordinal(after+1))), staffOnly[logEntry](r)) {
		for chunk := range store.Each[[]creator.ID](r.kv, store.Under(r.key("creator-batch", entry.Batch))) {
			ids = append(ids, chunk...)
		}
	}
	return ids
}

// An Import is the confirmed record of a sheet: what a person agreed to is its batch.
type Import struct {
	ID      string          `json:"id"`
	Batch   string          `json:"batch"`
	Source  string          `json:"source"`
	By      access.MemberID `json:"by"`
	At      time.Time       `json:"at"`
	Added   int             `json:"added"`
	Updated int             `json:"updated"`
}

// PutImport saves the record of an import.
func (w *Writer) PutImport(i Import) { save(w, w.key("import", i.ID), i) }

// Import returns the record of an import.
func (r *Reader) Import(id string) (Import, bool) {
	return load(r, r.key("import", id), staffOnly[Import](r))
}
