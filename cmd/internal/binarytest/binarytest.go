// Package binarytest builds daren, for tests that run it.
package binarytest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// A Binary is built when a test first needs it. The zero value is ready.
type Binary struct {
	// AsReleased builds it without cgo. Otherwise it is linked from what the tests have
	// compiled, since on a slow machine compiling it all again outlasts their timeout.
	AsReleased bool

	once sync.Once
	dir  string
	err  error
}

// Command returns a command that ends with the test, and runs in dir with no environment but env.
func (b *Binary) Command(t testing.TB, dir string, env []string, args ...string) *exec.Cmd {
	t.Helper()
	if b.once.Do(func() { b.err = b.build() }); b.err != nil {
		t.Fatal(b.err)
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(b.dir, "daren"), args...)
	cmd.Dir, cmd.Env = dir, env
	return cmd
}

func (b *Binary) build() (err error) {
	if b.dir, err = os.MkdirTemp("", "daren-binary"); err != nil {
		return err
	}
	// The tests may be those of another module, which knows only some of Daren's dependencies.
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "daren").Output()
	if err != nil {
		return fmt.Errorf("find the module daren: %w", err)
	}
	build := exec.Command("go", "build", "-C", strings.TrimSpace(string(root)), "-o", b.dir, "./cmd/daren")
	if b.AsReleased || strings.Contains(os.Getenv("GOFLAGS"), "-race") { // the detector would outgrow the memory limits
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=")
	}
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build daren: %w\n%s", err, output)
	}
	return nil
}

// Run runs a package's tests, and then removes the binary. It is for TestMain.
func (b *Binary) Run(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(b.dir) // it is in the temporary folder
}
