package feishu

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/larksuite/oapi-sdk-go/v3/scene/registration"
	"github.com/mdp/qrterminal/v3"

	"daren/internal/chat"
)

// A Registration is an app that has just been created.
type Registration struct {
	Config  Config
	Scanner chat.UserID // who scanned the code; empty if Feishu did not say
}

// A site is the two hosts of Feishu, or of Lark.
type site struct{ accounts, open string }

// Register creates an app that has Daren's scopes, events and callback. It
// prints a QR code to out, and waits until someone has scanned it with Feishu
// or Lark and agreed. If baseURL is set, it stands in for every host of both.
func Register(ctx context.Context, out io.Writer, baseURL string) (Registration, error) {
	if baseURL == "" {
		return register(ctx, out, site{"https://accounts.feishu.cn", feishuURL}, site{"https://accounts.larksuite.com", LarkURL})
	}
	if !keepsSecrets(baseURL) {
		return Registration{}, errors.New("feishu: the accounts address must be https, or http on loopback")
	}
	return register(ctx, out, site{baseURL, baseURL}, site{baseURL, baseURL})
}

func register(ctx context.Context, out io.Writer, feishu, lark site) (Registration, error) {
	home := feishu
	app, err := registration.RegisterApp(ctx, &registration.Options{
		Source:     "daren",
		Domain:     feishu.accounts,
		LarkDomain: lark.accounts,
		CreateOnly: true,
		AppPreset:  &registration.AppPreset{Name: "Daren"},
		Addons:     addons(),
		OnQRCode: func(code *registration.QRCodeInfo) {
			qrterminal.GenerateHalfBlock(code.URL, qrterminal.L, out)
			fmt.Fprintf(out, "Scan this with Feishu or Lark within %d minutes, or open:\n%s\n", code.ExpireIn/60, code.URL)
		},
		OnStatusChange: func(change *registration.StatusChangeInfo) {
			if change.Status == registration.StatusDomainSwitched {
				home = lark
			}
		},
	})
	if _, ok := errors.AsType[*registration.AccessDeniedError](err); ok {
		return Registration{}, errors.New("feishu: no app was created: the request was declined")
	}
	if _, ok := errors.AsType[*registration.ExpiredError](err); ok {
		return Registration{}, errors.New("feishu: no app was created: the QR code expired")
	}
	if err != nil {
		return Registration{}, fmt.Errorf("feishu: create the app: %w", err)
	}
	created := Registration{Config: Config{AppID: app.ClientID, AppSecret: app.ClientSecret, BaseURL: home.open}}
	if app.UserInfo != nil {
		created.Scanner = chat.UserID(app.UserInfo.OpenID)
	}
	return created, nil
}

// addons asks for what Daren uses and, by leaving out Feishu's template, no more.
func addons() *registration.AppAddons {
	wanted := &registration.AppAddons{Preset: new(false)}
	for _, s := range scopes() {
		wanted.Scopes.Tenant = append(wanted.Scopes.Tenant, s.name)
	}
	wanted.Events.Items.Tenant = append(slices.Sorted(maps.Keys(notices())), messageEvent)
	wanted.Callbacks.Items = []string{clickCallback}
	return wanted
}
