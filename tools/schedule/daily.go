package schedule

import (
	"context"
	"slices"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// A scheduledLook is the body of a daily watch's work.
type scheduledLook struct {
	Caller   access.Caller `json:"caller"`
	Schedule string        `json:"schedule"`
	Order    order         `json:"order"`
}

// startWatch reserves a run's searches and queues it. If it cannot, it says why
// in the run's report. A look that has yet to end stands for this one.
func startWatch(env *tools.Env, sc *records.Schedule, prices tools.Quoted) bool {
	if len(env.DB.SpendsWhere(func(s *records.Spend) bool { return slices.Contains(s.Buying, "watch/"+string(sc.Project)) })) > 0 {
		return true
	}
	p, _ := env.DB.Project(sc.Project)
	o, err := newOrder(env, p, sc.Searches, prices)
	if sc.When.Over(env.Now) {
		err = fault.New(fault.Conflict, "watch.expired")
	}
	if err == nil {
		_, err = o.reserve(env, p, prices)
	}
	if err != nil {
		sc.Run.Report.Trouble = []string{env.Lang.T("watch.not_run"), fault.Say(err, env.Lang)}
		return false
	}
	env.Enqueue(store.Work{Kind: watchWork, Once: true, Body: tools.JSON(scheduledLook{env.Caller, sc.ID, o})})
	return true
}

func (s *Scheduler) runWatch(ctx context.Context, job *queue.Job) error {
	run, err := queue.Decode[scheduledLook](job.Work)
	if err != nil {
		return err
	}
	// The work may have waited out a stop of the process.
	var wanted bool
	if err := s.DB.View(ctx, func(snapshot store.Reader) error {
		books := records.Read(snapshot, run.Caller)
		sc, _ := books.Schedule(run.Schedule)
		_, wanted = standing(books, sc)
		wanted = wanted && !sc.When.Over(s.Now())
		return nil
	}); err != nil {
		return err
	}
	seen, outcome := sighting{}, tools.ErrStopped
	if wanted {
		limited, cancel := context.WithTimeout(ctx, s.Timeout)
		defer cancel()
		seen, outcome = s.look(limited, run.Caller, run.Order)
	}
	return job.Finish(ctx, func(tx store.Tx) error {
		s.finishWatch(tx, run, seen, outcome)
		return nil
	})
}

func (s *Scheduler) watchGivenUp(tx store.Tx, w store.Work, _ error) error {
	run, err := queue.Decode[scheduledLook](w)
	if err == nil {
		s.finishWatch(tx, run, sighting{}, tools.ErrUnknownOutcome)
	}
	return err
}

func (s *Scheduler) finishWatch(tx store.Tx, run scheduledLook, seen sighting, outcome error) {
	env := tools.NewEnv(tools.Request{Caller: run.Caller, Lang: run.Order.Lang, Now: s.Now()}, tx, run.Order.Spend.ID)
	sc, _ := env.DB.Schedule(run.Schedule)
	if _, stands := standing(env.DB.Reader, sc); !stands {
		seen.competitors, seen.videos = nil, nil // nobody is told, so they are still new
		settle(env, run.Order, seen, outcome)
		return
	}
	sc.Run.Report = settle(env, run.Order, seen, outcome)
	if sc.Next.IsZero() || sc.Next.After(env.Now) {
		env.DB.PutSchedule(sc)
	} else {
		arm(env, &sc) // it waited out a stop, and stands for the runs that were missed
	}
	announce(env, sc)
}
