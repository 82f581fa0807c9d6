package schedule

import (
	"time"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/campaign"
	"daren/internal/progress"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

// lateAfter is when a run says what time it was meant for.
const lateAfter = 15 * time.Minute

// maxProjects fit one digest.
const maxProjects = 8

type showArgs struct {
	Schedule string `json:"schedule"`
}

// showRun is the read that a run announces. It is quiet when there is nothing to say.
func showRun(env *tools.Env, args showArgs, _ tools.None) (tools.Result, error) {
	l := env.Lang
	sc, found := env.DB.Schedule(text.Clip(args.Schedule, longestQuote))
	if !found || !concerns(env, sc) || sc.Run.Due.IsZero() {
		return tools.Result{Quiet: true, Reason: l.T("schedule.none")}, nil // as when it was cancelled a moment ago
	}
	v := card(env, kindOf(sc).Say(l), sc.Project)
	switch sc.Kind {
	case records.Reminder:
		v.Lines, v.Notes = []string{sc.Text}, []string{l.T("schedule.for", env.DB.MemberName(sc.Member))}
	case records.Digest:
		digest(env, sc, &v)
	case records.Watch:
		v = reportCard(env, sc.Project, sc.Run.Report)
	}
	ended := sc.When.Repeats() && sc.Next.IsZero()
	if len(v.Lines)+len(v.Rows) == 0 && !ended {
		return tools.Result{Quiet: true, Reason: l.T("schedule.nothing_to_say")}, nil
	}
	if due := sc.Run.Due.In(env.Now.Location()); env.Now.Sub(due) > lateAfter {
		v.Notes = append(v.Notes, l.T("schedule.late", cadence.Moment(l, due)))
	}
	if ended {
		v.Notes = append(v.Notes, l.T("schedule.ended"))
	} else if sc.When.Repeats() {
		v.Offers = append(v.Offers, tools.Button(l.T("schedule.stop_kind", noun(l, sc)), saveTool, saveArgs{Cancel: sc.ID}))
	}
	return tools.Result{View: v, Data: tools.JSON(rowsOf(env, sc))}, nil
}

// projectsOf returns the open projects that a digest is about.
func projectsOf(env *tools.Env, sc records.Schedule) []campaign.Project {
	if sc.Project == "" {
		return openProjectsOf(env, sc.Member)
	}
	if p, found := env.DB.Project(sc.Project); found && !p.Closed {
		return []campaign.Project{p}
	}
	return nil
}

func openProjectsOf(env *tools.Env, member access.MemberID) []campaign.Project {
	return env.DB.ProjectsWhere(func(p *records.ProjectEntry) bool { return !p.Closed() && p.Has(member) })
}

func funnels(env *tools.Env, sc records.Schedule) map[campaign.ProjectID]progress.Funnel {
	all := map[campaign.ProjectID]progress.Funnel{}
	for _, p := range projectsOf(env, sc) {
		all[p.ID] = env.DB.Progress(p, env.Now).Funnel
	}
	return all
}

// digest adds the projects in which something has moved, is overdue or is about to be due.
func digest(env *tools.Env, sc records.Schedule, v *view.View) {
	l, told := env.Lang, 0
	for _, p := range projectsOf(env, sc) {
		moved := sc.Run.Funnels[p.ID].Say(l) // a first digest has nothing to compare with
		if before, known := sc.Run.Before[p.ID]; known {
			moved = sc.Run.Funnels[p.ID].Since(before, l)
		}
		lines := news(l, moved, env.DB.Progress(p, env.Now))
		if len(lines) == 0 {
			continue
		}
		if told++; told > maxProjects {
			v.Notes = []string{l.T("choice.more", told-maxProjects)}
			continue
		}
		button := l.T("button.status")
		if sc.Project == "" {
			v.Lines, button = append(v.Lines, "▸ "+env.DB.Label(p)), p.Name
		}
		v.Lines = append(v.Lines, lines...)
		v.Offers = append(v.Offers, tools.Button(button, "get_project_status", tools.InProject{Project: p.ID}))
	}
}

// news says who is waited on only beside something else, since waiting alone is no news.
func news(l text.Lang, moved string, p progress.Progress) (lines []string) {
	if moved != "" {
		lines = append(lines, moved)
	}
	if len(p.Overdue) > 0 {
		lines = append(lines, l.T("progress.overdue", progress.SayDues(l, p.Overdue)))
	}
	if len(p.Soon) > 0 {
		lines = append(lines, l.T("schedule.soon", progress.SayDues(l, p.Soon)))
	}
	if len(lines) > 0 && len(p.Waiting) > 0 {
		lines = append(lines, l.T("progress.waiting", p.SayWaiting(l)))
	}
	return lines
}
