package app

import (
	"slices"
	"strings"

	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
)

// Blank reports whether a store holds only what starting Daren with a config would put there again.
func Blank(snapshot store.Reader, c config.Config) bool {
	for key := range snapshot.Scan(store.Under("")) {
		if !slices.Contains([]string{"checked", "format", "identity", "member", "queue", "tenant"}, key.Parts()[0]) {
			return false
		}
	}
	for _, id := range records.Tenants(snapshot) {
		at := slices.IndexFunc(c.Tenants(), func(t config.Tenant) bool { return t.Agency.ID == id })
		if at < 0 || !onlyListed(records.Read(snapshot, access.System(id)).Members(), c.Tenants()[at]) {
			return false
		}
	}
	startedAnyway := []string{"retention", "mail-round", "renew-youtube"}
	for work := range store.Each[store.Work](snapshot, queue.Bodies()) {
		if what, _, _ := strings.Cut(string(work.Kind), "/"); !slices.Contains(startedAnyway, what) {
			return false
		}
	}
	return len(queue.Failures(snapshot)) == 0
}

func onlyListed(members []access.Member, t config.Tenant) bool {
	return !slices.ContainsFunc(members, func(m access.Member) bool {
		return !slices.ContainsFunc(t.Members, func(listed config.Member) bool { return listed.ID == m.ID })
	})
}
