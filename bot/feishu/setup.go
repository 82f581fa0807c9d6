package feishu

import (
	"cmp"
	"context"
	"fmt"

	"daren/bot/platform"
	"daren/internal/chat"
)

// An app's secret, and what is saved beside it so that another interview can carry on with that app.
const (
	secretVariable  = "FEISHU_APP_SECRET"
	appVariable     = "FEISHU_APP_ID"
	baseURLVariable = "FEISHU_BASE_URL"
	adminVariable   = "FEISHU_ADMIN"
)

// setUp returns the interview for an app that is presumed to live at baseURL.
func setUp(baseURL string) func(context.Context, platform.Interview) (platform.Draft, error) {
	return func(ctx context.Context, i platform.Interview) (platform.Draft, error) {
		if err := obtainApp(ctx, i); err != nil {
			return platform.Draft{}, err
		}
		return platform.Draft{
			Admin: chat.UserID(i.Secrets.Get(adminVariable)),
			Section: []platform.Setting{
				{Key: "app_id", Text: i.Secrets.Get(appVariable)},
				{Key: "app_secret", Variable: secretVariable},
				// Whichever app scanned the code decides the site, whatever the answer was.
				{Key: "base_url", Text: cmp.Or(i.BaseURL, i.Secrets.Get(baseURLVariable), baseURL)},
			},
		}, nil
	}
}

func obtainApp(ctx context.Context, i platform.Interview) error {
	id, secret := i.Secrets.Get(appVariable), i.Secrets.Get(secretVariable)
	switch {
	case id == "" && secret == "":
		return createApp(ctx, i)
	case id == "" || secret == "":
		return fmt.Errorf("only one of %s and %s is set: set both to use that app, or neither to create one", appVariable, secretVariable)
	}
	i.Say("Using the app %s, which %s names.", id, appVariable)
	return nil
}

func createApp(ctx context.Context, i platform.Interview) error {
	if err := i.Secrets.Save(nil); err != nil {
		return fmt.Errorf("no app was created, since its secret could not be kept: %w", err)
	}
	created, err := Register(ctx, i.Out, i.BaseURL)
	if err != nil {
		return err
	}
	app := created.Config
	err = i.Secrets.Save(map[string]string{
		appVariable: app.AppID, secretVariable: app.AppSecret, baseURLVariable: app.BaseURL, adminVariable: string(created.Scanner),
	})
	if err != nil {
		return fmt.Errorf("the app was created, but its secret could not be saved: %w\nCopy it from %s/app/%s/baseinfo, and set %s=%s, %s=%s and %s",
			err, app.BaseURL, app.AppID, appVariable, app.AppID, adminVariable, created.Scanner, secretVariable)
	}
	i.Say("Created the app %s. Its secret is in %s.", app.AppID, i.SecretsFile)
	return nil
}
