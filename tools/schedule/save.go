package schedule

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

const (
	maxSchedules = 50 // for one member
	maxTextRunes = 300
	longestQuote = 40
)

type whenArgs struct {
	At     string `json:"at,omitempty" jsonschema:"[YYYY-MM-DD] HH:MM"`
	Repeat string `json:"repeat,omitempty"`
	Until  string `json:"until,omitempty"`
}

// The values of the argument "kind" that ask for a digest.
const (
	projectDigest = "project_digest"
	myDigest      = "my_digest"
)

type saveArgs struct {
	Kind string `json:"kind,omitempty" enum:"reminder,project_digest,my_digest"`
	whenArgs
	Text    string `json:"text,omitempty"`
	Project string `json:"project,omitempty"`
	Cancel  string `json:"cancel,omitempty" jsonschema:"its words"`
}

func save(env *tools.Env, args saveArgs, _ tools.None) (result tools.Result, err error) {
	var project campaign.Project
	// Only a project's digest takes the focus: a reminder should not end with a project that it never named.
	if args.Kind != myDigest && args.Project != "" || args.Kind == projectDigest {
		if project, err = env.OpenProject(args.Project); err != nil {
			return result, err
		}
	}
	if args.Cancel != "" {
		return cancel(env, args.Cancel, project.ID)
	}
	sc := records.Schedule{Kind: records.Reminder, Project: project.ID, Text: text.Clean(args.Text)}
	if args.Kind == projectDigest || args.Kind == myDigest {
		sc.Kind, sc.Text = records.Digest, ""
		args.At, args.Repeat = cmp.Or(args.At, "09:00"), cmp.Or(args.Repeat, "daily")
	} else if sc.Text == "" || text.Clip(sc.Text, maxTextRunes) != sc.Text {
		return result, fault.New(fault.Invalid, "schedule.bad_text", maxTextRunes)
	}
	return set(env, sc, args.whenArgs, cadence.LongestDays)
}

// set saves a new schedule, in place of one that does the same thing.
func set(env *tools.Env, sc records.Schedule, when whenArgs, days int) (result tools.Result, err error) {
	if sc.When, err = (cadence.Wish{At: when.At, Repeat: when.Repeat, Until: when.Until, Days: days}).Parse(env.Now); err != nil {
		return result, err
	}
	sc.ID, sc.Member, sc.Grant = env.NewID(), env.Caller.Member, env.Caller.Grant
	l, all, mine := env.Lang, live(env, env.DB.SchedulesOf(sc.Member, sc.Project)), 0
	for _, other := range all {
		if other.Member == sc.Member {
			mine++
		}
	}
	result = tools.Result{View: card(env, l.T("schedule.set", noun(l, sc)), sc.Project), Confirm: l.T("schedule.confirm")}
	switch at := slices.IndexFunc(all, func(other records.Schedule) bool { return doesTheSame(other, sc) }); {
	case at >= 0 && !mayCancel(env, all[at]):
		return result, fault.New(fault.Forbidden, "schedule.not_yours", env.DB.MemberName(all[at].Member))
	case at >= 0:
		old := all[at]
		sc.ID, sc.Run = old.ID, old.Run
		result.View.Notes = []string{l.T("schedule.replaces", text.Dots(old.When.Say(l), env.DB.MemberName(old.Member)))}
	case mine >= maxSchedules:
		return result, fault.New(fault.Limit, "schedule.too_many", maxSchedules)
	}
	arm(env, &sc)
	result.View.Lines, result.Data = terms(env, sc), tools.JSON(rowsOf(env, sc))
	result.ReadBack = func() view.View {
		saved, _ := env.DB.Schedule(sc.ID)
		receipt := card(env, l.T("schedule.saved", kindOf(saved)), saved.Project)
		receipt.Lines, receipt.Offers = terms(env, saved), []view.Offer{cancelButton(l.T("schedule.stop_kind", noun(l, saved)), saved)}
		return receipt
	}
	return result, nil
}

// doesTheSame holds a project to one watch, and a person to one digest of each thing.
func doesTheSame(a, b records.Schedule) bool {
	if a.Kind != b.Kind || a.Project != b.Project || a.Kind != records.Watch && a.Member != b.Member {
		return false
	}
	return a.Kind != records.Reminder || a.Text == b.Text && bytes.Equal(tools.JSON(a.When), tools.JSON(b.When))
}

// live returns those of some schedules that will run again.
func live(env *tools.Env, schedules []records.Schedule) []records.Schedule {
	return slices.DeleteFunc(schedules, func(sc records.Schedule) bool {
		_, stands := standing(env.DB.Reader, sc)
		return !stands || sc.Next.IsZero()
	})
}

func kindOf(sc records.Schedule) text.Phrase {
	switch {
	case sc.Kind == records.Reminder:
		return text.P("schedule.reminder")
	case sc.Kind == records.Watch:
		return text.P("schedule.watch")
	case sc.Project == "":
		return text.P("schedule.my_digest")
	default:
		return text.P("schedule.digest")
	}
}

// noun is a schedule's kind within a sentence.
func noun(l text.Lang, sc records.Schedule) string { return strings.ToLower(kindOf(sc).Say(l)) }

// terms are the lines that say all that a schedule's confirmation allows.
func terms(env *tools.Env, sc records.Schedule) (lines []string) {
	l := env.Lang
	if sc.Text != "" {
		lines = append(lines, sc.Text)
	}
	lines = append(lines, l.T("schedule.when", sc.When, sc.When.Zone))
	if sc.When.Repeats() {
		lines = append(lines, l.T("schedule.span", next(env, sc), quote.DayOf(sc.When.Last).SayFrom(l, env.Now)))
	}
	if sc.Kind == records.Watch {
		runs := sc.When.Left(env.Now)
		lines = append(lines, l.T("watch.cap", sc.Searches, runs, runs*sc.Searches))
	}
	if sc.Kind != records.Reminder {
		lines = append(lines, l.T("schedule.quiet"))
	}
	return lines
}

func next(env *tools.Env, sc records.Schedule) string {
	return cadence.Moment(env.Lang, sc.Next.In(env.Now.Location()))
}

func cancelButton(label string, sc records.Schedule) view.Offer {
	stop := tools.Button(label, saveTool, saveArgs{Cancel: sc.ID})
	stop.Call.Shown = true
	return stop
}

// concerns reports whether a schedule is the caller's own, or watches over a project of theirs.
// A colleague's reminders are nobody else's business.
func concerns(env *tools.Env, sc records.Schedule) bool {
	onTeam := func() bool {
		project, _ := env.DB.Project(sc.Project)
		return project.Has(env.Caller.Member)
	}
	shared := sc.Kind != records.Reminder && sc.Project != ""
	return sc.Member == env.Caller.Member || shared && (env.Caller.Role == access.Admin || onTeam())
}

// concerning returns the live schedules that concern the caller.
func concerning(env *tools.Env) []records.Schedule {
	var schedules []records.Schedule
	if env.Caller.Role == access.Admin {
		schedules = env.DB.Schedules()
	} else {
		var projects []campaign.ProjectID
		for _, p := range openProjectsOf(env, env.Caller.Member) {
			projects = append(projects, p.ID)
		}
		schedules = env.DB.SchedulesOf(env.Caller.Member, projects...)
	}
	return live(env, slices.DeleteFunc(schedules, func(sc records.Schedule) bool { return !concerns(env, sc) }))
}

func mayCancel(env *tools.Env, sc records.Schedule) bool {
	return concerns(env, sc) || env.Caller.Role == access.Admin
}

// cancel removes the schedule with an id, or those of the caller's that some words fit.
func cancel(env *tools.Env, words string, project campaign.ProjectID) (tools.Result, error) {
	l := env.Lang
	var gone []records.Schedule
	if sc, found := env.DB.Schedule(text.Clip(words, longestQuote)); found {
		gone = live(env, []records.Schedule{sc})
	}
	if len(gone) == 0 {
		gone = slices.DeleteFunc(concerning(env), func(sc records.Schedule) bool {
			return project != "" && sc.Project != project || !fits(env, sc, words)
		})
	}
	switch {
	case len(gone) == 0:
		return tools.Result{}, fault.New(fault.NotFound, "schedule.not_found", text.Clip(words, longestQuote), running(env))
	case !mayCancel(env, gone[0]):
		return tools.Result{}, fault.New(fault.Forbidden, "schedule.not_yours", env.DB.MemberName(gone[0].Member))
	}
	preview := view.View{Title: l.T("schedule.cancel")}
	for _, sc := range gone {
		env.DB.DeleteSchedule(sc.ID)
		preview.Rows = append(preview.Rows, rowOf(env, 0, sc, ""))
	}
	return tools.Result{
		View: preview, Confirm: l.T("schedule.stop"), Data: tools.JSON(rowsOf(env, gone...)),
		ReadBack: func() view.View { return view.View{Title: l.T("schedule.cancelled"), Rows: preview.Rows} },
	}, nil
}

// running names the caller's first few schedules, in words that would cancel them.
func running(env *tools.Env) string {
	schedules := concerning(env)
	var said []string
	for _, sc := range schedules[:min(len(schedules), maxButtons)] {
		said = append(said, text.Dots(kindOf(sc).Say(env.Lang), text.Clip(sc.Text, longestQuote), card(env, "", sc.Project).Subject))
	}
	return cmp.Or(env.Lang.List(said), env.Lang.T("card.nothing"))
}

// fits reports whether each of some words is in what the list says of a schedule, in either language.
func fits(env *tools.Env, sc records.Schedule, words string) bool {
	about := []string{sc.Text, card(env, "", sc.Project).Subject, string(sc.Kind)}
	for _, l := range []text.Lang{text.ZH, text.EN} {
		about = append(about, kindOf(sc).Say(l), sc.When.Say(l))
	}
	said := text.Fold(strings.Join(about, ""))
	return text.Fold(words) != "" && !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return !strings.Contains(said, text.Fold(word)) })
}

func rowOf(env *tools.Env, number int, sc records.Schedule, more string) view.Row {
	l, when, whose := env.Lang, sc.When.Say(env.Lang), ""
	if sc.When.Zone != env.Now.Location().String() {
		when = l.T("schedule.when", sc.When, sc.When.Zone)
	}
	if sc.Member != env.Caller.Member {
		whose = env.DB.MemberName(sc.Member)
	}
	return view.Row{Row: chat.Row{
		Number: number, Title: kindOf(sc).Say(l), Facts: when, Detail: text.Dots(sc.Text, card(env, "", sc.Project).Subject, whose, more),
	}}
}
