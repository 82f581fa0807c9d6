package tools

import (
	"time"

	"daren/internal/access"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
)

// An Announcement posts the card of a read that nobody has just asked for.
//
// It carries the call and not the card, because the call runs in the scope of
// the room that it goes to: whatever announced it, that room sees only what it may.
// A result that is Quiet posts nothing, and neither does a call whose Basis no longer holds.
type Announcement struct {
	As access.MemberID `json:"as"`
	// Place is where it goes. The zero value is the DM of As.
	Place records.Place `json:"place,omitzero"`
	Call  view.Call     `json:"call"`
}

// AnnouncementKind is the work that carries a tenant's announcements.
func AnnouncementKind(tenant access.TenantID) store.Kind { return store.Kind("announce/" + tenant) }

// Announce has an announcement made once this call has committed: at due, or with a zero due at once.
func (e *Env) Announce(a Announcement, due time.Time) {
	e.Enqueue(store.Work{Kind: AnnouncementKind(e.Caller.Tenant), Body: store.Encode(e.tx, a), Due: due})
}
