package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"daren/store/bolt"
)

func TestEachMistakeIsToldWhatToDoNext(t *testing.T) {
	o := newOperator(t)
	o.sees(o.fails("", "chat"), "run daren init")
	o.succeeds("", "init", "--sample")
	o.must(os.Mkdir(o.path("inner"), 0o700))
	o.write("lost.yaml", o.read("daren.yaml")+"store: nowhere/daren.db\n")
	for line, next := range map[string]string{
		"serv":                            `did you mean "serve"?`,
		"import":                          "daren import --help",
		"token revoke":                    "daren token revoke --help",
		"import a.csv --platfrom youtube": `did you mean "--platform"?`,
		"demo --lang cn":                  `one of "zh","en" but got "cn"`,
		"init":                            "daren doctor, or use another folder",
		"chat -c inner/daren.yaml":        "there is one in " + o.dir,
		"chat -c inner":                   "Name a file, not a folder",
		"chat --agency mian":              "name one of: main",
		"tool list --as bob":              "daren tool list_members",
		"tool list -c lost.yaml":          "Check store in lost.yaml",
		"tool serch_creators":             "Did you mean search_creators?",
		"tool requirements":               "get_current_requirements or save_current_requirements",
		"tool xyzzy":                      "daren tool list",
		"tool search_creators {limit:5}":  "plain double quotes",
		`tool search_creators {"limt":5}`: "limit (integer",
		"tool search_creators @lost.json": "Check the path's spelling",
		"import lost.csv":                 "Check the path's spelling",
		"backup nowhere/a.backup":         o.path("nowhere") + ": ",
		"backup a.backup -c lost.yaml":    "check store in the config",
		"restore lost.backup":             "Check the path's spelling",
		"eval":                            "set OPENAI_MODEL",
		"eval lst":                        "daren eval --help",
		"login":                           "start daren serve",
		"trace --as viewer":               "name an admin with --as",
		"trace last":                      "daren trace lists them",
	} {
		o.sees(o.fails("", strings.Fields(line)...), next)
	}
}

func TestABusyPortNamesItsKey(t *testing.T) {
	o := newOperator(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	o.must(err)
	defer taken.Close()
	o.install(fmt.Sprintf("members: [{id: admin, role: admin}]\nhttp: {listen: %q}\n", taken.Addr()))
	o.sees(o.fails("", "serve"), taken.Addr().String(), "put another address in http.listen")
}

type writeHook func(string)

func (h writeHook) Write(p []byte) (int, error) { h(string(p)); return len(p), nil }

func TestAWaitForTheStoreIsExplained(t *testing.T) {
	o := newOperator(t)
	o.succeeds("", "init")
	held, err := bolt.Open(t.Context(), o.path("daren.db"))
	o.must(err)
	defer held.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err = run(ctx, &invocation{args: []string{"tool", "list"}, dir: o.dir, out: io.Discard, getenv: o.getenv, errOut: writeHook(func(line string) {
		o.sees(line, "Waiting for another process", o.path("daren.db"))
		interrupt()
	})})
	o.same(fmt.Sprint(err), "interrupted")
}

func TestAToolTakesItsArgumentsFromAFile(t *testing.T) {
	o := newOperator(t)
	o.succeeds("", "init")
	o.write("new.json", "\uFEFF"+`{"customer": "青萝美妆"}`+"\r\n") // as Notepad saves it
	o.sees(o.succeeds("", "tool", "preview_customer_update", "@new.json", "-y"), `"receipt"`, "青萝美妆")
}

func TestHelpAndVersionAnswerToOtherSpellings(t *testing.T) {
	o := newOperator(t)
	o.same(o.succeeds("", "help"), o.succeeds("", "--help"))
	o.same(o.succeeds("", "help", "import"), o.succeeds("", "import", "-h"))
	o.same(o.succeeds("", "--version"), o.succeeds("", "version"))
}

func TestVersionSaysWhatWasRecorded(t *testing.T) {
	o := newOperator(t)
	o.sees(describeBuild(&debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}),
		"daren (development build)\n", "commit        not recorded\n", "store format  2\n")
	o.sees(describeBuild(&debug.BuildInfo{Main: debug.Module{Version: "v1.2.0+dirty"}, Settings: []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123abcd"}, {Key: "vcs.time", Value: "2027-03-01T08:00:00Z"}, {Key: "vcs.modified", Value: "true"},
	}}), "daren v1.2.0+dirty\n", "0123abcd, with uncommitted changes\n", "date          2027-03-01T08:00:00Z\n")
}
