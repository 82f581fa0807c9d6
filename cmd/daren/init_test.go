package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/bot/feishu"
	"daren/bot/slack"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/chat"
	fakefeishu "daren/internal/fake/feishu"
	fakeslack "daren/internal/fake/slack"
)

// An operator sets Daren up in a folder of their own, with commands that run in this process.
type operator struct {
	*testing.T
	dir string
	env map[string]string
}

func newOperator(t *testing.T) *operator {
	t.Parallel()
	return &operator{t, t.TempDir(), map[string]string{}}
}

func (o *operator) getenv(name string) string { return o.env[name] }

func (o *operator) run(ctx context.Context, in io.Reader, args ...string) (string, error) {
	var out bytes.Buffer
	err := run(ctx, &invocation{args: args, dir: o.dir, in: in, out: &out, errOut: io.Discard, getenv: o.getenv})
	return out.String(), err
}

func (o *operator) succeeds(input string, args ...string) string {
	o.Helper()
	out, err := o.run(o.Context(), strings.NewReader(input), args...)
	if err != nil {
		o.Fatalf("%v\n%s", err, out)
	}
	return out
}

// fails returns the output and the error.
func (o *operator) fails(input string, args ...string) string {
	o.Helper()
	out, err := o.run(o.Context(), strings.NewReader(input), args...)
	if err == nil {
		o.Fatalf("it did not fail:\n%s", out)
	}
	return out + err.Error()
}

func (o *operator) must(err error) {
	o.Helper()
	if err != nil {
		o.Fatal(err)
	}
}

func (o *operator) same(got, want any) {
	o.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		o.Errorf("(-want +got):\n%s", diff)
	}
}

func (o *operator) sees(out string, wanted ...string) {
	o.Helper()
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			o.Errorf("%q is not in:\n%s", want, out)
		}
	}
}

func (o *operator) seesNoSecret(out string) {
	o.Helper()
	for _, secret := range []string{fakefeishu.AppSecret, fakeslack.BotToken, fakeslack.AppToken, "hunter2"} {
		if strings.Contains(out, secret) {
			o.Errorf("%s is in:\n%s", secret, out)
		}
	}
}

func (o *operator) path(name string) string { return filepath.Join(o.dir, name) }

func (o *operator) write(name, contents string) {
	o.must(os.MkdirAll(filepath.Dir(o.path(name)), 0o700))
	o.must(os.WriteFile(o.path(name), []byte(contents), 0o600))
}

func (o *operator) read(name string) string {
	data, err := os.ReadFile(o.path(name))
	o.must(err)
	return string(data)
}

// files returns each file's name and mode.
func (o *operator) files() (files []string) {
	entries, err := os.ReadDir(o.dir)
	o.must(err)
	for _, entry := range entries {
		info, err := entry.Info()
		o.must(err)
		files = append(files, fmt.Sprintf("%s %o", entry.Name(), info.Mode().Perm()))
	}
	return files
}

func (o *operator) config() config.Config {
	o.Helper()
	o.seesNoSecret(o.read("daren.yaml"))
	c, err := config.Load(o.path("daren.yaml"), o.getenv)
	o.must(err)
	return c
}

func TestInitWithNoInputIsForTheTerminal(t *testing.T) {
	o := newOperator(t)
	o.sees(o.succeeds("", "init"), "time_zone is Asia/Shanghai", "only buttons work", "Next: daren chat")
	o.same(o.files(), []string{"daren.db 600", "daren.yaml 600"})
	c := o.config()
	o.same(c.Members, []config.Member{{ID: "admin", Role: access.Admin}})
	o.same(len(c.Apps), 0)
	o.sees(o.succeeds("", "tool", "list"), "resolve_project")
}

func TestInitKeepsWhatWasTypedAsText(t *testing.T) {
	o := newOperator(t)
	const name = `星河 "A&B": ${HOME} #1`
	o.sees(o.succeeds(name+"\r\nteams\r\nNone\r\n", "init", "--lang", "zh"), "Answer feishu, lark, slack or none.")
	o.same(o.config().Agency, config.Agency{ID: "main", Name: name, Language: "zh", TimeZone: "Asia/Shanghai"})
}

func TestInitDoesNotTakeAWrongAnswerForNone(t *testing.T) {
	o := newOperator(t)
	o.sees(o.fails("Agency\nslak\n", "init"), "no usable answer", "run daren init again")
	o.same(o.files(), []string(nil))
}

func TestInitSampleAsksNothing(t *testing.T) {
	o := newOperator(t)
	o.same(o.succeeds("Agency\nslack\n", "init", "--sample"), "Wrote daren.yaml and created its store.\nNext: daren chat\n")
	o.sees(o.succeeds("", "tool", "resolve_project", `{"query":"mate90"}`), "Mate 90 新品推广")
}

func TestInitOverwritesNothing(t *testing.T) {
	for _, name := range []string{"daren.yaml", "daren.db"} {
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			o.write(name, "mine")
			o.sees(o.fails("", "init"), name+" already exists")
			o.same(o.files(), []string{name + " 600"})
			o.same(o.read(name), "mine")
		})
	}
}

func TestInitStopsOnInterrupt(t *testing.T) {
	o := newOperator(t)
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err := o.run(ctx, silent, "init")
	o.sees(fmt.Sprint(err), "interrupted")
	o.same(o.files(), []string(nil))
}

func TestInitCreatesAFeishuApp(t *testing.T) {
	o := newOperator(t)
	server := fakefeishu.New(t, fakefeishu.Options{})
	server.Scan(fakefeishu.Scan{Error: "expired_token"})
	o.sees(o.fails("Agency\n飞书\n", "init", "--base-url", server.URL), "QR code expired", "run daren init again")

	scanner := server.AddUser("Amy")
	server.Scan(fakefeishu.Scan{User: scanner, Lark: true})
	out := o.succeeds("Agency\nlark\n", "init", "--base-url", server.URL)
	o.sees(out, "█", "Next: daren doctor")
	o.seesNoSecret(out)
	o.same(o.files(), []string{"daren.db 600", "daren.env 600", "daren.yaml 600"})
	c := o.config()
	o.same(c.Apps[access.Feishu], &feishu.Config{AppID: fakefeishu.AppID, AppSecret: fakefeishu.AppSecret, BaseURL: server.URL})
	o.same(c.Members, []config.Member{{ID: "admin", Role: access.Admin, Identities: map[access.Surface]chat.UserID{access.Feishu: chat.UserID(scanner)}}})
	o.sees(o.succeeds("", "doctor"), "ok    Feishu admin "+scanner)
}

// A readHook runs when input gets to it, and is then at its end.
type readHook func()

func (h readHook) Read([]byte) (int, error) { h(); return 0, io.EOF }

func TestInitKeepsAnAppThroughALaterFailure(t *testing.T) {
	o := newOperator(t)
	server := fakefeishu.New(t, fakefeishu.Options{})
	server.Scan(fakefeishu.Scan{User: "ou_amy"})
	answers := io.MultiReader(readHook(func() { o.write("daren.db", "came meanwhile") }), strings.NewReader("Agency\nfeishu\n"))
	_, err := o.run(t.Context(), answers, "init", "--base-url", server.URL)
	o.sees(fmt.Sprint(err), "daren.db already exists", "saved in daren.env")
	o.same(o.read("daren.db"), "came meanwhile")

	calls := server.Calls()[fakefeishu.Register]
	o.must(os.Remove(o.path("daren.db")))
	o.sees(o.succeeds("Agency\nfeishu\n", "init", "--base-url", server.URL), "Using the app "+fakefeishu.AppID)
	o.same(server.Calls()[fakefeishu.Register], calls)
	o.same(o.config().Apps[access.Feishu].(*feishu.Config).AppSecret, fakefeishu.AppSecret)
	o.same(o.config().Members[0].Identities[access.Feishu], chat.UserID("ou_amy"))
}

func TestInitCreatesNoAppWhoseSecretItWouldLose(t *testing.T) {
	o := newOperator(t)
	server := fakefeishu.New(t, fakefeishu.Options{})
	o.env["FEISHU_APP_SECRET"] = "hunter2" // would hide the one in the file
	o.sees(o.fails("\nfeishu\n", "init", "--base-url", server.URL), "set both")

	clear(o.env)
	o.must(os.Symlink(o.path("no/such/folder"), o.path("daren.env")))
	o.sees(o.fails("\nfeishu\n", "init", "--base-url", server.URL), "no app was created")
	o.same(server.Calls()[fakefeishu.Register], 0)
}

func TestInitConnectsSlackOverTwoSittings(t *testing.T) {
	o := newOperator(t)
	server := fakeslack.New(t)
	admin := server.AddUser("Amy")
	out := o.fails("Agency\nslack\n"+fakeslack.AppToken+"\n "+fakeslack.BotToken+" \n", "init", "--base-url", server.URL)
	o.sees(out, "must start with xoxb-", "SLACK_APP_TOKEN: the input ended")
	o.seesNoSecret(out)
	server.Install(out[strings.Index(out, "{") : strings.LastIndex(out, "}")+1])

	out = o.succeeds("Agency\n3\n"+fakeslack.AppToken+"\n@amy\n"+admin, "init", "--base-url", server.URL)
	o.sees(out, "Using the token in SLACK_BOT_TOKEN", "is not your name")
	o.seesNoSecret(out)
	o.same(o.config().Apps[access.Slack], &slack.Config{BotToken: fakeslack.BotToken, AppToken: fakeslack.AppToken, BaseURL: server.URL})
	o.sees(o.succeeds("", "doctor"), "ok    Slack scope files:read", "ok    Slack admin "+admin)
}
