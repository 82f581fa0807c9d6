package remote

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"daren/tools"
)

// A Server is an MCP server that an agency lists in its config.
type Server struct {
	Name string `yaml:"name"` // starts the names of its tools

	// It has a URL, for streamable HTTP, or else a command, for stdio.
	URL     string            `yaml:"url"`
	Headers map[string]string `yaml:"headers"`
	Command []string          `yaml:"command"`
	Env     map[string]string `yaml:"env"`

	Tools []string `yaml:"tools"` // the only ones to offer; empty is all
	// ReadOnly names the tools that need no card. What the server says of them counts for nothing.
	ReadOnly []string `yaml:"read_only"`
}

var serverName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,15}$`)

// Validate returns the first mistake, starting with its key.
func (s Server) Validate() error {
	address, err := url.Parse(s.URL)
	switch {
	case !serverName.MatchString(s.Name):
		return errors.New("name: it needs 1 to 16 lower-case letters, digits or -, a letter first")
	case (s.URL == "") == (len(s.Command) == 0):
		return errors.New("url: give either it or command")
	case s.URL != "" && (err != nil || address.Host == "" || address.User != nil || address.Scheme != "https" && address.Scheme != "http"):
		return errors.New("url: it must be like https://crm.example.com/mcp, with any password in headers")
	case s.URL == "" && len(s.Headers) > 0:
		return errors.New("headers: they go with url; a command takes env")
	case s.URL != "" && len(s.Env) > 0:
		return errors.New("env: it goes with command; a url takes headers")
	case len(s.Tools) > maxTools:
		return fmt.Errorf("tools: a server may offer %d at most", maxTools)
	}
	for _, name := range s.ReadOnly {
		if !s.offers(name) {
			return fmt.Errorf("read_only: %s is not among its tools", name)
		}
	}
	return nil
}

func (s Server) offers(tool string) bool { return len(s.Tools) == 0 || slices.Contains(s.Tools, tool) }

// source changes when the name comes to mean another system, or other tools of it.
func (s Server) source() string {
	sum := sha256.Sum256(tools.JSON([][]string{{s.URL}, s.Command, s.Tools}))
	return hex.EncodeToString(sum[:8])
}
