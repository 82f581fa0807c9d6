package app

import (
	"context"
	"time"

	"daren/internal/access"
	"daren/tools"
	"daren/tools/remote"
)

func (a *App) remoteAreas(ctx context.Context) []tools.Area {
	servers := map[access.TenantID][]remote.Server{}
	for _, tenant := range a.Config.Tenants() {
		servers[tenant.Agency.ID] = tenant.MCP.Servers
	}
	a.bridge = remote.New(ctx, a.DB, a.Log, a.Now, servers)
	if a.Reach != NoChat {
		a.services = append(a.services, a.bridge.Watch)
	}
	return []tools.Area{a.bridge.Area()}
}

// MeetServers brings an agency's own tools up to date for daren tool, which has no
// background to do that in. It asks no server unless name is "list" or one of its tools.
func (a *App) MeetServers(ctx context.Context, tenant access.TenantID, name string) {
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if name == "list" {
		name = ""
	}
	a.bridge.Meet(ctx, tenant, name)
}
