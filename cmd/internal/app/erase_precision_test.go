package app_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/bot/term"
	"daren/internal/creator"
	fakemodel "daren/internal/fake/model"
	"daren/store/records"
	"daren/tools"
)

const trailPhone = `"project":"Trail Phone"`

func (f *firm) upload(name, content string, steps ...fakemodel.Step) screenful {
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o600))
	return f.say(term.Input{Text: "see this", File: name}, steps...)
}

// doubts returns the numbers of the places that are listed, by what the list says of them.
func (f *firm) doubts() map[string]int {
	var list struct {
		Places []struct {
			Number            int
			What, Where, Says string
		}
	}
	f.must(json.Unmarshal(f.try("admin", "list_erasure_doubts", `{}`).Data, &list))
	numbers := map[string]int{}
	for _, p := range list.Places {
		numbers[p.What+" | "+p.Where+" | "+p.Says] = p.Number
	}
	return numbers
}

func (f *firm) doubt(words string) int {
	f.t.Helper()
	for said, number := range f.doubts() {
		if strings.Contains(said, words) {
			return number
		}
	}
	f.t.Fatalf("no place says %q among %v", words, f.doubts())
	return 0
}

func (f *firm) lacks(got string, unwanted ...string) {
	f.t.Helper()
	if holds(unwanted...)(strings.ToLower(got)) {
		f.t.Errorf("one of %q is in:\n%s", unwanted, got)
	}
}

func TestAClientsRoundOutlivesAnErasure(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.approve()
	f.do("admin", "save_member", `{"member":"buyer","new":true,"role":"client","customer":"Fernway"}`)
	f.do("manager", "confirm_shortlist", `{`+trailPhone+`}`)
	f.click("admin", f.say(term.Input{User: "admin", Chat: "fernway", Text: "bind it"}, fakemodel.Call("save_group", `{"customer":"Fernway"}`)), "Save")
	f.say(term.Input{User: "buyer", Chat: "fernway", Outsiders: true, Aside: true, Text: "hello"})
	round := f.click("manager", f.say(term.Input{Text: "send it"}, fakemodel.Call("send_round", `{}`)), "Send").in("fernway")
	f.shows(round, "Quokka Zeal", "Otter Tech")

	f.do("admin", "erase_creator", `{"creator":"@quokkazeal"}`)
	answered := f.click("buyer", round, "ticked", 1, 2).in("fernway")
	f.shows(answered, "✓", "Otter Tech", "(erased)")
	if left := f.tables(holds("quokka")); len(left) > 0 {
		t.Errorf("she is left in %v", left)
	}
}

func TestOpenCardsAndUploadsStillServeTheOthers(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.say(term.Input{Text: "the launch is in June"}, fakemodel.Say("June it is."))
	adding := f.say(term.Input{Text: "add two"}, fakemodel.Call("add_candidates", `{"creators":["Quokka Zeal","Otter Tech"]}`))
	importing := f.upload("more.csv", creatorSheet+"Tern Films,https://www.youtube.com/@ternfilms,GB,90000,,,,\n", fakemodel.Call("import_creators", `{}`))
	f.upload("other.csv", "name,followers\nHeron Reviews,7000\n", fakemodel.Say("Seen."))

	f.do("admin", "erase_creator", `{"creator":"@quokkazeal"}`)
	if left, doubts := f.tables(holds("quokka", "marsupial", "xylophone")), f.doubts(); len(left)+len(doubts) > 0 {
		t.Errorf("she is left in %v, and the doubts are %v", left, doubts)
	}
	if f.tables(holds("name,followers\nheron reviews,7000\n"))["attachment"] != 1 {
		t.Error("a file that never named her has changed")
	}

	// What it would do has changed, so the first click shows that.
	fresh := f.click("manager", adding, "Add")
	f.lacks(fresh.String(), "quokka", "✓")
	f.shows(f.click("manager", fresh, "Add"), "✓", "Otter Tech")
	if done := f.click("manager", importing, "Import"); !strings.Contains(done.String(), "✓") {
		f.click("manager", done, "Import")
	}
	f.read(func(db *records.Reader) {
		if len(db.FindCreators("Tern Films")) != 1 || len(db.FindCreators("Quokka Zeal")) != 0 {
			t.Error("the import must bring in the others, and not her")
		}
	})

	f.shows(f.say(term.Input{Text: "when is it?"}, fakemodel.Say("Soon.")), "Soon.")
	sent := f.model.Requests()[len(f.model.Requests())-1].Text()
	f.says(sent, "the launch is in June", "project: Trail Phone")
	f.lacks(sent, "quokka")
}

func TestOnlyTheExportsThatNameHerGo(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	for _, name := range []string{"袋熊测评", "Quokka Zeal"} {
		f.do("manager", "add_candidates", `{`+trailPhone+`,"creators":["`+name+`"]}`)
		f.say(term.Input{Text: "export it"}, fakemodel.Call("export_sheet", `{"copy":"internal"}`), fakemodel.Say("Here it is."))
	}
	before := f.tables(holds(`"document":`))["post"]
	f.do("admin", "erase_creator", `{"creator":"@quokkazeal"}`)
	if after := f.tables(holds(`"document":`))["post"]; before != 2 || after != 1 {
		t.Errorf("of %d exports, %d are left", before, after)
	}
}

func TestApprovedMailIsListedAndLeavesAsItWasShown(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.approve()
	f.do("manager", "start_outreach", `{`+trailPhone+`,"creators":["Otter Tech"],"subject":"Trail Phone","text":"Hi {name}, join Quokka Zeal"}`)
	f.do("admin", "erase_creator", `{"creator":"@quokkazeal"}`)
	mail := f.doubt("Mail with someone else, sent or waiting | Trail Phone · Otter Tech | Hi Otter Tech, join Q•••")
	f.wait(5 * time.Minute)
	if sent := f.mail.Sent(); len(sent) != 1 || !strings.Contains(fmt.Sprint(sent[0]), "join Quokka Zeal") {
		t.Errorf("sent %+v", sent)
	}
	f.do("admin", "settle_erasure_doubts", fmt.Sprintf(`{"erase":[%d]}`, mail))
	if left := f.tables(holds("quokka")); len(left) > 0 {
		t.Errorf("she is left in %v", left)
	}
}

func TestACommonNameIsListedForTheAdminToSettle(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.begin()
	f.write(func(w *records.Writer) {
		w.AddCreators([]creator.Creator{{Platform: creator.YouTube, Name: "Jennifer", Handle: "jenniferfilms"}})
	})
	f.do("manager", "add_candidates", `{`+trailPhone+`,"creators":["Jennifer","Otter Tech"]}`)
	f.do("manager", "remember", `{"about":"Fernway","text":"Jennifer of legal signs everything"}`)
	f.do("manager", "save_current_requirements", `{`+trailPhone+`,"notes":"Jennifer was late twice"}`)
	f.say(term.Input{Text: "ring Jennifer"}, fakemodel.Say("Noted."))
	f.upload("screenshot.png", "\x89PNG\r\n\x1a\n"+strings.Repeat("\x00", 64), fakemodel.Say("Seen."))
	f.upload("kit.txt", "Media kit of @jenniferfilms\nShe has two cats.\n", fakemodel.Say("Seen."))

	profile := f.say(term.Input{User: "admin", Text: "erase her"}, fakemodel.Call("get_creator", `{"creator":"@jenniferfilms"}`), fakemodel.Say("See the card."))
	told := f.click("admin", f.click("admin", profile, "Erase personal data"), "Erase for good")
	f.shows(told, "places to check", "J••• of legal signs everything")
	if left := f.tables(holds("jenniferfilms")); len(left) > 0 {
		t.Errorf("her handle is left in %v", left)
	}
	// Her row of the card that added her was certainly hers. Two other entries only have the name.
	if left := f.tables(holds("jennifer"))["audit"]; left != 2 {
		t.Errorf("%d audit entries have her name", left)
	}
	legal, picture := f.doubt("A memory | Fernway | J••• of legal"), f.doubt("An uploaded file | screenshot.png | It cannot be searched")
	erase := []int{f.doubt("A brief | Trail Phone | J••• was late twice"), f.doubt("kit.txt"), f.doubt("A conversation | terminal/dm/manager")}
	if refused := f.try("manager", "list_erasure_doubts", `{}`); refused.Status != tools.Failed {
		t.Errorf("a manager's look at the list is %s", refused.Status)
	}

	f.do("admin", "settle_erasure_doubts", fmt.Sprintf(`{"keep":[%d,%d]}`, legal, picture))
	for _, number := range f.doubts() {
		if !slices.Contains(erase, number) {
			erase = append(erase, number)
		}
	}
	f.do("admin", "settle_erasure_doubts", `{"erase":`+string(tools.JSON(erase))+`}`)
	f.wait(0)
	if left := f.tables(holds("jennifer", "two cats")); len(left) != 1 || left["memory"] != 1 || len(f.doubts()) > 0 {
		t.Errorf("only the memory was to be kept, and the name is in %v", left)
	}
	if f.tables(holds("png\r\n"))["attachment"] != 1 {
		t.Error("the picture was to be kept")
	}
	f.shows(f.say(term.Input{Text: "still there?"}, fakemodel.Say("Yes.")), "Yes.")
}
