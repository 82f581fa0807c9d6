package model

import (
	"encoding/json"
	"strings"
)

// A Profile is a provider to play. Each is spelt as the provider setting is.
type Profile string

// The profiles. Generic takes no vendor's fields and does no reasoning.
const (
	Generic   Profile = "generic"
	OpenAI    Profile = "openai"
	DeepSeek  Profile = "deepseek"
	Qwen      Profile = "qwen"
	Kimi      Profile = "kimi"
	GLM       Profile = "glm"
	Doubao    Profile = "doubao"
	Gemini    Profile = "gemini"
	Anthropic Profile = "anthropic"
	Ollama    Profile = "ollama"
	VLLM      Profile = "vllm"
	LlamaCpp  Profile = "llama.cpp"
)

// Profiles returns every profile.
func Profiles() []Profile {
	return []Profile{Generic, OpenAI, DeepSeek, Qwen, Kimi, GLM, Doubao, Gemini, Anthropic, Ollama, VLLM, LlamaCpp}
}

// Thought starts every piece of reasoning state, so that a test can search for a leak.
const Thought = "private-thought"

type traits struct {
	fields     []string // of a request, beyond those that everyone takes
	state      []string // the fields of a message that hold reasoning
	local      bool     // needs no key
	alternates bool     // plays a chat template that demands alternating roles
	overflow   string
}

func (p Profile) traits() traits {
	const tooLong = "This model's maximum context length is 8192 tokens."
	thinking, thoughts, template := []string{"thinking"}, []string{"reasoning_content"}, []string{"chat_template_kwargs"}
	return map[Profile]traits{
		Generic:   {overflow: tooLong},
		OpenAI:    {fields: []string{"max_completion_tokens", "prompt_cache_key"}, overflow: "Your input exceeds the context window of this model."},
		DeepSeek:  {fields: thinking, state: thoughts, overflow: tooLong},
		Qwen:      {fields: []string{"enable_thinking", "thinking_budget"}, state: thoughts, overflow: "Range of input length should be [1, 8192]"},
		Kimi:      {fields: thinking, state: thoughts, overflow: "Your request exceeded model token limit: 8192"},
		GLM:       {fields: thinking, state: thoughts, overflow: "Prompt exceeds max length"},
		Doubao:    {fields: thinking, state: append(thoughts, "encrypted_content"), overflow: "Total tokens exceed max message tokens."},
		Gemini:    {overflow: "The input token count (9000) exceeds the maximum number of tokens allowed (8192)."},
		Anthropic: {fields: thinking, overflow: "prompt is too long: 9000 tokens > 8192 maximum"},
		Ollama:    {state: []string{"reasoning"}, local: true, overflow: tooLong},
		VLLM:      {fields: template, state: thoughts, local: true, alternates: true, overflow: tooLong},
		LlamaCpp:  {fields: template, state: thoughts, local: true, alternates: true, overflow: "request (9000 tokens) exceeds the available context size (8192 tokens)"},
	}[p]
}

// seal returns reasoning state that names its maker and what it belongs to, so
// that even a restarted server knows when it is foreign or altered.
func (p Profile) seal(subject string) string { return Thought + ":" + string(p) + ":" + subject }

func (p Profile) made(state string) bool { return strings.HasPrefix(state, p.seal("")) }

type object = map[string]any

func (p Profile) errorBody(status int, message string) string {
	if p == Gemini {
		return encode([]object{{"error": object{"code": status, "message": message, "status": "INVALID_ARGUMENT"}}})
	}
	return encode(object{"error": object{"message": message, "type": "invalid_request_error", "param": nil, "code": nil}})
}

// usage counts a chat completion's tokens in the provider's shape.
func (p Profile) usage(r Request, output int) object {
	u := object{"prompt_tokens": r.Tokens, "completion_tokens": output, "total_tokens": r.Tokens + output}
	switch p {
	case DeepSeek:
		u["prompt_cache_hit_tokens"], u["prompt_cache_miss_tokens"] = r.Cached, r.Tokens-r.Cached
	case Kimi:
		u["cached_tokens"] = r.Cached
	case Anthropic: // caches nothing on this API
	default:
		u["prompt_tokens_details"] = object{"cached_tokens": r.Cached}
	}
	return u
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}
