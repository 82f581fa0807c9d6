// Package control lets the process that holds the store run other processes'
// commands, over a local socket that only its owner can open.
package control

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
)

// A Request is a command line, and the folder in which it was typed.
type Request struct {
	Args []string
	Dir  string
}

// A Handler runs a request with the caller's standard input and output.
type Handler func(ctx context.Context, r Request, in io.Reader, out io.Writer) error

// A frame carries output or, last of all, how the command ended.
type frame struct {
	Output []byte
	Done   bool
	Error  string
}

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
		conn, err := l.socket.Accept()
		if ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return fmt.Errorf("accept on the control socket: %w", err)
		}
		requests.Go(func() { answer(ctx, conn, handle) })
	}
}

func answer(ctx context.Context, conn net.Conn, handle Handler) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	in, out := bufio.NewReader(conn), &frameWriter{frames: gob.NewEncoder(conn)}
	var r Request
	line, err := in.ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &r) != nil {
		return // someone only looked whether anyone is here
	}
	end := frame{Done: true}
	if err := handle(ctx, r, in, out); err != nil {
		end.Error = err.Error()
	}
	_ = out.frames.Encode(end) // the caller may have gone
}

type frameWriter struct{ frames *gob.Encoder }

func (w *frameWriter) Write(p []byte) (int, error) { return len(p), w.frames.Encode(frame{Output: p}) }

// A Conn leads to the process that holds a store.
type Conn struct{ socket *net.UnixConn }

// Dial connects to the process that holds a store, if one does and serves it.
func Dial(storePath string) (conn *Conn, served bool) {
	address, err := os.ReadFile(addressFile(storePath))
	if err != nil {
		return nil, false
	}
	socket, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: string(address), Net: "unix"})
	return &Conn{socket}, err == nil
}

// Close hangs up.
func (c *Conn) Close() error { return c.socket.Close() }

// Run has the holder run a request, and returns its error. In may be nil.
func (c *Conn) Run(ctx context.Context, r Request, in io.Reader, out io.Writer) error {
	defer context.AfterFunc(ctx, func() { _ = c.Close() })()
	if err := json.NewEncoder(c.socket).Encode(r); err != nil {
		return err
	}
	if in != nil {
		// A read of standard input cannot be cancelled, so this ends with the input or the process.
		go func() {
			_, _ = io.Copy(c.socket, in)
			_ = c.socket.CloseWrite()
		}()
	}
	for frames := gob.NewDecoder(c.socket); ; {
		var f frame
		if err := frames.Decode(&f); err != nil {
			return cmp.Or(ctx.Err(), errors.New("the process that held the store stopped: check whether this took effect before you run it again"))
		}
		switch _, err := out.Write(f.Output); {
		case err != nil && !f.Done:
			return err
		case f.Error != "":
			return errors.New(f.Error)
		case f.Done:
			return nil
		}
	}
}
