package app_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/bot/term"
	"daren/internal/access"
	"daren/internal/creator"
	fakemodel "daren/internal/fake/model"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

func holds(markers ...string) func(string) bool {
	return func(record string) bool {
		return slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(record, marker) })
	}
}

func (f *firm) says(got string, wants ...string) {
	f.t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			f.t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func TestErasureLeavesNoMarkerAnywhere(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.work()
	// Her name, address, number, bio, notes and reply, and any file on a card.
	markers := holds("quokka", "marsupial", "7700 900123", "xylophone", "wombatshire", "numbat", `"document":`)
	before := f.tables(markers)
	for table := range strings.FieldsSeq(`attachment audit bookkeeping/edit bookkeeping/index-chunk brief bubble candidate creator creator-spelling
		deal focus lead memory post proposal schedule shortlist summary talk task thread thread-by transcript`) {
		if before[table] == 0 {
			t.Errorf("no marker was planted in %s", table)
		}
	}
	audited := f.tables(nil)["audit"]

	if refused := f.try("manager", "erase_creator", `{"creator":"Quokka Zeal"}`); refused.Status != tools.Failed {
		t.Fatalf("a manager's erasure is %s", refused.Status)
	}
	f.says(f.do("admin", "erase_creator", `{"creator":"@quokkazeal"}`), "✓ Creator erased")
	f.wait(0)
	if left := f.tables(markers); len(left) > 0 {
		t.Errorf("markers are left in %v", left)
	}
	if after := f.tables(nil); after["audit"] != audited+1 || after["bought-read"] > 0 || after["reveal"] > 0 {
		t.Errorf("of %d audit entries and one more, the store has %v", audited, after)
	}

	// The rest of the work is whole.
	f.says(f.do("manager", "list_deals", `{"project":"Trail Phone"}`), "(erased)", "2800")
	f.says(f.do("manager", "list_candidates", `{"project":"Trail Phone"}`), "(erased)", "Otter Tech", "袋熊测评")
	f.says(f.do("manager", "get_creator", `{"creator":"Otter Tech"}`), "a friend of (erased)")
	f.do("manager", "closing_report", `{"project":"Trail Phone"}`)
	if found := f.do("manager", "search_creators", `{"use_brief":false}`); strings.Contains(found, "erased") || !strings.Contains(found, "Otter Tech") {
		t.Errorf("a search finds:\n%s", found)
	}
	f.shows(f.say(term.Input{Text: "still there?"}, fakemodel.Say("Yes.")), "Yes.")
	f.says(f.model.Requests()[len(f.model.Requests())-1].Text(), "project: Trail Phone")

	// A name with no spaces round it goes too.
	f.do("manager", "remember", `{"about":"me","text":"下次先问袋熊测评的档期"}`)
	profile := f.say(term.Input{User: "admin", Text: "袋熊测评要求删除数据"}, fakemodel.Call("get_creator", `{"creator":"袋熊测评"}`), fakemodel.Say("见卡片。"))
	f.shows(f.click("admin", f.click("admin", profile, "删除个人数据"), "永久删除"), "✓ 达人已删除")
	if left := f.tables(holds("袋熊", "daixiong")); len(left) > 0 {
		t.Errorf("markers are left in %v", left)
	}
}

func TestAnErasedCreatorStaysBarredAfterAnImport(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.approve()
	f.do("manager", "start_outreach", `{"project":"Trail Phone","subject":"Trail Phone","text":"Hi {name}"}`)
	f.do("admin", "erase_creator", `{"creator":"Quokka Zeal"}`)
	f.wait(5 * time.Minute)
	if sent := f.mail.Sent(); len(sent) != 2 || sent[0].To == "marsupial@creator.example" || sent[1].To == "marsupial@creator.example" {
		t.Errorf("sent %+v", sent)
	}

	f.must(os.WriteFile(filepath.Join(f.dir, "again.csv"), []byte(creatorSheet), 0o600))
	f.click("manager", f.say(term.Input{Text: "import", File: "again.csv"}, fakemodel.Call("import_creators", `{}`)), "Import")
	f.read(func(db *records.Reader) {
		again := db.FindCreators("Quokka Zeal")[0]
		byAccount, byAddress := again, creator.Creator{Name: "Someone", Contacts: again.Contacts}
		byAccount.Contacts = nil
		if !db.OptedOut(byAccount) || !db.OptedOut(byAddress) || db.OptedOut(db.FindCreators("Otter Tech")[0]) {
			t.Error("the bar must hold by account and by address, and for her alone")
		}
	})
}

func TestErasingACommonWordBreaksNoRecord(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.approve()
	f.write(func(w *records.Writer) {
		w.AddCreators([]creator.Creator{{Platform: creator.TikTok, Name: "Approved", Handle: "youtube", PlatformID: "2027"}})
	})
	f.do("admin", "erase_creator", `{"creator":"Approved"}`)
	f.says(f.do("manager", "list_candidates", `{"project":"Trail Phone","status":"approved"}`), "Otter Tech", "https://www.youtube.com/@ottertech")
}

func TestErasingANamesakeLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.write(func(w *records.Writer) {
		w.AddCreators([]creator.Creator{
			{Platform: creator.TikTok, Name: "Amy", Handle: "amy"},
			{Platform: creator.TikTok, Name: "数码", Handle: "shuma88"},
			{Platform: creator.TikTok, Name: "Otter Tech", Handle: "anotherotter"},
		})
	})
	f.say(term.Input{Text: "tell Amy about 数码"}, fakemodel.Say("Noted."))
	const others = "Amy of legal wants 数码 channels like Otter Tech and @amy.lee"
	f.do("manager", "remember", `{"about":"me","text":"`+others+`, but not @amy, shuma88 or @anotherotter."}`)
	for _, handle := range []string{"@amy", "@shuma88", "@anotherotter"} {
		f.do("admin", "erase_creator", `{"creator":"`+handle+`"}`)
	}
	f.wait(0)
	var memories []records.Memory
	f.must(f.db.View(t.Context(), func(snapshot store.Reader) error {
		memories = records.Read(snapshot, access.Caller{Tenant: "main", Member: "manager", Scope: access.Staff()}).Memories("")
		return nil
	}))
	f.says(memories[len(memories)-1].Text, others+", but not (erased), (erased) or (erased).")
	if left := f.tables(holds("tell amy about 数码")); left["transcript"] == 0 {
		t.Errorf("a conversation about someone else is gone: %v", left)
	}
	if left := f.tables(holds("“amy”", "「amy」")); len(left) > 0 {
		t.Errorf("the erasure's own card names her in %v", left)
	}
	if left := f.tables(holds("shuma88", "anotherotter")); len(left) > 0 {
		t.Errorf("handles are left in %v", left)
	}
}
