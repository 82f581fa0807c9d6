package app

import "daren/tools"

func (a *App) outreachAreas() []tools.Area { return nil }
