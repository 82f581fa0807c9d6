package slack

import (
	"net/url"
	"testing"
	"time"

	"github.com/slack-go/slack"
)

func TestCacheForgets(t *testing.T) {
	now := time.Unix(0, 0)
	c := newCache[string, int](time.Minute, func() time.Time { return now })
	c.put("old", 1)
	now = now.Add(59 * time.Second)
	if got, ok := c.get("old"); !ok || got != 1 {
		t.Errorf("within its time: got %d, %v", got, ok)
	}
	now = now.Add(2 * time.Second)
	if _, ok := c.get("old"); ok {
		t.Error("an entry outlived its time")
	}
	if c.put("new", 2); len(c.entries) != 1 {
		t.Errorf("expired entries are kept: %v", c.entries)
	}
}

func TestHostsThatMayHaveTheToken(t *testing.T) {
	for address, want := range map[string]bool{
		"https://files.slack.com/a":          true,
		"https://files.slack-gov.com/a":      true,
		"http://files.slack.com/a":           false,
		"https://notslack.com/a":             false,
		"https://slack.com.example/a":        false,
		"https://slack.com@a.example/a":      false,
		"https://a.example/files.slack.com/": false,
	} {
		u, err := url.Parse(address)
		if err != nil || (Config{}).trusts(u) != want {
			t.Errorf("%s: want %v (%v)", address, want, err)
		}
	}
}

func TestWhoIsAnOutsider(t *testing.T) {
	alone, grid := &slack.AuthTestResponse{TeamID: "T1"}, &slack.AuthTestResponse{TeamID: "T1", EnterpriseID: "E1"}
	for name, c := range map[string]struct {
		user slack.User
		self *slack.AuthTestResponse
		want bool
	}{
		"another team":         {slack.User{TeamID: "T2"}, alone, true},
		"a stranger":           {slack.User{TeamID: "T1", IsStranger: true}, alone, true},
		"single-channel guest": {slack.User{TeamID: "T1", IsUltraRestricted: true}, alone, true},
		"deactivated guest":    {slack.User{TeamID: "T1", IsRestricted: true, Deleted: true}, alone, false},
		"our organisation":     {slack.User{TeamID: "T2", Enterprise: slack.EnterpriseUser{EnterpriseID: "E1"}}, grid, false},
		"another organisation": {slack.User{TeamID: "T2", Enterprise: slack.EnterpriseUser{EnterpriseID: "E2"}}, grid, true},
	} {
		if got := personOf(&c.user, c.self).profile.Outsider; got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
