package postgres_test

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// marked is a value that a [wire] looks for. It travels together with its COMMIT.
const marked = "the marked value"

// A mishap deals with the marked flight. Both connections are closed after it.
type mishap func(flight []byte, server net.Conn, answered <-chan struct{})

// A wire relays connections to the tests' server, and lets a mishap befall one commit.
type wire struct {
	url    string
	mishap mishap
	struck atomic.Bool
	down   atomic.Bool // new connections are refused
}

func newWire(t *testing.T, address string, m mishap) *wire {
	t.Helper()
	u, err := url.Parse(address)
	must(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	target, query := u.Host, u.Query()
	query.Set("sslmode", "disable")
	u.Host, u.RawQuery = listener.Addr().String(), query.Encode()
	w := &wire{url: u.String(), mishap: m}

	var relays sync.WaitGroup
	relays.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			relays.Go(func() {
				defer client.Close()
				if server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target); err == nil {
					w.relay(client, server)
				}
			})
		}
	})
	t.Cleanup(func() {
		must(t, listener.Close())
		relays.Wait()
	})
	return w
}

func (w *wire) relay(client, server net.Conn) {
	var (
		answers  sync.WaitGroup
		muted    atomic.Bool
		answered = make(chan struct{})
	)
	defer answers.Wait()
	defer server.Close()
	if w.down.Load() {
		return
	}
	answers.Go(func() {
		defer client.Close()
		defer close(answered)
		_, _ = io.Copy(unless{&muted, client}, server)
	})
	for buffer := make([]byte, 64<<10); ; {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		if bytes.Contains(buffer[:n], []byte(marked)) && w.struck.CompareAndSwap(false, true) {
			muted.Store(true)
			w.mishap(buffer[:n], server, answered)
			return
		}
		if _, err := server.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// unless fails its writes once it is muted.
type unless struct {
	muted *atomic.Bool
	to    io.Writer
}

func (u unless) Write(p []byte) (int, error) {
	if u.muted.Load() {
		return 0, io.ErrClosedPipe
	}
	return u.to.Write(p)
}
