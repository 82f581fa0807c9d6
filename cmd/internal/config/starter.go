package config

import (
	"strings"
	"text/template"

	"daren/internal/chat"
	"daren/internal/text"
)

// The variables in which a new config expects its secrets.
const (
	FeishuSecretVariable  = "FEISHU_APP_SECRET"
	SlackBotTokenVariable = "SLACK_BOT_TOKEN"
	SlackAppTokenVariable = "SLACK_APP_TOKEN"
)

// A Starter is what a new config says. It holds no secret.
type Starter struct {
	Name     string
	Language text.Lang

	// At most one platform is set. Admin and BaseURL are on that one, and may be empty.
	FeishuApp string
	Slack     bool
	Admin     chat.UserID
	BaseURL   string
}

const starterText = `# config.example.yaml explains every key. After a change, run daren doctor.
agency:
  {{- with .Name}}
  name: {{quote .}}
  {{- end}}
  language: {{.Language}}
  time_zone: Asia/Shanghai

members:
  - id: admin
    role: admin
    {{- with .Admin}}
    {{if $.Slack}}slack{{else}}feishu{{end}}: {{quote (print .)}}
    {{- end}}

# Name a model here, or set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.
# model:
#   provider: deepseek
#   name: deepseek-flash
#   api_key: ${DEEPSEEK_API_KEY}
{{- with .FeishuApp}}

feishu:
  app_id: {{quote .}}
  app_secret: ${` + FeishuSecretVariable + `}
{{- end}}
{{- if .Slack}}

slack:
  bot_token: ${` + SlackBotTokenVariable + `}
  app_token: ${` + SlackAppTokenVariable + `}
{{- end}}
{{- with .BaseURL}}
  base_url: {{quote .}}
{{- end}}
`

// Text returns the config, in which whatever a person typed stays text.
func (s Starter) Text() (string, error) {
	var out strings.Builder
	err := template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).Parse(starterText)).Execute(&out, s)
	return out.String(), err
}
