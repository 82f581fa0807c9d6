package app

import "daren/tools"

func (a *App) reportAreas() []tools.Area { return nil }
