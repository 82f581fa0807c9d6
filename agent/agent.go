// Package agent is the harness: it gives a model its context and its tools,
// and loops until the model has answered, asked, or proposed.
//
// A turn writes nothing. All that it leaves behind is in its [Outcome], which
// the caller commits together with "this input is done", so a turn that dies
// or is overtaken can simply be run again.
package agent

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"daren/agent/model"
	"daren/agent/prompt"
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/view"
	"daren/skills"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// ErrStopped is the cause with which to cancel a turn that a person stopped.
// The turn then still ends with an outcome.
var ErrStopped = errors.New("stopped by a person")

// Limits bound one turn.
type Limits struct {
	Steps         int           `yaml:"model_steps"`
	Replans       int           `yaml:"replans"` // steps that may follow a failed one
	Time          time.Duration `yaml:"turn_time"`
	HistoryTokens int           `yaml:"history_tokens"` // above it, old turns fold into a summary
}

// Config is what an [Agent] is made of.
type Config struct {
	DB     store.DB
	Gate   *gate.Gate
	Model  *model.Client
	Small  *model.Client // writes summaries; may be Model
	Skills skills.Set
	Limits Limits
	Log    *slog.Logger
	Now    func() time.Time
	// Ended, if set, is shown each turn that reaches its end, before that is committed.
	Ended func(context.Context, records.Task)
}

// An Agent runs turns, of any number of conversations at once.
type Agent struct {
	Config
	recent recent

	mu       sync.Mutex
	prefixes map[kindOfRoom]prefix
	live     map[*turn]Live
}

type kindOfRoom struct {
	tenant access.TenantID
	staff  bool
}

// A prefix is the fixed start of a room's requests.
type prefix struct {
	wire   *model.Prefix
	record records.Prefix
	tools  []*tools.Tool // that it was built from
}

// New returns an agent.
func New(c Config) *Agent {
	return &Agent{Config: c, recent: newRecent(), prefixes: map[kindOfRoom]prefix{}, live: map[*turn]Live{}}
}

func (a *Agent) prefixFor(caller access.Caller) prefix {
	a.mu.Lock()
	defer a.mu.Unlock()
	kind := kindOfRoom{caller.Tenant, caller.Scope.Staff}
	offered := a.Gate.Catalogue(caller.Tenant, caller.Scope)
	if cached, built := a.prefixes[kind]; !built || !slices.Equal(cached.tools, offered) {
		a.prefixes[kind] = a.newPrefix(caller, offered)
	}
	return a.prefixes[kind]
}

func (a *Agent) newPrefix(caller access.Caller, offered []*tools.Tool) prefix {
	system := prompt.ForClients()
	if caller.Scope.Staff {
		system = prompt.ForStaff(a.Skills.Index())
	}
	var catalogue []model.Tool
	for _, tool := range offered {
		if !tool.ButtonOnly {
			description, arguments := tool.Offer()
			catalogue = append(catalogue, model.Tool{Name: tool.Name, Description: description, Schema: arguments})
		}
	}
	record := records.Prefix{System: system, Skills: hash(string(tools.JSON(a.Skills))), Tools: tools.JSON(catalogue)}
	record.Hash = hash(record.System + record.Skills + string(record.Tools))
	return prefix{a.Model.Prefix(system, catalogue), record, offered}
}

func hash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:6])
}

// An Input is one person's request, with what surrounds it.
type Input struct {
	ID    string
	Actor gate.Actor
	Text  string
	// Resumed marks Text as the model's own note of what was left to do after a click.
	Resumed bool
	// Moved marks a message that was said in a room that outsiders can read, and is answered by DM.
	Moved bool

	Group  records.GroupID    // where it was said, if in a group
	Pinned campaign.ProjectID // to that group
	Chosen campaign.ProjectID // with a button

	Quoted     string
	QuotedCard view.View
	Talk       []string // what the group said since Daren last spoke
	Files      []records.Attachment
}

// An Outcome is how a turn ended.
type Outcome struct {
	Reply  string // the model's words, in Markdown, checked
	Notice string // the harness's words, in plain text
	Views  []view.View
	Draft  gate.Draft

	Asked   bool              // the reply is a question
	Private bool              // the input should be answered by DM instead
	Recall  access.ProposalID // an open card to show again, because typing cannot confirm it
	// ModelFailed means that only buttons can help for now.
	ModelFailed bool

	turn *turn
}

// Live is a turn that has not ended.
type Live struct {
	Tenant access.TenantID
	Task   records.Task
}

// Live returns the turns that are running now.
func (a *Agent) Live() []Live {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Values(a.live))
}

func (t *turn) report(state records.TaskState) {
	task := t.task
	task.State, task.Steps = state, nil
	t.mu.Lock()
	defer t.mu.Unlock()
	t.live[t] = Live{t.in.Actor.Member.Tenant, task}
}

func (t *turn) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.live, t)
}
