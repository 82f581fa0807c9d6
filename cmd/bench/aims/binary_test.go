package aims

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"daren/cmd/internal/binarytest"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
)

var binary = binarytest.Binary{AsReleased: true}

func TestMain(m *testing.M) { binary.Run(m) }

// A folder holds the sample agency, with a model, Feishu and Slack configured.
type folder struct {
	b      *testing.B
	dir    string
	feishu *fakefeishu.Server
	slack  *fakeslack.Server
}

func newFolder(b *testing.B) *folder {
	b.Chdir("../../..") // so that Daren's own go.mod decides what is built
	f := &folder{b, b.TempDir(), fakefeishu.New(b, fakefeishu.Options{}), fakeslack.New(b)}
	f.run("init", "--sample")
	must(b, os.WriteFile(filepath.Join(f.dir, "daren.yaml"), fmt.Appendf(nil, `members: [{id: admin, role: admin}, {id: manager, role: manager}, {id: manager2, role: manager}]
providers: {sample: true}
http: {listen: "127.0.0.1:0"}
model: {base_url: %q, api_key: %s, name: %s}
feishu: {base_url: %q, app_id: %s, app_secret: %s}
slack: {base_url: %q, bot_token: %s, app_token: %s}
`, fakemodel.Start(b).URL(), fakemodel.Key, fakemodel.Name, f.feishu.URL, fakefeishu.AppID, fakefeishu.AppSecret,
		f.slack.URL, fakeslack.BotToken, fakeslack.AppToken), 0o600))
	return f
}

func (f *folder) run(args ...string) time.Duration {
	cmd := binary.Command(f.b, f.dir, nil, args...)
	return timed(func() {
		if output, err := cmd.CombinedOutput(); err != nil {
			f.b.Fatalf("daren %s: %v\n%s", args, err, output)
		}
	})
}

// serve returns once daren serve is on both platforms.
func (f *folder) serve() *exec.Cmd {
	cmd := binary.Command(f.b, f.dir, nil, "serve")
	must(f.b, cmd.Start())
	f.b.Cleanup(func() { _ = cmd.Wait() }) // it is killed as the benchmark ends
	f.feishu.AwaitConnections(1)
	f.slack.AwaitSockets(1)
	return cmd
}

func (f *folder) timeCommands(b *testing.B) {
	var took timings
	for i := range 20 {
		took = append(took,
			f.run("tool", "list"),
			f.run("tool", "resolve_project", `{"query":"mate90"}`),
			f.run("tool", "search_creators", `{"project":"Mate 90","query":"手机评测"}`),
			f.run("tool", "save_current_requirements", fmt.Sprintf(`{"project":"Mate 90","product":"%s %d"}`, b.Name(), i), "--yes"),
			f.run("trace"),
		)
	}
	took.report(b, "")
}

func BenchmarkCommand(b *testing.B) {
	f := newFolder(b)
	b.Run("alone", f.timeCommands)
	f.serve()
	b.Run("while-serving", f.timeCommands)
}

func BenchmarkIdleMemory(b *testing.B) {
	pid := newFolder(b).serve().Process.Pid
	time.Sleep(3 * time.Second)
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Skip("this needs Linux")
	}
	b.ReportMetric(0, "ns/op")
	for field, unit := range map[string]string{"VmRSS": "resident-MB", "RssAnon": "private-MB"} {
		kB, err := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
		must(b, err)
		b.ReportMetric(kB*1024/1e6, unit)
	}
}
