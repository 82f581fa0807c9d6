package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"

	"daren/bot/platform"
	"daren/internal/access"
	"daren/internal/chat"
)

// Decode lays YAML over c, and refuses a key that it does not know. A platform's
// name is the key of its section in an agency, and of a member's id there. No
// struct can declare those keys, so a second pass reads them.
func (c *Config) Decode(root *yaml.Node) error {
	d := &decoder{platforms: c.Platforms}
	d.load(root, c)
	d.mistakes = slices.DeleteFunc(d.mistakes, d.isPlatformKey)

	var file rawTenant
	_ = root.Load(&file) // the first pass has named whatever has the wrong shape
	d.tenant(file, &c.Tenant)
	for i := range min(len(file.MoreAgencies), len(c.MoreAgencies)) {
		d.tenant(file.MoreAgencies[i], &c.MoreAgencies[i])
	}
	if d.fatal != nil || len(d.mistakes) == 0 {
		return d.fatal
	}
	slices.SortStableFunc(d.mistakes, func(a, b *yaml.LoadError) int {
		return cmp.Or(a.Mark.Line-b.Mark.Line, a.Mark.Column-b.Mark.Column)
	})
	return &yaml.LoadErrors{Errors: d.mistakes}
}

// A rawTenant is an agency's keys, with aliases and merges resolved and values still unread.
type rawTenant struct {
	Members      []rawMember          `yaml:"members"`
	MoreAgencies []rawTenant          `yaml:"more_agencies"`
	Keys         map[string]yaml.Node `yaml:",inline"`
}

type rawMember struct {
	Keys map[string]yaml.Node `yaml:",inline"`
}

// A decoder gathers every mistake, so that one run shows them all.
type decoder struct {
	platforms []platform.Platform
	mistakes  []*yaml.LoadError
	fatal     error
}

func (d *decoder) load(node *yaml.Node, into any) {
	err := node.Load(into, yaml.WithKnownFields())
	if all, ok := errors.AsType[*yaml.LoadErrors](err); ok {
		d.mistakes = append(d.mistakes, all.Errors...)
	} else {
		d.fatal = cmp.Or(d.fatal, err)
	}
}

func (d *decoder) isPlatformKey(mistake *yaml.LoadError) bool {
	for _, holder := range []reflect.Type{reflect.TypeFor[Config](), reflect.TypeFor[Tenant](), reflect.TypeFor[Member]()} {
		for _, p := range d.platforms {
			if mistake.Message == fmt.Sprintf("field %s not found in type %s", p.Name, holder) {
				return true
			}
		}
	}
	return false
}

func (d *decoder) tenant(raw rawTenant, t *Tenant) {
	for _, p := range d.platforms {
		if section, given := raw.Keys[string(p.Name)]; given && section.ShortTag() != "!!null" {
			app := p.NewApp()
			d.load(&section, app)
			t.Apps = with(t.Apps, p.Name, app)
		}
		for i := range min(len(raw.Members), len(t.Members)) {
			var user chat.UserID
			if id, given := raw.Members[i].Keys[string(p.Name)]; given {
				d.load(&id, &user)
			}
			if user != "" {
				t.Members[i].Identities = with(t.Members[i].Identities, p.Name, user)
			}
		}
	}
}

func with[V any](m map[access.Surface]V, name access.Surface, value V) map[access.Surface]V {
	if m == nil {
		m = map[access.Surface]V{}
	}
	m[name] = value
	return m
}
