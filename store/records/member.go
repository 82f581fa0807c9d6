package records

import (
	"slices"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/store"
)

//	("tenant", tenant)                  → access.Tenant
//	("member", tenant, member)          → access.Member
//	("identity", tenant, surface, user) → member id
//	("former-member", tenant, member)   → present once they were removed

// Tenant returns the caller's tenant. Its policy is for staff only.
func (r *Reader) Tenant() access.Tenant {
	tenant, _ := store.Load[access.Tenant](r.kv, r.key("tenant"))
	if !r.staff() {
		tenant.Policy = access.Policy{}
	}
	return tenant
}

// PutTenant saves the caller's tenant.
func (w *Writer) PutTenant(t access.Tenant) { save(w, w.key("tenant"), t) }

// Member returns a member. Outside the staff's scope, only their name.
func (r *Reader) Member(id access.MemberID) (access.Member, bool) {
	return load(r, r.key("member", string(id)), func(m access.Member) (access.Member, bool) {
		if r.staff() || m.ID == r.caller.Member {
			return m, true
		}
		return access.Member{ID: m.ID, Name: m.Name}, r.caller.Scope.Customer != ""
	})
}

// MemberIDUsed reports whether an id is a member's or once was. Projects and memories may still name it.
func (r *Reader) MemberIDUsed(id access.MemberID) bool {
	return r.kv.Get(r.key("member", string(id))) != nil || r.kv.Get(r.key("former-member", string(id))) != nil
}

// MemberName returns what to call a member, even one who has left.
func (r *Reader) MemberName(id access.MemberID) string {
	if m, found := r.Member(id); found {
		return m.Name
	}
	return string(id)
}

// Members returns everyone, in the order of their ids.
func (r *Reader) Members() []access.Member {
	return slices.Collect(each(r, store.Under(r.key("member")), staffOnly[access.Member](r)))
}

// Admins returns the members who are admins.
func (r *Reader) Admins() []access.Member {
	return r.membersWith(string(access.Admin), func(m access.Member) bool { return m.Role == access.Admin })
}

// ClientsOf returns the members who work for a customer.
func (r *Reader) ClientsOf(customer access.CustomerID) []access.Member {
	return r.membersWith(string(customer), func(m access.Member) bool { return m.Role == access.Client && m.Customer == customer })
}

func (r *Reader) membersWith(value string, wanted func(access.Member) bool) (members []access.Member) {
	for _, m := range mentioning(r, store.Under(r.key("member")), staffOnly[access.Member](r), value) {
		if wanted(m) {
			members = append(members, m)
		}
	}
	return members
}

// MemberOn returns the member who is user on a surface.
func (r *Reader) MemberOn(surface access.Surface, user chat.UserID) (access.Member, bool) {
	id := string(user)
	if !surface.Own() {
		id = string(r.kv.Get(r.key("identity", string(surface), id)))
	}
	return load(r, r.key("member", id), staffOnly[access.Member](r))
}

// PutMember saves a member, and makes their identities lead to them.
func (w *Writer) PutMember(m access.Member) {
	w.unlink(m.ID)
	m.Tenant = w.caller.Tenant
	save(w, w.key("member", string(m.ID)), m)
	for surface, user := range m.Identities {
		w.tx.Put(w.key("identity", string(surface), string(user)), []byte(m.ID))
	}
}

// DeleteMember makes a member a stranger. Their tokens and sessions die too, even if the id is used again.
func (w *Writer) DeleteMember(id access.MemberID) {
	w.unlink(id)
	w.RevokeTokens(id)
	w.leaveBrowser(id)
	save(w, w.key("former-member", string(id)), true)
}

func (w *Writer) unlink(id access.MemberID) {
	m, found := w.Member(id)
	if !found || !w.mayWrite() {
		return
	}
	for surface, user := range m.Identities {
		if key := w.key("identity", string(surface), string(user)); string(w.kv.Get(key)) == string(id) {
			w.tx.Delete(key)
		}
	}
	w.tx.Delete(w.key("member", string(id)))
}
