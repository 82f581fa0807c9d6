package records

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/provider"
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
func (r *Reader) Spends() []Spend { return r.SpendsWhere(func(*Spend) bool { return true }) }

// SpendsWhere returns the purchases that wanted, which must not change them, picks. It copies no others.
func (r *Reader) SpendsWhere(wanted func(*Spend) bool) (spends []Spend) {
	if !r.staff() {
		return nil
	}
	all := mirroring[Spend, Spend]{
		table: "spend", row: func(s Spend) *Spend { return &s }, id: func(s *Spend) string { return s.ID },
		order: func(a, b *Spend) int { return cmp.Compare(a.ID, b.ID) },
	}.rows(r)
	for _, s := range all {
		if wanted(s) {
			spends = append(spends, *s)
			spends[len(spends)-1].Buying = slices.Clone(s.Buying)
		}
	}
	return spends
}

// PutSpend saves a spend.
func (w *Writer) PutSpend(s Spend) { saveMirrored(w, "spend", s.ID, s) }
