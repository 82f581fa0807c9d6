// Package schedule holds the tools for what happens at set times: reminders,
// digests and the competitor watch. It also shows admins the work that failed.
//
// A schedule is a record, and one piece of work that is due at its next time.
// That work runs it and queues the next in one commit, counting from the
// present, so however many runs were missed, one happens. A schedule ends with
// its last day, its project, or its member's place on the staff.
package schedule

import (
	"context"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/view"
	"daren/internal/youtube"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

const (
	saveTool  = "save_schedule"
	listTool  = "list_schedules"
	watchTool = "watch_competitors"
	showTool  = "show_schedule_run"
)

// Config is what a [Scheduler] is made of.
type Config struct {
	DB      store.DB
	Now     func() time.Time
	YouTube map[access.TenantID]*youtube.Client
	Ask     tools.Ask
	Timeout time.Duration // for one run of a watch
}

// A Scheduler runs every tenant's schedules.
type Scheduler struct{ Config }

// New returns a scheduler. Nothing runs until a runner has its handlers.
func New(c Config) *Scheduler { return &Scheduler{c} }

// Area returns the package's tools.
func (s *Scheduler) Area() tools.Area {
	const whenHelp = "at is the user's own clock: HH:MM, or YYYY-MM-DD HH:MM to name the first day. " +
		"repeat is daily, weekdays, weekly, monthly, or days such as mon,thu. until is the last day, as YYYY-MM-DD."
	return tools.Area{
		Tools: append([]*tools.Tool{
			tools.Def[saveArgs, tools.None]{
				Name: saveTool, Line: "Set a reminder or digest, or cancel any schedule.",
				Help: whenHelp, Effect: tools.Write, Role: access.Manager, Run: save,
			}.Tool(),
			tools.Def[tools.None, tools.None]{
				Name: listTool, Line: "Show schedules and failed work.",
				Effect: tools.Read, Role: access.Viewer, Run: list,
			}.Tool(),
			tools.Def[watchArgs, tools.Quoted]{
				Name: watchTool, Line: "Find competitors' new YouTube videos: now, or with at, daily.",
				Help: whenHelp, Effect: tools.Paid, Role: access.Manager, Prepare: s.priceWatch, Run: s.watch,
			}.Tool(),
			tools.Def[showArgs, tools.None]{
				Name: showTool, Line: "Show what a schedule's latest run has to say.",
				Effect: tools.Read, Role: access.Viewer, ButtonOnly: true, Run: showRun,
			}.Tool(),
		}, failedTools()...),
		Jobs: []tools.Job{s.lookNow().Job()},
	}
}

const (
	tickWork  store.Kind = "schedule"
	watchWork store.Kind = "schedule-watch"
)

// Handle makes a runner run the schedules. A process that is about to exit
// should not call it, and leaves them queued for one that stays.
func (s *Scheduler) Handle(runner *queue.Runner) {
	runner.Handle(tickWork, queue.Handler{Run: s.runTick})
	runner.Handle(watchWork, queue.Handler{Run: s.runWatch, GiveUp: s.watchGivenUp, Workers: 2})
}

// A tick is the body of the work that is due at a schedule's next time.
type tick struct {
	Tenant   access.TenantID `json:"tenant"`
	Schedule string          `json:"schedule"`
	Next     time.Time       `json:"next,omitzero"` // if the schedule's differs, it was changed and has another tick
}

// afterlife is how long a schedule that has ended is kept, for its last post to be made from.
const afterlife = 30 * 24 * time.Hour

// arm saves a schedule with its next time, and queues the tick for it.
func arm(env *tools.Env, sc *records.Schedule) {
	sc.Next = sc.When.After(env.Now)
	env.DB.PutSchedule(*sc)
	due := sc.Next
	if due.IsZero() {
		due = env.Now.Add(afterlife)
	}
	env.Enqueue(store.Work{Kind: tickWork, Body: tools.JSON(tick{env.Caller.Tenant, sc.ID, sc.Next}), Due: due})
}

// standing returns the member whom a schedule acts as, unless it has lapsed.
func standing(db *records.Reader, sc records.Schedule) (access.Member, bool) {
	member, _ := db.Member(sc.Member)
	project, found := db.Project(sc.Project)
	return member, member.Role.AtLeast(access.Manager) && (sc.Project == "" || found && !project.Closed)
}

// envOf returns an environment in which to act as a member, under a confirmation.
func (s *Scheduler) envOf(tx store.Tx, m access.Member, grant access.ProposalID, seed string) *tools.Env {
	caller := m.Caller(access.Staff())
	caller.Grant = grant
	return tools.NewEnv(tools.Request{Caller: caller, Lang: m.Lang, Now: m.Local(s.Now())}, tx, seed)
}

func (s *Scheduler) runTick(ctx context.Context, job *queue.Job) error {
	t, err := queue.Decode[tick](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	prices := s.prices(ctx, t.Tenant)
	return job.Finish(ctx, func(tx store.Tx) error {
		books := records.Write(tx, access.System(t.Tenant))
		sc, found := books.Schedule(t.Schedule)
		member, stands := standing(books.Reader, sc)
		switch {
		case !found || !sc.Next.Equal(t.Next):
		case !stands || sc.Next.IsZero():
			books.DeleteSchedule(sc.ID)
		default:
			run(s.envOf(tx, member, sc.Grant, sc.ID+sc.Next.String()), sc, prices)
		}
		return nil
	})
}

// postpone queues a tick that was given up for its schedule's next time, since
// only a tick queues the next. If an admin retries it first, this copy does nothing.
func (s *Scheduler) postpone(tx store.Tx, w store.Work) {
	t, _ := queue.Decode[tick](w) // one that cannot be read names no schedule
	sc, _ := records.Read(tx, access.System(t.Tenant)).Schedule(t.Schedule)
	if due := sc.When.After(s.Now()); !due.IsZero() {
		tx.Enqueue(store.Work{Kind: tickWork, Body: w.Body, Due: due})
	}
}

func run(env *tools.Env, sc records.Schedule, prices tools.Quoted) {
	sc.Run = records.Run{Due: sc.Next, Before: sc.Run.Funnels}
	underWay := false
	switch sc.Kind {
	case records.Digest:
		sc.Run.Funnels = funnels(env, sc)
	case records.Watch:
		underWay = startWatch(env, &sc, prices)
	}
	if arm(env, &sc); !underWay {
		announce(env, sc)
	}
}

// announce posts a schedule's latest run where the schedule was confirmed, or else in its member's DM.
func announce(env *tools.Env, sc records.Schedule) {
	call := view.Call{Tool: showTool, Args: tools.JSON(showArgs{sc.ID})}
	env.Announce(tools.Announcement{As: sc.Member, Place: env.DB.PlaceOf(sc.Grant), Call: call}, time.Time{})
}

// card returns an empty card about a project, which may be none.
func card(env *tools.Env, title string, id campaign.ProjectID) view.View {
	if p, found := env.DB.Project(id); found {
		return env.Card(title, p)
	}
	return view.View{Title: title}
}
