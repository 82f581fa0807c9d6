package control

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) string { return filepath.Join(t.TempDir(), "daren.db") }

// serve returns the function that stops the holder and waits for it.
func serve(t *testing.T, store string, handle Handler) (stop func()) {
	l, err := Listen(store)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := l.Serve(ctx, handle); err != nil {
			t.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return stop
}

func dial(t *testing.T, store string) *Conn {
	t.Helper()
	conn, served := Dial(store)
	if !served {
		t.Fatal("the store is not served")
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func echo(_ context.Context, r Request, in io.Reader, out io.Writer) error {
	fmt.Fprintf(out, "%q in %s: ", r.Args, r.Dir)
	_, err := io.Copy(out, in)
	return err
}

func TestCommandRunsInTheHolder(t *testing.T) {
	t.Parallel()
	long := filepath.Join(t.TempDir(), strings.Repeat("很长的文件夹", 10))
	must(t, os.Mkdir(long, 0o700))
	for _, store := range []string{newStore(t), filepath.Join(long, "daren.db")} {
		stop := serve(t, store, echo)
		input := strings.Repeat("华为\n", 200_000)
		var out bytes.Buffer
		must(t, dial(t, store).Run(t.Context(), Request{Args: []string{"a\nb", "\xb5"}, Dir: "/here"}, strings.NewReader(input), &out))
		if want := `["a\nb" "\xb5"] in /here: ` + input; out.String() != want {
			t.Errorf("got %d bytes that start %.40q", out.Len(), &out)
		}
		must(t, dial(t, store).Run(t.Context(), Request{}, nil, io.Discard)) // no input reads as empty

		socket, err := os.ReadFile(addressFile(store))
		must(t, err)
		made := []string{string(socket), filepath.Dir(string(socket)), addressFile(store), folder(store)}
		for _, path := range made {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is not its owner's alone: %v, %v", path, info, err)
			}
		}
		stop()
		for _, path := range made {
			if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s was left behind", path)
			}
		}
	}
}

func TestFailuresReachTheCallerAndSpareTheHolder(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	serve(t, store, func(_ context.Context, r Request, _ io.Reader, _ io.Writer) error {
		if r.Dir == "panic" {
			panic("oops")
		}
		return errors.New("no such tool")
	})
	must(t, dial(t, store).Close()) // only looks
	for _, c := range [][2]string{{"panic", "panic: oops"}, {"error", "no such tool"}} {
		err := dial(t, store).Run(t.Context(), Request{Dir: c[0]}, strings.NewReader("never read"), io.Discard)
		if !strings.HasPrefix(fmt.Sprint(err), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

func TestCallerThatHangsUpEndsItsCommand(t *testing.T) {
	t.Parallel()
	open, keyboard := io.Pipe()
	defer keyboard.Close()
	for _, in := range []io.Reader{nil, open} {
		store, ended := newStore(t), make(chan struct{})
		caller, interrupt := context.WithCancel(t.Context())
		serve(t, store, func(ctx context.Context, _ Request, in io.Reader, _ io.Writer) error {
			defer close(ended)
			interrupt()
			_, err := io.ReadAll(in)
			<-ctx.Done()
			return err
		})
		if err := dial(t, store).Run(caller, Request{}, in, io.Discard); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		<-ended
	}
}

func TestHolderThatDies(t *testing.T) {
	t.Parallel()
	store := newStore(t)
	dying, err := Listen(store)
	must(t, err)
	conn := dial(t, store)
	accepted, err := dying.socket.Accept()
	must(t, err)
	must(t, errors.Join(accepted.Close(), dying.socket.Close())) // and its folder stays

	if err := conn.Run(t.Context(), Request{}, nil, io.Discard); !strings.Contains(fmt.Sprint(err), "check whether this took effect") {
		t.Errorf("got %v", err)
	}
	if _, served := Dial(store); served {
		t.Error("a dead holder seems to serve")
	}
	serve(t, store, echo)
	must(t, dial(t, store).Run(t.Context(), Request{}, nil, io.Discard))
}
