package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store"
)

//	("spend", tenant, id) → Spend

// A Spend is the credits of one paid call. Until the call is settled, and for
// ever if its outcome is unknown, that is the most that it could cost.
type Spend struct {
	ID       string             `json:"id"`
	Provider string             `json:"provider"`
	Project  campaign.ProjectID `json:"project,omitempty"`
	By       access.MemberID    `json:"by"`
	At       time.Time          `json:"at"`
	Credits  int                `json:"credits"`
	State    SpendState         `json:"state"`
}

// A SpendState says how sure a [Spend] is.
type SpendState string

// The states of a spend.
const (
	SpendReserved SpendState = "reserved"
	SpendSettled  SpendState = "settled"
	SpendUnknown  SpendState = "unknown" // possibly charged
)

// Spends returns every paid call of the tenant.
func (r *Reader) Spends() []Spend {
	return slices.Collect(each(r, store.Under(r.key("spend")), staffOnly[Spend](r)))
}

// PutSpend saves a spend.
func (w *Writer) PutSpend(s Spend) { save(w, w.key("spend", s.ID), s) }
