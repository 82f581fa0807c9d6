package setup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"daren/bot/platform"
)

// A prompter reads answers from a terminal or a pipe, one a line.
type prompter struct {
	lines    *bufio.Reader
	terminal *os.File // nil for a pipe
	out      io.Writer
}

func newPrompter(in io.Reader, out io.Writer) *prompter {
	p := &prompter{lines: bufio.NewReader(in), out: out}
	if file, isFile := in.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

func (p *prompter) ask(ctx context.Context, q platform.Question) (string, error) {
	for refused := false; ; refused = true {
		fmt.Fprint(p.out, q.Text+": ")
		line, err := p.read(ctx, q.Secret)
		if p.terminal == nil || q.Secret || err != nil {
			fmt.Fprintln(p.out) // no Enter was echoed
		}
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return "", err
		}
		// After a wrong answer, silence must not choose the default.
		if answer := strings.TrimSpace(line); q.Accepts(answer) && (answer != "" || !refused || !ended) {
			return answer, nil
		}
		if ended {
			return "", errors.New("the input ended with no usable answer. " + q.Hint)
		}
		fmt.Fprintln(p.out, q.Hint)
	}
}

func (p *prompter) read(ctx context.Context, secret bool) (string, error) {
	readLine := func() (string, error) { return p.lines.ReadString('\n') }
	if secret && p.terminal != nil {
		fd := int(p.terminal.Fd())
		echoing, err := term.GetState(fd)
		if err != nil {
			return "", err
		}
		defer func() { _ = term.Restore(fd, echoing) }() // Ctrl-C must not leave the terminal mute
		readLine = func() (string, error) {
			line, err := term.ReadPassword(fd)
			return string(line), err
		}
	}

	var (
		line string
		err  error
		done = make(chan struct{})
	)
	// A read of standard input cannot be cancelled, so this ends with the input or the process.
	go func() {
		defer close(done)
		line, err = readLine()
	}()
	select {
	case <-done:
		return line, err
	case <-ctx.Done():
		return "", errors.New("interrupted")
	}
}
