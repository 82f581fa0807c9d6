package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"daren/bot/mcp"
	"daren/tools/remote"
)

// MCP is an agency's two ends of the protocol.
type MCP struct {
	OAuth   *mcp.OAuth      `yaml:"oauth"`   // how clients may sign in, besides with Daren's own tokens
	Servers []remote.Server `yaml:"servers"` // whose tools join the catalogue
}

// Validate returns the first mistake, starting with its key.
func (m MCP) Validate() error {
	for i, server := range m.Servers {
		err := server.Validate()
		if slices.ContainsFunc(m.Servers[:i], func(e remote.Server) bool { return e.Name == server.Name }) {
			err = cmp.Or(err, fmt.Errorf("name: %s is used twice", server.Name))
		}
		if err != nil {
			return fmt.Errorf("servers[%d].%w", i, err)
		}
	}
	if m.OAuth == nil {
		return nil
	}
	switch issuer, err := url.Parse(m.OAuth.Issuer); {
	case err != nil || !isWebURL(issuer) || issuer.Scheme != "https" && !isLoopback(issuer.Hostname()):
		return errors.New("oauth.issuer: it must be an https URL")
	case len(m.OAuth.Subjects)+len(m.OAuth.Emails) == 0:
		return errors.New("oauth.emails: list who may sign in, here or under subjects")
	}
	return nil
}
