package records

import (
	"slices"
	"time"

	"daren/internal/creator"

	"daren/internal/outreach"
	"daren/store"
)

//	("bar", tenant, creator) → Bar
//	("bar", tenant, hash)    → Bar; of an address or an account, which stays barred after an [Erasure]

// A Bar is an entry of the do-not-contact list, which holds across projects.
type Bar struct {
	Why outreach.Reason `json:"why"` // an opt-out, or an address that does not exist
	At  time.Time       `json:"at"`
}

// barKeys returns where a bar on c, or on one of some addresses, is kept.
func (r *Reader) barKeys(c creator.Creator, addresses []string) (keys []store.Key) {
	for _, id := range c.IDs() {
		if id != "" {
			keys = append(keys, r.key("bar", string(id)))
		}
	}
	if !c.NameOnly() { // a name may be someone else's too
		for _, account := range c.Keys() {
			keys = append(keys, r.hashedBarKey(string(account)))
		}
	}
	for _, address := range addresses {
		keys = append(keys, r.hashedBarKey(address))
	}
	return keys
}

func (r *Reader) hashedBarKey(who string) store.Key {
	return r.key("bar", hashSecret(string(r.caller.Tenant)+" "+who))
}

// Addresses returns those of c's mail addresses that can be written to, in their plain form.
func Addresses(c creator.Creator) (addresses []string) {
	for _, contact := range c.Contacts {
		if address, ok := outreach.Address(contact.Value); ok && contact.Kind == creator.Email {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// OptedOut reports whether c, or anyone at one of c's addresses, has asked not to be contacted.
func (r *Reader) OptedOut(c creator.Creator) bool {
	return slices.ContainsFunc(r.barKeys(c, Addresses(c)), func(key store.Key) bool {
		bar, _ := load(r, key, staffOnly[Bar](r))
		return bar.Why == outreach.AskedToStop
	})
}

// BarAt returns what keeps mail from an address, or the zero bar.
func (r *Reader) BarAt(address string) Bar {
	bar, _ := load(r, r.hashedBarKey(address), staffOnly[Bar](r))
	return bar
}

// PutBar bars some addresses, and c unless it is the zero creator. An opt-out is never replaced.
func (w *Writer) PutBar(c creator.Creator, addresses []string, bar Bar) {
	for _, key := range w.barKeys(c, addresses) {
		if old, _ := store.Load[Bar](w.kv, key); old.Why != outreach.AskedToStop {
			save(w, key, bar)
		}
	}
}

// LiftBars takes c and some addresses off the list.
func (w *Writer) LiftBars(c creator.Creator, addresses []string) {
	if w.mayWrite() {
		for _, key := range w.barKeys(c, addresses) {
			w.tx.Delete(key)
		}
	}
}
