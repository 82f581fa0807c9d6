package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestHTTPAndMCPMistakesAreNamed(t *testing.T) {
	const crm = "name: crm, url: 'https://crm.example.com'"
	for block, want := range map[string]string{
		"http: {listen: '8420'}":                                                "http.listen: it must be",
		"http: {listen: ':8420'}":                                               "http.public_url: it is needed",
		"http: {public_url: 'https://example.com'}":                             "http.listen: it is needed",
		"http: {listen: ':1', public_url: 'https://example.com/daren'}":         "http.public_url: it must be",
		"mcp: {oauth: {issuer: 'http://example.com'}}":                          "mcp.oauth.issuer:",
		"mcp: {oauth: {issuer: 'https://example.com'}}":                         "mcp.oauth.emails:",
		"mcp: {servers: [{name: my_crm}]}":                                      "mcp.servers[0].name:",
		"mcp: {servers: [{name: crm}]}":                                         "mcp.servers[0].url: give either",
		"mcp: {servers: [{name: crm, url: 'https://me:pw@example.com'}]}":       "mcp.servers[0].url: it must be",
		"mcp: {servers: [{name: crm, command: [crm], headers: {A: b}}]}":        "mcp.servers[0].headers:",
		"mcp: {servers: [{" + crm + ", env: {A: b}}]}":                          "mcp.servers[0].env:",
		"mcp: {servers: [{" + crm + ", tools: [find], read_only: [find_all]}]}": "mcp.servers[0].read_only: find_all",
		"mcp: {servers: [{" + crm + "}, {" + crm + "}]}":                        "mcp.servers[1].name: crm is used twice",
	} {
		_, err := Parse([]byte("members: [{id: admin, role: admin}]\n"+block), func(string) string { return "" })
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", block, err, want)
		}
	}
}
