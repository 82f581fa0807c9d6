package model

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"

	fake "daren/internal/fake/model"
)

func TestTheAddressPicksThePreset(t *testing.T) {
	for base, want := range map[string]string{
		"":                            "openai/responses",
		"https://api.openai.com/v1/":  "openai/responses",
		"https://api.deepseek.com/v1": "deepseek/chat",
		"https://dashscope-intl.aliyuncs.com/compatible-mode/v1": "qwen/chat",
		"https://api.moonshot.ai/v1":                             "kimi/chat",
		"https://api.z.ai/api/paas/v4":                           "glm/chat",
		"http://10.0.0.2:11434/v1":                               "ollama/chat",
		"http://127.0.0.1:8080/v1":                               "generic@127.0.0.1/chat",
		"https://api.openai.com.example.com/v1":                  "generic@api.openai.com.example.com/chat",
	} {
		got, err := Config{BaseURL: base, Name: "m", APIKey: "k"}.resolve()
		same(t, "error", err, nil)
		same(t, base, got.dialect, want)
	}
	for _, p := range presets() {
		if len(p.domains) > 0 {
			got, _ := Config{BaseURL: p.baseURL, Name: "m", APIKey: "k"}.resolve()
			same(t, p.baseURL, got.preset.name, p.name)
		}
	}
}

func TestValidateNamesTheKey(t *testing.T) {
	const local = "http://localhost/v1"
	for _, c := range []struct {
		key    string
		config Config
	}{
		{"name", Config{BaseURL: local}},
		{"provider", Config{Name: "m", Provider: "deepsek"}},
		{"base_url", Config{Name: "m", Provider: "generic"}},
		{"base_url", Config{Name: "m", BaseURL: "localhost:8080"}},
		{"base_url", Config{Name: "m", BaseURL: "http://me:secret@localhost"}},
		{"base_url", Config{Name: "m", BaseURL: local + "?key=secret"}},
		{"base_url", Config{Name: "m", BaseURL: local + "/chat/completions"}},
		{"api_key", Config{Name: "m", Provider: "kimi"}},
		{"api_key", Config{Name: "m", APIKey: "secret\n"}},
		{"api", Config{Name: "m", BaseURL: local, API: "messages"}},
		{"headers", Config{Name: "m", BaseURL: local, Headers: map[string]string{"a b": "secret"}}},
		{"thinking", Config{Name: "m", BaseURL: local, Thinking: new(false)}},
		{"effort", Config{Name: "m", Provider: "ollama", Thinking: new(false), Effort: "high"}},
		{"temperature", Config{Name: "m", BaseURL: local, Temperature: new(math.NaN())}},
		{"max_output_tokens", Config{Name: "m", BaseURL: local, MaxOutputTokens: -1}},
		{"timeout", Config{Name: "m", BaseURL: local, Timeout: 90}},
		{"retries", Config{Name: "m", BaseURL: local, Retries: new(11)}},
		{"prices", Config{Name: "m", BaseURL: local, Prices: Prices{Cached: new(-1.0)}}},
	} {
		err := c.config.Validate()
		if err == nil || !strings.HasPrefix(err.Error(), c.key+": ") || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want an error about %s", err, c.key)
		}
	}
}

func TestFromEnv(t *testing.T) {
	env := map[string]string{"OPENAI_API_KEY": "k"}
	getenv := func(name string) string { return env[name] }
	_, named := FromEnv(getenv)
	same(t, "named by a key alone", named, false)

	env = map[string]string{"OPENAI_MODEL": "m", "OPENAI_BASE_URL": "http://localhost:8080/v1"}
	config, named := FromEnv(getenv)
	same(t, "named", named, true)
	same(t, "config", config, Config{Name: "m", BaseURL: "http://localhost:8080/v1"})
	same(t, "valid without a key", config.Validate(), nil)
}

func TestSettingsReachTheProvider(t *testing.T) {
	for _, c := range []struct {
		profile        fake.Profile
		settings, want string
	}{
		{fake.Generic, "{timeout: 90s, retries: 1, prices: {input: 1, cached: 0, output: 2}}", ``},
		{fake.Generic, "{temperature: 0, max_output_tokens: 9}", `"temperature":0,"max_tokens":9,`},
		{fake.OpenAI, "{name: gpt-6-sol, max_output_tokens: 9}", `"max_completion_tokens":9,"reasoning_effort":"none",`},
		{fake.OpenAI, "{api: responses, effort: low}", `"store":false,"include":["reasoning.encrypted_content"],"reasoning":{"effort":"low"},`},
		{fake.DeepSeek, "{thinking: true, effort: max}", `"reasoning_effort":"max","thinking":{"type":"enabled"},`},
		{fake.Kimi, "{thinking: false}", `"thinking":{"type":"disabled"},`},
		{fake.Qwen, "{}", `"stream":true,"stream_options":{"include_usage":true},`},
		{fake.Qwen, "{thinking: false}", `"enable_thinking":false,`},
		{fake.Ollama, "{thinking: false, api_key: ''}", `"reasoning_effort":"none",`},
		{fake.VLLM, "{thinking: false}", `"chat_template_kwargs":{"enable_thinking":false},`},
	} {
		config := Config{Provider: string(c.profile), APIKey: fake.Key, Name: fake.Name, Timeout: time.Minute}
		if err := yaml.Load([]byte(c.settings), &config, yaml.WithKnownFields()); err != nil {
			t.Fatal(err)
		}
		s := fake.Start(t, fake.As(c.profile), fake.Named(config.Name))
		config.BaseURL = s.URL()
		k := startOn(t, s, c.profile, func(c *Config) { *c = config })
		k.step(fake.Say("好"))
		before, after, _ := strings.Cut(string(k.lastRequest().Body), `"tools"`)
		same(t, c.settings, before, fmt.Sprintf(`{"model":%q,%s`, k.client.Name(), c.want))
		same(t, "cache key sent", strings.HasSuffix(after, `,"prompt_cache_key":"room-1"}`), c.profile == fake.OpenAI)
	}
}
