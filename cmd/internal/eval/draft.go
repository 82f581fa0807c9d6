package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"daren/agent/prompt"
	"daren/agent/trace"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/store/records"
	"daren/tools"
)

const draftNotice = `# Drafted from a trace. The checks say what happened: change them to what should have.
# A trace does not hold creators, files, group talk, or clicks on anything but a confirmation card. Add those that matter.
`

// maxDraftTurns is how much of a conversation a draft replays.
const maxDraftTurns = 10

// Draft returns the text of a scenario that replays a task, and the turns of its conversation that led up to it.
func Draft(log trace.Log, tenant config.Tenant, id string) ([]byte, error) {
	last, err := log.Find(id)
	if err != nil {
		return nil, err
	}
	db := records.Read(log.Snapshot, access.System(log.Tenant))
	var tasks []records.Task
	for task := range db.Tasks() {
		if task.Conversation == last.Conversation && task.Scope == last.Scope && !task.Started.After(last.Started) {
			if tasks = append(tasks, task); len(tasks) == maxDraftTurns {
				break
			}
		}
	}
	if len(tasks) == 0 || tasks[0].ID != last.ID {
		return nil, fmt.Errorf("task %s has not ended yet", last.ID)
	}
	slices.Reverse(tasks)

	speaker, _ := db.Member(last.Member)
	d := drafter{db: db, Scenario: Scenario{About: "Replays: " + text.Clip(text.Clean(last.Input), 60), Language: text.EN, Empty: !tenant.Providers.Sample}}
	if speaker.Lang == text.ZH {
		d.Language = text.ZH
	}
	for i, task := range tasks {
		detail, err := log.Open(task.ID)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			d.start(task, detail)
		}
		d.turn(task, detail)
	}
	d.clicksBefore(log.Now)
	if err := d.cast(); err != nil {
		return nil, err
	}
	data, err := yaml.Dump(d.Scenario, yaml.WithLineWidth(-1))
	return append([]byte(draftNotice), data...), err
}

type drafter struct {
	Scenario
	db    *records.Reader
	cards []records.Proposal // decided, and not yet clicked in the draft
	room  chat.RoomID
}

var focusBlock = regexp.MustCompile(`(?s)<focus>\nproject: (.*?)\ncustomer: (.*?)\n(.*?)</focus>`)

// start recreates the project in focus as the model was told of it, since the store may have moved on.
func (d *drafter) start(task records.Task, detail trace.Detail) {
	if strings.Contains(string(task.Conversation), "/group/") {
		d.room = "team"
	}
	var told []string
	for _, r := range detail.Requests {
		for _, m := range r.Messages {
			if slices.ContainsFunc(m.Pieces, func(p prompt.Piece) bool { return p.Source == prompt.Focus }) {
				told = focusBlock.FindStringSubmatch(m.Text)
			}
		}
	}
	if told == nil {
		return
	}
	if d.Focus = told[1]; !d.Empty {
		return
	}
	project := Call{"save_project", JSON(tools.JSON(map[string]string{"customer": told[2], "name": told[1]}))}
	d.Setup = append(d.Setup, Setup{Call: project, User: task.Member})
	if brief := briefArgs(detail.Offered, told[3]); len(brief) > 0 {
		brief["project"] = tools.JSON(told[1])
		d.Setup = append(d.Setup, Setup{Call: Call{saveBrief, JSON(tools.JSON(brief))}, User: task.Member})
	}
}

const saveBrief = "save_current_requirements"

// briefArgs reads "name: value" lines as the arguments that would save them.
func briefArgs(catalogue []trace.Tool, lines string) map[string]json.RawMessage {
	var schema struct {
		Properties map[string]struct{ Type string }
	}
	if i := slices.IndexFunc(catalogue, func(t trace.Tool) bool { return t.Name == saveBrief }); i >= 0 {
		_ = json.Unmarshal(catalogue[i].Schema, &schema) // the harness wrote it
	}
	args := map[string]json.RawMessage{}
	for line := range strings.Lines(lines) {
		switch name, value, _ := strings.Cut(strings.TrimSpace(line), ": "); schema.Properties[name].Type {
		case "array":
			args[name] = tools.JSON(strings.Split(value, ", "))
		case "string":
			args[name] = tools.JSON(value)
		}
	}
	return args
}

func (d *drafter) turn(task records.Task, detail trace.Detail) {
	// A turn that resumes after a click has the model's own note as its input, and belongs to that click.
	clicked := d.clicksBefore(task.Started)
	if !slices.ContainsFunc(clicked.Calls, func(c records.Call) bool { return c.Then != "" && strings.HasPrefix(task.Input, c.Then) }) {
		d.Steps = append(d.Steps, Step{User: chat.UserID(task.Member), Chat: d.room, Say: cmp.Or(task.Input, "(a file)")})
	}
	step := &d.Steps[len(d.Steps)-1]
	for _, r := range detail.Requests {
		reply := Reply{Say: r.Said}
		for i, c := range r.Calls {
			if call := (Call{c.Tool, JSON(c.Args)}); i == 0 {
				reply.Call = call
			} else {
				reply.Also = append(reply.Also, call)
			}
			wanted := tools.Status(c.Status) == tools.NeedsConfirmation
			if wanted && !slices.ContainsFunc(step.Expect.Calls, func(r Route) bool { return r.Tool == c.Tool }) {
				step.Expect.Calls = append(step.Expect.Calls, Route{Tool: c.Tool})
			}
		}
		if reply.Say != "" || reply.Tool != "" {
			step.Script = append(step.Script, reply)
		}
	}
	if task.Question {
		step.Expect.Asks = May
	}
	step.Expect.GivesUp = task.State == records.TaskTerminated
	p, _ := d.db.Proposal(task.Proposal)
	decided := slices.Contains([]records.ProposalState{records.Applied, records.Cancelled}, p.State)
	if decided && !slices.ContainsFunc(d.cards, func(other records.Proposal) bool { return other.ID == p.ID }) {
		d.cards = append(d.cards, p)
	}
}

// clicksBefore adds the decisions that were made before t, and returns the last card.
func (d *drafter) clicksBefore(t time.Time) (last records.Proposal) {
	slices.SortFunc(d.cards, func(a, b records.Proposal) int { return a.Decided.Compare(b.Decided) })
	for len(d.cards) > 0 && !d.cards[0].Decided.After(t) {
		last, d.cards = d.cards[0], d.cards[1:]
		step, applied := Step{User: chat.UserID(last.DecidedBy), Chat: d.room, Click: Regexp{source: string(chat.Reject)}}, []string{}
		if last.State == records.Applied {
			step.Click.source = string(chat.Approve)
			for _, call := range last.Calls {
				applied = append(applied, call.Tool)
			}
		}
		step.Expect.Applied = &applied
		d.Steps = append(d.Steps, step)
	}
	return last
}

// cast lists the people of the draft beside an admin, without their accounts on any platform.
func (d *drafter) cast() error {
	type member struct {
		ID   access.MemberID `yaml:"id"`
		Role access.Role     `yaml:"role"`
	}
	members := []member{{"admin", access.Admin}}
	for _, step := range d.Steps {
		id := access.MemberID(step.User)
		if stored, _ := d.db.Member(id); !slices.ContainsFunc(members, func(m member) bool { return m.ID == id }) {
			members = append(members, member{id, stored.Role})
		}
	}
	for i, m := range members {
		if !m.Role.AtLeast(access.Viewer) { // a config lists only staff
			members[i].Role = access.Viewer
		}
	}
	for i := range d.Setup {
		if by, _ := d.db.Member(d.Setup[i].User); !by.Role.AtLeast(access.Manager) {
			d.Setup[i].User = members[0].ID
		}
	}
	return d.Config.Encode(map[string][]member{"members": members})
}
