package storetest

import (
	"context"
	"encoding/json"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"daren/store"
	"daren/store/queue"
)

const (
	stepped store.Kind = "stepped"
	// patience only turns a hang into a failure.
	patience = 30 * time.Second
)

// A rig runs a queue on a clock that stands still, and lets a test play each attempt.
type rig struct {
	subject
	// handler is for [stepped] work. It has one worker, so an attempt that
	// begins shows that the one before it has been wholly recorded.
	handler  queue.Handler
	elapsed  atomic.Int64
	attempts chan attempt
	runners  sync.WaitGroup
}

// An attempt lasts until the test ends it, as in a process that may have hung.
type attempt struct {
	*queue.Job
	ctx     context.Context
	outcome chan func() error
}

func (a attempt) end(err error) { a.outcome <- func() error { return err } }

func newRig(s subject) *rig {
	r := &rig{subject: s, attempts: make(chan attempt, 100)}
	r.handler = queue.Handler{Workers: 1, Run: r.hold, GiveUp: func(tx store.Tx, w store.Work, why error) error {
		reason, _, _ := strings.Cut(why.Error(), "\n")
		put(tx, "told/"+nameOf(w)+": "+reason)
		return nil
	}}
	s.Cleanup(r.runners.Wait)
	return r
}

func (r *rig) hold(ctx context.Context, job *queue.Job) error {
	a := attempt{job, ctx, make(chan func() error, 1)}
	r.attempts <- a
	select {
	case outcome := <-a.outcome:
		return outcome()
	case <-r.Context().Done():
		return r.Context().Err()
	}
}

func (r *rig) now() time.Time {
	return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(r.elapsed.Load()))
}

// A process is a runner that is at work.
type process struct {
	*queue.Runner
	stop    func() // does not wait
	stopped chan struct{}
}

// start runs [stepped] work, and any further kinds in the same way.
func (r *rig) start(kinds ...store.Kind) process {
	ctx, stop := context.WithCancel(r.Context())
	p := process{r.newRunner(), stop, make(chan struct{})}
	for _, kind := range append(kinds, stepped) {
		p.Handle(kind, r.handler)
	}
	r.runners.Go(func() {
		defer close(p.stopped)
		p.Run(ctx)
	})
	return p
}

func (r *rig) newRunner() *queue.Runner {
	return queue.NewRunner(r.db, slog.New(slog.DiscardHandler), r.now)
}

// restart abandons a process with its attempts unfinished, as a crash does.
func (r *rig) restart(dead process) process {
	dead.stop()
	r.must(r.newRunner().Reclaim(r.Context()))
	return r.start()
}

// work returns work with a name such as "a1", whose letter is its lane.
func work(name string) store.Work {
	return store.Work{Kind: stepped, Lane: name[:1], Body: json.RawMessage(strconv.Quote(name))}
}

func with(w store.Work, change func(*store.Work)) store.Work {
	change(&w)
	return w
}

func nameOf(w store.Work) string { return strings.Trim(string(w.Body), `"`) }

func (r *rig) enqueue(all ...store.Work) {
	r.Helper()
	r.update(func(tx store.Tx) {
		for _, w := range all {
			tx.Enqueue(w)
		}
	})
}

// advance moves the clock, and has the runner look.
func (r *rig) advance(d time.Duration) {
	r.elapsed.Add(int64(d))
	r.enqueue(store.Work{Kind: "unhandled"})
}

func await[T any](r *rig, c <-chan T) (value T) {
	r.Helper()
	select {
	case value = <-c:
	case <-time.After(patience):
		r.Fatal("nothing happened")
	}
	return value
}

// next returns the attempt that begins next, which must be at the named work.
func (r *rig) next(name string) attempt {
	r.Helper()
	a := await(r, r.attempts)
	if got := nameOf(a.Work); got != name {
		r.Fatalf("%s ran, and not %s", got, name)
	}
	return a
}

// idle shows that nothing is due: it would have run before the second of two probes.
func (r *rig) idle() {
	r.Helper()
	for range 2 {
		r.enqueue(work("~probe"))
		r.next("~probe").end(nil)
	}
}

// left returns the names of the work that has not finished, probes aside.
func (r *rig) left() (names []string) {
	r.view(func(snapshot store.Reader) {
		for _, w := range queue.Waiting(snapshot, stepped) {
			if name := nameOf(w); name != "~probe" {
				names = append(names, name)
			}
		}
	})
	return names
}
