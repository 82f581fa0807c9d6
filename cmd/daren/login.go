package main

import (
	"context"
	"fmt"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/store/records"
)

type loginCommand struct{}

func (loginCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withApp(ctx, app.NoChat, func(ctx context.Context, a *app.App) error {
		link, err := inv.signInLink(ctx, a)
		if err == nil {
			_, err = fmt.Fprintln(inv.out, link)
		}
		return err
	})
}

func (inv *invocation) signInLink(ctx context.Context, a *app.App) (string, error) {
	tenant, member, err := inv.member(ctx, a)
	if err != nil {
		return "", err
	}
	return a.SignInLink(ctx, tenant, member.ID)
}

type logoutCommand struct{}

func (logoutCommand) Run(ctx context.Context, inv *invocation) error {
	return inv.withRecords(ctx, func(db *records.Writer, m access.Member, _ time.Time) (string, error) {
		db.SignOutEverywhere(m.ID)
		return fmt.Sprintf("%s is signed out of every browser.", m.ID), nil
	})
}
