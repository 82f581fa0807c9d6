package app

import (
	"daren/tools"
	"daren/tools/project"
)

func (a *App) projectArea() (tools.Area, error) { return project.Area(), nil }
