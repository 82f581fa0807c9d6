package app

import (
	"cmp"
	"context"
	"time"

	"daren/internal/health"
	"daren/tools"
	"daren/tools/outreach"
)

// outreachAreas also sets each agency's postman to work, except in a command that ends at once.
func (a *App) outreachAreas() []tools.Area {
	mailboxes := outreach.Mailboxes{}
	for _, tenant := range a.Config.Tenants() {
		id, c := tenant.Agency.ID, tenant.Mail
		if c == nil {
			continue
		}
		mailboxes[id] = outreach.Mailbox{
			Account: c.Account(), Name: c.Name, PostalAddress: c.PostalAddress, Notice: c.Notice,
			DailyCap: cmp.Or(c.DailyCap, 40), Batch: cmp.Or(c.Batch, 5), Every: cmp.Or(c.Every, 2*time.Minute),
		}
		if a.Reach > NoChat {
			postman := &outreach.Postman{Tenant: id, Mailbox: mailboxes[id], DB: a.DB, Ask: a.models.ask(), Log: a.Log.With("agency", id), Now: a.Now}
			postman.Handle(a.Runner)
			a.services = append(a.services, postman.Start)
		}
	}
	return []tools.Area{outreach.Area(mailboxes)}
}

// CheckMail logs in to each agency's mail servers. It needs only the config.
func (a *App) CheckMail(ctx context.Context) (findings []health.Finding) {
	for _, tenant := range a.Config.Tenants() {
		if tenant.Mail == nil {
			continue
		}
		ctx, cancel := context.WithTimeout(ctx, a.Config.Limits.ReadTime)
		for _, finding := range tenant.Mail.Account().Check(ctx) {
			finding.Subject += " of " + string(tenant.Agency.ID)
			findings = append(findings, finding)
		}
		cancel()
	}
	return findings
}
