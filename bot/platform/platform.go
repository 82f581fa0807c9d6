// Package platform says what the folder of a chat platform supplies. The
// config, serve, doctor, init and the tools know a platform only by this.
package platform

import (
	"context"
	"log/slog"

	"daren/bot"
	"daren/internal/access"
	"daren/internal/health"
)

// A Platform is a chat service that Daren can be on.
type Platform struct {
	access.Platform

	// NewApp returns a pointer to an empty section of the config, for the file to fill.
	NewApp func() App
	// Setups are its choices in daren init. With none, its section is written by hand.
	Setups []Setup
}

// An App is one agency's section of the config: a struct with yaml tags. Values
// whose keys end in key, secret, token or password are kept out of logs.
type App interface {
	// Validate returns a mistake, starting with its key.
	Validate() error
	// ID tells the app from others on its platform. It may be a secret.
	ID() string
	// Adapter returns the adapter of a valid section, and makes no call.
	Adapter(*slog.Logger) Adapter
}

// An Adapter is a [bot.Adapter] that daren doctor can examine.
type Adapter interface {
	bot.Adapter
	// Check tests the credentials and permissions. It posts nothing, and takes no event from a running Daren.
	Check(context.Context) []health.Finding
}
