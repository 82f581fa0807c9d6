package queue

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"daren/store"
)

const (
	// With a poll and a wait for the store, a dead process's work is taken over within 30 seconds.
	leaseTime = 24 * time.Second
	// The clock can jump and a commit can fail, so look again even when nothing signals.
	pollEvery = time.Second
	// Nothing signals that another process has finished some work.
	settleEvery = 100 * time.Millisecond
)

// A Handler does one kind of work.
type Handler struct {
	// Run should end with [Job.Finish]; if it returns nil without, that is done
	// for it. After an error the work is tried again later.
	Run func(context.Context, *Job) error
	// GiveUp, if set, tells a person that the work will not be tried again, in
	// the transaction that removes it.
	GiveUp func(tx store.Tx, w store.Work, why error) error
	// Tries bounds the attempts that end in an error. The default is 5.
	Tries int
	// Workers bounds the jobs that run at once. Each kind has its own, so
	// slow turns cannot starve clicks. The default is 64.
	Workers int
	// Owner, if set, says whose some work is. One owner gets an eighth of the workers.
	Owner func(store.Work) string
	// Turn, if set, returns the id of the turn that some work is, for every line that is logged about it.
	Turn func(store.Work) string
	// Crashes bounds the attempts that the process does not survive. The default is 3.
	Crashes int
}

// A Runner runs the kinds of work that it has handlers for, and leaves the rest.
type Runner struct {
	db       store.DB
	log      *slog.Logger
	now      func() time.Time
	handlers map[store.Kind]Handler
	wake     chan struct{}
	line     line // touched only by Run
	guest    bool

	mu       sync.Mutex
	running  map[string]*Job // by lane
	progress chan struct{}   // closed and replaced whenever a job ends
	awaited  map[string]int  // how many calls of Settle wait for each cause
}

// NewRunner returns a runner with no handlers.
func NewRunner(db store.DB, log *slog.Logger, now func() time.Time) *Runner {
	return &Runner{
		db: db, log: log, now: now,
		handlers: map[store.Kind]Handler{},
		wake:     make(chan struct{}, 1),
		running:  map[string]*Job{},
		progress: make(chan struct{}),
		awaited:  map[string]int{},
	}
}

// Handle registers a handler. It must be called before Run.
func (r *Runner) Handle(kind store.Kind, h Handler) {
	h.Tries, h.Workers, h.Crashes = cmp.Or(h.Tries, 5), cmp.Or(h.Workers, 64), cmp.Or(h.Crashes, 3)
	r.handlers[kind] = h
}

// BeGuest makes the runner take only the work that a call of Settle waits for. It is
// for a process that will soon end, beside others that stay. It must be called before Run.
func (r *Runner) BeGuest() { r.guest = true }

// wanted returns those of heads that this runner should take.
func (r *Runner) wanted(snapshot store.Reader, heads []head) []head {
	if !r.guest {
		return heads
	}
	r.mu.Lock()
	causes := slices.Collect(maps.Keys(r.awaited))
	r.mu.Unlock()
	lanes := map[string]bool{}
	for _, cause := range causes {
		for k := range snapshot.Scan(store.Under(key("cause", cause))) {
			lanes[k.Parts()[3]] = true
		}
	}
	return slices.DeleteFunc(heads, func(h head) bool { return !lanes[h.lane] })
}

// await notes that somebody waits for a cause, until they call done.
func (r *Runner) await(cause string) (done func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.awaited[cause]++; r.guest {
		r.look()
	}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.awaited[cause]--; r.awaited[cause] == 0 {
			delete(r.awaited, cause)
		}
	}
}

// Reclaim ends every lease at once. Only a process that has the store to
// itself may call it: then any lease is that of a process which died.
func (r *Runner) Reclaim(ctx context.Context) error {
	return r.db.Update(ctx, func(tx store.Tx) error {
		for l := range store.Each[lane](tx, store.Under(key("lane"))) {
			if l.Lease != "" {
				l.reschedule(tx, time.Unix(0, 0))
			}
		}
		return nil
	})
}

// Run works until ctx ends, then waits for its jobs. Those are cancelled and
// will run again, except Once work, which is left to finish.
func (r *Runner) Run(ctx context.Context) {
	var jobs, renewer sync.WaitGroup
	renewing, stopRenewing := context.WithCancel(context.WithoutCancel(ctx))
	renewer.Go(func() { r.keepLeases(renewing) })
	defer func() {
		jobs.Wait() // which may take longer than a lease
		stopRenewing()
		renewer.Wait()
	}()
	for {
		claimed, pause, err := r.claim(ctx)
		if err != nil && ctx.Err() == nil {
			r.log.Error("claim work", "err", err)
		}
		for _, job := range claimed {
			jobs.Go(func() { r.attempt(ctx, job) })
		}
		select {
		case <-ctx.Done():
			return
		case <-r.db.Enqueued():
		case <-r.wake:
		case <-time.After(pause):
		}
	}
}

// Settle waits until no work that this runner handles is left with the given
// cause, or with any cause if that is empty.
func (r *Runner) Settle(ctx context.Context, cause string) error {
	defer r.await(cause)()
	prefix := key("cause")
	if cause != "" {
		prefix = prefix.With(cause)
	}
	for {
		r.mu.Lock()
		progress := r.progress
		r.mu.Unlock()
		left := false
		err := r.db.View(ctx, func(snapshot store.Reader) error {
			for _, kind := range snapshot.Scan(store.Under(prefix)) {
				if _, left = r.handlers[store.Kind(kind)]; left {
					break
				}
			}
			return nil
		})
		if err != nil || !left {
			return err
		}
		select {
		case <-progress:
		case <-time.After(settleEvery): // another replica may have done it
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Runner) ended(job *Job) {
	r.mu.Lock()
	delete(r.running, job.Lane)
	close(r.progress)
	r.progress = make(chan struct{})
	r.mu.Unlock()
	r.look()
}

// look has Run look for work.
func (r *Runner) look() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}
