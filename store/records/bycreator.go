package records

import (
	"cmp"
	"slices"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/store"
)

//	(bookkeeping, tenant, "candidate-of", creator, project) → nothing
//	(bookkeeping, tenant, "block-of", creator, customer)    → nothing
//
// Each is a hint, checked against the record, and so may outlast it.

// saveIndexed is [save] for a table whose keys are a list and then a creator.
func saveIndexed[T any](w *Writer, table, list string, id creator.ID, record T) {
	save(w, w.key(table, list, string(id)), record)
	w.tx.Put(w.key(bookkeeping, table+"-of", string(id), list), nil)
}

// entriesOf returns a creator's records in such a table, under any of their ids.
func entriesOf[T any](r *Reader, table string, ids ...creator.ID) (entries []T) {
	for _, id := range ids {
		for key := range r.kv.Scan(store.Under(r.key(bookkeeping, table+"-of", string(id)))) {
			if entry, found := load(r, r.key(table, key.Last(), string(id)), staffOnly[T](r)); found {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Places returns a creator's place in each project that has considered them, the latest first.
func (r *Reader) Places(c creator.Creator) []campaign.Candidate {
	places := entriesOf[campaign.Candidate](r, "candidate", c.IDs()...)
	slices.SortStableFunc(places, func(a, b campaign.Candidate) int { return b.Added.Compare(a.Added) })
	return places
}

// BlocksOf returns a creator's entries on every list, the tenant's own first.
func (r *Reader) BlocksOf(c creator.Creator) []Block {
	blocks := entriesOf[Block](r, "block", c.IDs()...)
	slices.SortStableFunc(blocks, func(a, b Block) int { return cmp.Compare(a.Customer, b.Customer) })
	return blocks
}
