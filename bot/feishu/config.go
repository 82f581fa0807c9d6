package feishu

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// An app lives on one of these two platforms.
const (
	feishuURL = "https://open.feishu.cn"
	// LarkURL is the base URL of the international one.
	LarkURL = "https://open.larksuite.com"
)

// Config is the feishu block of daren.yaml.
type Config struct {
	AppID     string `yaml:"app_id"`
	AppSecret string `yaml:"app_secret"`
	// BaseURL is Feishu's when empty. Lark's is https://open.larksuite.com.
	BaseURL string `yaml:"base_url,omitempty"`
}

// Validate names the first key that is missing or wrong.
func (c Config) Validate() error {
	switch {
	case c.AppID == "":
		return errors.New("feishu.app_id is missing")
	case c.AppSecret == "":
		return errors.New("feishu.app_secret is missing")
	case !keepsSecrets(c.baseURL()):
		return errors.New("feishu.base_url must be an https address such as " + LarkURL + ", or http on loopback")
	}
	return nil
}

func (c Config) baseURL() string {
	return strings.TrimRight(cmp.Or(c.BaseURL, feishuURL), "/")
}

// keepsSecrets reports whether the app secret can go to address without crossing a network in the clear.
func keepsSecrets(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname()) // a name gives the zero address
	return u.Scheme == "https" || u.Scheme == "http" && (ip.IsLoopback() || u.Hostname() == "localhost")
}
