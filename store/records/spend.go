package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/provider"
	"daren/store"
)

//	("spend", tenant, id) → Spend

// A Spend is the cost of one approved purchase. It starts out all reserved,
// and each call moves its part to Charged or Unsure, or frees it.
type Spend struct {
	ID       string             `json:"id"`
	Provider string             `json:"provider"`
	Project  campaign.ProjectID `json:"project,omitempty"`
	By       access.MemberID    `json:"by"`
	At       time.Time          `json:"at"` // of its latest call

	Reserved provider.Cost `json:"reserved,omitzero"`
	Charged  provider.Cost `json:"charged,omitzero"`
	Unsure   provider.Cost `json:"possibly_charged,omitzero"`
	// Buying names what it is for until it ends, so that nobody buys the same meanwhile.
	Buying []string `json:"buying,omitempty"`
}

// Counted returns what the spend takes from a budget.
func (s Spend) Counted() provider.Cost { return s.Reserved.Plus(s.Charged).Plus(s.Unsure) }

// Spends returns every purchase of the tenant.
func (r *Reader) Spends() []Spend {
	return slices.Collect(each(r, store.Under(r.key("spend")), staffOnly[Spend](r)))
}

// PutSpend saves a spend.
func (w *Writer) PutSpend(s Spend) { save(w, w.key("spend", s.ID), s) }
