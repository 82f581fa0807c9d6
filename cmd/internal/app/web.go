package app

import (
	"context"
	"errors"

	"daren/bot"
	"daren/bot/web"
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/signin"
)

// siteURL is empty when this process has no listener.
func (a *App) siteURL() string {
	if a.Site == nil {
		return ""
	}
	return a.Site.URL
}

func (a *App) signInArea() tools.Area {
	if a.Site == nil {
		return tools.Area{}
	}
	return signin.Area()
}

func (a *App) serveBrowser() {
	if a.Site == nil {
		return
	}
	bots := make([]*bot.Bot, len(a.tenants))
	for i, t := range a.tenants {
		bots[i] = t.Bot
	}
	web.Mount(a.Site.ServeMux, a.Site.URL, a.Log, bots...)
}

// SignInLink returns a new link that signs a member in to the browser, once.
func (a *App) SignInLink(ctx context.Context, t *Tenant, member access.MemberID) (string, error) {
	if a.Site == nil {
		return "", errors.New("nothing is serving the browser: start daren serve, and run this again beside it")
	}
	var secret string
	err := a.DB.Update(ctx, func(tx store.Tx) error {
		secret = records.Write(tx, access.System(t.Config.Agency.ID)).IssueLink(member, a.Now())
		return nil
	})
	return t.Bot.SignInLink(secret), err
}
