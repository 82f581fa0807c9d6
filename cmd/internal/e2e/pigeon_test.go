package e2e

import (
	"context"
	"errors"
	"io"
	"log/slog"

	"daren/bot"
	"daren/bot/platform"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/health"
)

// pigeon is a whole chat platform that the product has never heard of: all
// that its folder would hold. Where a real one has a client, it has a loft.
func pigeon(loft *loft) platform.Platform {
	return platform.Platform{
		Platform: access.Platform{Name: "pigeon", Title: "Pigeon", Chinese: "信鸽"},
		NewApp:   func() platform.App { return &pigeonApp{loft: loft} },
		Setups: []platform.Setup{{Title: "Pigeon", Run: func(ctx context.Context, i platform.Interview) (platform.Draft, error) {
			ring, err := i.Ask(ctx, platform.Question{Text: "Your ring", Accepts: func(ring string) bool { return ring != "" }})
			return platform.Draft{Admin: chat.UserID(ring), Section: []platform.Setting{{Key: "token", Variable: "PIGEON_TOKEN"}}}, err
		}}},
	}
}

type pigeonApp struct {
	Token string `yaml:"token"`
	loft  *loft
}

func (a pigeonApp) Validate() error {
	if a.Token == "" {
		return errors.New("token: it is missing")
	}
	return nil
}

func (a pigeonApp) ID() string                            { return a.Token }
func (a pigeonApp) Adapter(*slog.Logger) platform.Adapter { return a.loft }

// A loft is the adapter. It has DMs only, each named after its person.
type loft struct {
	listening chan bot.Inbox
	arrived   chan letter
}

type letter struct {
	chat.Sent
	chat.Post
}

func (l *loft) Listen(ctx context.Context, in bot.Inbox) error {
	l.listening <- in
	<-ctx.Done()
	return nil
}

func (l *loft) Send(ctx context.Context, d chat.Delivery) (chat.Sent, error) {
	at := chat.Sent{Room: chat.RoomID(d.To.User), ID: chat.MessageID(d.Key)}
	return at, l.Update(ctx, at, d.Post)
}

func (l *loft) Update(_ context.Context, at chat.Sent, post chat.Post) error {
	l.arrived <- letter{at, post}
	return nil
}

func (*loft) Profile(_ context.Context, user chat.UserID) (chat.Profile, error) {
	return chat.Profile{Name: "Owner of " + string(user)}, nil
}

func (*loft) Audience(context.Context, chat.RoomID) (chat.Audience, error) {
	return chat.Audience{}, errors.ErrUnsupported
}

func (*loft) Fetch(context.Context, chat.RoomID, chat.MessageID) (chat.Message, error) {
	return chat.Message{}, errors.ErrUnsupported
}

func (*loft) Download(context.Context, chat.File, io.Writer) error { return errors.ErrUnsupported }

func (*loft) Limits() bot.Limits { return bot.Limits{PageRows: 5, BodyBytes: 2000} }

func (*loft) Check(context.Context) []health.Finding {
	return []health.Finding{{Subject: "loft", Level: health.OK}}
}
