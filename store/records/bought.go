package records

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"time"

	"daren/internal/creator"
	"daren/internal/provider"
	"daren/store"
)

//	("bought-search", tenant, name)                  → BoughtSearch
//	("bought-read", tenant, creator, item, provider) → BoughtRead
//	("lead", tenant, id)                             → Lead

// How long what was bought is used in place of buying it again.
const (
	SearchLife = 7 * 24 * time.Hour
	ReadLife   = 30 * 24 * time.Hour
)

// A BoughtSearch is the rows that a provider has returned for one query.
type BoughtSearch struct {
	Provider string          `json:"provider"`
	Query    provider.Query  `json:"query"`
	At       time.Time       `json:"at"`    // of its first page
	Asked    int             `json:"asked"` // the highest limit that was paid for
	Rows     []creator.ID    `json:"rows"`  // creators and leads
	Next     provider.Cursor `json:"next,omitempty"`
}

// Answers reports whether a search with some limit would buy nothing new.
func (s BoughtSearch) Answers(limit int) bool {
	return s.Asked > 0 && (limit <= max(s.Asked, len(s.Rows)) || s.Next == nil)
}

// Name is the same for searches that differ only in the case of their words.
func (s BoughtSearch) Name() string {
	query, _ := json.Marshal(s.Query) // it holds only strings and numbers
	return shortHash(s.Provider + strings.ToLower(string(query)))
}

func shortHash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:8])
}

// BoughtSearch returns what a query has found lately, which may be nothing yet.
func (r *Reader) BoughtSearch(source string, q provider.Query, now time.Time) BoughtSearch {
	fresh := BoughtSearch{Provider: source, Query: q, At: now}
	if s, found := load(r, r.key("bought-search", fresh.Name()), staffOnly[BoughtSearch](r)); found && now.Sub(s.At) < SearchLife {
		return s
	}
	return fresh
}

// PutBoughtSearch saves a search's rows.
func (w *Writer) PutBoughtSearch(s BoughtSearch) { save(w, w.key("bought-search", s.Name()), s) }

// A BoughtRead is one read about a creator. Figures and contacts are not here, but in the creator's record.
type BoughtRead struct {
	Provider string    `json:"provider"`
	At       time.Time `json:"at"`
	provider.Facts
}

// BoughtRead returns the latest read of an item about a creator, from any provider, unless it is too old.
func (r *Reader) BoughtRead(c creator.Creator, item provider.Item, now time.Time) (latest BoughtRead, found bool) {
	for _, id := range c.IDs() {
		for read := range each(r, store.Under(r.key("bought-read", string(id), string(item))), staffOnly[BoughtRead](r)) {
			if now.Sub(read.At) < ReadLife && read.At.After(latest.At) {
				latest, found = read, true
			}
		}
	}
	return latest, found
}

// PutBoughtRead saves a read.
func (w *Writer) PutBoughtRead(id creator.ID, item provider.Item, read BoughtRead) {
	save(w, w.key("bought-read", string(id), string(item), read.Provider), read)
}

// A Lead is a masked row of a provider's search. It is no part of the library.
type Lead struct {
	Provider string           `json:"provider"`
	Row      provider.Subject `json:"row"`
	Is       creator.ID       `json:"is,omitempty"` // once a read has told
}

const leadPrefix = "lead_"

// IsLead reports whether an id is a lead's, and not a creator's.
func IsLead(id creator.ID) bool { return strings.HasPrefix(string(id), leadPrefix) }

// AddLead saves a masked row and returns its id, which is the same whenever the provider lists that creator.
func (w *Writer) AddLead(source string, row provider.Subject) creator.ID {
	row.ID = creator.ID(leadPrefix + shortHash(source+" "+row.Token))
	known, _ := w.Lead(row.ID)
	save(w, w.key("lead", string(row.ID)), Lead{source, row, known.Is})
	return row.ID
}

// Lead returns a masked row.
func (r *Reader) Lead(id creator.ID) (Lead, bool) {
	if !IsLead(id) || len(id) > longestSpelling {
		return Lead{}, false
	}
	return load(r, r.key("lead", string(id)), staffOnly[Lead](r))
}

// Unmask records who a lead turned out to be.
func (w *Writer) Unmask(id, is creator.ID) {
	if lead, found := w.Lead(id); found {
		lead.Is = is
		save(w, w.key("lead", string(id)), lead)
	}
}

// Subject returns the creator that an id means or, for a lead that is still masked, its row.
func (r *Reader) Subject(id creator.ID) (provider.Subject, bool) {
	if lead, found := r.Lead(id); found && lead.Is == "" {
		return lead.Row, true
	} else if found {
		id = lead.Is
	}
	c, found := r.Creator(id)
	return provider.Subject{Creator: c}, found
}
