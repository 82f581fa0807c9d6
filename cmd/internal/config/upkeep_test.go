package config

import (
	"slices"
	"strings"
	"testing"
)

func TestCredentialsAreFoundInEveryBlock(t *testing.T) {
	t.Parallel()
	c, err := Parse([]byte(`
store: postgres://daren:in%2Furl@db.example/daren
metrics_token: for-the-metrics-page
members: [{id: a, role: admin}]
mcp: {servers: [{name: crm, url: "https://crm.example/mcp", headers: {Authorization: Bearer in-header}}]}
more_agencies:
  - {agency: {id: b}, members: [{id: b, role: admin}], feishu: {app_id: cli_1, app_secret: of-another}}
`), func(name string) string {
		return map[string]string{"OPENAI_API_KEY": "from-env", "OPENAI_MODEL": "m"}[name]
	})
	must(t, err)
	found := slices.DeleteFunc(slices.Sorted(slices.Values(c.Credentials())), func(s string) bool { return s == "" })
	same(t, found, []string{"for-the-metrics-page", "from-env", "in-header", "in/url", "of-another"})
}

func TestUpkeepRefusesWhatWouldDoHarm(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"retention: {event_ids_days: 1}": "retention.event_ids_days: it must be from 14",
		"retention: {traces_days: -1}":   "retention.traces_days",
		"metrics_token: short":           "metrics_token: it must have at least 16",
		"log_format: xml":                "log_format: it must be text or json",
	} {
		if _, err := Parse([]byte("members: [{id: a, role: admin}]\n"+line), func(string) string { return "" }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
