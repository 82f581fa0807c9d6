package web

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"daren/agent/trace"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

const listRows = 50

// A list is one page of a log, newest first.
type list[Row any] struct {
	Rows         []Row
	Search       string
	Newer, Older string // the addresses of the pages beside it
}

func (v *visit) pageNumber() int {
	n, _ := strconv.ParseUint(v.r.FormValue("page"), 10, 16) // anything else is the first
	return max(1, int(n))
}

// listOf returns the asked-for page of rows, which start at the log's newest.
func listOf[Row any](v *visit, rows []Row) list[Row] {
	address := func(page int) string {
		query := v.r.URL.Query()
		query.Set("page", strconv.Itoa(page))
		return "?" + query.Encode()
	}
	n := v.pageNumber()
	from, to := min((n-1)*listRows, len(rows)), min(n*listRows, len(rows))
	l := list[Row]{Rows: rows[from:to], Search: v.r.FormValue("q")}
	if n > 1 {
		l.Newer = address(n - 1)
	}
	if to < len(rows) {
		l.Older = address(n + 1)
	}
	return l
}

type auditRow struct {
	records.AuditEntry
	Asked, Decided string // by whom
}

func (v *visit) showAudit() error {
	var rows []auditRow
	search, wanted := strings.ToLower(v.r.FormValue("q")), v.pageNumber()*listRows+1
	if err := v.read(func(_ store.Reader, db *records.Reader) {
		for e := range db.RecentAudit() {
			row := auditRow{e, db.MemberName(e.Requester), db.MemberName(e.DecidedBy)}
			row.At = v.member.Local(e.At)
			words := text.Mask(strings.Join(slices.Concat(e.Shown, e.Tools, []string{row.Asked, row.Decided}), "\n"))
			if !strings.Contains(strings.ToLower(words), search) {
				continue
			}
			if rows = append(rows, row); len(rows) == wanted {
				break
			}
		}
	}); err != nil {
		return err
	}
	return v.show(http.StatusOK, "audit", listOf(v, rows))
}

func (v *visit) traces(fn func(trace.Log)) error {
	return v.read(func(snapshot store.Reader, _ *records.Reader) {
		fn(trace.Log{Snapshot: snapshot, Tenant: v.Tenant, Now: v.member.Local(v.Now()), Unfinished: v.Unfinished(snapshot)})
	})
}

type tracesPage struct {
	list[trace.Summary]
	State  records.TaskState
	States []records.TaskState
}

func (v *visit) showTraces() error {
	page := tracesPage{State: records.TaskState(v.r.FormValue("state")), States: []records.TaskState{
		records.TaskSucceeded, records.TaskWaitingInput, records.TaskFailed, records.TaskTerminated,
		records.TaskPending, records.TaskRunning, records.TaskWaitingTool,
	}}
	if err := v.traces(func(log trace.Log) {
		page.list = listOf(v, log.List(trace.Filter{State: page.State, Text: v.r.FormValue("q"), Limit: v.pageNumber()*listRows + 1}))
	}); err != nil {
		return err
	}
	return v.show(http.StatusOK, "traces", page)
}

type tracePage struct{ trace.Detail }

// Rungs returns what each rung of the ladder supplied.
func (p tracePage) Rungs() (rungs [5][]string) {
	for _, s := range p.Ladder {
		rungs[s.Rung-1] = append(rungs[s.Rung-1], s.What)
	}
	return rungs
}

// Size returns the estimated tokens of a request.
func (p tracePage) Size(request int) int {
	return p.Requests[request].Context.Fixed + p.Requests[request].Context.Varying
}

// Fresh returns the messages of a request that the one before it did not have.
func (p tracePage) Fresh(request int) []trace.Message {
	messages := p.Requests[request].Messages
	if request == 0 {
		return messages
	}
	return slices.DeleteFunc(slices.Clone(messages), func(m trace.Message) bool {
		return slices.ContainsFunc(p.Requests[request-1].Messages, func(old trace.Message) bool { return old.Seq == m.Seq && old.Text == m.Text })
	})
}

func (v *visit) showTrace() error {
	var (
		page   tracePage
		failed error
	)
	if err := v.traces(func(log trace.Log) {
		if _, err := log.Find(v.r.PathValue("id")); err != nil {
			failed = errNotFound
			return
		}
		page.Detail, failed = log.Open(v.r.PathValue("id"))
	}); err != nil {
		return err
	}
	if failed != nil {
		return failed
	}
	return v.show(http.StatusOK, "trace", page)
}
