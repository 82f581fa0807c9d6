package app

import (
	"daren/tools"
	"daren/tools/shortlist"
)

func (a *App) shortlistArea() tools.Area { return shortlist.Area() }
