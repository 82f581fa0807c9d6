package app

func (a *App) serveMCP() {}
