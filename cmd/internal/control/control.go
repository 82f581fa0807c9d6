// Package control lets the process that holds the store run other processes'
// commands, over a local socket that only its owner can open.
package control

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"

	"daren/internal/fault"
)

// A Request is a command line, and the folder in which it was typed.
type Request struct {
	Args []string
	Dir  string
}

// A Handler runs a request with the caller's standard input and output. Its context ends if the caller goes.
type Handler func(ctx context.Context, r Request, in io.Reader, out io.Writer) error

// maxSocketPath is the shortest limit on a socket's path among the systems that Daren runs on.
const maxSocketPath = 100

func folder(storePath string) string      { return storePath + ".run" }
func addressFile(storePath string) string { return filepath.Join(folder(storePath), "address") }

// A Listener is the socket of one store.
type Listener struct {
	socket  net.Listener
	folders []string
}

// Listen opens the socket of a store that the caller holds, replacing what a dead process left.
func Listen(storePath string) (*Listener, error) {
	dir, err := filepath.Abs(folder(storePath))
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
		return nil, fmt.Errorf("make the socket's folder: %w", err)
	}
	l := &Listener{folders: []string{dir}}
	if len(dir) > maxSocketPath-len("/socket") {
		if dir, err = os.MkdirTemp("", "daren"); err != nil {
			return nil, err
		}
		l.folders = append(l.folders, dir)
	}
	address := filepath.Join(dir, "socket")
	if l.socket, err = net.Listen("unix", address); err != nil {
		return nil, err
	}
	return l, cmp.Or(os.Chmod(address, 0o600), os.WriteFile(addressFile(storePath), []byte(address), 0o600))
}

// Drain takes no more requests, so that Serve returns once those under way have ended.
func (l *Listener) Drain() error { return l.socket.Close() }

// Serve runs requests until ctx ends, then waits for them and removes the socket.
func (l *Listener) Serve(ctx context.Context, handle Handler) error {
	var requests sync.WaitGroup
	defer func() {
		requests.Wait()
		for _, dir := range l.folders {
			_ = os.RemoveAll(dir) // the next Listen would
		}
	}()
	defer context.AfterFunc(ctx, func() { _ = l.socket.Close() })()
	for {
		switch conn, err := l.socket.Accept(); {
		case err == nil:
			requests.Go(func() { answer(ctx, conn, handle) })
		case errors.Is(err, net.ErrClosed):
			return nil
		default:
			return errors.Join(fmt.Errorf("accept on the control socket: %w", err), l.socket.Close())
		}
	}
}

func answer(ctx context.Context, conn net.Conn, handle Handler) {
	var listening sync.WaitGroup
	defer listening.Wait()
	defer conn.Close()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	received, sent := gob.NewDecoder(conn), gob.NewEncoder(conn)
	var r Request
	if received.Decode(&r) != nil {
		return // someone only looked whether anyone is here
	}
	in, input := io.Pipe()
	defer in.Close()
	defer context.AfterFunc(ctx, func() { input.CloseWithError(errGone) })()
	listening.Go(func() {
		if _, err := copyFrames(input, received); err == nil {
			_ = input.Close()
			_ = received.Decode(new(frame)) // no more are sent, so this waits for the caller to go
		}
		hangUp()
	})

	end := frame{Done: true}
	if err := handle.safely(ctx, r, in, frameWriter{sent}); err != nil {
		end.Error = err.Error()
	}
	_ = sent.Encode(end) // the caller may have gone
}

// safely keeps one command's panic from stopping the server.
func (h Handler) safely(ctx context.Context, r Request, in io.Reader, out io.Writer) (err error) {
	defer fault.Recover(&err, "panic")
	return h(ctx, r, in, out)
}

// A Conn leads to the process that holds a store.
type Conn struct{ socket net.Conn }

// Dial connects to the process that holds a store, if one does and serves it.
func Dial(storePath string) (conn *Conn, served bool) {
	address, err := os.ReadFile(addressFile(storePath))
	if err != nil {
		return nil, false
	}
	socket, err := net.Dial("unix", string(address))
	if err != nil {
		return nil, false
	}
	return &Conn{socket}, true
}

// Close hangs up.
func (c *Conn) Close() error { return c.socket.Close() }

// Run has the holder run a request, and returns its error. In may be nil.
func (c *Conn) Run(ctx context.Context, r Request, in io.Reader, out io.Writer) error {
	defer context.AfterFunc(ctx, func() { _ = c.Close() })()
	sent := gob.NewEncoder(c.socket)
	// A read of standard input cannot be cancelled, so this ends with the input or the process.
	// A write fails only when the holder has gone, which the reading below reports.
	go func() {
		if sent.Encode(r) == nil && in != nil {
			_, _ = io.Copy(frameWriter{sent}, in)
		}
		_ = sent.Encode(frame{Done: true})
	}()
	switch end, err := copyFrames(out, gob.NewDecoder(c.socket)); {
	case errors.Is(err, errGone):
		return cmp.Or(ctx.Err(), errors.New("the process that held the store stopped: check whether this took effect before you run it again"))
	case end.Error != "":
		return errors.New(end.Error)
	default:
		return err
	}
}
