package tools

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/geo"
	"daren/internal/text"
	"daren/store/records"
)

// ClientRooms returns the customer's rooms that are pinned to the project, or else those that are pinned to none.
func (e *Env) ClientRooms(p campaign.Project) []records.Place {
	pinnedTo := func(project campaign.ProjectID) []records.Place {
		return slices.DeleteFunc(e.DB.RoomsOf(p.Customer), func(room records.Place) bool {
			group, _ := room.Group()
			return e.DB.Group(group).Project != project
		})
	}
	if own := pinnedTo(p.ID); len(own) > 0 {
		return own
	}
	return pinnedTo("")
}

// ClientLanguage is that of the customer's first client, if they have one.
func (e *Env) ClientLanguage(p campaign.Project) text.Lang {
	if clients := e.DB.ClientsOf(p.Customer); len(clients) > 0 {
		return clients[0].Lang
	}
	return e.Lang
}

// SaySending returns the lines that head the preview of what a client is about to get.
func (e *Env) SaySending(p campaign.Project, rooms []records.Place, in text.Lang) []string {
	l := e.Lang
	customer, _ := e.DB.Customer(p.Customer)
	lines := []string{l.T("send.to", len(rooms), customer.Name), l.T("send.what")}
	if in != l {
		lines = append(lines, l.T("send.language", geo.LanguageName(string(in), l)))
	}
	return lines
}
