package outreach

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

const (
	manageTool   = "manage_outreach"
	maxNoteRunes = 300
)

type action string

const (
	hold      action = "hold"
	resume    action = "resume"
	stop      action = "stop"
	contacted action = "contacted"
	replied   action = "replied"
	optedOut  action = "opted_out"
	allow     action = "allow"
)

// titles returns what the action is called on its card, and on its receipt.
func (a action) titles(l text.Lang) (asking, done string) {
	switch a {
	case hold:
		return l.T("manage.hold"), l.T("manage.held")
	case resume:
		return l.T("manage.resume"), l.T("manage.resumed")
	case stop:
		return l.T("manage.stop"), l.T("manage.stopped")
	case contacted:
		return l.T("manage.contacted"), l.T("manage.logged")
	case replied:
		return l.T("manage.replied"), l.T("manage.logged")
	case optedOut:
		return l.T("manage.opted_out"), l.T("manage.logged")
	default:
		return l.T("manage.allow"), l.T("manage.allowed")
	}
}

// brakes reports whether the action can be taken for a whole project at once.
func (a action) brakes() bool { return a == hold || a == resume || a == stop }

type manageArgs struct {
	Project  string   `json:"project,omitempty"`
	Action   action   `json:"action" enum:"hold,resume,stop,contacted,replied,opted_out,allow"`
	Creators []string `json:"creators,omitempty"`
	Note     string   `json:"note,omitempty"`
}

func manageTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[manageArgs, tools.None]{
		Name: manageTool, Line: "Steer outreach (default: all), or log contact by hand.",
		Help:   "contacted, replied and opted_out log what happened outside the mailbox. allow lifts an opt-out or a bounce, and needs a note.",
		Effect: tools.Write, Role: access.Manager, Run: manage,
	}.Tool()}
}

// manageButton leads to a card of its own. With no creator it is for everyone.
func manageButton(label string, p campaign.Project, a action, creators ...string) view.Offer {
	return tools.Button(label, manageTool, manageArgs{Project: string(p.ID), Action: a, Creators: creators})
}

func manage(env *tools.Env, args manageArgs, _ tools.None) (tools.Result, error) {
	p, err := env.ProjectOf(args.Project, args.Creators...)
	if err != nil {
		return tools.Result{}, err
	}
	l, note := env.Lang, text.Clip(text.Clean(args.Note), maxNoteRunes)
	creators, err := env.Creators(p.ID, args.Creators)
	threads := threadsOf(env, p, creators)
	switch {
	case err != nil:
		return tools.Result{}, err
	case args.Action == allow && note == "":
		return tools.Result{}, fault.New(fault.Invalid, "manage.needs_note")
	case len(creators) == 0 && !args.Action.brakes():
		return tools.Result{}, fault.New(fault.Invalid, "manage.needs_creators")
	case len(creators) == 0:
		threads = env.DB.Threads(p.ID)
	}

	asking, done := args.Action.titles(l)
	result := tools.Result{View: env.Card(asking, p), Confirm: asking}
	var changed []outreach.Thread
	for _, t := range threads {
		before, live := t.Status(env.Now), t.Live()
		if err := args.Action.apply(env, p, t, note); err != nil {
			return tools.Result{}, err
		}
		if stored, found := env.DB.Thread(p.ID, t.Creator); found {
			t = stored
		}
		if live || !args.Action.brakes() {
			changed = append(changed, t)
			result.View.Rows = append(result.View.Rows, row(env, t, change(l, before, t.Status(env.Now))))
		}
	}
	if len(changed) == 0 {
		return tools.Result{}, fault.New(fault.Conflict, "manage.nothing_left")
	}
	if args.Action == resume {
		result.Creators = len(changed) // anyone who may write may also brake
	}
	slices.SortFunc(result.View.Rows, byNumber)
	result.View.Lines, result.View.Notes = nonEmpty(note), nonEmpty(args.Action.consequence(l))
	result.Data = tools.JSON(newBoardData(env, p, changed))
	result.ReadBack = func() view.View {
		if len(creators) == 1 {
			return subject{p, creators[0], changed[0]}.card(env, done)
		}
		return board(env, done, p, changed)
	}
	return result, nil
}

func change(l text.Lang, before, after outreach.Status) string {
	if before == after {
		return after.Say(l)
	}
	return before.Say(l) + " → " + after.Say(l)
}

func (a action) consequence(l text.Lang) string {
	switch a {
	case stop:
		return l.T("manage.stop_note")
	case optedOut:
		return l.T("manage.opted_out_note")
	case allow:
		return l.T("manage.allow_note")
	default:
		return ""
	}
}

// apply brakes even a thread that has nothing left to send, so that what a card
// for everyone writes does not change as mail goes on leaving.
func (a action) apply(env *tools.Env, p campaign.Project, t outreach.Thread, note string) error {
	c, _ := env.DB.Creator(t.Creator)
	now := env.Now.UTC()
	switch a {
	case stop:
		env.DB.StopOutreach(p.ID, t.Creator, now)
	case hold:
		if len(t.Letters) > 0 && !t.Brake.Final {
			t.Brake = outreach.Brake{At: now}
			env.DB.PutThread(t)
		}
	case resume:
		if t.Brake.Holds() {
			t.Brake = outreach.Brake{}
			env.DB.PutThread(t)
			remind(env, t)
		}
	case optedOut:
		optOut(env.DB, t, now)
	case allow:
		lift(env.DB, c)
	default:
		return a.log(env, subject{p, c, t}, note)
	}
	return nil
}

// log records what a person did, or heard, outside the mailbox.
func (a action) log(env *tools.Env, s subject, note string) error {
	t, now := s.thread, env.Now.UTC()
	if _, found := env.DB.CandidateOf(s.project.ID, s.creator); !found {
		return fault.New(fault.Conflict, "manage.not_candidate", s.creator.Name)
	}
	if a == replied {
		t.Receive(outreach.Reply{Key: env.NewID(), At: now, Text: note})
		env.DB.PutThread(t)
		return nil
	}
	if why := forbidden(env.DB.Reader, s.project, s.creator, ""); why != "" {
		return fault.New(fault.Conflict, "outreach.left_out", s.creator.Name, why)
	}
	if t.Upcoming() == nil && !t.Underway() {
		t.Begin(withReminders([]outreach.Letter{approved(env, 0)}))
	}
	if next := t.Upcoming(); next != nil && next.ByHand() {
		t.Owner, t.Hours = env.Caller.Member, ownHours(env)
	}
	t.Log(outreach.Attempt{By: env.Caller.Member, At: now, Note: note})
	env.DB.PutThread(t)
	remind(env, t)
	return nil
}

// lift takes a creator off the do-not-contact list. Nothing that was dropped comes back.
func lift(db *records.Writer, c creator.Creator) {
	db.LiftBars(c, records.Addresses(c))
	for _, t := range db.ThreadsOf(c) {
		db.LiftBars(c, t.Addresses())
		t.OptIn()
		db.PutThread(t)
	}
}

func nonEmpty(lines ...string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
