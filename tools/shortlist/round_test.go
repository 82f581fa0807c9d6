package shortlist_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

func TestIllegalChangesToARound(t *testing.T) {
	a := withCandidates(t)
	a.refused(a.Confirm("manager", "confirm_shortlist", `{}`), fault.Conflict, "No approved candidate")
	a.refused(a.Confirm("manager", "confirm_shortlist", `{"creators":["1"]}`), fault.Conflict, "Only approved")
	a.refused(a.Confirm("manager", "send_round", `{}`), fault.NotFound, "no confirmed round")
	a.do("record_creator_review", `{"creators":["1-3"]}`)
	a.block("cr_labrenard")
	a.refused(a.Confirm("manager", "confirm_shortlist", `{}`), fault.Conflict, "LabRenard")
	a.do("confirm_shortlist", `{"creators":["1"]}`)
	a.refused(a.Confirm("manager", "confirm_shortlist", `{"creators":["1"]}`), fault.Conflict, "in round 1")
	a.refused(a.Confirm("manager", "record_creator_review", `{"creators":["1"],"decision":"rejected"}`), fault.Conflict, "in round 1")
	a.refused(a.Confirm("manager", "record_client_feedback", `{"creators":["2"],"decision":"approved"}`), fault.NotFound, "No round has")
	a.refused(a.Confirm("manager", "record_client_feedback", `{"creators":["1"]}`), fault.Invalid, "Say whether")
	a.do("confirm_shortlist", `{"creators":["2"]}`)
	a.refused(a.Confirm("manager", "reopen_round", `{"round":1}`), fault.Conflict, "A later round")
	a.do("send_round", `{}`)
	a.refused(a.Confirm("manager", "reopen_round", `{}`), fault.Conflict, "already has round 2")
	a.block("cr_pixelotter")
	a.refused(a.Confirm("manager", "send_round", `{"round":1}`), fault.Conflict, "PixelOtter")
	a.refused(a.Call("manager", "list_candidates", `{"round":3}`), fault.NotFound, "no round 3")
	a.wantStates("1 approved, 2 submitted, 3 approved, 4 pending, 5 pending")
}

func TestARoundIsFrozen(t *testing.T) {
	a := withCandidates(t)
	a.setMarkup("10")
	a.stateRate("1 USD = 8 CNY")
	a.do("record_quotes", `{"quotes":[{"creator":"4","price":"8000"}]}`)
	a.do("record_creator_review", `{"creators":["4"]}`)
	a.do("confirm_shortlist", `{}`)

	a.setMarkup("50")
	a.stateRate("1 USD = 4 CNY")
	a.changeBrief(func(b *campaign.Brief) { b.Product = "Mate 91" })
	a.Write(func(w *records.Writer) {
		c, _ := w.Creator("cr_taotaoaimeizhuang")
		c.Followers = &creator.Figure{Value: 1}
		w.AddCreators([]creator.Creator{c})
	})
	a.refused(a.Call("manager", "confirm_shortlist", `{}`), fault.Conflict, "No approved candidate")
	a.has(a.Call("manager", "record_quotes", `{"quotes":[{"creator":"4","price":"9000"}]}`).View, "replaces that of round 1 only in a new round")
	a.do("record_quotes", `{"quotes":[{"creator":"4","price":"9000"}]}`)
	a.has(a.Call("manager", "list_candidates", `{"round":1}`).View, "80K followers", "client price $1,100", "Brief version 1", "Total $1,100")
	a.has(a.Call("manager", "send_round", `{}`).View, "price $1,100", "at the old price here: 桃桃爱美妆", "moved to version 2")
}

func TestANewPriceTakesANewRound(t *testing.T) {
	a := withSentRound(t)
	old := a.Call("client", "show_round", `{}`).View
	a.applied(a.press("client", old, "Reject ticked", 3))
	a.do("record_quotes", `{"quotes":[{"creator":"3","client_price":"3500"}]}`)
	a.has(a.Call("manager", "confirm_shortlist", `{}`).View, "was “client rejected”; the client must decide again")
	receipt := a.do("confirm_shortlist", `{}`).View
	a.has(receipt, "Round 2 confirmed", "3 LabRenard", "This round: Total $3,500", "All chosen: Known total $7,700")
	a.applied(a.press("manager", receipt, "Take back round 2"))
	a.wantStates("1 submitted, 2 submitted, 3 client_rejected, 4 pending, 5 pending")

	a.do("confirm_shortlist", `{}`)
	if card := a.Call("client", "show_round", `{}`).View.String(); strings.Contains(card, "3,500") || strings.Contains(card, "round 2") {
		t.Errorf("the client learns of a round that was not sent:\n%s", card)
	}
	a.do("send_round", `{}`)
	a.refused(a.press("client", old, "Approve ticked", 3), fault.Conflict, "decided on round 2")
	a.applied(a.press("client", old, "Approve ticked", 1))
	a.wantStates("1 client_approved, 2 submitted, 3 submitted, 4 pending, 5 pending")
}

func TestWhatARoundLearnsLater(t *testing.T) {
	a := withCandidates(t)
	a.do("record_quotes", `{"quotes":[{"creator":"1","price":"1000"},{"creator":"4","client_price":"8000元","valid_until":"3天"}]}`)
	a.do("record_creator_review", `{"creators":["1","4"]}`)
	a.do("confirm_shortlist", `{}`)
	candidates := func() view.View { return a.Call("manager", "list_candidates", `{}`).View }

	a.Advance(4 * 24 * time.Hour)
	a.has(candidates(), "quote expired", "currencies not converted")
	a.do("record_quotes", `{"quotes":[{"creator":"4","valid_until":"7天"}]}`)
	if card := candidates().String(); strings.Contains(card, "expired") {
		t.Errorf("a quote that was renewed has expired:\n%s", card)
	}

	a.stateRate("1 USD = 8 CNY")
	a.setMarkup("10")
	a.has(candidates(), "client price CN¥8,000", "Known total $1,000 /", "price unknown · new price $1,100, not yet in a round")
	a.has(a.do("confirm_shortlist", `{}`).View, "This round: Total $1,100", "All chosen: Total $2,100 /")
}

func TestSendingIsItsOwnClick(t *testing.T) {
	a := withRound(t)
	a.refused(a.Call("client", "show_round", `{}`), fault.NotFound, "no confirmed round")
	a.refused(a.Call("client", "export_sheet", `{"project":"mate90","round":1}`), fault.NotFound, "no round 1")
	a.refused(a.Confirm("client", "sign_off", `{"project":"mate90","creators":["1"],"decision":"approved"}`), fault.NotFound, "no confirmed round")
	a.has(a.Call("manager", "send_round", `{}`).View, "To 华为, in 1 channel", "price $4,200", "price to be confirmed", "Known total $9,200")

	a.Write(func(w *records.Writer) {
		w.PutGroup(records.GroupID{Surface: access.Terminal, Room: room}, records.Group{Customer: tooltest.Customer, Project: "another"})
	})
	a.refused(a.Confirm("manager", "send_round", `{}`), fault.Conflict, "No channel is linked")
}

func TestWhoMaySignOffAndUntilWhen(t *testing.T) {
	a := withSentRound(t)
	card := a.Call("client", "show_round", `{}`).View
	a.refused(a.press("outsider", card, "Approve ticked", 1), fault.NotFound, "No project")
	call := gate.Call{Tool: "sign_off", Args: []byte(`{"creators":["1"],"decision":"approved"}`)}
	inTheRoom := gate.Actor{Member: a.Member("admin"), Scope: access.Scope{Customer: tooltest.Customer}}
	a.refused(a.Gate.Step(t.Context(), inTheRoom, a.Focus, []gate.Call{call}).Results[0], fault.Forbidden, "Only the client")

	a.Advance(14 * 24 * time.Hour)
	a.has(a.applied(a.press("client", card, "Approve ticked", 1)).View, "Feedback on round 1 received", "followers · approved · price $4,200")
	a.has(a.Call("manager", "list_candidates", `{"round":1}`).View, "the client has answered 1 of 3")
	a.Advance(time.Second)
	a.refused(a.press("client", card, "Approve ticked", 2), fault.Conflict, "over 14 days ago")
	if offers := labels(a.Call("client", "show_round", `{}`).View); offers != nil {
		t.Errorf("a round that has closed offers %v", offers)
	}

	a.has(a.Call("manager", "send_round", `{}`).View, "will stop working")
	a.do("send_round", `{}`)
	a.refused(a.press("client", card, "Approve ticked", 2), fault.Conflict, "newer card")
	a.applied(a.press("client", a.Call("client", "show_round", `{}`).View, "Keep ticked as backups", 2, 3))
	a.wantStates("1 client_approved, 2 backup, 3 backup, 4 pending, 5 pending")
	if row := a.list("").Rows[0]; row.NetCost.String() != "3088.68 USD" || row.Verdict.By != "client" || row.Verdict.Relayed {
		t.Errorf("the client's write lost or misstated something: %+v", row)
	}
}

func TestRelayedReasonsSteerTheNextSearch(t *testing.T) {
	a := withRound(t)
	a.do("record_client_feedback", `{"creators":["1","3"],"decision":"approved"}`)
	receipt := a.do("record_client_feedback", `{"creators":["Technik"],"decision":"rejected","reason":"调性不符"}`).View
	a.has(receipt, "client approved (relayed)", "client rejected (调性不符; relayed)", "Total $9,200 / budget $10,000")
	if slices.Contains(labels(receipt), "Take back round 1") {
		t.Error("a round that the client has answered can be taken back")
	}
	a.Read(func(r *records.Reader) {
		p, _ := r.Project(tooltest.Project)
		if got := tools.Describe(r, p); !strings.Contains(got, `TechnikDachs (United Kingdom · 187K followers): client_rejected, "调性不符"`) {
			t.Errorf("the model is told:\n%s", got)
		}
	})
}

// secrets are planted wherever a client must not look. The figures are a quote, its rebate, cost and margin, and a rate.
var secrets = regexp.MustCompile(`SECRET|桃桃|Heron|\b(3,?579|13\.7|3,?088|1,?111|6\.543)\b`)

func noSecrets(t *testing.T, where, content string) {
	t.Helper()
	if found := secrets.FindAllString(content, -1); found != nil {
		t.Errorf("%s has %q", where, found)
	}
}

func TestWhatAClientsRoomReads(t *testing.T) {
	a := withCandidates(t)
	a.setMarkup("13.7")
	a.stateRate("1 USD = 6.543 CNY")
	a.do("record_quotes", `{"quotes":[{"creator":"1","price":"3579","rebate":"13.7","client_price":"4200"}]}`)
	a.do("record_creator_review", `{"creators":["1","2","4"],"reason":"SECRET-reason"}`)
	a.do("confirm_shortlist", `{"creators":["1","2"]}`)
	a.do("send_round", `{}`)
	a.do("confirm_shortlist", `{}`)
	a.do("record_client_feedback", `{"creators":["2"],"decision":"rejected","reason":"SECRET-paraphrase"}`)

	shown := a.Call("client", "show_round", `{}`)
	a.has(shown.View, "PixelOtter", "$4,200", "declined (noted by your account manager)")
	noSecrets(t, "show_round", string(tools.JSON(shown.View))+shown.Gist+string(shown.Data))
	a.must(a.DB.View(t.Context(), func(kv store.Reader) error {
		db := records.Read(kv, a.Member("client").Caller(access.Staff()))
		p, _ := db.Project(tooltest.Project)
		rounds := db.Shortlists(p.ID)
		noSecrets(t, "the store", string(tools.JSON(rounds))+tools.Describe(db, p))
		if len(rounds) != 1 || db.Candidates(p.ID) != nil {
			t.Errorf("the client reads %d rounds, and the candidates %v", len(rounds), db.Candidates(p.ID))
		}
		if rounds := records.Read(kv, a.Member("outsider").Caller(access.Staff())).ClientCopies(p.ID); rounds != nil {
			t.Errorf("another customer reads %+v", rounds)
		}
		return nil
	}))
	for member, round := range map[access.MemberID]int{"outsider": 1, "client": 2} {
		if a.DB.Update(t.Context(), func(tx store.Tx) error {
			records.Write(tx, a.Member(member).Caller(access.Staff())).PutVerdicts(tooltest.Project, round, nil)
			return nil
		}) == nil {
			t.Errorf("%s wrote to round %d", member, round)
		}
	}
}
