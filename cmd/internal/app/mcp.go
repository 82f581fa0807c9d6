package app

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"daren/agent"
	"daren/bot/mcp"
	"daren/internal/health"
	"daren/tools/people"
	"daren/tools/project"
	"daren/tools/remote"
	"daren/tools/signin"
)

// Desk returns what answers an agency's MCP clients.
func (a *App) Desk(t *Tenant) *mcp.Desk {
	withheld := []string{people.GroupTool, project.DocumentTool}
	for _, tool := range slices.Concat(agent.Area(a.Skills).Tools, signin.Area().Tools) {
		withheld = append(withheld, tool.Name)
	}
	return &mcp.Desk{
		Bot: t.Bot, Skills: a.Skills, Withheld: withheld, Foreign: remote.Owns,
		Served: a.Reach == Everywhere, Patience: 40 * time.Second, // clients commonly give up at a minute
	}
}

// MCPPath returns where on the site an agency's MCP endpoint is.
func (a *App) MCPPath(t *Tenant) string {
	if t == a.tenants[0] {
		return "/mcp"
	}
	return "/mcp/" + string(t.Config.Agency.ID)
}

func (a *App) serveMCP() {
	if a.Reach != Everywhere {
		return
	}
	for _, t := range a.tenants {
		a.services = append(a.services, mcp.Mount(a.Site.ServeMux, a.Site.URL, a.MCPPath(t), a.Desk(t), t.Config.MCP.OAuth).Run)
	}
}

// CheckMCP tests each agency's OAuth issuer and own servers, side by side. It needs only the config.
func (a *App) CheckMCP(ctx context.Context) []health.Finding {
	var checks []func() health.Finding
	for _, tenant := range a.Config.Tenants() {
		add := func(check func(context.Context) health.Finding) {
			checks = append(checks, func() health.Finding {
				finding := check(ctx)
				if len(a.Config.MoreAgencies) > 0 {
					finding.Subject = fmt.Sprintf("%s of %s", finding.Subject, tenant.Agency.ID)
				}
				return finding
			})
		}
		if oauth := tenant.MCP.OAuth; oauth != nil {
			add(oauth.Check)
		}
		for _, server := range tenant.MCP.Servers {
			add(server.Check)
		}
	}
	findings := make([]health.Finding, len(checks))
	var checking sync.WaitGroup
	for i, check := range checks {
		checking.Go(func() { findings[i] = check() })
	}
	checking.Wait()
	return findings
}
