package schedule_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/deal"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

const save = "save_schedule"

func TestReminderComesOnceWhereItWasConfirmed(t *testing.T) {
	a := newAgency(t, options{})
	a.Call("manager", save, `{"at":"11:00","text":"never confirmed"}`)
	for range 2 {
		a.confirm("manager", save, `{"at":"2027-03-05 15:00","text":"Chase the draft"}`)
	}
	room := records.Place{Surface: access.Feishu, To: chat.Address{Room: "oc_team"}, Scope: access.Staff()}
	a.Write(func(w *records.Writer) {
		p, _ := w.Proposal(w.Schedules()[0].Grant)
		p.Posts = []records.PostID{"card"}
		w.PutPost(records.Post{ID: "card", Place: room})
		w.PutProposal(p)
	})
	reminder := a.only(a.pass(14 * day))
	equal(t, reminder.at, time.Date(2027, 3, 5, 15, 0, 0, 0, time.UTC))
	equal(t, reminder.Text(), []string{"Reminder", "Chase the draft", "For manager"})
	equal(t, reminder.Place, room)

	equal(t, a.Call("manager", "list_schedules", `{}`).View.Lines, []string{"No schedule is running."})
	equal(t, times(a.jump(30*day)), nil)
	a.Read(func(r *records.Reader) { equal(t, len(r.Schedules()), 0) })
}

func TestScheduleKeepsItsPersonsClockAcrossDaylightSaving(t *testing.T) {
	a := newAgency(t, options{})
	member := a.Member("manager")
	member.TimeZone = "America/New_York"
	a.Write(func(w *records.Writer) { w.PutMember(member) })
	receipt := a.confirm("manager", save, `{"at":"09:00","repeat":"mon,fri","until":"2027-03-19","text":"Check in"}`)
	equal(t, receipt.View.Lines, []string{"Check in", "Every Mon, Fri at 09:00 (America/New_York)", "Next: Mon Mar 1, 09:00. Ends Mar 19."})

	posts := a.pass(28 * day)
	equal(t, times(posts), []string{"Mar 1 14:00", "Mar 5 14:00", "Mar 8 14:00", "Mar 12 14:00", "Mar 15 13:00", "Mar 19 13:00"})
	equal(t, posts[len(posts)-1].Notes[1], "That was the last one. Ask me if you want more.")
	equal(t, posts[0].Place, records.Place{})
}

func TestMissedRunsHappenOnce(t *testing.T) {
	a := newAgency(t, options{})
	a.confirm("manager", save, `{"at":"09:00","repeat":"daily","text":"Stand-up"}`)
	equal(t, a.only(a.jump(10 * day)).Notes[1], "Sent late: it was due Tue Mar 2, 09:00")
	equal(t, times(a.pass(2*day)), []string{"Mar 12 09:00", "Mar 13 09:00"})
}

func TestDigestIsQuietUnlessSomethingMovedOrIsDue(t *testing.T) {
	a := newAgency(t, options{})
	a.confirm("manager", save, `{"kind":"project_digest"}`)
	equal(t, times(a.pass(3*day)), nil)

	d := deal.Deal{Project: tooltest.Project, Creator: "heron", Name: "Heron", Stage: deal.Confirmed, Posts: []deal.Post{{DraftDue: "2027-03-10"}}}
	a.Write(func(w *records.Writer) { w.PutDeal(d) })
	var got []string
	for _, p := range a.pass(7 * day) {
		got = append(got, p.at.Format("Jan 2: ")+strings.Join(p.Lines, "; "))
	}
	const waiting = "; Waiting on: creators (1 to draft)"
	equal(t, got, []string{
		"Mar 5: Confirmed 0 → 1" + waiting, "Mar 9: Due by tomorrow: Heron (draft, Mar 10)" + waiting,
		"Mar 10: Due by tomorrow: Heron (draft, Mar 10)" + waiting, "Mar 11: Overdue: Heron (draft, Mar 10)" + waiting,
	})

	d.Posts[0].Draft = "in"
	a.Write(func(w *records.Writer) { w.PutDeal(d) })
	equal(t, times(a.pass(7*day)), nil)
}

func TestOwnDigestCoversOnlyOwnProjects(t *testing.T) {
	a := newAgency(t, options{})
	a.Write(func(w *records.Writer) {
		for _, p := range []campaign.Project{
			{ID: "joined", Name: "Joined", Owner: "admin", Team: []access.MemberID{"manager"}},
			{ID: "theirs", Name: "Theirs", Owner: "manager2"}, {ID: "closed", Name: "Closed", Owner: "manager", Closed: true},
		} {
			p.Customer = tooltest.Customer
			w.PutProject(p)
			w.PutCandidate(campaign.Candidate{Project: p.ID, Creator: "heron", Selection: campaign.Pending})
		}
	})
	a.confirm("manager", save, `{"kind":"my_digest","at":"18:00"}`)
	replacing := a.Call("manager", save, `{"kind":"my_digest","at":"08:00"}`)
	equal(t, replacing.View.Notes, []string{"Replaces: Daily at 18:00 · manager"})
	a.confirm("manager", save, `{"kind":"my_digest","at":"08:00"}`)

	digest := a.only(a.pass(3 * day))
	equal(t, digest.at.Hour(), 8)
	equal(t, digest.Text(), []string{"Personal digest", "▸ 华为 / Joined", "Candidates 1", "Waiting on: admin (1 to review)"})
}

func TestScheduleEndsWithItsMemberOrProject(t *testing.T) {
	for name, change := range map[string]func(*records.Writer){
		"left":    func(w *records.Writer) { w.DeleteMember("manager") },
		"demoted": func(w *records.Writer) { w.PutMember(access.Member{ID: "manager", Role: access.Viewer}) },
		"closed":  func(w *records.Writer) { w.PutProject(campaign.Project{ID: tooltest.Project, Closed: true}) },
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgency(t, options{})
			a.confirm("manager", save, `{"at":"09:00","repeat":"daily","text":"Stand-up","project":"Mate 90"}`)
			a.confirm("manager", "watch_competitors", `{"at":"09:00"}`)
			equal(t, len(a.jump(day)), 1)
			a.Write(change)
			equal(t, len(a.Call("admin", "list_schedules", `{}`).View.Rows), 0)
			equal(t, times(a.pass(3*day)), nil)
			equal(t, a.youtube.Calls("search"), 2)
			a.Read(func(r *records.Reader) { equal(t, len(r.Schedules()), 0) })
		})
	}
}

func TestListAndCancel(t *testing.T) {
	a := newAgency(t, options{})
	a.confirm("manager", save, `{"at":"2027-03-03 15:00","text":"催 Heron 交稿"}`)
	a.confirm("manager", save, `{"at":"2027-03-04 15:00","text":"Send the invoice"}`)
	a.confirm("manager2", save, `{"at":"2027-03-04 16:00","text":"A private errand","project":"Mate 90"}`)
	a.confirm("manager2", "watch_competitors", `{"at":"09:00"}`)
	list := a.Call("manager", "list_schedules", `{}`)
	equal(t, list.View.Text()[1:], []string{
		"1 Competitor watch · Daily at 09:00 · 华为 / Mate 90 新品推广 · manager2 · Next: Tue Mar 2, 09:00. Ends Mar 31.",
		"2 Reminder · Wed Mar 3, 15:00 · 催 Heron 交稿", "3 Reminder · Thu Mar 4, 15:00 · Send the invoice",
	})

	refused(t, a.press("manager2", list.View.Offers[2]), "belongs to manager")
	refused(t, a.Confirm("manager", save, `{"cancel":"errand"}`), "No schedule fits")
	refused(t, a.Confirm("manager", save, `{"cancel":"…"}`), "No schedule fits")
	equal(t, a.confirm("manager", save, `{"cancel":"heron 提醒"}`).View.Text()[1], "Reminder · Wed Mar 3, 15:00 · 催 Heron 交稿")
	equal(t, a.press("manager", list.View.Offers[0]).Status, tools.OK)
	refused(t, a.press("manager", list.View.Offers[0]), "No schedule fits")
	equal(t, times(a.pass(7*day)), []string{"Mar 4 15:00", "Mar 4 16:00"})
	equal(t, a.youtube.Calls("search"), 0)
}

func TestRefusals(t *testing.T) {
	a := newAgency(t, options{})
	refused(t, a.Confirm("manager", save, `{"at":"11:00"}`), "needs a text")
	refused(t, a.Confirm("manager", save, `{"at":"2027-02-01 11:00","text":"x"}`), "has passed")
	refused(t, a.Confirm("viewer", save, `{"at":"11:00","text":"x"}`), "manager")
	a.confirm("manager", "watch_competitors", `{"at":"09:00"}`)
	refused(t, a.Confirm("manager2", "watch_competitors", `{"at":"10:00"}`), "belongs to manager")
	a.Write(func(w *records.Writer) {
		for i := range 49 {
			w.PutSchedule(records.Schedule{ID: fmt.Sprint(i), Kind: records.Reminder, Member: "manager", Next: start.Add(day)})
		}
	})
	refused(t, a.Confirm("manager", save, `{"at":"11:00","text":"x"}`), "can have 50 schedules")
}
