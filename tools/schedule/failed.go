package schedule

import (
	"context"
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

const (
	failedTool = "list_failed_work"
	retryTool  = "retry_work"
)

// failureLife is how long a failure is shown. After that, running its work would surprise more than help.
const failureLife = 7 * 24 * time.Hour

// TellAdmins makes a runner show a tenant's admins the work that it gives up on.
func (s *Scheduler) TellAdmins(runner *queue.Runner) {
	runner.Handle(queue.GivenUp, queue.Handler{Run: s.tellAdmins})
}

// tellAdmins tells of each kind of work once a day. That also ends the circle when what fails is the telling.
func (s *Scheduler) tellAdmins(ctx context.Context, job *queue.Job) error {
	failed, err := queue.Decode[queue.Failed](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	tenant := records.TenantOf(failed.Work)
	return job.Finish(ctx, func(tx store.Tx) error {
		if failed.Work.Kind == tickWork {
			s.postpone(tx, failed.Work)
		}
		if !queue.First(tx, strings.Join([]string{"failed", string(tenant), string(failed.Work.Kind), failed.At.UTC().Format(time.DateOnly)}, "/")) {
			return nil
		}
		for _, m := range records.Read(tx, access.System(tenant)).Admins() {
			call := view.Call{Tool: failedTool, Args: tools.JSON(tools.None{})}
			s.envOf(tx, m, "", "").Announce(tools.Announcement{As: m.ID, Call: call}, time.Time{})
		}
		return nil
	})
}

func recentFailures(env *tools.Env) []queue.Failed {
	return slices.DeleteFunc(env.DB.Failures(), func(f queue.Failed) bool { return env.Now.Sub(f.At) > failureLife })
}

// A heap is the failures of one kind of work.
type heap struct {
	Kind      store.Kind `json:"kind"`
	Count     int        `json:"count"`
	Reason    string     `json:"reason"` // the latest's
	At        time.Time  `json:"at"`
	Retryable bool       `json:"retryable"`
	IDs       []string   `json:"ids"`
}

type failedData struct {
	Failed []heap `json:"failed"`
}

func heaped(env *tools.Env, failures []queue.Failed) failedData {
	const longestReason = 160
	heaps := []heap{}
	for _, f := range slices.Backward(failures) {
		at := slices.IndexFunc(heaps, func(h heap) bool { return h.Kind == f.Work.Kind && h.Retryable == f.Retryable() })
		if at < 0 {
			reason, _, _ := strings.Cut(f.Reason, "\n") // a stack follows a panic
			at, heaps = len(heaps), append(heaps, heap{
				Kind: f.Work.Kind, Reason: text.Clip(text.Mask(reason), longestReason), At: f.At.In(env.Now.Location()), Retryable: f.Retryable(),
			})
		}
		heaps[at].Count, heaps[at].IDs = heaps[at].Count+1, append(heaps[at].IDs, f.ID)
	}
	return failedData{heaps}
}

func (h heap) row(l text.Lang, number int) view.Row {
	note := ""
	if !h.Retryable {
		note = l.T("failed.not_retryable")
	}
	return view.Row{Row: chat.Row{
		Number: number, Title: string(h.Kind), Facts: l.T("failed.times", h.Count, cadence.Moment(l, h.At)), Detail: text.Dots(h.Reason, note),
	}}
}

func failedCard(env *tools.Env, title string) (view.View, failedData) {
	l, data := env.Lang, heaped(env, recentFailures(env))
	v := view.View{Title: title, Tone: chat.Warning}
	for i, h := range data.Failed {
		if v.Rows = append(v.Rows, h.row(l, i+1)); h.Retryable && len(v.Offers) < maxButtons {
			retry := tools.Button(l.T("failed.retry_number", i+1), retryTool, retryArgs{h.IDs})
			retry.Call.Shown = true
			v.Offers = append(v.Offers, retry)
		}
	}
	return v, data
}

func failedTools() []*tools.Tool {
	return []*tools.Tool{listFailed(), retryFailed()}
}

func listFailed() *tools.Tool {
	return tools.Def[tools.None, tools.None]{
		Name: failedTool, Line: "Show the background work that was given up in the last week.",
		Effect: tools.Read, Role: access.Admin, ButtonOnly: true,
		Run: func(env *tools.Env, _, _ tools.None) (tools.Result, error) {
			v, data := failedCard(env, env.Lang.T("failed.title"))
			if len(v.Rows) == 0 {
				return tools.Result{Quiet: true, Reason: env.Lang.T("failed.none"), Data: tools.JSON(data)}, nil
			}
			return tools.Result{View: v, Data: tools.JSON(data)}, nil
		},
	}.Tool()
}

type retryArgs struct {
	IDs []string `json:"ids"`
}

func retryFailed() *tools.Tool {
	return tools.Def[retryArgs, tools.None]{
		Name: retryTool, Line: "Queue work that was given up again. Work that runs at most once is never retried.",
		Effect: tools.Write, Role: access.Admin, ButtonOnly: true,
		Run: func(env *tools.Env, args retryArgs, _ tools.None) (tools.Result, error) {
			l, retried := env.Lang, env.DB.Retry(args.IDs)
			if len(retried) == 0 {
				return tools.Result{}, fault.New(fault.Conflict, "failed.nothing_to_retry")
			}
			preview, data := view.View{Title: l.T("failed.retry")}, heaped(env, retried)
			for _, h := range data.Failed {
				preview.Rows = append(preview.Rows, h.row(l, 0))
			}
			return tools.Result{View: preview, Confirm: l.T("failed.retry"), Data: tools.JSON(data), ReadBack: func() view.View {
				receipt, left := failedCard(env, l.T("failed.requeued", len(retried)))
				if len(left.Failed) > 0 {
					receipt.Lines = []string{l.T("failed.still")}
				}
				return receipt
			}}, nil
		},
	}.Tool()
}
