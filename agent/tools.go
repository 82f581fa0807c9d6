package agent

import (
	"encoding/json"
	"slices"
	"strings"

	"daren/agent/ground"
	"daren/agent/model"
	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/skills"
	"daren/store/records"
	"daren/tools"
)

// The tools that act on the turn itself.
const (
	askUser         = "ask_user"
	loadSkill       = "load_skill"
	answerPrivately = "answer_privately"
)

const maxOptions = 6

type askArgs struct {
	Question string   `json:"question"`
	Needs    string   `json:"needs,omitempty" jsonschema:"brief field, project, customer or other"`
	Options  []string `json:"options,omitempty"`
}

type question struct {
	askArgs
	Known string `json:"known,omitempty"` // what the focus holds for Needs
}

type skillArgs struct {
	Name string `json:"name"`
}

type skillData struct {
	Name string `json:"name"`
	Body string `json:"body"`
}

// Area returns the harness's own tools.
func Area(set skills.Set) tools.Area {
	return tools.Area{Tools: []*tools.Tool{
		tools.Def[askArgs, tools.None]{
			Name: askUser, Line: "Ask what only the user can decide.",
			Effect: tools.Read, Role: access.Client, ClientSafe: true, Run: runAsk,
		}.Tool(),
		tools.Def[skillArgs, tools.None]{
			Name: loadSkill, Line: "Read a skill.", Effect: tools.Read, Role: access.Viewer,
			Run: func(_ *tools.Env, args skillArgs, _ tools.None) (tools.Result, error) {
				skill, found := set.Find(args.Name)
				if !found {
					return tools.Result{}, fault.New(fault.NotFound, "turn.no_skill", set.Index())
				}
				return tools.Result{Data: tools.JSON(skillData{skill.Name, skill.Body}), Gist: skill.Body}, nil
			},
		}.Tool(),
		tools.Def[struct{}, tools.None]{
			Name: answerPrivately, Line: "Move a staff member's request to their DM, where everything is available. Ends the turn.",
			Effect: tools.Read, Role: access.Viewer, ClientOnly: true,
			Run: func(*tools.Env, struct{}, tools.None) (tools.Result, error) {
				return tools.Result{Gist: "It is being answered by DM."}, nil
			},
		}.Tool(),
	}}
}

func runAsk(env *tools.Env, args askArgs, _ tools.None) (tools.Result, error) {
	if ground.AsksForID(args.Question) || strings.HasSuffix(strings.ToLower(args.Needs), "_id") {
		return tools.Result{}, fault.New(fault.Invalid, "turn.no_ids")
	}
	result := tools.Result{Data: tools.JSON(question{args, known(env, args.Needs)})}
	for _, option := range args.Options[:min(len(args.Options), maxOptions)] {
		answer := &view.Answer{Text: text.Clean(option)}
		if args.Needs == "project" {
			project, _ := env.Project(option) // an option that names no one project is just words
			answer.Project = project.ID
		}
		if answer.Text != "" {
			result.View.Offers = append(result.View.Offers, view.Offer{Label: answer.Text, Answer: answer})
		}
	}
	return result, nil
}

func known(env *tools.Env, needs string) string {
	project, found := env.DB.Project(env.Focus.Project)
	if !found {
		return ""
	}
	if needs == "project" || needs == "customer" {
		return env.DB.Label(project)
	}
	for _, field := range env.DB.Brief(project.ID).Fields() {
		if field.Name == needs {
			return field.Exact
		}
	}
	return ""
}

// intercept gives the harness's own tools their effect on the turn.
func (t *turn) intercept(call model.Call, result tools.Result, traced *records.TaskCall) tools.Result {
	if result.Status != tools.OK {
		return result
	}
	switch call.Name {
	case answerPrivately:
		t.out.Private = true
	case loadSkill:
		var skill skillData
		_ = json.Unmarshal(result.Data, &skill) // the tool's own JSON
		if slices.Contains(t.conversation.Skills, skill.Name) {
			return tools.Result{Status: tools.OK, Gist: "Already loaded, above."}
		}
		t.conversation.Skills = append(t.conversation.Skills, skill.Name)
	case askUser:
		var q question
		_ = json.Unmarshal(result.Data, &q) // likewise
		inDoubt := q.Needs == "project" && t.lookalikes != nil
		if q.Known != "" && !inDoubt && !slices.Contains(t.deflected, q.Needs) {
			t.deflected, traced.Deflected = append(t.deflected, q.Needs), true
			return tools.Result{Status: tools.OK, Gist: "Not asked, because it is known. " + q.Needs + ": " + q.Known +
				"\nCarry on with that. Ask again only if the user must decide something about it."}
		}
		if t.out.Asked {
			return tools.Result{Status: tools.OK, Gist: "Not shown: one question at a time."}
		}
		// A failed tool needs no mention here, because the harness reports it beside the question.
		findings := slices.DeleteFunc(t.check(q.Question), func(f ground.Finding) bool { return f.Kind == ground.Silence })
		if t.out.Reply = ground.Strike(q.Question, findings); strings.TrimSpace(t.out.Reply) == "" || len(findings) > 0 && !t.repaired {
			t.repaired, t.out.Reply = true, ""
			return tools.Result{Status: tools.Failed, Reason: "The question was not shown. " + ground.Repair(findings), Code: fault.Invalid}
		}
		t.out.Asked, result.Gist = true, questionIsShown
	}
	return result
}
