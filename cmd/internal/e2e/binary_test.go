package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"daren/bot/term"
	"daren/cmd/internal/binarytest"
	"daren/internal/chat"
	fakemodel "daren/internal/fake/model"
)

var daren binarytest.Binary

func TestMain(m *testing.M) { daren.Run(m) }

// A folder is where someone runs the real binary, with no environment but env.
type folder struct {
	t   *testing.T
	dir string
	env []string
}

func newFolder(t *testing.T) *folder {
	t.Helper()
	return &folder{t: t, dir: t.TempDir(), env: []string{"LANG=zh_CN.UTF-8", "TMPDIR=" + os.TempDir()}}
}

func sampleFolder(t *testing.T) *folder {
	t.Helper()
	f := newFolder(t)
	f.run("init", "--sample")
	return f
}

func (f *folder) command(args ...string) *exec.Cmd {
	f.t.Helper()
	return daren.Command(f.t, f.dir, f.env, args...)
}

func (f *folder) try(stdin string, args ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd := f.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errOut
	err = cmd.Run()
	return out.String(), errOut.String(), err
}

func (f *folder) run(args ...string) string {
	f.t.Helper()
	stdout, stderr, err := f.try("", args...)
	if err != nil {
		f.t.Fatalf("daren %v: %v\n%s%s", args, err, stdout, stderr)
	}
	return stdout
}

// refused runs a command that must fail, and returns all that it printed.
func (f *folder) refused(args ...string) string {
	f.t.Helper()
	stdout, stderr, err := f.try("", args...)
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		f.t.Fatalf("daren %v: got %v, want a non-zero exit\n%s", args, err, stdout)
	}
	return stdout + stderr
}

func (f *folder) write(name, contents string) {
	must(f.t, os.WriteFile(filepath.Join(f.dir, name), []byte(contents), 0o600))
}

func (f *folder) briefVersion() int {
	var brief struct{ Version int }
	must(f.t, json.Unmarshal([]byte(f.run("tool", "get_current_requirements", `{"project":"mate90"}`)), &brief))
	return brief.Version
}

// serve starts daren serve, and returns the function that kills it with no warning.
func (f *folder) serve() (kill func()) {
	cmd := f.command("serve")
	cmd.Stderr = f.t.Output()
	must(f.t, cmd.Start())
	kill = sync.OnceFunc(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait() // that it died is the point
	})
	f.t.Cleanup(kill)
	return kill
}

// chat starts daren chat --json.
func (f *folder) chat() (client *term.Client, kill func()) {
	cmd := f.command("chat", "--json")
	stdin, err := cmd.StdinPipe()
	must(f.t, err)
	stdout, err := cmd.StdoutPipe()
	must(f.t, err)
	must(f.t, cmd.Start())
	client = term.Connect(func(in io.Reader, out io.Writer) error {
		go func() {
			_, _ = io.Copy(stdin, in)
			_ = stdin.Close()
		}()
		_, _ = io.Copy(out, stdout)
		return cmd.Wait()
	})
	f.t.Cleanup(func() { _ = client.Close() })
	return client, func() {
		_, _ = cmd.Process.Kill(), client.Close()
	}
}

func deployed(t *testing.T, v venue) (*workspace, *folder) {
	t.Helper()
	w, f := newWorkspace(t, v), sampleFolder(t)
	f.write("daren.yaml", w.yaml)
	return w, f
}

func TestKillAtEachStepLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	for _, v := range platforms {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			w, f := deployed(t, v)
			kill := f.serve()

			// During the turn: the message was acked, so it must be answered.
			held, gate := fakemodel.Hold(addGermany())
			w.model.Respond(func(fakemodel.Request) step { return addGermany() })
			w.model.Queue(held)
			w.Say(w.message("manager", "加德国"))
			<-gate.Reached()
			kill()
			kill = f.serve()
			card := w.await("英国 → 英国、德国")

			// Before the click: the button still works.
			kill()
			if version := f.briefVersion(); version != 1 {
				t.Fatalf("the brief is at version %d before any click", version)
			}
			kill = f.serve()

			// Straight after the click's ack, wherever in the work that falls.
			w.press("manager", card, "保存")
			kill()
			f.serve()
			w.await("✓ 需求已保存 · 第 2 版")
			w.press("manager", card, "保存")
			w.model.Queue(reply("还在。"))
			w.Say(w.message("manager", "在吗"))
			w.await("还在。")

			if version := f.briefVersion(); version != 2 {
				t.Errorf("the brief is at version %d, want 2", version)
			}
			cards := 0
			for _, post := range w.Posts(w.room) {
				if strings.Contains(post.Text, "Mate 90 新品推广") {
					cards++
				}
			}
			if cards != 1 {
				t.Errorf("the card was posted %d times", cards)
			}
		})
	}
}

func TestAThirdCrashFailsTheInput(t *testing.T) {
	t.Parallel()
	w, f := deployed(t, slackDM)
	for crash := range 3 {
		held, gate := fakemodel.Hold(reply("never sent"))
		w.model.Queue(held)
		kill := f.serve()
		if crash == 0 {
			w.Say(w.message("manager", "这条会让进程崩溃"))
		}
		<-gate.Reached()
		kill()
	}
	f.serve()
	w.await("试了三次")
	w.model.Queue(reply("还在。"))
	w.Say(w.message("manager", "在吗"))
	w.await("还在。")
}

func TestCommandsWorkWhileServeHoldsTheStore(t *testing.T) {
	t.Parallel()
	w, f := deployed(t, feishuGroup)
	f.serve()
	w.feishu.AwaitConnections(1)

	f.write("youtube.csv", roster)
	has(t, f.run("import", "youtube.csv"), "--yes")
	lacks(t, f.run("tool", "search_creators", `{"query":"Solder Fox"}`), "solderfox")
	f.run("import", "youtube.csv", "--yes", "--as", "manager")
	has(t, f.run("tool", "search_creators", `{"query":"Solder Fox"}`), `"handle": "solderfox"`, `"followers": 14200000`)
	has(t, f.run("tool", "search_creators", `{"source":"sample","limit":2}`, "--yes"), `"status": "ok"`, "实扣 2 点")
	has(t, f.refused("tool", "save_project", `{"customer":"华为","name":"x"}`, "--yes", "--as", "viewer"), `"status": "failed"`)
	has(t, f.refused("serve"), "already running")

	w.model.Queue(reply("在。"))
	client, _ := f.chat()
	events, err := client.Do(term.Input{User: "manager", Text: "在吗"})
	if err != nil || len(events) != 1 || events[0].Text != "在。" {
		t.Errorf("chat beside serve gave %+v, %v", events, err)
	}
	must(t, client.Close())

	info, err := os.Stat(filepath.Join(f.dir, "daren.db.run"))
	must(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder has mode %v", info.Mode())
	}
}

func TestToolPreviewsUntilConfirmed(t *testing.T) {
	t.Parallel()
	f := sampleFolder(t)
	const change = `{"project":"ＭＡＴＥ 90","product":"Mate 90 Pro","countries":["DE","FR"]}`
	preview := f.run("tool", "save_current_requirements", change)
	if !strings.HasPrefix(preview, "{\n  \"status\": \"needs_confirmation\"") || f.briefVersion() != 1 {
		t.Fatalf("without --yes it printed:\n%s", preview)
	}
	has(t, preview, "Mate 90 → Mate 90 Pro")
	has(t, f.run("tool", "save_current_requirements", change, "--yes"), `"status": "ok"`, "✓ 需求已保存 · 第 2 版")
	has(t, f.run("tool", "save_current_requirements", change, "--yes"), "不需要改")
	if version := f.briefVersion(); version != 2 {
		t.Errorf("the brief is at version %d, want 2", version)
	}

	has(t, f.run("tool", "resolve_project", `{"query":"春季上新"}`), `"status": "needs_choice"`)
	has(t, f.refused("tool", "save_current_requirements", `{"project":"春季上新","product":"x"}`, "--yes"), "needs_choice")
	has(t, f.refused("tool", "resolve_project", `{"query":"Mate 80"}`), "not_found")
	has(t, f.refused("tool", "resolve_project", `{"query":`), "JSON")
	has(t, f.refused("tool", "no_such_tool"), "no_such_tool")
	has(t, f.refused("tool", "list", "--as", "nobody"), "nobody")
	has(t, f.refused("import", "missing.csv"), "missing.csv")
	has(t, f.refused("init", "--sample"), "already exists")
	has(t, newFolder(t).refused("tool", "list"), "daren init")
	has(t, f.run("tool", "list"), strings.Fields(`resolve_customer resolve_project preview_customer_update save_project
		get_project_status get_current_requirements save_current_requirements import_creators search_creators
		list_candidates add_candidates record_creator_review confirm_shortlist load_skill ask_user`)...)
}

func TestCommandsStartedTogetherTakeTurns(t *testing.T) {
	t.Parallel()
	f := sampleFolder(t)
	var commands sync.WaitGroup
	for i := range 6 {
		commands.Go(func() {
			args := fmt.Sprintf(`{"project":"mate90","product":"v%d"}`, i)
			if stdout, stderr, err := f.try("", "tool", "save_current_requirements", args, "--yes"); err != nil {
				t.Errorf("%v: %s%s", err, stdout, stderr)
			}
		})
	}
	commands.Wait()
	if version := f.briefVersion(); version != 7 {
		t.Errorf("the brief is at version %d, want 7", version)
	}
}

func TestChatJSONKeepsButtonsAndAnswersAcrossAKill(t *testing.T) {
	t.Parallel()
	f, model := sampleFolder(t), fakemodel.Start(t)
	f.env = append(f.env, model.Env()...)
	held, gate := fakemodel.Hold(reply("never sent"))
	model.Queue(addGermany(), held, reply("刚才断了一下。"))

	client, kill := f.chat()
	events, err := client.Do(term.Input{User: "manager", Chat: "g1", Text: "加德国"})
	must(t, err)
	buttons := events[0].Card.Buttons
	approve := buttons[slices.IndexFunc(buttons, func(b chat.Button) bool { return b.Kind == chat.Approve })]
	must(t, client.Send(term.Input{User: "manager", Text: "在吗"}))
	<-gate.Reached()
	kill()

	lines := fmt.Sprintf("not json\n{\"user\":\"manager\",\"chat\":\"g1\",\"click\":%q}\n", approve.ID)
	stdout, stderr, err := f.try(lines, "chat", "--json")
	if err != nil || strings.Count(stdout, `{"type":"idle"}`) != 2 {
		t.Fatalf("%v, and want one idle for each line:\n%s%s", err, stdout, stderr)
	}
	has(t, stdout, `"type":"error"`, "刚才断了一下。", fmt.Sprintf(`{"type":"update","id":%q`, events[0].ID), "✓ 需求已保存")
}

func TestASecondChatOutlastsTheFirst(t *testing.T) {
	t.Parallel()
	f := sampleFolder(t)
	first, _ := f.chat()
	_, err := first.Do(term.Input{Home: true})
	must(t, err)
	second, _ := f.chat()
	_, err = second.Do(term.Input{User: "manager", Home: true})
	must(t, err)

	var closing sync.WaitGroup
	closing.Go(func() { _ = first.Close() })
	for range 20 {
		_, err = second.Do(term.Input{User: "manager", Home: true})
		must(t, err)
	}
	must(t, second.Close())
	closing.Wait()
}

func TestDemoNeedsNothing(t *testing.T) {
	t.Parallel()
	for locale, want := range map[string][]string{
		"zh_CN.UTF-8": {"示例数据", "OPENAI_MODEL", "✓ 第 1 批已确认"},
		"C":           {"sample data", "OPENAI_MODEL", "✓ Round 1 confirmed"},
	} {
		f := newFolder(t)
		f.env = []string{"LANG=" + locale, "TMPDIR=" + f.dir}
		stdout, stderr, err := f.try("a\na\na 1 3-4\na 1 3\nc\n", "demo")
		if err != nil {
			t.Fatalf("%v\n%s", err, stderr)
		}
		has(t, stdout, want...)
		if left, _ := os.ReadDir(f.dir); len(left) > 0 {
			t.Errorf("the demo left %v behind", left)
		}
	}
}
