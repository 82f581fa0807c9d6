// Command daren is a creator-marketing delivery agent for Feishu, Slack and the terminal.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"daren/cmd/internal/app"
	"daren/internal/access"
)

const usualConfig = "daren.yaml"

type cli struct {
	Config string          `short:"c" default:"${config}" help:"The config file."`
	As     access.MemberID `placeholder:"USER" help:"Act as this member (default: the first admin)."`
	Agency access.TenantID `placeholder:"ID" help:"Act in this agency (default: the first)."`

	Demo   demoCommand   `cmd:"" group:"Starting:" help:"Chat with a sample agency in a temporary store."`
	Init   initCommand   `cmd:"" group:"Starting:" help:"Write daren.yaml, and create the store beside it."`
	Doctor doctorCommand `cmd:"" group:"Starting:" help:"Check the config, the store, the model, the platforms and the providers."`
	Serve  serveCommand  `cmd:"" group:"Starting:" help:"Run every configured surface and the background work."`

	Chat   chatCommand   `cmd:"" group:"Working:" help:"Chat in the terminal."`
	Import importCommand `cmd:"" group:"Working:" help:"Import a creator sheet: xlsx, CSV or TSV."`
	Tool   toolCommand   `cmd:"" group:"Working:" help:"Run a tool and print JSON. \"tool list\" lists them."`
	Login  loginCommand  `cmd:"" group:"Working:" help:"Print a one-time link that signs a member in to the browser."`
	Logout logoutCommand `cmd:"" group:"Working:" help:"Sign a member out of every browser."`
	MCP    mcpCommand    `cmd:"" group:"Working:" name:"mcp" help:"Serve the tools over MCP on standard input and output."`
	Token  tokenCommand  `cmd:"" group:"Working:" help:"Make, list and revoke the tokens that MCP clients sign in with."`

	Trace   traceCommand   `cmd:"" group:"Upkeep:" help:"List tasks, or show what the model saw in one."`
	Eval    evalCommand    `cmd:"" group:"Upkeep:" help:"Run scenarios against a model, and grade them."`
	Backup  backupCommand  `cmd:"" group:"Upkeep:" help:"Write the whole store to a file, even while serving."`
	Restore restoreCommand `cmd:"" group:"Upkeep:" help:"Load a backup into the store."`
	Release releaseCommand `cmd:"" group:"Upkeep:" help:"Let the work that a restore has held go on."`
	Erase   eraseCommand   `cmd:"" group:"Upkeep:" help:"Erase one creator's personal data."`
	Version versionCommand `cmd:"" group:"Upkeep:" help:"Print the version, the commit and the store's format."`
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
	command, err := inv.parse()
	if command == nil {
		return err
	}
	command.BindTo(ctx, (*context.Context)(nil))
	return advise(command.Run(inv))
}

// parse reads the command line. It returns no command if it has only printed help.
func (inv *invocation) parse() (*kong.Context, error) {
	inv.cli = &cli{}
	helped := false
	parser, err := kong.New(inv.cli,
		kong.Name("daren"),
		kong.Description(overview),
		kong.Vars{"config": usualConfig},
		kong.Writers(inv.out, inv.errOut),
		kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 120}),
	)
	if err != nil {
		return nil, err
	}
	command, err := parser.Parse(respell(inv.args))
	switch {
	case helped:
		return nil, nil
	case err != nil:
		return nil, misuse(err)
	default:
		return command, nil
	}
}

// respell takes the other ways in which people ask for help or the version.
func respell(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case args[0] == "--version":
		return []string{"version"}
	default:
		return args
	}
}

// path resolves a path as it was typed, even when another process runs the command.
func (inv *invocation) path(typed string) string {
	if filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(inv.dir, typed)
}
