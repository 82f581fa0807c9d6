// Package config reads daren.yaml. A key that it does not know, or a secret
// that is not set, is an error that names it.
package config

import (
	"cmp"
	"log/slog"
	"slices"
	"strings"
	"time"

	"daren/agent"
	"daren/agent/model"
	"daren/bot"
	"daren/bot/platform"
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

	// Platforms are those that the file may name.
	Platforms []platform.Platform `yaml:"-" json:"-"`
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
	Agency    Agency    `yaml:"agency"`
	Members   []Member  `yaml:"members"`
	Policy    Policy    `yaml:"policy"`
	Providers Providers `yaml:"providers"`
	Mail      *Mail     `yaml:"mail"`
	MCP       MCP       `yaml:"mcp"`

	Apps map[access.Surface]platform.App `yaml:"-"` // each under its platform's name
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

	Identities map[access.Surface]chat.UserID `yaml:"-"` // each under its platform's name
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
		Store: "daren.db", Upkeep: defaultUpkeep(), Platforms: platforms(),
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

// PlatformKeys joins the platforms' names, for a message.
func (c Config) PlatformKeys(separator string) string {
	names := make([]string, len(c.Platforms))
	for i, p := range c.Platforms {
		names[i] = string(p.Name)
	}
	return strings.Join(names, separator)
}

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
