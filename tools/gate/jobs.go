package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// ProgressKind is the work that says that a proposal's card should be shown again,
// because one of its outside calls has ended. Its body is a [Progress].
func ProgressKind(tenant access.TenantID) store.Kind { return store.Kind("progress/" + tenant) }

// Progress is the body of [ProgressKind] work.
type Progress struct {
	Proposal access.ProposalID `json:"proposal"`
	Final    bool              `json:"final"` // it was the last call
}

// Handle makes a runner do the outside calls that confirmed proposals start.
func (g *Gate) Handle(runner *queue.Runner) {
	for _, job := range g.jobs {
		runner.Handle(tools.PaceKind(job.Kind), queue.Handler{
			Run:     func(ctx context.Context, work *queue.Job) error { return g.pace(ctx, job, work.Work) },
			Crashes: queue.Persistent,
		})
		runner.Handle(job.Kind, queue.Handler{
			Run: func(ctx context.Context, work *queue.Job) error { return g.runJob(ctx, job, work) },
			GiveUp: func(tx store.Tx, w store.Work, _ error) error {
				order, call, err := bindJob(job, w)
				if err != nil {
					return err
				}
				return g.settle(tx, order, call, tools.ErrUnknownOutcome)
			},
		})
	}
}

func bindJob(job tools.Job, w store.Work) (tools.Order, tools.BoundJob, error) {
	order, err := queue.Decode[tools.Order](w)
	if err != nil {
		return order, tools.BoundJob{}, err
	}
	call, err := job.Bind(order)
	return order, call, err
}

func (g *Gate) pace(ctx context.Context, job tools.Job, w store.Work) error {
	order, call, err := bindJob(job, w)
	if err != nil {
		return err
	}
	if stopped, err := g.stopped(ctx, order); err != nil || stopped {
		return err
	}
	return call.Pace(ctx)
}

func (g *Gate) runJob(ctx context.Context, job tools.Job, work *queue.Job) error {
	order, call, err := bindJob(job, work.Work)
	if err != nil {
		return err
	}
	stopped, err := g.stopped(ctx, order)
	if err != nil {
		return err
	}
	outcome := tools.ErrStopped
	if !stopped {
		outcome = g.callOutside(ctx, job.Kind, call)
	}
	return work.Finish(ctx, func(tx store.Tx) error { return g.settle(tx, order, call, outcome) })
}

func (g *Gate) callOutside(ctx context.Context, kind store.Kind, call tools.BoundJob) error {
	ctx, cancel := context.WithTimeout(ctx, g.timeouts.Outside)
	defer cancel()
	err := call.Call(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w: %w", tools.ErrUnknownOutcome, err)
	}
	if err != nil {
		g.log.Warn("an outside call failed", "kind", kind, "err", err)
	}
	return err
}

// stopped reports whether an order's confirmation has been withdrawn, or is too old to act on.
func (g *Gate) stopped(ctx context.Context, order tools.Order) (stopped bool, err error) {
	err = g.db.View(ctx, func(snapshot store.Reader) error {
		p, _, err := granted(snapshot, order)
		stopped = g.now().Sub(p.Decided) > records.ProposalLife || records.Read(snapshot, order.Caller).Stopped(p.ID)
		return err
	})
	return stopped, err
}

// granted returns the confirmation that an order acts under, and the index of the outcome that waits for it.
func granted(snapshot store.Reader, order tools.Order) (records.Proposal, int, error) {
	p, _ := records.Read(snapshot, order.Caller).Proposal(order.Caller.Grant)
	waiting := slices.IndexFunc(p.Outcomes, func(o records.Outcome) bool { return slices.Contains(o.Waiting, order.ID) })
	if p.State != records.Running || waiting < 0 {
		return p, 0, errors.New("an outside call has no confirmation")
	}
	return p, waiting, nil
}

func (g *Gate) settle(tx store.Tx, order tools.Order, call tools.BoundJob, outcome error) error {
	p, at, err := granted(tx, order)
	if err != nil {
		return err
	}
	db := records.Write(tx, access.System(order.Caller.Tenant))
	requester, _ := db.Member(p.Requester)
	approver, _ := db.Member(p.DecidedBy)
	request := tools.Request{Caller: order.Caller, Lang: p.Lang, Now: requester.Local(g.now())}
	env := tools.NewEnv(request, tx, order.ID)
	result := call.Settle(env, outcome)

	waiting := append(slices.DeleteFunc(p.Outcomes[at].Waiting, func(id string) bool { return id == order.ID }), env.Started()...)
	goesOn := len(env.Started()) > 0
	if goesOn && (result.View.IsZero() || db.Stopped(p.ID)) {
		p.Outcomes[at].Waiting = waiting
		db.PutProposal(p)
		return nil
	}
	p.Outcomes[at] = records.Outcome{
		Failed: p.Outcomes[at].Failed || result.Status.Failed(), Partial: result.Status == tools.Partial,
		Reason: result.Reason, Data: result.Data, View: result.View, Waiting: waiting,
	}
	present(&p, approver)
	db.PutProposal(p)
	if !goesOn {
		g.audit(db, p)
	}
	if len(p.Posts) > 0 {
		tx.Enqueue(store.Work{
			Kind: ProgressKind(order.Caller.Tenant), Lane: "proposal/" + string(p.ID),
			Body: store.Encode(tx, Progress{p.ID, p.State != records.Running}),
		})
	}
	return nil
}
