// Package access says who someone is, and what the room that they are in may see.
package access

import (
	"slices"
	"time"
	_ "time/tzdata" // people's zones must work on a machine that has no zone files

	"daren/internal/chat"
	"daren/internal/text"
)

type (
	// A TenantID names an agency.
	TenantID string
	// A MemberID names a person within a tenant, whatever surface they use.
	MemberID string
	// A CustomerID names one of an agency's clients.
	CustomerID string
	// A ProposalID names a change that waits, or waited, for confirmation.
	ProposalID string
	// A Surface is a place to talk to Daren.
	Surface string
)

// The surfaces that come with Daren. Another platform names its own, in its folder.
const (
	Feishu   Surface = "feishu"
	Slack    Surface = "slack"
	Terminal Surface = "terminal"
	Browser  Surface = "browser"
)

// Own reports whether the surface is Daren's own, where a person's id is their member id.
func (s Surface) Own() bool { return s == Terminal || s == Browser }

// A Platform is a surface that is not Daren's own, where people have ids of its making.
type Platform struct {
	// Name is its key in the config and in save_member. It is stored, so it can never change.
	Name    Surface
	Title   string
	Chinese string // its title in Chinese, if that differs
}

// Say implements [text.Sayer].
func (p Platform) Say(l text.Lang) string {
	if l == text.ZH && p.Chinese != "" {
		return p.Chinese
	}
	return p.Title
}

// A Role bounds what a member may do. Each includes those before it.
type Role string

// The roles.
const (
	Client  Role = "client"
	Viewer  Role = "viewer"
	Manager Role = "manager"
	Admin   Role = "admin"
)

func (r Role) rank() int { return slices.Index([]Role{Client, Viewer, Manager, Admin}, r) }

// Valid reports whether r is one of the roles.
func (r Role) Valid() bool { return r.rank() >= 0 }

// AtLeast reports whether r may do what least may.
func (r Role) AtLeast(least Role) bool { return r.Valid() && r.rank() >= least.rank() }

// Say implements [text.Sayer].
func (r Role) Say(l text.Lang) string {
	switch r {
	case Admin:
		return l.T("role.admin")
	case Manager:
		return l.T("role.manager")
	case Viewer:
		return l.T("role.viewer")
	default:
		return l.T("role.client")
	}
}

// A Scope is what a room may see. The zero value sees nothing.
type Scope struct {
	Staff    bool       `json:"staff,omitempty"`    // everything in the tenant
	Customer CustomerID `json:"customer,omitempty"` // what this customer may be shown
}

// Staff is the scope of a room that only the agency's people can read.
func Staff() Scope { return Scope{Staff: true} }

// Sees reports whether the scope covers anything of a customer.
func (s Scope) Sees(customer CustomerID) bool {
	return s.Staff || s.Customer != "" && s.Customer == customer
}

// Covers reports whether everything that inner may see, s may see too.
func (s Scope) Covers(inner Scope) bool { return s.Staff || inner == Scope{} || s == inner }

func (s Scope) String() string {
	if s.Staff {
		return "staff"
	}
	return "customer:" + string(s.Customer)
}

// A Caller is on whose behalf data is read or changed. It comes from
// [Member.Caller] or [System], never from a tool's arguments.
type Caller struct {
	Tenant TenantID   `json:"tenant"`
	Member MemberID   `json:"member"`
	Role   Role       `json:"role"`
	Scope  Scope      `json:"scope"`
	Grant  ProposalID `json:"grant,omitempty"` // the confirmation that a write or job acts under
}

// System is Daren itself, keeping a tenant's books. It has no role, so no tool runs as it.
func System(tenant TenantID) Caller { return Caller{Tenant: tenant, Scope: Staff()} }

// A Member is a person whom a tenant knows.
type Member struct {
	Tenant     TenantID                `json:"tenant"`
	ID         MemberID                `json:"id"`
	Name       string                  `json:"name"`
	Role       Role                    `json:"role"`
	Customer   CustomerID              `json:"customer,omitempty"` // whom a client works for
	Lang       text.Lang               `json:"lang"`
	LangChosen bool                    `json:"lang_chosen,omitempty"` // otherwise Lang follows what they write
	TimeZone   string                  `json:"time_zone"`
	Identities map[Surface]chat.UserID `json:"identities,omitempty"`
	// Declared marks a member whom the config file lists, and so governs.
	Declared bool `json:"declared,omitempty"`
	// Browses marks a member who has signed in to the browser, and so will see what is posted there.
	Browses bool `json:"browses,omitempty"`
}

// Scope returns what the member may see when alone with Daren.
func (m Member) Scope() Scope {
	if m.Role.AtLeast(Viewer) {
		return Staff()
	}
	return Scope{Customer: m.Customer}
}

// Caller returns the member in a room, seeing only what both may see.
func (m Member) Caller(room Scope) Caller {
	caller := Caller{Tenant: m.Tenant, Member: m.ID, Role: m.Role}
	switch own := m.Scope(); {
	case own.Covers(room):
		caller.Scope = room
	case room.Covers(own):
		caller.Scope = own
	}
	return caller
}

// On returns who the member is on a surface, if anyone.
func (m Member) On(surface Surface) (chat.UserID, bool) {
	if surface.Own() {
		return chat.UserID(m.ID), true
	}
	user, linked := m.Identities[surface]
	return user, linked
}

// Local returns t on the member's clock.
func (m Member) Local(t time.Time) time.Time {
	zone, err := time.LoadLocation(m.TimeZone)
	if err != nil {
		return t.UTC() // zones are checked when they are set
	}
	return t.In(zone)
}

// A Tenant is an agency.
type Tenant struct {
	ID       TenantID  `json:"id"`
	Name     string    `json:"name"`
	Lang     text.Lang `json:"lang"`      // for strangers and new members
	TimeZone string    `json:"time_zone"` // likewise, and where its day begins
	Policy   Policy    `json:"policy"`
}

// A Policy bounds a tenant's spending, and says what takes a project's owner or an admin.
type Policy struct {
	DailyCredits       int `json:"daily_credits"`
	OwnerAboveCredits  int `json:"owner_above_credits"`
	OwnerAboveCreators int `json:"owner_above_creators"`
}
