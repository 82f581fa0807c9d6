package app_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"daren/bot/term"
	fakemodel "daren/internal/fake/model"
	"daren/store/records"
)

const day = 24 * time.Hour

func TestRetentionTakesWorkingDataAndNothingElse(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.work()
	f.do("manager", "manage_outreach", `{"project":"Trail Phone","action":"stop"}`)
	f.read(func(db *records.Reader) {
		for _, s := range db.Schedules() {
			if s.Kind == records.Watch {
				defer f.do("manager", "save_schedule", `{"cancel":"`+s.ID+`"}`)
			}
		}
	})
	f.wait(2 * time.Hour)
	young := f.tables(nil)
	if f.wait(29 * day); !maps.Equal(pick(young, working), pick(f.tables(nil), working)) {
		t.Errorf("within a month %v became %v", pick(young, working), pick(f.tables(nil), working))
	}

	clicked := f.tables(holds("click/main"))["queue/key"]
	f.wait(160 * day)
	old := f.tables(nil)
	// What is left is the outreach's confirmation and card, and the reminder's confirmation.
	want := map[string]int{"proposal": 2, "post": 1, "post-sent": 1}
	if got := pick(old, working); !maps.Equal(got, want) {
		t.Errorf("after half a year the store has %v", got)
	}
	if clicks := f.tables(holds("click/main"))["queue/key"]; clicks > 0 || clicked == 0 {
		t.Errorf("of %d clicks' ids, %d are left", clicked, clicks)
	}
	const business = "audit brief candidate creator customer deal import member memory project shortlist spend thread"
	if !maps.Equal(pick(young, business), pick(old, business)) {
		t.Errorf("business records went from %v to %v", pick(young, business), pick(old, business))
	}

	f.shows(f.say(term.Input{Text: "still there?"}, fakemodel.Say("Yes.")), "Yes.")
	f.says(f.model.Requests()[len(f.model.Requests())-1].Text(), "project: Trail Phone")
	f.shows(f.wait(100*day), "Ring Quokka Zeal")
}

const working = "attachment bookkeeping/edit bubble focus note post post-sent proposal proposal-open summary task transcript"

func pick(counts map[string]int, tables string) map[string]int {
	picked := map[string]int{}
	for table := range strings.FieldsSeq(tables) {
		if counts[table] > 0 {
			picked[table] = counts[table]
		}
	}
	return picked
}

func TestALiveConversationLosesOnlyWhatWasFoldedAway(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	talk := func(words string) { f.say(term.Input{Text: words}, fakemodel.Say("I see.")) }
	talk("ancient " + strings.Repeat("words ", 1500))
	talk("older")
	f.wait(2 * time.Hour)
	f.wait(60 * day)
	talk("recent")
	f.wait(31 * day)
	if left := f.tables(holds("ancient")); left["transcript"] > 0 || left["task"] > 0 || left["summary"] == 0 {
		t.Errorf("the first message is still in %v", left)
	}
	talk("now")
	f.says(f.model.Requests()[len(f.model.Requests())-1].Text(), "They spoke of", "older", "recent")
}

func TestATurnOutlivesTheDeletionOfItsHistory(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	held, gate := fakemodel.Hold(fakemodel.Say("Done."))
	f.model.Queue(held)
	var erasure records.Erasure
	f.write(func(w *records.Writer) {
		erasure = w.EraseCreator(w.FindCreators("Quokka Zeal")[0], "(erased)", f.now())
	})
	go func() {
		<-gate.Reached()
		if err := erasure.Finish(t.Context(), f.db); err != nil {
			t.Error(err)
		}
		gate.Release()
	}()
	f.say(term.Input{Text: strings.Repeat("words ", 1500)})
	f.shows(f.say(term.Input{Text: "and now?"}, fakemodel.Say("Afresh.")), "Afresh.")
}
