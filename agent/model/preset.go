package model

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// A preset is how one provider differs from plain chat completions.
type preset struct {
	name    string
	baseURL string
	domains []string // the provider's own, with their subdomains

	thinking       thinkingSwitch
	streamsToThink bool // a thinking model refuses to answer in one piece
	alternates     bool // chat templates may refuse two user messages in a row
	openAI         bool // takes prompt_cache_key and max_completion_tokens

	// What stands in for reasoning state on a message that has none.
	blankReasoning *string
	blankSignature string
}

// A thinkingSwitch is the request field that turns thinking on or off.
type thinkingSwitch int

const (
	noSwitch thinkingSwitch = iota
	byEffort
	byType
	byFlag
	byTemplate
)

const (
	generic    = "generic"
	ollamaPort = "11434"
)

func presets() []preset {
	return []preset{
		{
			name: "openai", baseURL: "https://api.openai.com/v1", domains: []string{"api.openai.com"},
			thinking: byEffort, openAI: true,
		},
		{
			name: "deepseek", baseURL: "https://api.deepseek.com", domains: []string{"api.deepseek.com"},
			thinking: byType, blankReasoning: new(""),
		},
		{
			name: "qwen", baseURL: "https://dashscope.aliyuncs.com/compatible-mode/v1",
			domains:  []string{"dashscope.aliyuncs.com", "dashscope-intl.aliyuncs.com", "dashscope-us.aliyuncs.com"},
			thinking: byFlag, streamsToThink: true,
		},
		{
			name: "kimi", baseURL: "https://api.moonshot.cn/v1", domains: []string{"api.moonshot.cn", "api.moonshot.ai"},
			thinking: byType, blankReasoning: new(" "), // Kimi may read "" as missing
		},
		{
			name: "glm", baseURL: "https://open.bigmodel.cn/api/paas/v4", domains: []string{"open.bigmodel.cn", "api.z.ai"},
			thinking: byType,
		},
		{
			name: "doubao", baseURL: "https://ark.cn-beijing.volces.com/api/v3", domains: []string{"volces.com"},
			thinking: byType,
		},
		{
			name: "gemini", baseURL: "https://generativelanguage.googleapis.com/v1beta/openai",
			domains:  []string{"generativelanguage.googleapis.com"},
			thinking: byEffort, blankSignature: `{"google":{"thought_signature":"skip_thought_signature_validator"}}`,
		},
		{name: "anthropic", baseURL: "https://api.anthropic.com/v1", domains: []string{"api.anthropic.com"}},
		{name: "ollama", baseURL: "http://localhost:" + ollamaPort + "/v1", thinking: byEffort},
		{name: "vllm", baseURL: "http://localhost:8000/v1", thinking: byTemplate, alternates: true},
		{name: "llama.cpp", baseURL: "http://localhost:8080/v1", thinking: byTemplate, alternates: true},
		{name: generic},
	}
}

// findPreset returns the named preset or, with no name, the one for base, which may be nil.
func findPreset(name string, base *url.URL) (preset, error) {
	if name == "" {
		name = inferProvider(base)
	}
	var names []string
	for _, p := range presets() {
		if strings.EqualFold(p.name, name) {
			return p, nil
		}
		names = append(names, p.name)
	}
	return preset{}, fmt.Errorf("provider: %q is not one of %s", name, strings.Join(names, ", "))
}

func inferProvider(base *url.URL) string {
	if base == nil {
		return "openai"
	}
	for _, p := range presets() {
		if p.serves(base) {
			return p.name
		}
	}
	if base.Port() == ollamaPort { // 8000 and 8080 could be anything
		return "ollama"
	}
	return generic
}

func (p preset) serves(base *url.URL) bool {
	host := "." + strings.ToLower(base.Hostname())
	return slices.ContainsFunc(p.domains, func(domain string) bool { return strings.HasSuffix(host, "."+domain) })
}

// effort is the reasoning effort to ask for, if any.
func (t target) effort() string {
	if !orElse(t.Thinking, true) && (t.preset.thinking == byEffort || t.API == Responses) {
		return "none"
	}
	return t.Effort
}
