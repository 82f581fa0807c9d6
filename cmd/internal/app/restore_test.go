package app_test

import (
	"strings"
	"testing"
	"time"

	"daren/bot/term"
	"daren/internal/access"
	fakemodel "daren/internal/fake/model"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

const paidSearch = `{"project":"Trail Phone","source":"sample","limit":2,"use_brief":false,"query":"tech"}`

func TestCardsFromBeforeARestoreShowAFreshPreview(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	list := f.begin()
	card := f.say(term.Input{Text: "add Germany"}, fakemodel.Call("save_current_requirements", `{"countries":["GB","DE"]}`))
	file := f.backUp()
	f.skipped.Add(int64(time.Hour))
	f.restore(file)

	fresh := f.click("manager", card, "Save")
	f.shows(fresh, "from before a restore")
	f.shows(f.click("manager", list, "Add", 1), "from before a restore")
	f.read(func(db *records.Reader) {
		if p := db.Projects()[0]; db.Brief(p.ID).Version != 1 || len(db.Candidates(p.ID)) > 0 {
			t.Error("an old card was applied")
		}
	})
	f.shows(f.click("manager", fresh, "Save"), "Brief saved")
}

// leaveWaiting returns a backup that holds three mails, a paid call and a reminder, none of which has run.
func (f *firm) leaveWaiting() []byte {
	f.begin()
	f.approve()
	f.do("manager", "save_schedule", `{"kind":"reminder","at":"2027-03-01 10:30","text":"Stretch your legs"}`)
	f.wait(0)
	f.do("manager", "start_outreach", `{"project":"Trail Phone","subject":"Trail Phone","text":"Hi {name}"}`)
	f.stop()
	actor := gate.Actor{Scope: access.Staff()}
	f.read(func(db *records.Reader) { actor.Member, _ = db.Member("manager") })
	step := f.Gate.Step(f.t.Context(), actor, records.Focus{}, []gate.Call{{Tool: "search_creators", Args: []byte(paidSearch)}})
	decision, err := f.Gate.Accept(f.t.Context(), actor, step.Draft)
	f.must(err)
	f.must(f.db.Update(f.t.Context(), func(tx store.Tx) error {
		_, err := decision.Commit(tx)
		return err
	}))
	return f.backUp()
}

func (f *firm) spend() (s records.Spend) {
	f.read(func(db *records.Reader) { s = db.Spends()[0] })
	return s
}

func TestARestoreHoldsWorkAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	file := f.leaveWaiting()
	f.start()
	f.wait(5 * time.Minute)
	if len(f.mail.Sent()) != 3 {
		t.Fatalf("the old store sent %d mails", len(f.mail.Sent()))
	}
	f.restore(file)
	f.restore(f.backUp()) // a backup of a held store is held too

	told := f.wait(time.Hour)
	f.shows(told, "@ admin", "background work is held")
	f.shows(f.say(term.Input{Text: "hello"}, fakemodel.Say("Hello.")), "Hello.")
	if strings.Contains(told.String(), "Stretch") || f.spend().Reserved.Credits == 0 {
		t.Errorf("held work ran: %+v\n%s", f.spend(), told)
	}
	if refused := f.try("manager", "search_creators", strings.Replace(paidSearch, "tech", "food", 1)); refused.Status != tools.Failed {
		t.Errorf("a new paid call is %s", refused.Status)
	} else {
		f.says(refused.Reason, "until an admin releases")
	}
	if refused := f.try("manager", "release_held_work", `{}`); refused.Status != tools.Failed {
		t.Errorf("a manager's release is %s", refused.Status)
	}

	preview := f.click("admin", told, "Release")
	f.shows(preview, "not repeated: 1.", "to settle: 3.")
	after := append(f.click("admin", preview, "Release"), f.wait(5*time.Minute)...)
	f.shows(after, "Stretch your legs", "Quokka Zeal", "Otter Tech")
	if s := f.spend(); len(f.mail.Sent()) != 3 || s.Charged.Credits != 0 || s.Unsure.Credits == 0 {
		t.Errorf("%d mails in all, and the spend is %+v", len(f.mail.Sent()), s)
	}

	f.do("manager", "settle_mail", `{"project":"Trail Phone","creator":"Otter Tech","resend":true}`)
	if f.wait(24 * time.Hour); len(f.mail.Sent()) != 4 {
		t.Errorf("after one was sent again on request, there are %d mails", len(f.mail.Sent()))
	}
	f.says(f.try("admin", "release_held_work", `{}`).Reason, "No work is held")
}

func TestAfterAMoveEverythingRunsOnce(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	file := f.leaveWaiting()
	f.skipped.Add(int64(time.Minute))
	f.restore(file)
	if f.wait(5 * time.Minute); len(f.mail.Sent()) > 0 {
		t.Fatal("mail left before the release")
	}
	f.do("admin", "release_held_work", `{"nothing_ran":true}`)
	f.wait(5 * time.Minute)
	if s := f.spend(); len(f.mail.Sent()) != 3 || s.Charged.Credits == 0 || s.Unsure.Credits != 0 {
		t.Errorf("%d mails, and the spend is %+v", len(f.mail.Sent()), s)
	}
}

func TestAnOldBackupRepeatsNoFollowUp(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.approve()
	f.do("manager", "start_outreach", `{"project":"Trail Phone","creators":["Otter Tech"],"subject":"Trail Phone","text":"Hi",
		"follow_ups":["Still there?","Last call"],"wait_days":[2,15]}`)
	file := f.backUp()
	f.wait(5 * time.Minute)
	if f.wait(7 * day); len(f.mail.Sent()) != 2 {
		t.Fatalf("the old store sent %d mails", len(f.mail.Sent()))
	}
	f.restore(file)
	f.do("admin", "release_held_work", `{}`)
	const settle = `{"project":"Trail Phone","creator":"Otter Tech"}`
	f.do("manager", "settle_mail", settle)
	if f.wait(7 * day); len(f.mail.Sent()) != 2 {
		t.Fatalf("the follow-up was repeated: %d mails", len(f.mail.Sent()))
	}
	f.do("manager", "settle_mail", settle)
	f.says(f.try("manager", "settle_mail", settle).Reason, "No email to Otter Tech is in doubt")
}
