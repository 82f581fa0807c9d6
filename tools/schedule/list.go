package schedule

import (
	"time"

	"daren/internal/access"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

// maxButtons fit a phone. The other schedules are cancelled by their words.
const maxButtons = 6

type scheduleRow struct {
	ID       string               `json:"id"`
	Kind     records.ScheduleKind `json:"kind"`
	Member   access.MemberID      `json:"member"`
	Project  string               `json:"project,omitempty"`
	Text     string               `json:"text,omitempty"`
	When     string               `json:"when"`
	Zone     string               `json:"zone"`
	Next     time.Time            `json:"next"`
	Until    string               `json:"until"`
	Searches int                  `json:"most_searches_a_run,omitempty"`
}

type listData struct {
	Schedules []scheduleRow `json:"schedules"`
	Failed    int           `json:"failed_work,omitempty"`
}

func rowsOf(env *tools.Env, schedules ...records.Schedule) listData {
	data := listData{Schedules: make([]scheduleRow, len(schedules))}
	for i, sc := range schedules {
		project, _ := env.DB.Project(sc.Project)
		data.Schedules[i] = scheduleRow{
			sc.ID, sc.Kind, sc.Member, project.Name, sc.Text, sc.When.Say(text.EN), sc.When.Zone,
			sc.Next.In(env.Now.Location()), sc.When.Last.Format(time.DateOnly), sc.Searches,
		}
	}
	return data
}

func list(env *tools.Env, _, _ tools.None) (tools.Result, error) {
	l := env.Lang
	schedules := concerning(env)
	v, data := view.View{Title: l.T("schedule.list")}, rowsOf(env, schedules...)
	for i, sc := range schedules {
		more := ""
		if sc.When.Repeats() {
			more = l.T("schedule.span", next(env, sc), quote.DayOf(sc.When.Last).SayFrom(l, env.Now))
		}
		if v.Rows = append(v.Rows, rowOf(env, i+1, sc, more)); i < maxButtons {
			v.Offers = append(v.Offers, cancelButton(l.T("schedule.stop_number", i+1), sc))
		}
	}
	if len(schedules) == 0 {
		v.Lines = []string{l.T("schedule.none")}
	}
	if failed := recentFailures(env); env.Caller.Role == access.Admin && len(failed) > 0 {
		data.Failed, v.Notes = len(failed), []string{l.T("failed.count", len(failed))}
		v.Offers = append(v.Offers, tools.Button(l.T("failed.show"), failedTool, tools.None{}))
	}
	return tools.Result{View: v, Data: tools.JSON(data), Gist: "The user sees this card:\n" + v.String()}, nil
}
