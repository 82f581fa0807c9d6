package records

import (
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/cadence"
	"daren/internal/campaign"
	"daren/internal/progress"
	"daren/internal/watch"
	"daren/store"
)

//	("schedule", tenant, id)   → Schedule
//	("watch", tenant, project) → watch.Log

// A ScheduleKind is what a schedule does.
type ScheduleKind string

// The kinds.
const (
	Reminder ScheduleKind = "reminder"
	Digest   ScheduleKind = "digest" // of its project or, with none, of all its member's
	Watch    ScheduleKind = "watch"
)

// A Schedule is a confirmation to do one thing at set times.
type Schedule struct {
	ID       string             `json:"id"`
	Kind     ScheduleKind       `json:"kind"`
	Member   access.MemberID    `json:"member"` // as whom it acts
	Grant    access.ProposalID  `json:"grant"`
	Project  campaign.ProjectID `json:"project,omitempty"`
	When     cadence.Cadence    `json:"when"`
	Text     string             `json:"text,omitempty"`     // a reminder's
	Searches int                `json:"searches,omitempty"` // the most that one run of a watch may use

	Next time.Time `json:"next,omitzero"` // zero once it has ended
	Run  Run       `json:"run,omitzero"`  // the latest
}

// A Run is what one run of a schedule has to say.
type Run struct {
	Due time.Time `json:"due"`
	// A digest's funnels at this run, and at the one before.
	Funnels map[campaign.ProjectID]progress.Funnel `json:"funnels,omitempty"`
	Before  map[campaign.ProjectID]progress.Funnel `json:"before,omitempty"`
	Report  watch.Report                           `json:"report,omitzero"`
}

// Schedule returns one schedule.
func (r *Reader) Schedule(id string) (Schedule, bool) {
	return load(r, r.key("schedule", id), staffOnly[Schedule](r))
}

// Schedules returns the tenant's schedules, the next to run first, after any that have ended.
func (r *Reader) Schedules() []Schedule {
	return slices.SortedStableFunc(each(r, store.Under(r.key("schedule")), staffOnly[Schedule](r)), byNextRun)
}

// SchedulesOf returns those of [Reader.Schedules] that are a member's, or are about one of some projects.
func (r *Reader) SchedulesOf(member access.MemberID, projects ...campaign.ProjectID) (schedules []Schedule) {
	ids := []string{string(member)}
	for _, p := range projects {
		ids = append(ids, string(p))
	}
	for _, s := range mentioning(r, store.Under(r.key("schedule")), staffOnly[Schedule](r), ids...) {
		if s.Member == member || s.Project != "" && slices.Contains(projects, s.Project) {
			schedules = append(schedules, s)
		}
	}
	slices.SortStableFunc(schedules, byNextRun)
	return schedules
}

func byNextRun(a, b Schedule) int { return a.Next.Compare(b.Next) }

// PutSchedule saves a schedule.
func (w *Writer) PutSchedule(s Schedule) { save(w, w.key("schedule", s.ID), s) }

// DeleteSchedule removes a schedule.
func (w *Writer) DeleteSchedule(id string) {
	if w.mayWrite() {
		w.tx.Delete(w.key("schedule", id))
	}
}

// WatchLog returns what a project's competitor watch has seen.
func (r *Reader) WatchLog(project campaign.ProjectID) watch.Log {
	log, _ := load(r, r.key("watch", string(project)), staffOnly[watch.Log](r))
	return log
}

// PutWatchLog saves what a project's competitor watch has seen.
func (w *Writer) PutWatchLog(project campaign.ProjectID, log watch.Log) {
	save(w, w.key("watch", string(project)), log)
}
