package chaos

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A process is one run of daren serve.
type process struct {
	*agency
	cmd   *exec.Cmd
	ended chan struct{}
	kill  func()
}

// serve starts daren, and passes each line that it logs to log. It fails the test if daren stops by itself.
func (a *agency) serve(log func(string), env ...string) *process {
	p := &process{agency: a, ended: make(chan struct{})}
	p.cmd = daren.Command(a.t, a.dir, append(env, "TMPDIR="+a.dir), "serve")
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stderr, err := p.cmd.StderrPipe()
	must(a.t, err)
	must(a.t, p.cmd.Start())
	go func() {
		defer close(p.ended)
		var last string
		for lines := bufio.NewScanner(stderr); lines.Scan(); log(last) {
			last = lines.Text()
		}
		if _ = p.cmd.Wait(); p.cmd.ProcessState.Exited() {
			a.t.Errorf("daren stopped by itself, with %v: %s", p.cmd.ProcessState, last)
		}
		a.cpu.Add(int64(p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()))
	}()
	p.kill = sync.OnceFunc(func() {
		_ = p.cmd.Process.Kill() // it has been reported if it was dead
		<-p.ended
	})
	a.t.Cleanup(p.kill)
	return p
}

func (a *agency) log(line string) { a.t.Log(line) }

// limit sets one of the process's resource limits, in a way that can be undone.
func (p *process) limit(resource int, most uint64) {
	if err := unix.Prlimit(p.cmd.Process.Pid, resource, &unix.Rlimit{Cur: most, Max: unix.RLIM_INFINITY}, nil); err != nil {
		p.t.Error(err)
	}
}

// megabytes reads a line of the kernel's status of the process, such as RssAnon.
func (p *process) megabytes(field string) int {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(p.cmd.Process.Pid) + "/status")
	must(p.t, err)
	kilobytes, err := strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]))
	must(p.t, err)
	return kilobytes >> 10
}
