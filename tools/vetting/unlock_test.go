package vetting_test

import (
	"slices"
	"strings"
	"testing"

	"daren/internal/creator"
	fakenox "daren/internal/fake/nox"
	"daren/internal/provider"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

const searchFour = `{"source":"nox","limit":4}`

func (o *office) library() (all []creator.Creator) {
	o.Read(func(r *records.Reader) { all = slices.Collect(r.AllCreators()) })
	return all
}

func TestMaskedRowsEnterTheLibraryOnlyOnceRead(t *testing.T) {
	o := newOffice(t)
	before := len(o.library())
	found := o.approve("search_creators", searchFour)
	card := o.press(found.View, "Unlock the ticked", false, 0, 1)
	shows(t, card, "profile 1 credit ×2", "Costs up to 2 credits", "1 O***r", "2 P***n")
	if len(o.library()) != before {
		t.Fatal("a masked row is in the library")
	}

	receipt := o.press(found.View, "Unlock the ticked", true, 0, 1)
	shows(t, receipt, "2 credits charged", "1 Otter", "2 Puffin")
	if got := len(o.library()); got != before+1 || receipt.View.Rows[1].Link != "https://www.youtube.com/@puffin" {
		t.Errorf("the library grew by %d, want Puffin alone: %+v", got-before, receipt.View.Rows)
	}
	shows(t, o.preview("get_creator", `{"creator":"Otter"}`), "our own note", "200K · NoxInfluencer")
	shows(t, o.press(receipt.View, "Add ticked", true, 1), "2 Puffin")

	// Neither the old card nor the same search sells them again.
	verdicts(t, o.press(found.View, "Unlock the ticked", false, 0), tools.OK, "Otter")
	shows(t, o.preview("search_creators", searchFour), "Otter", "M***n", "1 more left out: already in this project")
	o.books(4, 4)
}

func TestVettingReadsAMaskedRowsProfileFirst(t *testing.T) {
	o := newOffice(t)
	o.approve("block_creators", `{"creators":["Heron"]}`)
	o.approve("vet_creators", `{"creators":["Otter"]}`)
	o.approve("search_creators", searchFour)
	o.nox.Next("profile", fakenox.Refuse("INVALID_REQUEST"))
	const args = `{"creators":["3","4","2","1"]}`
	shows(t, o.preview("vet_creators", args), "Costs up to 16 credits")

	// Marten's profile fails, Heron turns out to be blocked, and Otter to be vetted already.
	receipt := o.approve("vet_creators", args)
	verdicts(t, receipt, tools.Partial, "M***n, Heron unfit, Puffin clear, Otter clear")
	shows(t, receipt, "6 credits charged", "still masked")
	o.books(11, 11)
}

func TestOneCreatorUnderTwoRowsIsReadOnce(t *testing.T) {
	o := newOffice(t)
	o.approve("search_creators", searchFour)
	verdicts(t, o.approve("vet_creators", `{"creators":["1","Otter"]}`), tools.OK, "Otter clear")
	o.books(6, 6)
}

func TestBoughtContactsAreStoredAndMasked(t *testing.T) {
	o := newOffice(t)
	const args = `{"creators":["Otter","Heron"],"contacts":true}`
	shows(t, o.preview("unlock_creators", args), "contacts 2 credits ×2")
	receipt := o.approve("unlock_creators", args)
	shows(t, receipt, "4 credits charged", "•••", "the provider had no email on Mar 1")
	if !slices.ContainsFunc(o.library(), func(c creator.Creator) bool {
		return c.Name == "Otter" && slices.Equal(c.Contacts, []creator.Contact{{Kind: creator.Email, Value: "otter@example.com"}})
	}) {
		t.Error("the address is not in Otter's record")
	}

	again := o.preview("unlock_creators", args)
	verdicts(t, again, tools.OK, "Otter, Heron")
	var seen []string
	for _, result := range []tools.Result{receipt, again, o.preview("get_creator", `{"creator":"Otter"}`)} {
		seen = append(seen, result.ForModel(), string(result.Data), string(tools.JSON(result.View)))
	}
	o.Read(func(r *records.Reader) { seen = append(seen, string(tools.JSON(r.AuditLog()))) })
	if strings.Contains(strings.Join(seen, ""), "example.com") {
		t.Errorf("the address shows in %s", seen)
	}
	o.books(4, 4)
}

func TestSpendIsListedByProjectAndPerson(t *testing.T) {
	o := newOffice(t)
	o.approve("vet_creators", three)
	o.Focus = records.Focus{}
	o.nox.Next("search", fakenox.Refuse("INTERNAL_ERROR"))
	for range 2 {
		o.Confirm("manager2", "search_creators", `{"source":"nox","platform":"youtube","query":"tech","limit":3}`)
	}

	all := o.Call("viewer", "list_spend", `{}`)
	type total struct {
		Name    string
		Charged provider.Cost
	}
	data := tooltest.Data[struct {
		Projects []total `json:"by_project"`
		People   []total `json:"by_person"`
	}](t, all, tools.OK)
	vetted, searched := provider.Cost{Credits: provider.Whole(9)}, provider.Cost{Credits: provider.Credit * 3 / 2}
	if !slices.Equal(data.Projects, []total{{"华为 / Mate 90 新品推广", vetted}, {"No project", searched}}) ||
		!slices.Equal(data.People, []total{{"manager", vetted}, {"manager2", searched}}) {
		t.Errorf("the totals are %+v", data)
	}
	shows(t, all, "10.5 credits · 1.5 credits more possibly charged", "NoxInfluencer · Balance 989.5 credits · 488 credits left today")
	if one := o.Call("viewer", "list_spend", `{"project":"Mate 90"}`); strings.Contains(one.View.String(), "manager2") {
		t.Errorf("one project's spend lists another's:\n%s", one.View)
	}
	o.nox.Next("quota", fakenox.Refuse("INVALID_API_KEY"))
	shows(t, o.Call("viewer", "list_spend", `{}`), "10.5 credits", "refused the key")
}
