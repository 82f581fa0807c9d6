package app

import (
	"context"

	"daren/tools"
)

func (a *App) remoteAreas(context.Context) []tools.Area { return nil }
