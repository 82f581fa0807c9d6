package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/peterh/liner"
	xterm "golang.org/x/term"

	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
)

type chatCommand struct {
	JSON bool `help:"Read and write one JSON object a line."`
}

func (c chatCommand) Run(ctx context.Context, inv *invocation) error {
	if c.JSON {
		return inv.withApp(ctx, app.TerminalOnly, inv.speakJSON)
	}
	cfg, err := inv.loadConfig()
	if err != nil {
		return err
	}
	tenants := cfg.Tenants()
	tenant := tenants[max(0, slices.IndexFunc(tenants, func(t config.Tenant) bool { return t.Agency.ID == inv.Agency }))]
	return inv.console(ctx, cmp.Or(inv.As, tenant.FirstAdmin()), tenant.Record().Lang, func(ctx context.Context, piped *invocation) error {
		piped.args = append(slices.Clone(inv.args), "--json")
		return piped.withApp(ctx, app.TerminalOnly, piped.speakJSON)
	})
}

func (inv *invocation) speakJSON(ctx context.Context, a *app.App) error {
	tenant, member, err := inv.member(ctx, a)
	if err != nil {
		return err
	}
	return tenant.Terminal.Serve(ctx, term.Session{User: chat.UserID(member.ID), Dir: inv.dir, Now: a.Now}, inv.in, inv.out)
}

// console puts a person in front of speak, which speaks JSON on the invocation that it is given.
func (inv *invocation) console(ctx context.Context, user access.MemberID, l text.Lang, speak func(context.Context, *invocation) error) error {
	console := term.Console{User: chat.UserID(user), Lang: l, Out: inv.out}
	if file, isFile := inv.in.(*os.File); isFile && xterm.IsTerminal(int(file.Fd())) {
		editor := liner.NewLiner()
		defer editor.Close()
		editor.SetCtrlCAborts(true)
		console.ReadLine = func() (string, error) { return prompt(editor, inv.out) }

		// Here Ctrl-C stops a turn, not the program.
		interrupts := make(chan os.Signal, 1)
		signal.Reset(os.Interrupt)
		signal.Notify(interrupts, os.Interrupt)
		defer signal.Stop(interrupts)
		console.Interrupts = interrupts
	} else {
		console.ReadLine = echoedLines(inv.in, inv.out)
	}
	console.Client = term.Connect(func(in io.Reader, out io.Writer) error {
		piped := *inv
		piped.in, piped.out = in, out
		return speak(ctx, &piped)
	})
	return console.Run(ctx)
}

func prompt(editor *liner.State, out io.Writer) (string, error) {
	fmt.Fprintln(out)
	line, err := editor.Prompt("> ")
	if errors.Is(err, liner.ErrPromptAborted) {
		return "", io.EOF
	}
	editor.AppendHistory(line)
	return line, err
}

// echoedLines reads piped input, and shows each line so that the output reads as a conversation.
func echoedLines(in io.Reader, out io.Writer) func() (string, error) {
	lines := bufio.NewReader(in)
	return func() (string, error) {
		line, err := lines.ReadString('\n')
		if line == "" {
			return "", err
		}
		_, err = fmt.Fprintf(out, "\n> %s\n", text.Clip(strings.TrimSpace(line), 200))
		return line, err
	}
}
