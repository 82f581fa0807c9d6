package pgtest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A Cluster is a server of one test's own, on loopback, for tests that stop it.
type Cluster struct {
	URL string

	t        testing.TB
	bin, dir string
	port     int
}

// StartCluster starts a server from the PostgreSQL that is installed, and removes it when the test ends.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the path
	if onPath, err := exec.LookPath("initdb"); err == nil {
		installed = append(installed, onPath)
	}
	if len(installed) == 0 {
		t.Skip("this needs PostgreSQL's initdb and pg_ctl: install PostgreSQL, or use .ci/run")
	}
	dir, err := os.MkdirTemp("", "daren-postgres") //nolint:usetesting // the server's user cannot enter t.TempDir
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	c := &Cluster{t: t, bin: filepath.Dir(installed[len(installed)-1]), dir: dir, port: free.Addr().(*net.TCPAddr).Port}
	c.URL = fmt.Sprintf("postgres://daren@127.0.0.1:%d/postgres?sslmode=disable", c.port)
	if os.Geteuid() == 0 {
		must(t, exec.CommandContext(t.Context(), "chown", "postgres", dir).Run())
	}
	must(t, c.run("initdb", "--no-sync", "--auth=trust", "--username=daren", "--no-locale"))
	must(t, free.Close())
	t.Cleanup(func() { _ = c.run("pg_ctl", "stop", "--mode=immediate") }) // the test may have stopped it
	c.Start()
	return c
}

// Start starts a server that was stopped, and waits until it takes connections.
func (c *Cluster) Start() {
	c.t.Helper()
	// The kernel outlives a crash of the server and keeps its writes, so syncing, which -F turns off, would only slow each recovery.
	options := fmt.Sprintf("-F -c shared_buffers=32MB -h 127.0.0.1 -p %d -k ''", c.port)
	must(c.t, c.run("pg_ctl", "start", "--log", filepath.Join(c.dir, "log"), "-o", options))
}

// Crash stops the server with no checkpoint, so that it must recover when it starts.
func (c *Cluster) Crash() {
	c.t.Helper()
	must(c.t, c.run("pg_ctl", "stop", "--mode=immediate"))
}

func (c *Cluster) run(program string, args ...string) error {
	line := append([]string{filepath.Join(c.bin, program), "-D", filepath.Join(c.dir, "data")}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		line = append([]string{"runuser", "-u", "postgres", "--"}, line...)
	}
	command := exec.CommandContext(context.WithoutCancel(c.t.Context()), line[0], line[1:]...)
	command.Dir = c.dir
	if said, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, said)
	}
	return nil
}
