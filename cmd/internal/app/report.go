package app

import (
	"daren/internal/access"
	"daren/internal/youtube"
	"daren/tools"
	"daren/tools/renewal"
	"daren/tools/report"
	"daren/tools/schedule"
)

func (a *App) reportAreas() []tools.Area {
	clients := map[access.TenantID]*youtube.Client{}
	for _, tenant := range a.Config.Tenants() {
		if c := tenant.Providers.YouTube; c != nil {
			clients[tenant.Agency.ID] = youtube.New(*c, a.Now)
		}
	}
	scheduler := schedule.New(schedule.Config{DB: a.DB, Now: a.Now, YouTube: clients, Ask: a.models.ask(), Timeout: a.Config.Limits.OutsideTime})
	scheduler.TellAdmins(a.Runner)
	if a.Reach != NoChat { // one command would have to wait for a run, and could not deliver it
		scheduler.Handle(a.Runner)
		renewer := renewal.Renewer{DB: a.DB, YouTube: clients, Now: a.Now, Log: a.Log}
		renewer.Handle(a.Runner)
		a.services = append(a.services, renewer.Start)
	}
	return []tools.Area{report.Area(a.DB, a.Config.Limits.Sheet(), clients), scheduler.Area()}
}
