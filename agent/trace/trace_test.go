package trace_test

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/agent/prompt"
	"daren/agent/trace"
	"daren/internal/access"
	"daren/store"
	"daren/store/bolt"
	"daren/store/records"
	"daren/tools"
)

func noon() time.Time { return time.Date(2026, time.October, 12, 12, 0, 0, 0, time.UTC) }

// reading stores what write writes, and gives read its log.
func reading(t *testing.T, write func(*records.Writer), read func(trace.Log)) {
	t.Helper()
	t.Parallel()
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if err := db.Update(t.Context(), func(tx store.Tx) error {
		write(records.Write(tx, access.System("main")))
		read(trace.Log{Snapshot: tx, Tenant: "main", Now: noon()})
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func entry(role, text string, pieces ...prompt.Piece) records.Entry {
	return records.Entry{Dialect: "generic/chat", Pieces: tools.JSON(pieces), Message: tools.JSON(map[string]string{"role": role, "content": text})}
}

func piece(source prompt.Source, tokens int) prompt.Piece {
	return prompt.Piece{Source: source, Tokens: tokens}
}

func TestListFilters(t *testing.T) {
	searched := []records.TaskStep{{Calls: []records.TaskCall{{Tool: "search_creators", Args: json.RawMessage(`{}`)}}}}
	reading(t, func(w *records.Writer) {
		w.PutProposal(records.Proposal{ID: "old", State: records.Open, At: noon().Add(-30 * time.Hour)})
		for _, task := range []records.Task{
			{ID: "aa1", Member: "mia", Conversation: "slack/dm/1", State: records.TaskWaitingInput, Proposal: "old", Started: noon().Add(-30 * time.Hour)},
			{ID: "aa2", Member: "li", Conversation: "feishu/group/2", State: records.TaskSucceeded, Steps: searched, Started: noon().Add(-time.Hour)},
			{ID: "b", Member: "mia", Conversation: "slack/dm/1", State: records.TaskFailed, Input: "Budget\x1b[2J?", Started: noon()},
		} {
			w.PutTask(task, records.Prefix{})
		}
	}, func(log trace.Log) {
		log.Unfinished = []records.Task{{ID: "c", State: records.TaskPending}, {ID: "c", State: records.TaskWaitingTool}}
		for filter, want := range map[trace.Filter]string{
			{}: "c b aa2 aa1", {Limit: 2}: "c b", {Since: 2 * time.Hour}: "c b aa2", {Member: "mia"}: "b aa1", {Conversation: "feishu"}: "aa2",
			{State: records.TaskPending}: "", {State: records.TaskWaitingTool}: "c", {Tool: "search_creators"}: "aa2", {Text: "budget"}: "b",
		} {
			var ids []string
			for _, task := range log.List(filter) {
				ids = append(ids, task.ID)
			}
			same(t, strings.Join(ids, " "), want)
		}
		if shown := log.List(trace.Filter{}).String(); !strings.Contains(shown, "(card expired)") || strings.Contains(shown, "\x1b") {
			t.Errorf("the list is:\n%q", shown)
		}
		if _, err := log.Find("aa"); err == nil || !strings.Contains(err.Error(), "2 tasks") {
			t.Errorf("a prefix of two tasks gave %v", err)
		}
		log.Tenant, log.Unfinished = "other", nil
		same(t, log.List(trace.Filter{}), trace.Summaries{})
	})
}

func TestTaskContent(t *testing.T) {
	for resultTokens, want := range map[int][]string{
		18: nil, // 60 of 100
		19: {"request 2: task content is 59% of the non-fixed context, under 60%; the rest is tool_result 19, focus 15, group_talk 5, now 2"},
	} {
		t.Run(strconv.Itoa(resultTokens), func(t *testing.T) {
			reading(t, func(w *records.Writer) {
				w.PutSummary("c", 4, []records.Entry{entry("user", "earlier", piece(prompt.Summary, 8))})
				w.PutEntries("c", 4, []records.Entry{
					entry("user", "one", piece(prompt.Now, 2), piece(prompt.Focus, 15), piece(prompt.Memory, 10), piece(prompt.Message, 5)),
					entry("tool", "rows", piece(prompt.ToolResult, resultTokens)),
					entry("assistant", "found", piece(prompt.Reply, 5)),
					entry("user", "two", piece(prompt.Now, 2), piece(prompt.Focus, 25), piece(prompt.Talk, 5), piece(prompt.Message, 5)),
					entry("assistant", "Which?", piece(prompt.Reply, 2)),
				})
				w.PutTask(records.Task{
					ID: "t", Conversation: "c", Scope: access.Staff(), From: 7, Started: noon(), Prefix: "p", State: records.TaskWaitingInput,
					Steps: []records.TaskStep{{Summary: true}, {Sent: records.Window{From: 4, To: 8}}},
				}, records.Prefix{Hash: "p", System: strings.Repeat("word", 1000), Tools: json.RawMessage(`[]`)})
			}, func(log trace.Log) {
				d, err := log.Open("t")
				if err != nil {
					t.Error(err)
					return
				}
				r := d.Requests[1]
				same(t, d.Warnings, want)
				same(t, []int{r.Context.Fixed, r.Context.Varying, r.Context.Task}, []int{1001, 82 + resultTokens, 60})
				same(t, r.Said, "Which?")
				same(t, d.Ladder, []trace.Supply{
					{Rung: 1, What: "summary"}, {Rung: 1, What: "earlier turns"}, {Rung: 1, What: "group_talk"}, {Rung: 1, What: "message"},
					{Rung: 2, What: "memory from an earlier turn"}, {Rung: 2, What: "focus"},
					{Rung: 4, What: "now"}, {Rung: 5, What: "a question in the reply"},
				})
				same(t, strings.Contains(d.Text(false), "\nWARNING: request 2"), want != nil)
			})
		})
	}
}

func TestATaskInAClientsRoomIsReadUnderItsScope(t *testing.T) {
	scope := access.Scope{Customer: "fernway"}
	reading(t, func(w *records.Writer) {
		w.PutEntries("c", 0, []records.Entry{entry("user", "said while the room was staff only", piece(prompt.Message, 5))})
		w.PutTask(records.Task{ID: "t", Conversation: "c", Scope: scope, Started: noon(), Steps: []records.TaskStep{{Sent: records.Window{To: 1}}}}, records.Prefix{})
	}, func(log trace.Log) {
		d, err := log.Open("t")
		if err != nil || len(d.Requests[0].Messages) > 0 {
			t.Errorf("got %+v, %v; want none of the other scope's messages", d.Requests, err)
		}
		if _, err := log.Diff(trace.Pair[string]{"t", "t"}); err == nil {
			t.Error("tasks with no stored request were compared")
		}
	})
}
