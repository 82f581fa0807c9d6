package setup

import (
	"cmp"
	"context"
	"fmt"

	"daren/bot/feishu"
	"daren/cmd/internal/config"
	"daren/internal/chat"
)

// What is saved beside an app's secret, so that another interview can carry on with that app.
const (
	appVariable     = "FEISHU_APP_ID"
	baseURLVariable = "FEISHU_BASE_URL"
	adminVariable   = "FEISHU_ADMIN"
)

func (i Interview) feishu(ctx context.Context, chosen platform, starter *config.Starter) error {
	switch id, secret := i.Secrets.Get(appVariable), i.Secrets.Get(config.FeishuSecretVariable); {
	case id == "" && secret == "":
		if err := i.createApp(ctx); err != nil {
			return err
		}
	case id == "" || secret == "":
		return fmt.Errorf("only one of %s and %s is set: set both to use that app, or neither to create one", appVariable, config.FeishuSecretVariable)
	default:
		i.say("Using the app %s, which %s names.", id, appVariable)
	}
	starter.FeishuApp, starter.Admin = i.Secrets.Get(appVariable), chat.UserID(i.Secrets.Get(adminVariable))
	// Whichever app scanned the code decides the site, whatever the answer was.
	starter.BaseURL = cmp.Or(i.BaseURL, i.Secrets.Get(baseURLVariable))
	if starter.BaseURL == "" && chosen == onLark {
		starter.BaseURL = feishu.LarkURL
	}
	return nil
}

func (i Interview) createApp(ctx context.Context) error {
	if err := i.Secrets.Save(nil); err != nil {
		return fmt.Errorf("no app was created, since its secret could not be kept: %w", err)
	}
	created, err := feishu.Register(ctx, i.Out, i.BaseURL)
	if err != nil {
		return err
	}
	app := created.Config
	err = i.Secrets.Save(map[string]string{
		appVariable: app.AppID, config.FeishuSecretVariable: app.AppSecret, baseURLVariable: app.BaseURL, adminVariable: string(created.Scanner),
	})
	if err != nil {
		return fmt.Errorf("the app was created, but its secret could not be saved: %w\nCopy it from %s/app/%s/baseinfo, and set %s=%s, %s=%s and %s",
			err, app.BaseURL, app.AppID, appVariable, app.AppID, adminVariable, created.Scanner, config.FeishuSecretVariable)
	}
	i.say("Created the app %s. Its secret is in %s.", app.AppID, i.Secrets.Path)
	return nil
}
