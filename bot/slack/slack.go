// Package slack connects Daren to one Slack workspace over Socket Mode.
//
// It translates and decides nothing. An event is acked only once the inbox has
// taken it, a post is looked for before it is sent again, and every string from
// package chat goes where Slack reads no markup.
package slack

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/slack-go/slack"

	"daren/bot"
	"daren/internal/chat"
)

// Config is the slack section of the config file.
type Config struct {
	BotToken string `yaml:"bot_token"`
	AppToken string `yaml:"app_token"`
	BaseURL  string `yaml:"base_url,omitempty"` // without /api; https://slack.com if empty
}

// Validate names each key that is missing or holds the wrong thing.
func (c Config) Validate() error {
	if strings.HasPrefix(c.BotToken, "xapp-") && strings.HasPrefix(c.AppToken, "xoxb-") {
		return errors.New("slack.bot_token and slack.app_token are swapped: the bot token starts with xoxb-, the app token with xapp-")
	}
	return errors.Join(
		validateToken("slack.bot_token", c.BotToken, "xoxb-"),
		validateToken("slack.app_token", c.AppToken, "xapp-"),
		validateBase(c.base()),
	)
}

func validateToken(key, token, prefix string) error {
	switch {
	case token == "":
		return errors.New(key + " is missing")
	case !strings.HasPrefix(token, prefix):
		return errors.New(key + " must start with " + prefix)
	}
	return nil
}

func validateBase(base string) error {
	u, err := url.Parse(base)
	if err != nil || u.Host == "" || (u.Scheme != "https" && u.Scheme != "http") {
		return errors.New("slack.base_url must be an http or https address, such as https://slack.com")
	}
	return nil
}

func (c Config) base() string {
	return strings.TrimSuffix(strings.TrimRight(cmp.Or(c.BaseURL, "https://slack.com"), "/"), "/api")
}

// An Adapter is Daren's presence in one workspace.
type Adapter struct {
	cfg   Config
	log   *slog.Logger
	web   apiClient
	api   *slack.Client
	files *http.Client
	// uploads sends a file's bytes, to which the answer is not JSON.
	uploads *slack.Client

	identity atomic.Pointer[slack.AuthTestResponse]
	people   *cache[chat.UserID, person]
	dms      *cache[chat.UserID, chat.RoomID]
	sends    *cache[clientSend, chat.MessageID]
	// unshared has the keys of documents of which no copy is on its way to a room.
	unshared *cache[string, struct{}]
}

var (
	_ bot.Adapter = (*Adapter)(nil)
	_ bot.HomeTab = (*Adapter)(nil)
)

// New returns an adapter for a valid config. It makes no call.
func New(cfg Config, log *slog.Logger) *Adapter {
	web, files := newAPIClient(), newFileClient(cfg)
	return &Adapter{
		cfg: cfg,
		log: log,
		web: web,
		api: slack.New(cfg.BotToken,
			slack.OptionAppLevelToken(cfg.AppToken),
			slack.OptionAPIURL(cfg.base()+"/api/"),
			slack.OptionHTTPClient(web)),
		files:    files,
		uploads:  slack.New(cfg.BotToken, slack.OptionAPIURL(cfg.base()+"/api/"), slack.OptionHTTPClient(files)),
		people:   newCache[chat.UserID, person](personTTL, time.Now),
		dms:      newCache[chat.UserID, chat.RoomID](24*time.Hour, time.Now),
		sends:    newCache[clientSend, chat.MessageID](10*time.Minute, time.Now),
		unshared: newCache[string, struct{}](time.Hour, time.Now),
	}
}

// Limits leave room for a full card under a full body: Slack refuses blocks
// from about 11,000 characters, and allows a post a second in short bursts.
func (*Adapter) Limits() bot.Limits {
	return bot.Limits{PageRows: 10, BodyBytes: 6000, Interval: time.Second, Burst: 4}
}

// self says who the bot is, and asks Slack only until it knows.
func (a *Adapter) self(ctx context.Context) (*slack.AuthTestResponse, error) {
	if self := a.identity.Load(); self != nil {
		return self, nil
	}
	self, err := a.api.AuthTestContext(ctx)
	if err != nil {
		return nil, classify("auth.test", err)
	}
	a.identity.Store(self)
	return self, nil
}
