package app

import (
	"daren/tools"
	"daren/tools/shortlist"
)

func (a *App) shortlistArea() tools.Area {
	area := shortlist.Area()
	area.Tools = append(area.Tools, shortlist.Verdicts(a.DB, a.Config.Limits.Sheet())...)
	return area
}
