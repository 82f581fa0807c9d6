// Package config reads daren.yaml. A key that it does not know, or a secret
// that is not set, is an error that names it.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"daren/agent"
	"daren/agent/model"
	"daren/bot"
	"daren/bot/feishu"
	"daren/bot/slack"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/sheet"
	"daren/internal/text"
)

// Config is the whole file. Its top level also describes the first agency.
type Config struct {
	Store     string     `yaml:"store"`
	SkillsDir string     `yaml:"skills_dir"`
	LogLevel  slog.Level `yaml:"log_level"`
	Limits    Limits     `yaml:"limits"`
	HTTP      HTTP       `yaml:"http"`
	Upkeep    `yaml:",inline"`

	Model         *model.Config `yaml:"model"`
	FallbackModel *model.Config `yaml:"fallback_model"`
	SmallModel    *model.Config `yaml:"small_model"`
	ImageModel    *model.Config `yaml:"image_model"`

	Tenant       `yaml:",inline"`
	MoreAgencies []Tenant `yaml:"more_agencies"`
}

// Limits hold for every agency.
type Limits struct {
	Input         bot.InputLimits `yaml:",inline"`
	Turn          agent.Limits    `yaml:",inline"`
	UnpackedBytes int64           `yaml:"unpacked_bytes"`
	SheetRows     int             `yaml:"sheet_rows"`
	ReadTime      time.Duration   `yaml:"read_time"`
	OutsideTime   time.Duration   `yaml:"paid_call_time"`
}

// Sheet returns the limits on an import.
func (l Limits) Sheet() sheet.Limits {
	return sheet.Limits{Bytes: int64(l.Input.UploadBytes), Unpacked: l.UnpackedBytes, Rows: l.SheetRows}
}

// A Tenant is one agency, with its people and its own apps and providers.
type Tenant struct {
	Agency    Agency         `yaml:"agency"`
	Members   []Member       `yaml:"members"`
	Policy    Policy         `yaml:"policy"`
	Feishu    *feishu.Config `yaml:"feishu"`
	Slack     *slack.Config  `yaml:"slack"`
	Providers Providers      `yaml:"providers"`
	Mail      *Mail          `yaml:"mail"`
	MCP       MCP            `yaml:"mcp"`
}

// An Agency names a tenant.
type Agency struct {
	ID       access.TenantID `yaml:"id"`
	Name     string          `yaml:"name"`
	Language text.Lang       `yaml:"language"`
	TimeZone string          `yaml:"time_zone"`
}

// A Member is a person whose role the file governs.
type Member struct {
	ID       access.MemberID `yaml:"id"`
	Name     string          `yaml:"name"`
	Role     access.Role     `yaml:"role"`
	Language text.Lang       `yaml:"language"`
	TimeZone string          `yaml:"time_zone"`
	Feishu   chat.UserID     `yaml:"feishu"`
	Slack    chat.UserID     `yaml:"slack"`
}

// A Policy is [access.Policy] with what was left out told apart from zero.
type Policy struct {
	DailyCredits       *int `yaml:"daily_credits"`
	OwnerAboveCredits  *int `yaml:"owner_above_credits"`
	OwnerAboveCreators *int `yaml:"owner_above_creators"`
}

// Default returns the settings that a file starts from.
func Default() Config {
	upload := sheet.DefaultLimits()
	return Config{
		Store: "daren.db", Upkeep: defaultUpkeep(),
		Limits: Limits{
			Input:         bot.InputLimits{MessageBytes: 32 << 10, UploadBytes: int(upload.Bytes), TurnsPerMinute: 30},
			Turn:          agent.Limits{Steps: 12, Replans: 3, Time: 10 * time.Minute, HistoryTokens: 16_000},
			UnpackedBytes: upload.Unpacked, SheetRows: upload.Rows,
			ReadTime: 30 * time.Second, OutsideTime: 2 * time.Minute,
		},
		Tenant: Tenant{Agency: Agency{ID: "main"}},
	}
}

// Tenants returns every agency, the first one first.
func (c Config) Tenants() []Tenant { return append([]Tenant{c.Tenant}, c.MoreAgencies...) }

// FirstAdmin returns the member that commands act as by default. A valid tenant has one.
func (t Tenant) FirstAdmin() access.MemberID {
	if i := slices.IndexFunc(t.Members, func(m Member) bool { return m.Role == access.Admin }); i >= 0 {
		return t.Members[i].ID
	}
	return ""
}

// Record returns the tenant as the store keeps it, defaults filled in.
func (t Tenant) Record() access.Tenant {
	or := func(given *int, standard int) int { return *cmp.Or(given, &standard) }
	return access.Tenant{
		ID: t.Agency.ID, Name: cmp.Or(t.Agency.Name, string(t.Agency.ID)),
		Lang: cmp.Or(t.Agency.Language, text.ZH), TimeZone: cmp.Or(t.Agency.TimeZone, "Asia/Shanghai"),
		Policy: access.Policy{
			DailyCredits:       or(t.Policy.DailyCredits, 500),
			OwnerAboveCredits:  or(t.Policy.OwnerAboveCredits, 100),
			OwnerAboveCreators: or(t.Policy.OwnerAboveCreators, 50),
		},
	}
}

// Validate returns the first mistake, starting with the path of its key.
func (c Config) Validate() error {
	if c.Store == "" {
		return errors.New("store: it must name a file")
	}
	if err := cmp.Or(c.Limits.validate(), c.Upkeep.validate(), block("model", c.Model), block("fallback_model", c.FallbackModel),
		block("small_model", c.SmallModel), block("image_model", c.ImageModel), block("http", &c.HTTP)); err != nil {
		return err
	}
	if c.Model == nil && (c.FallbackModel != nil || c.SmallModel != nil) {
		return errors.New("model: it is missing, and fallback_model and small_model only go beside it")
	}
	tenants := c.Tenants()
	for i, t := range tenants {
		err := t.validate(tenants[:i])
		if err != nil && i > 0 {
			err = fmt.Errorf("more_agencies[%d].%w", i-1, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// block validates an optional block, whose errors start with a key inside it.
func block[T interface{ Validate() error }](name string, b *T) error {
	if b == nil {
		return nil
	}
	err := (*b).Validate()
	if err != nil && !strings.HasPrefix(err.Error(), name+".") {
		return fmt.Errorf("%s.%w", name, err)
	}
	return err
}

func (l Limits) validate() error {
	for _, limit := range []struct {
		key          string
		value, least int64
	}{
		{"message_bytes", int64(l.Input.MessageBytes), 1 << 10}, {"upload_bytes", int64(l.Input.UploadBytes), 1 << 20},
		{"turns_per_minute", int64(l.Input.TurnsPerMinute), 1}, {"model_steps", int64(l.Turn.Steps), 1},
		{"unpacked_bytes", l.UnpackedBytes, 1 << 20}, {"sheet_rows", int64(l.SheetRows), 1},
		{"replans", int64(l.Turn.Replans), 0}, {"history_tokens", int64(l.Turn.HistoryTokens), 500},
	} {
		if limit.value < limit.least {
			return fmt.Errorf("limits.%s: it must be at least %d", limit.key, limit.least)
		}
	}
	if min(l.Turn.Time, l.ReadTime, l.OutsideTime) <= 0 {
		return errors.New("limits: turn_time, read_time and paid_call_time must be above zero, as in 30s or 10m")
	}
	return nil
}

var tenantID = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

func (t Tenant) validate(earlier []Tenant) error {
	record := t.Record()
	switch policy := record.Policy; {
	case !tenantID.MatchString(string(t.Agency.ID)):
		return errors.New("agency.id: it needs 1 to 40 lower-case letters, digits, - or _")
	case slices.ContainsFunc(earlier, func(e Tenant) bool { return e.Agency.ID == t.Agency.ID }):
		return fmt.Errorf("agency.id: %s is used twice", t.Agency.ID)
	case t.Feishu != nil && slices.ContainsFunc(earlier, func(e Tenant) bool { return e.Feishu != nil && e.Feishu.AppID == t.Feishu.AppID }),
		t.Slack != nil && slices.ContainsFunc(earlier, func(e Tenant) bool { return e.Slack != nil && e.Slack.BotToken == t.Slack.BotToken }):
		return errors.New("feishu or slack: each agency needs an app of its own")
	case min(policy.DailyCredits, policy.OwnerAboveCredits, policy.OwnerAboveCreators) < 0:
		return errors.New("policy: its numbers cannot be negative")
	}
	if err := validateLocale(t.Agency.Language, t.Agency.TimeZone); err != nil {
		return fmt.Errorf("agency.%w", err)
	}
	for i, m := range t.Members {
		if err := m.validate(t.Members[:i]); err != nil {
			return fmt.Errorf("members[%d].%w", i, err)
		}
	}
	if t.FirstAdmin() == "" {
		return errors.New("members: at least one needs the role admin")
	}
	return cmp.Or(block("feishu", t.Feishu), block("slack", t.Slack), block("providers", &t.Providers), block("mail", t.Mail), block("mcp", &t.MCP))
}

func (m Member) validate(earlier []Member) error {
	switch {
	case m.ID == "":
		return errors.New("id: it is missing")
	case !m.Role.AtLeast(access.Viewer):
		return errors.New("role: it must be admin, manager or viewer (add a customer's people in chat)")
	case slices.ContainsFunc(earlier, func(e Member) bool { return e.ID == m.ID }):
		return fmt.Errorf("id: %s is used twice", m.ID)
	case m.Feishu != "" && slices.ContainsFunc(earlier, func(e Member) bool { return e.Feishu == m.Feishu }):
		return fmt.Errorf("feishu: %s is used twice", m.Feishu)
	case m.Slack != "" && slices.ContainsFunc(earlier, func(e Member) bool { return e.Slack == m.Slack }):
		return fmt.Errorf("slack: %s is used twice", m.Slack)
	}
	return validateLocale(m.Language, m.TimeZone)
}

func validateLocale(language text.Lang, zone string) error {
	if language != "" && language != text.ZH && language != text.EN {
		return fmt.Errorf("language: %q is neither zh nor en", language)
	}
	if _, err := time.LoadLocation(zone); err != nil {
		return fmt.Errorf("time_zone: %q is not a zone such as Asia/Shanghai", zone)
	}
	return nil
}
