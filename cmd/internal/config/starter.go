package config

import (
	"strings"
	"text/template"

	"daren/bot/platform"
	"daren/internal/access"
	"daren/internal/text"
)

// A Starter is what a new config says. It holds no secret.
type Starter struct {
	Name     string
	Language text.Lang

	Platform access.Surface // empty for none
	platform.Draft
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
    {{$.Platform}}: {{quote (print .)}}
    {{- end}}

# Name a model here, or set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.
# model:
#   provider: deepseek
#   name: deepseek-flash
#   api_key: ${DEEPSEEK_API_KEY}
{{- with .Platform}}

{{.}}:
{{- end}}
{{- range .Section}}
  {{- if .Variable}}
  {{.Key}}: {{printf "${%s}" .Variable}}
  {{- else if .Text}}
  {{.Key}}: {{quote .Text}}
  {{- end}}
{{- end}}
`

// Text returns the config, in which whatever a person typed stays text.
func (s Starter) Text() (string, error) {
	var out strings.Builder
	err := template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).Parse(starterText)).Execute(&out, s)
	return out.String(), err
}
