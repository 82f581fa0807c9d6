package app_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"daren/bot/term"
	fakemodel "daren/internal/fake/model"
	"daren/store"
	"daren/store/records"
)

// Once a format is released, its fixture must never be made again.
var regenerate = flag.Bool("regenerate", false, "make the stored fixture of this build's format")

func fixture(format int) string {
	return fmt.Sprintf("../../../store/records/testdata/format%d.backup", format)
}

func (f *firm) makeFixture() {
	f.restore(f.backUp())
	f.do("admin", "release_held_work", `{}`)
	f.do("manager", "import_creators", `{"links":["https://www.youtube.com/@leaving"]}`)
	f.say(term.Input{User: "admin", Text: "@leaving wants to be forgotten"}, fakemodel.Say("I see."))
	f.do("manager", "remember", `{"text":"Leaving early on Fridays"}`)
	f.do("admin", "erase_creator", `{"creator":"@leaving"}`)
	f.work()
	f.wait(2 * time.Hour)
	f.click("manager", f.say(term.Input{Chat: "team", Text: "add Germany to Trail Phone"}, fakemodel.Call("save_current_requirements", `{"countries":["GB","DE"]}`)), "Save")
	f.stop()
	f.write(func(w *records.Writer) {
		w.IssueToken("manager", "a laptop", f.now())
		w.IssueLink("manager", f.now())
		w.Stop("stopped")
		w.PutStop("terminal/dm/guest", "guest", records.Stop{Queued: 1})
		w.PutListing("crm", records.Listing{At: f.now(), Tools: []records.ListedTool{{Name: "find", Schema: json.RawMessage(`{"type":"object"}`)}}})
	})
	f.must(f.db.Update(f.t.Context(), func(tx store.Tx) error {
		tx.Enqueue(store.Work{Kind: "announce/main", Body: json.RawMessage(`{"as":"leaver"}`)}) // it will be given up
		return nil
	}))
	f.start()
	f.wait(0)
	f.must(os.WriteFile(fixture(store.Format), f.backUp(), 0o600))
}

// The test beside the fixture decodes every record of it. This one goes on working with it.
func TestEveryFormatGoesOnWorking(t *testing.T) {
	t.Parallel()
	if *regenerate {
		newFirm(t).makeFixture()
	}
	for format := 1; format <= store.Format; format++ {
		t.Run(strconv.Itoa(format), func(t *testing.T) { goesOnWorking(t, format) })
	}
}

func goesOnWorking(t *testing.T, format int) {
	t.Parallel()
	file, err := os.ReadFile(fixture(format))
	f := newFirm(t)
	f.must(err)
	f.skipped.Add(int64(3 * time.Hour))
	f.restore(file)
	f.do("admin", "release_held_work", `{"nothing_ran":true}`)

	f.says(f.do("manager", "get_current_requirements", `{"project":"Trail Phone"}`), "Rivalphone", "9,000", "Germany")
	f.says(f.do("manager", "list_deals", `{"project":"Trail Phone"}`), "Quokka Zeal", "2800")
	f.says(f.do("manager", "search_creators", `{"query":"手机","use_brief":false}`), "袋熊测评")
	f.says(f.do("manager", "get_outreach", `{"project":"Trail Phone","creators":["Quokka Zeal"]}`), "numbat")
	f.shows(f.say(term.Input{Text: "where were we?"}, fakemodel.Say("Here.")), "Here.")
	f.says(f.model.Requests()[0].Text(), "They spoke of", "drop Quokka Zeal")

	f.wait(7 * day)
	if sent := f.mail.Sent(); len(sent) != 1 || sent[0].To != "otter@creator.example" {
		t.Errorf("of the follow-up that was waiting, it sent %+v", sent)
	}
}
