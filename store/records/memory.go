package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/store"
)

//	("memory", tenant, "customer", customer, memory) → Memory
//	("memory", tenant, "member", member, memory)     → Memory

// A Memory is a lasting preference of a customer or, with no Customer, of its author.
type Memory struct {
	ID       string            `json:"id"`
	Customer access.CustomerID `json:"customer,omitempty"`
	Text     string            `json:"text"`
	Author   access.MemberID   `json:"author"`
	At       time.Time         `json:"at"`
}

// Memories returns a customer's preferences or, with no customer, the caller's own; oldest first.
func (r *Reader) Memories(customer access.CustomerID) []Memory {
	all := each(r, store.Under(r.memoryKey(customer)), staffOnly[Memory](r))
	return slices.SortedStableFunc(all, func(a, b Memory) int { return a.At.Compare(b.At) })
}

// PutMemory saves a preference.
func (w *Writer) PutMemory(m Memory) { save(w, w.memoryKey(m.Customer).With(m.ID), m) }

// DeleteMemory removes a preference.
func (w *Writer) DeleteMemory(m Memory) {
	if w.mayWrite() {
		w.tx.Delete(w.memoryKey(m.Customer).With(m.ID))
	}
}

func (r *Reader) memoryKey(customer access.CustomerID) store.Key {
	if customer == "" {
		return r.key("memory", "member", string(r.caller.Member))
	}
	return r.key("memory", "customer", string(customer))
}
