package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"daren/internal/text"
)

const (
	admin  = "members: [{id: admin, role: admin}]\n"
	secret = "hunter2-hunter2"
)

type env map[string]string

func (e env) get(name string) string { return e[name] }

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestExampleLoadsAndHasEveryKey(t *testing.T) {
	example, err := os.ReadFile("../../../config.example.yaml")
	must(t, err)
	c, err := Parse(example, func(name string) string {
		return cmp.Or(env{"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1"}[name], secret)
	})
	must(t, err)
	same(t, c.Limits, Default().Limits)
	same(t, c.Record().Policy, Default().Record().Policy)

	doc, err := parseDocument(example)
	must(t, err)
	shown := map[string]bool{}
	for _, e := range doc.entries {
		shown[regexp.MustCompile(`\[\d+\]`).ReplaceAllString(e.path, "")] = true
	}
	manual, err := os.ReadFile("../../../docs/configuration.md")
	must(t, err)
	for _, path := range c.keys() {
		if !shown[path] {
			t.Errorf("config.example.yaml lacks %s", path)
		}
		key := lastKey(path)
		if !strings.HasPrefix(path, "model.") && !regexp.MustCompile("[`. ]"+key+"[`.\n]").Match(manual) { // models have their own page
			t.Errorf("docs/configuration.md lacks %s", path)
		}
	}
}

func TestMistakesAreNamedAndQuoteNoSecret(t *testing.T) {
	const model = "model:\n  provider: ollama\n  name: m\n"
	for file, want := range map[string]string{
		"":                                   "it is empty",
		"# nothing yet\n":                    "it is empty",
		"---\n":                              "members: at least one needs the role admin",
		admin + "---\nstore: b.db\n":         "second document",
		secret:                               "line 1: the file: it must be keys",
		"modle: {}\n" + admin:                "line 1: modle: there is no such key; did you mean model?",
		"language: en\n" + admin:             "line 1: language: there is no such key here; check its indentation, as in agency.language",
		admin + "limits:\n  step: 1\n":       "line 3: limits.step: there is no such key",
		"members:\n- id: a\n  rol: admin\n":  "line 3: members[0].rol: there is no such key",
		admin + "store: a\nstore: b\n":       "line 3: store: it is set twice",
		admin + "store: ${UNSET}\n":          "line 2: store: UNSET is not set",
		admin + "store: ${BLANK}\n":          "line 2: store: BLANK is not set",
		admin + "store: ${A}${B}\n":          "B is not set",
		admin + "store: [a]\n":               "line 2: store: it must be a single value",
		"members:\n  id: admin\n":            "line 1: members: it must be a list",
		admin + "log_level: ${KEY}\n":        "line 2: log_level: it must be debug, info",
		admin + "limits: {turn_time: 30}\n":  "limits.turn_time: it must be a duration",
		admin + "limits: {replans: 1.5}\n":   "limits.replans: it must be a whole number",
		admin + "limits: {replans: 2MB}\n":   "limits.replans: it must be a whole number",
		admin + "limits: {model_steps: 0}\n": "limits.model_steps: it must be at least 1",

		admin + model + "  retries: ${KEY}\n":                       "line 5: model.retries: it must be a whole number",
		admin + model + "  stream: " + secret + "\n":                "model.stream: it must be true or false",
		admin + model + "  temperature: 0,5\n":                      "model.temperature: it must be a number",
		admin + model + "  api_key: '" + secret + "\n":              "lines 5 to 6: this is not YAML",
		admin + model + "  api_key: *" + secret + "\n":              "line 5: this is not YAML",
		admin + "agency:\n\tname: a\n":                              "line 3: this is not YAML. Indent with spaces",
		admin + "agency: {name: \xb4\xef\xc8\xcb}\n":                "saved as UTF-8",
		admin + "model: {api_key:" + secret + "}\n":                 "model.api_key:…: there is no such key",
		admin + "model:\n  api_key:" + secret + "\n":                "line 2: model: it must be keys",
		admin + "model: {provider: '${KEY}', name: m}\n":            "model.provider",
		admin + "model: {provider: deepseek, name: m}\n":            "model.api_key: missing",
		admin + "small_model: {provider: ollama, name: m}\n":        "model: it is missing",
		admin + "feishu: {app_id: cli_a}\n":                         "feishu.app_secret is missing",
		admin + "slack: {bot_token: '${KEY}', app_token: xapp-1}\n": "slack.bot_token must start with xoxb-",
		admin + "agency: {time_zone: '${KEY}'}\n":                   `agency.time_zone: "${KEY}" is not a zone`,
		admin + "agency: {language: fr}\n":                          `agency.language: "fr"`,
		admin + "policy: {daily_credits: -1}\n":                     "policy: its numbers cannot be negative",
		"members: [{id: a, role: Admin}]\n":                         "members[0].role: it must be admin",
		"members: [{id: a, role: admin}, {id: a, role: viewer}]\n":  "members[1].id: a is used twice",
		admin + "more_agencies: [{agency: {id: main}}]\n":           "more_agencies[0].agency.id: main is used twice",

		admin + "feishu: {app_id: a, app_secret: s}\nmore_agencies: [{agency: {id: b}, feishu: {app_id: a, app_secret: t}}]": "an app of its own",
	} {
		_, err := Parse([]byte(file), env{"KEY": secret, "BLANK": " "}.get)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, secret[:7]) {
			t.Errorf("%q\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestVariablesFillNumbersDurationsAndSwitches(t *testing.T) {
	c, err := Parse([]byte(admin+`
limits:
  model_steps: ${N}
  turn_time: ${N}m
policy: {daily_credits: "${N}", owner_above_credits: "0"}
providers:
  sample: ${ON}
`), env{"N": "7\n", "ON": "true"}.get)
	must(t, err)
	same(t, c.Limits.Turn.Steps, 7)
	same(t, c.Limits.Turn.Time, 7*time.Minute)
	same(t, c.Limits.Turn.Replans, 3)
	same(t, c.Record().Policy.DailyCredits, 7)
	same(t, c.Record().Policy.OwnerAboveCredits, 0)
	same(t, c.Providers.Sample, true)
}

func TestTextStaysText(t *testing.T) {
	awkward := []string{
		"$500", "$HOME", "${X}", "$${X}", "$$${X}", "007", "0x1F", "1e3", "1.10", "Inf", "true", "null", "~", "2026-01-02",
		"a: b # c", "x\nstore: other.db", `"'\`, "{{.Name}}", "*star", "- 华为 🎉", "\x7f\u0085\u2028z",
	}
	for _, s := range awkward {
		c, err := Parse([]byte(admin+"agency:\n  name: ${X}\n"), env{"X": s}.get)
		must(t, err)
		same(t, c.Agency.Name, s)

		starter, err := Starter{Name: s, Language: text.EN}.Text()
		must(t, err)
		c, err = Parse([]byte(starter), env{"X": "expanded"}.get)
		must(t, err)
		same(t, c.Agency.Name, s)
	}
	c, err := Parse([]byte(admin+"agency:\n  name: $500 or $X ${\n"), env{"X": "expanded"}.get)
	must(t, err)
	same(t, c.Agency.Name, "$500 or $X ${")
}

func TestEnvironmentNamesAModelOnlyIfTheFileDoesNot(t *testing.T) {
	named := env{"OPENAI_MODEL": "from-env", "OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}
	for file, want := range map[string]string{"": "from-env", "model: {provider: ollama, name: from-file}": "from-file"} {
		c, err := Parse([]byte(admin+file), named.get)
		must(t, err)
		same(t, c.Model.Name, want)
	}
}

func TestLoadReadsWindowsFilesAndPrefersTheEnvironment(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "prod.yaml")
	must(t, os.WriteFile(path, []byte("\uFEFFagency:\r\n  name: ${A} ${B}\r\nskills_dir: mine\r\n"+admin), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "prod.env"), []byte("\uFEFFA='a$B #1'\r\nexport B=file\r\n"), 0o600))
	c, err := Load(path, env{"B": "shell"}.get)
	must(t, err)
	same(t, c.Agency.Name, "a$B #1 shell")
	same(t, []string{c.Store, c.SkillsDir}, []string{filepath.Join(dir, "daren.db"), filepath.Join(dir, "mine")})

	must(t, os.WriteFile(filepath.Join(dir, "prod.env"), []byte("A='"+secret), 0o600))
	if _, err = Load(path, env{}.get); err == nil || !strings.Contains(err.Error(), "prod.env") || strings.Contains(err.Error(), secret) {
		t.Errorf("a broken secrets file gave %v", err)
	}
}

func TestSavedSecretsJoinThoseThatWereThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "daren.yaml")
	must(t, os.WriteFile(SecretsFile(path), []byte("OLD=kept"), 0o644))
	secrets, err := ReadSecrets(path, env{}.get)
	must(t, err)
	must(t, secrets.Save(map[string]string{"NEW": "a$B#c"}))

	again, err := ReadSecrets(path, env{}.get)
	must(t, err)
	same(t, []string{again.Get("OLD"), again.Get("NEW"), secrets.Get("NEW")}, []string{"kept", "a$B#c", "a$B#c"})
	info, err := os.Stat(secrets.Path)
	must(t, err)
	same(t, info.Mode().Perm(), 0o600)
}
