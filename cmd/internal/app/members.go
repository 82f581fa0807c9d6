package app

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
)

// declare saves a tenant and the members that the config lists, and removes
// those that it no longer lists. Members who were added in chat are left alone.
// It writes only what differs, so that a command that reads costs no sync.
func declare(ctx context.Context, db store.DB, c config.Tenant) error {
	tenant := c.Record()
	return db.Update(ctx, func(tx store.Tx) error {
		w := records.Write(tx, access.System(tenant.ID))
		if w.Tenant() != tenant {
			w.PutTenant(tenant)
		}
		for _, m := range w.Members() {
			if m.Declared && !slices.ContainsFunc(c.Members, func(listed config.Member) bool { return listed.ID == m.ID }) {
				w.DeleteMember(m.ID)
			}
		}
		for _, listed := range c.Members {
			stored, _ := w.Member(listed.ID)
			if member := declared(tenant, listed, stored); !reflect.DeepEqual(member, stored) {
				w.PutMember(member)
			}
		}
		return nil
	})
}

// declared returns a member as the config lists them, keeping from stored what the config leaves open.
func declared(tenant access.Tenant, listed config.Member, stored access.Member) access.Member {
	return access.Member{
		Tenant: tenant.ID, ID: listed.ID, Name: cmp.Or(listed.Name, string(listed.ID)), Role: listed.Role, Declared: true,
		Lang: cmp.Or(listed.Language, stored.Lang, tenant.Lang), LangChosen: listed.Language != "" || stored.LangChosen,
		TimeZone: cmp.Or(listed.TimeZone, stored.TimeZone, tenant.TimeZone), Browses: stored.Browses,
		Identities: listed.Identities, // from the config alone, so that deleting one there locks it out
	}
}

// Member returns one of a tenant's members, or with no id the first admin that the config lists.
func (a *App) Member(ctx context.Context, t *Tenant, id access.MemberID) (m access.Member, err error) {
	id = cmp.Or(id, t.Config.FirstAdmin())
	err = a.DB.View(ctx, func(snapshot store.Reader) error {
		var found bool
		if m, found = records.Read(snapshot, access.System(t.Config.Agency.ID)).Member(id); !found {
			return fmt.Errorf("--as: %q is not a member; daren tool list_members shows who is", id)
		}
		return nil
	})
	return m, err
}
