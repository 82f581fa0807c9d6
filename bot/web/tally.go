package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"daren/agent/trace"
	"daren/internal/campaign"
	"daren/internal/provider"
	"daren/store/records"
)

// A tally adds up the tasks and purchases of a day, a project, or all of them.
type tally struct {
	Label                     string
	Answered, Failed, Stopped int
	Usage                     trace.Usage
	Charged, Unsure           provider.Credits
	took                      []time.Duration
}

func (t *tally) addTask(task records.Task) {
	switch task.State {
	case records.TaskFailed:
		t.Failed++
	case records.TaskTerminated:
		t.Stopped++
	default: // one that ended on a question or a card has done its part
		t.Answered++
	}
	t.Usage, t.took = t.Usage.Plus(trace.UsageOf(task.Steps...)), append(t.took, task.Took)
}

func (t *tally) addSpend(s records.Spend) {
	t.Charged += s.Charged.Credits
	t.Unsure += s.Unsure.Credits
}

// unknown stands for an average over no tasks, which is not zero.
const unknown = "–"

// Tasks returns how many have ended.
func (t *tally) Tasks() int { return len(t.took) }

// Tokens returns those sent and received.
func (t *tally) Tokens() int { return t.Usage.Input + t.Usage.Output }

// Success returns the share of tasks that were answered, rounded down so that 100% means all.
func (t *tally) Success() string {
	if t.Tasks() == 0 {
		return unknown
	}
	return fmt.Sprintf("%d%%", 100*t.Answered/t.Tasks())
}

func (t *tally) meanSteps() float64 { return float64(t.Usage.ModelCalls) / float64(max(1, t.Tasks())) }

// Steps returns the mean number of model calls in a task.
func (t *tally) Steps() string {
	if t.Tasks() == 0 {
		return unknown
	}
	return fmt.Sprintf("%.1f", t.meanSteps())
}

// percentile is by nearest rank.
func (t *tally) percentile(p int) time.Duration {
	if t.Tasks() == 0 {
		return 0
	}
	slices.Sort(t.took)
	return t.took[(p*t.Tasks()+99)/100-1]
}

// Latency returns the time within which p per cent of the tasks ended.
func (t *tally) Latency(p int) string {
	if t.Tasks() == 0 {
		return unknown
	}
	return duration(t.percentile(p))
}

// A period is some whole days, up to today, on the reader's clock.
type period struct {
	Total    *tally
	Days     []*tally
	Projects []*tally // the busiest first
}

// tallyPeriod counts the last days, of one project or with none of all. Label names a project.
func tallyPeriod(db *records.Reader, now time.Time, days int, only campaign.ProjectID, label func(campaign.ProjectID) string) period {
	start := time.Date(now.Year(), now.Month(), now.Day()-days+1, 0, 0, 0, 0, now.Location())
	p, byDay, byProject := period{Total: &tally{}}, map[string]*tally{}, map[campaign.ProjectID]*tally{}
	for i := range days {
		day := start.AddDate(0, 0, i)
		p.Days = append(p.Days, &tally{Label: day.Format("01-02")})
		byDay[day.Format(time.DateOnly)] = p.Days[i]
	}
	talliesOf := func(at time.Time, project campaign.ProjectID) []*tally {
		day := byDay[at.In(now.Location()).Format(time.DateOnly)]
		if day == nil || only != "" && project != only {
			return nil
		}
		if byProject[project] == nil {
			byProject[project] = &tally{Label: label(project)}
		}
		return []*tally{p.Total, day, byProject[project]}
	}
	for task := range db.Tasks() {
		if task.Started.Before(start) {
			break
		}
		for _, t := range talliesOf(task.Started, task.Project) {
			t.addTask(task)
		}
	}
	for _, spend := range db.SpendsWhere(func(s *records.Spend) bool { return !s.At.Before(start) }) {
		for _, t := range talliesOf(spend.At, spend.Project) {
			t.addSpend(spend)
		}
	}
	p.Projects = slices.SortedFunc(maps.Values(byProject), func(a, b *tally) int {
		return cmp.Or(b.Tasks()-a.Tasks(), cmp.Compare(a.Label, b.Label))
	})
	return p
}
