package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/text"
)

// Validate returns the first mistake, starting with the path of its key.
func (c Config) Validate() error {
	if c.Store == "" {
		return errors.New("store: it must name a file")
	}
	if err := cmp.Or(c.Limits.validate(), validateUpkeep(c.Upkeep), block("model", c.Model), block("fallback_model", c.FallbackModel),
		block("small_model", c.SmallModel), block("image_model", c.ImageModel), block("http", &c.HTTP)); err != nil {
		return err
	}
	if c.Model == nil && (c.FallbackModel != nil || c.SmallModel != nil) {
		return errors.New("model: it is missing, and fallback_model and small_model only go beside it")
	}
	tenants := c.Tenants()
	for i, t := range tenants {
		err := c.validateTenant(t, tenants[:i])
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

func (c Config) validateTenant(t Tenant, earlier []Tenant) error {
	record := t.Record()
	switch policy := record.Policy; {
	case !tenantID.MatchString(string(t.Agency.ID)):
		return errors.New("agency.id: it needs 1 to 40 lower-case letters, digits, - or _")
	case slices.ContainsFunc(earlier, func(e Tenant) bool { return e.Agency.ID == t.Agency.ID }):
		return fmt.Errorf("agency.id: %s is used twice", t.Agency.ID)
	case sharesApp(t, earlier):
		return errors.New(c.PlatformKeys(" or ") + ": each agency needs an app of its own")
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
	return cmp.Or(c.validateApps(t), block("providers", &t.Providers), block("mail", t.Mail), block("mcp", &t.MCP))
}

func sharesApp(t Tenant, earlier []Tenant) bool {
	for name, app := range t.Apps {
		if slices.ContainsFunc(earlier, func(e Tenant) bool { return e.Apps[name] != nil && e.Apps[name].ID() == app.ID() }) {
			return true
		}
	}
	return false
}

func (c Config) validateApps(t Tenant) error {
	for _, p := range c.Platforms {
		if app, set := t.Apps[p.Name]; set {
			if err := block(string(p.Name), &app); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m Member) validate(earlier []Member) error {
	switch {
	case m.ID == "":
		return errors.New("id: it is missing")
	case !m.Role.AtLeast(access.Viewer):
		return errors.New("role: it must be admin, manager or viewer (add a customer's people in chat)")
	case slices.ContainsFunc(earlier, func(e Member) bool { return e.ID == m.ID }):
		return fmt.Errorf("id: %s is used twice", m.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Identities)) {
		if user := m.Identities[name]; slices.ContainsFunc(earlier, func(e Member) bool { return e.Identities[name] == user }) {
			return fmt.Errorf("%s: %s is used twice", name, user)
		}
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
