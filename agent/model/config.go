package model

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
)

// An API is one of the two request formats that providers speak.
type API string

// The APIs.
const (
	Chat      API = "chat"
	Responses API = "responses"
)

const (
	defaultTimeout = 3 * time.Minute
	defaultRetries = 2
	maxRetries     = 10
)

// Config names one model. What is left out is not sent, so the provider's own default holds.
type Config struct {
	Provider string            `yaml:"provider"` // a preset; inferred from BaseURL when empty
	BaseURL  string            `yaml:"base_url"`
	APIKey   string            `yaml:"api_key"`
	Name     string            `yaml:"name"`
	API      API               `yaml:"api"`
	Headers  map[string]string `yaml:"headers"`

	Thinking        *bool    `yaml:"thinking"`
	Effort          string   `yaml:"effort"`
	Temperature     *float64 `yaml:"temperature"`
	MaxOutputTokens int      `yaml:"max_output_tokens"`

	Stream  *bool         `yaml:"stream"`  // overrides the preset
	Timeout time.Duration `yaml:"timeout"` // of one attempt
	Retries *int          `yaml:"retries"`
	Prices  Prices        `yaml:"prices"`
}

// Prices are per million tokens, in whichever currency the operator is billed.
type Prices struct {
	Input  float64  `yaml:"input"`
	Cached *float64 `yaml:"cached"` // as Input when left out
	Output float64  `yaml:"output"`
}

func (p Prices) cached() float64 { return orElse(p.Cached, p.Input) }

func (p Prices) cost(u Usage) float64 {
	return (float64(u.Input-u.Cached)*p.Input + float64(u.Cached)*p.cached() + float64(u.Output)*p.Output) / 1e6
}

// FromEnv returns the model that OPENAI_MODEL names, at OPENAI_BASE_URL and
// with OPENAI_API_KEY. A key alone names nothing: many shells hold one.
func FromEnv(getenv func(string) string) (Config, bool) {
	name := getenv("OPENAI_MODEL")
	if name == "" {
		return Config{}, false
	}
	return Config{Name: name, BaseURL: getenv("OPENAI_BASE_URL"), APIKey: getenv("OPENAI_API_KEY")}, true
}

// Validate reports the first bad setting, starting with its key.
func (c Config) Validate() error {
	_, err := c.resolve()
	return err
}

// A target is a valid Config with its preset found and its blanks filled.
type target struct {
	Config
	preset  preset
	dialect string
	stream  bool
}

func (c Config) resolve() (target, error) {
	var base *url.URL
	if c.BaseURL != "" {
		var err error
		if base, err = parseBaseURL(c.BaseURL); err != nil {
			return target{}, fmt.Errorf("base_url: %w", err)
		}
	}
	p, err := findPreset(c.Provider, base)
	if err != nil {
		return target{}, err
	}
	c.BaseURL = cmp.Or(c.BaseURL, p.baseURL)
	hosted := len(p.domains) > 0 && (base == nil || p.serves(base))
	if c.API == "" {
		c.API = Chat
		if hosted && p.openAI {
			c.API = Responses
		}
	}
	c.Timeout = cmp.Or(c.Timeout, defaultTimeout)
	if err := c.check(p, hosted); err != nil {
		return target{}, err
	}

	maker := p.name
	if p.name == generic {
		maker += "@" + base.Hostname() // two unknown hosts are two providers
	}
	thinks := orElse(c.Thinking, true)
	return target{c, p, maker + "/" + string(c.API), orElse(c.Stream, p.streamsToThink && thinks)}, nil
}

// parseBaseURL never quotes its input, which may hold a secret.
func parseBaseURL(raw string) (*url.URL, error) {
	u, err := url.Parse(raw)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" {
		return nil, errors.New("must be an http or https URL, such as https://api.deepseek.com")
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("must hold no user name, query or fragment; the key goes in api_key")
	}
	for _, suffix := range []string{"/chat/completions", "/responses"} {
		if strings.HasSuffix(strings.TrimRight(u.Path, "/"), suffix) {
			return nil, fmt.Errorf("must end before %s", suffix)
		}
	}
	return u, nil
}

func (c Config) check(p preset, hosted bool) error {
	temperature, retries := orElse(c.Temperature, 0), orElse(c.Retries, 0)
	for _, rule := range []struct {
		ok      bool
		problem string
	}{
		{c.Name != "", "name: missing; give the model's name as its provider spells it"},
		{c.BaseURL != "", "base_url: missing; provider " + p.name + " has no address of its own"},
		{c.APIKey != "" || !hosted, "api_key: missing; provider " + p.name + " needs one"},
		{httpguts.ValidHeaderFieldValue(c.APIKey), "api_key: holds a line break or another control character"},
		{c.API == Chat || c.API == Responses, "api: must be chat or responses"},
		{c.Thinking == nil || p.thinking != noSwitch, "thinking: provider " + p.name + " has no such switch; leave it out, or set provider"},
		{orElse(c.Thinking, true) || c.Effort == "", "effort: cannot be set when thinking is false"},
		{temperature >= 0 && temperature <= 2, "temperature: must be from 0 to 2"},
		{c.MaxOutputTokens >= 0, "max_output_tokens: must not be negative"},
		{c.Timeout >= time.Millisecond, "timeout: must be a positive duration with a unit, such as 90s"},
		{retries >= 0 && retries <= maxRetries, fmt.Sprintf("retries: must be from 0 to %d", maxRetries)},
		{min(c.Prices.Input, c.Prices.cached(), c.Prices.Output) >= 0, "prices: must not be negative"},
	} {
		if !rule.ok {
			return errors.New(rule.problem)
		}
	}
	for name, value := range c.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return fmt.Errorf("headers: %q or its value cannot be sent as a header", name)
		}
	}
	return nil
}

func orElse[T any](set *T, otherwise T) T {
	if set != nil {
		return *set
	}
	return otherwise
}
