package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/store"
)

//	("block", tenant, customer, creator) → Block

// A Block keeps a creator out of one customer's projects or, with no customer, out of all.
type Block struct {
	Creator  creator.ID        `json:"creator"`
	Customer access.CustomerID `json:"customer,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	By       access.MemberID   `json:"by"`
	At       time.Time         `json:"at"`
}

func (r *Reader) blockKey(customer access.CustomerID, id creator.ID) store.Key {
	return r.key("block", string(customer), string(id))
}

// BlocksOn returns c's entries on one list. There may be several, if records were joined.
func (r *Reader) BlocksOn(customer access.CustomerID, c creator.Creator) (blocks []Block) {
	for _, id := range c.IDs() {
		if b, found := load(r, r.blockKey(customer, id), staffOnly[Block](r)); found {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// Blocked returns what keeps c out of a customer's projects, if anything does.
func (r *Reader) Blocked(customer access.CustomerID, c creator.Creator) (Block, bool) {
	return first(slices.Values(append(r.BlocksOn("", c), r.BlocksOn(customer, c)...)))
}

// CheckBlocks refuses a creator who is kept out of a customer's projects.
func (r *Reader) CheckBlocks(customer access.CustomerID, c creator.Creator) error {
	switch b, blocked := r.Blocked(customer, c); {
	case !blocked:
		return nil
	case b.Customer == "":
		return fault.New(fault.Conflict, "block.refused_agency", c.Name)
	default:
		return fault.New(fault.Conflict, "block.refused_customer", c.Name)
	}
}

// BlockedIDs returns who is on one list, without reading why.
func (r *Reader) BlockedIDs(customer access.CustomerID) (ids []creator.ID) {
	if r.staff() {
		for key := range r.kv.Scan(store.Under(r.key("block", string(customer)))) {
			ids = append(ids, creator.ID(key.Last()))
		}
	}
	return ids
}

// Blocks returns every list's entries, the tenant's own first.
func (r *Reader) Blocks() []Block {
	return slices.Collect(each(r, store.Under(r.key("block")), staffOnly[Block](r)))
}

// BlocksFor returns the entries that bind a customer: the tenant's own, and then theirs.
func (r *Reader) BlocksFor(customer access.CustomerID) (blocks []Block) {
	for _, list := range slices.Compact([]access.CustomerID{"", customer}) {
		blocks = slices.AppendSeq(blocks, each(r, store.Under(r.key("block", string(list))), staffOnly[Block](r)))
	}
	return blocks
}

// PutBlock saves a block.
func (w *Writer) PutBlock(b Block) { saveIndexed(w, "block", string(b.Customer), b.Creator, b) }

// DeleteBlock lifts a block.
func (w *Writer) DeleteBlock(b Block) {
	if w.mayWrite() {
		w.tx.Delete(w.blockKey(b.Customer, b.Creator))
	}
}
