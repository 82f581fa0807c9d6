package main

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// An advised error is followed by a line that says what to do next.
type advised struct {
	error
	next string
}

func (a advised) Error() string { return a.error.Error() + "\n" + a.next }
func (a advised) Unwrap() error { return a.error }

func withAdvice(err error, next string) error {
	if err == nil || next == "" || errors.Is(err, context.Canceled) {
		return err
	}
	return advised{err, next}
}

// advise adds the next step to the system's errors, which name only a cause. Daren's own give theirs.
func advise(err error) error {
	_, done := errors.AsType[advised](err)
	network, _ := errors.AsType[*net.OpError](err)
	switch {
	case done:
		return err
	case network != nil && network.Op == "listen" && network.Net == "tcp":
		return withAdvice(err, "Stop the program that has this port, or put another address in http.listen.")
	case errors.Is(err, fs.ErrNotExist):
		return withAdvice(err, "Check the path's spelling, and that its folder exists.")
	case errors.Is(err, fs.ErrPermission):
		return withAdvice(err, "Run this as the user who owns it, or choose a path that you may use.")
	case errors.Is(err, syscall.EISDIR):
		return withAdvice(err, "Name a file, not a folder.")
	case errors.Is(err, context.Canceled):
		return errors.New(strings.ReplaceAll(err.Error(), context.Canceled.Error(), "interrupted"))
	default:
		return err
	}
}

// misuse points a wrong command line to the help of the command that it got as far as.
func misuse(err error) error {
	command := "daren"
	if wrong, parsed := errors.AsType[*kong.ParseError](err); parsed && wrong.Context != nil && wrong.Context.Selected() != nil {
		command = wrong.Context.Selected().FullPath()
	}
	// A choice that may be left out has "" among its values.
	cause := strings.Replace(err.Error(), `,"" but got`, " but got", 1)
	return withAdvice(errors.New(cause), command+" --help shows the usage, with examples.")
}
