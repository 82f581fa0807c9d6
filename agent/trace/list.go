package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

// A Log is one tenant's tasks at one moment.
type Log struct {
	Snapshot store.Reader
	Tenant   access.TenantID
	Now      time.Time // in the reader's time zone
	// Unfinished is the tasks that are not stored yet. Of two with one id, the later counts.
	Unfinished []records.Task
}

func (l Log) db() *records.Reader { return records.Read(l.Snapshot, access.System(l.Tenant)) }

// A Summary is a task without its requests.
type Summary struct {
	ID           string                 `json:"id"`
	Conversation records.ConversationID `json:"conversation"`
	Member       access.MemberID        `json:"member"`
	Started      time.Time              `json:"started"`
	Took         time.Duration          `json:"took"`
	State        records.TaskState      `json:"state"`
	Reason       string                 `json:"reason,omitempty"`
	// Card is what has become of the proposal that the task ended on.
	Card      records.ProposalState `json:"card,omitempty"`
	DecidedBy access.MemberID       `json:"decided_by,omitempty"`
	Input     string                `json:"input"`
	Reply     string                `json:"reply,omitempty"`
	Chosen    []string              `json:"tools_chosen,omitempty"`
	Usage
}

// Expired is the state of a card that nobody decided in time.
const Expired records.ProposalState = "expired"

func (l Log) summarise(t records.Task) Summary {
	s := Summary{
		ID: t.ID, Conversation: t.Conversation, Member: t.Member, Started: t.Started.In(l.Now.Location()), Took: t.Took,
		State: t.State, Reason: text.Mask(t.Reason), Input: t.Input, Reply: t.Reply, Usage: UsageOf(t.Steps...),
	}
	if p, found := l.db().Proposal(t.Proposal); found {
		if s.Card, s.DecidedBy = p.State, p.DecidedBy; p.State == records.Open && p.Expired(l.Now) {
			s.Card = Expired
		}
	}
	for _, step := range t.Steps {
		for _, call := range step.Calls {
			if !slices.Contains(s.Chosen, call.Tool) {
				s.Chosen = append(s.Chosen, call.Tool)
			}
		}
	}
	return s
}

// A Filter picks tasks. Its zero value picks them all.
type Filter struct {
	State        records.TaskState
	Member       access.MemberID
	Conversation string // part of its id
	Tool         string // that was chosen
	Text         string // in the input or the reply
	Since        time.Duration
	Limit        int
}

func (f Filter) picks(s Summary) bool {
	return cmp.Or(f.State, s.State) == s.State && cmp.Or(f.Member, s.Member) == s.Member &&
		strings.Contains(string(s.Conversation), f.Conversation) && (f.Tool == "" || slices.Contains(s.Chosen, f.Tool)) &&
		strings.Contains(strings.ToLower(s.Input+"\n"+s.Reply), strings.ToLower(f.Text))
}

// tasks yields the unfinished tasks and then the stored ones, newest first.
func (l Log) tasks(yield func(records.Task) bool) {
	var unfinished []records.Task
	for _, t := range l.Unfinished {
		unfinished = append(slices.DeleteFunc(unfinished, func(other records.Task) bool { return other.ID == t.ID }), t)
	}
	slices.SortFunc(unfinished, func(a, b records.Task) int { return b.Started.Compare(a.Started) })
	for _, t := range unfinished {
		if !yield(t) {
			return
		}
	}
	l.db().Tasks()(yield)
}

// List returns the tasks that f picks: those that have not ended, and then the rest, newest first.
func (l Log) List(f Filter) Summaries {
	picked := Summaries{}
	for t := range l.tasks {
		ended := !slices.ContainsFunc(l.Unfinished, func(u records.Task) bool { return u.ID == t.ID })
		if ended && f.Since > 0 && l.Now.Sub(t.Started) > f.Since {
			break
		}
		if s := l.summarise(t); f.picks(s) {
			if picked = append(picked, s); len(picked) == f.Limit {
				break
			}
		}
	}
	return picked
}

// Last names the newest task wherever an id is wanted.
const Last = "last"

// Find returns the task whose id starts with prefix.
func (l Log) Find(prefix string) (records.Task, error) {
	var found []records.Task
	for t := range l.tasks {
		if prefix == Last || t.ID == prefix {
			return t, nil
		}
		if strings.HasPrefix(t.ID, prefix) {
			found = append(found, t)
		}
	}
	switch len(found) {
	case 0:
		return records.Task{}, fmt.Errorf("there is no task %q; daren trace lists them", prefix)
	case 1:
		return found[0], nil
	default:
		return records.Task{}, fmt.Errorf("%d tasks start with %q: give more of the id", len(found), prefix)
	}
}
