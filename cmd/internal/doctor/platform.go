package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"daren/bot/platform"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/health"
	"daren/internal/text"
)

// A presence is one agency's app on one platform.
type presence struct {
	name    string
	agency  string // empty when there is only one
	tenant  access.TenantID
	surface access.Surface
	adapter platform.Adapter
	app     string // a digest that tells the app from others
	served  bool   // by the process that holds this store

	replicas int // other processes on this store

	admin chat.UserID // the first who is on the platform, if any is
	lang  text.Lang   // theirs
}

func presences(c config.Config, held Holding) []presence {
	var all []presence
	for _, t := range c.Tenants() {
		for _, on := range c.Platforms {
			section, set := t.Apps[on.Name]
			if !set {
				continue
			}
			p := presence{name: on.Title, tenant: t.Agency.ID, surface: on.Name, adapter: section.Adapter(quiet()), app: digest(section.ID())}
			p.served, p.replicas = slices.Contains(held.Apps, p.app), held.Replicas
			p.admin, p.lang = firstAdmin(t, on.Name, held.Admins)
			if len(c.MoreAgencies) > 0 {
				p.agency = string(t.Agency.ID) + ": "
			}
			all = append(all, p)
		}
	}
	return all
}

func firstAdmin(t config.Tenant, surface access.Surface, fromChat []access.Member) (chat.UserID, text.Lang) {
	for _, m := range t.Members {
		if user := m.Identities[surface]; m.Role == access.Admin && user != "" {
			return user, cmp.Or(m.Language, t.Record().Lang)
		}
	}
	for _, m := range fromChat {
		if user := m.Identities[surface]; m.Tenant == t.Agency.ID && user != "" {
			return user, m.Lang
		}
	}
	return "", ""
}

// label makes each subject say whose it is.
func (p presence) label(r Report) Report {
	for i, f := range r {
		r[i].Subject = p.agency + p.name + " " + strings.TrimPrefix(f.Subject, p.name+" ")
	}
	return r
}

func (p presence) check(ctx context.Context) Report {
	report, _ := p.checkApp(ctx)
	return append(report, p.checkAdmin(ctx, report.Count(health.Fail) == 0))
}

// checkApp also returns how many processes use the app, this store's own serve aside.
func (p presence) checkApp(ctx context.Context) (report Report, others int) {
	report = p.adapter.Check(ctx)
	for i, f := range report {
		if f.Connections == nil {
			continue
		}
		online := *f.Connections
		switch others = online; {
		case p.served && online == 0:
			report[i] = warn("connections", "daren serve is running, but is not connected", "Unless it has only just started, look in its log for the reason.")
		case p.served && online == 1:
			report[i], others = ok("connections (only this store's daren serve)"), 0
		case 0 < online && online <= p.replicas:
			report[i], others = ok(fmt.Sprintf("connections (%d, and as many replicas on this store)", online)), 0
		case online == 0:
			report[i] = ok("connections (none: daren serve is not running)")
		default:
			if p.served {
				others--
			}
			report[i] = warn("connections", fmt.Sprintf("other processes that use this app: %d. Each event goes to only one process", others),
				"Stop them, or give a laptop or a test server an app of its own.")
		}
	}
	return report, others
}

func (p presence) checkAdmin(ctx context.Context, reachable bool) health.Finding {
	fix := fmt.Sprintf("Under members, set an admin's %s to their id, as docs/%[1]s.md explains.", p.surface)
	if p.admin == "" {
		return fail("admin", "no admin is on "+p.name+", so nobody there can let people in", fix)
	}
	subject := "admin " + string(p.admin)
	if reachable {
		_, err := p.adapter.Profile(ctx, p.admin)
		if refused, is := errors.AsType[*chat.PlatformError](err); is && refused.Failure == chat.Permanent {
			return fail(subject, p.name+" does not know this person: "+err.Error(), fix)
		}
	}
	return ok(subject)
}
