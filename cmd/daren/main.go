// Command daren is a creator-marketing delivery agent for Feishu, Slack and the terminal.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/alecthomas/kong"

	"daren/cmd/internal/app"
	"daren/internal/access"
)

type cli struct {
	Config string          `short:"c" default:"daren.yaml" help:"The config file."`
	As     access.MemberID `placeholder:"USER" help:"Act as this member (default: the first admin)."`
	Agency access.TenantID `placeholder:"ID" help:"Act in this agency (default: the first)."`

	Demo    demoCommand    `cmd:"" help:"Chat with a sample agency in a temporary store."`
	Init    initCommand    `cmd:"" help:"Write daren.yaml, and create the store beside it."`
	Serve   serveCommand   `cmd:"" help:"Run every configured surface and the background work."`
	Chat    chatCommand    `cmd:"" help:"Chat in the terminal."`
	Tool    toolCommand    `cmd:"" help:"Run a tool and print JSON. \"tool list\" lists them."`
	Import  importCommand  `cmd:"" help:"Import a creator sheet: xlsx, CSV or TSV."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"Serve the tools over MCP on standard input and output."`
	Token   tokenCommand   `cmd:"" help:"Make, list and revoke the tokens that MCP clients sign in with."`
	Login   loginCommand   `cmd:"" help:"Print a link that signs the member that --as names in to the browser, once."`
	Logout  logoutCommand  `cmd:"" help:"Sign the member that --as names out of every browser."`
	Doctor  doctorCommand  `cmd:"" help:"Check the config, the store, the model, the platforms and the providers."`
	Trace   traceCommand   `cmd:"" help:"List tasks, or show what the model saw in one."`
	Eval    evalCommand    `cmd:"" help:"Run scenarios against a model, and grade them."`
	Backup  backupCommand  `cmd:"" help:"Write the whole store to a file, even while serving."`
	Restore restoreCommand `cmd:"" help:"Load a backup into the store."`
	Release releaseCommand `cmd:"" help:"Let the work that a restore has held go on."`
	Erase   eraseCommand   `cmd:"" help:"Erase one creator's personal data."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// An invocation is one command line, and the world that it runs in.
type invocation struct {
	*cli
	args   []string
	dir    string
	in     io.Reader
	out    io.Writer
	errOut io.Writer
	getenv func(string) string
	// host is set when this process holds the store and runs another's command.
	host *app.App
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal does not wait
	dir, err := os.Getwd()
	if err == nil {
		err = run(ctx, &invocation{args: os.Args[1:], dir: dir, in: os.Stdin, out: os.Stdout, errOut: os.Stderr, getenv: os.Getenv})
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "daren:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, inv *invocation) error {
	inv.cli = &cli{}
	helped := false
	parser, err := kong.New(inv.cli,
		kong.Name("daren"),
		kong.Description("Daren takes creator-marketing projects from brief to shortlist, in Feishu, Slack and the terminal."),
		kong.Writers(inv.out, inv.errOut),
		kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if err != nil {
		return err
	}
	if len(inv.args) == 0 {
		inv.args = []string{"--help"}
	}
	command, err := parser.Parse(inv.args)
	switch {
	case helped:
		return nil
	case err != nil:
		return errors.New(err.Error() + " (daren --help shows the usage)")
	default:
		return command.Run(inv)
	}
}

// path resolves a path as it was typed, even when another process runs the command.
func (inv *invocation) path(typed string) string {
	if filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(inv.dir, typed)
}
