package shortlist_test

import (
	"slices"
	"testing"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/outreach"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

func TestAddKeepsTheNumbersOfTheLastList(t *testing.T) {
	a := newAgency(t)
	a.Focus.Rows = []records.Numbered{{Number: 2, Creator: "cr_pixelotter"}, {Number: 4, Creator: "cr_labrenard"}, {Number: 7, Creator: "cr_technikdachs"}}
	preview := a.Call("manager", "add_candidates", `{"creators":["1-5","桃桃爱美妆"]}`)
	if preview.Status != tools.NeedsConfirmation || len(a.list("").Rows) != 0 {
		t.Fatalf("a preview is %s, or has added somebody", preview.Status)
	}
	a.has(a.do("add_candidates", `{"creators":["1-5","桃桃爱美妆"]}`).View, "✓ Added 3 candidates", "2 PixelOtter", "4 LabRenard", "8 桃桃爱美妆")

	again := a.do("add_candidates", `{"creators":["PixelOtter","TechnikDachs"]}`)
	if again.Reason != "Already in the project: PixelOtter" {
		t.Errorf("reason = %q", again.Reason)
	}
	a.wantStates("2 pending, 4 pending, 8 pending, 9 pending")
}

func TestAddRefuses(t *testing.T) {
	a := newAgency(t)
	a.block("cr_labrenard")
	a.refused(a.Confirm("manager", "add_candidates", `{"creators":["PixelOtter","LabRenard"]}`), fault.Conflict, "LabRenard")
	a.refused(a.Confirm("manager", "add_candidates", `{"creators":["Nobody"]}`), fault.NotFound, "Nobody")
	a.refused(a.Confirm("manager", "add_candidates", `{"creators":["3-9"]}`), fault.NotFound, "3-9")
	a.wantStates("")
}

func TestReviewInBulk(t *testing.T) {
	a := withCandidates(t)
	a.has(a.Call("manager", "record_creator_review", `{"creators":["3"],"decision":"rejected","reason":"数据差"}`).View, "to review → rejected (数据差)")
	a.do("record_creator_review", `{"creators":["3"],"decision":"rejected","reason":"数据差"}`)
	a.do("record_creator_review", `{"creators":["桃桃"],"decision":"maybe"}`)
	receipt := a.do("record_creator_review", `{"creators":["１～２"]}`).View
	a.has(receipt, "Budget $10,000, 2 prices unknown")
	a.wantStates("1 approved, 2 approved, 3 rejected, 4 maybe, 5 pending")
	if rows := a.list(`{"status":"maybe"}`).Rows; len(rows) != 1 || rows[0].Row != 4 {
		t.Errorf("the maybes are %+v", rows)
	}
	a.has(a.applied(a.press("manager", receipt, "Confirm round 1 (2 approved)")).View, "✓ Round 1 confirmed", "2 creators · Brief version 1")
}

func TestAHandleIsNeverTakenInPart(t *testing.T) {
	a := withCandidates(t)
	for _, handle := range []string{"@pixelott", "＠桃桃"} {
		a.refused(a.Confirm("manager", "record_creator_review", `{"creators":["`+handle+`"]}`), fault.NotFound, handle)
	}
}

func TestNamesThatAreNotPlain(t *testing.T) {
	a := newAgency(t)
	a.do("add_candidates", `{"creators":["PixelOtter","=PixelHeron+1"]}`)
	if result := a.Call("manager", "record_creator_review", `{"creators":["pixel"]}`); result.Status != tools.NeedsChoice || len(result.View.Offers) != 2 {
		t.Errorf("a part of two names gives %s: %v", result.Status, labels(result.View))
	}
	a.refused(a.Call("manager", "record_creator_review", `{"creators":["LabRenard"]}`), fault.Conflict, "not a candidate")
	a.Focus.Rows = []records.Numbered{{Number: 2, Creator: "cr_labrenard"}}
	a.refused(a.Call("manager", "record_creator_review", `{"creators":["2"]}`), fault.Conflict, "not the one on the last list")
}

func TestOnlyManagersWriteAndOnlyInOpenProjects(t *testing.T) {
	a := withRound(t)
	writes := map[string]string{
		"add_candidates": `{"creators":["1"]}`, "record_creator_review": `{"creators":["4"]}`, "fill_shortlist": `{}`,
		"record_quotes": `{"quotes":[{"creator":"4","price":"1w"}]}`, "confirm_shortlist": `{}`, "send_round": `{}`, "reopen_round": `{}`,
		"record_client_feedback": `{"creators":["1"],"decision":"approved"}`, "undo_candidates": `{"project":"mate90","proposal":"x"}`,
	}
	for tool, args := range writes {
		a.refused(a.Confirm("viewer", tool, args), fault.Forbidden, "manager role")
		a.refused(a.Confirm("client", tool, args), fault.NotFound, "no tool")
	}
	a.changeProject(func(p *campaign.Project) { p.Closed = true })
	for tool, args := range writes {
		a.refused(a.Confirm("manager", tool, args), fault.Conflict, "is closed")
	}
}

func TestUndo(t *testing.T) {
	a := newAgency(t)
	added := a.do("add_candidates", `{"creators":["PixelOtter","LabRenard"]}`).View
	rejected := a.do("record_creator_review", `{"creators":["1"],"decision":"rejected","reason":"too dear"}`).View
	approved := a.do("record_creator_review", `{"creators":["1","2"]}`).View
	quoted := a.do("record_quotes", `{"quotes":[{"creator":"2","price":"900"}]}`).View

	a.refused(a.press("manager", approved, "Undo"), fault.Conflict, "LabRenard has changed since")
	a.applied(a.press("manager", quoted, "Undo"))
	a.has(a.applied(a.press("manager", approved, "Undo")).View, "rejected (too dear)")
	a.wantStates("1 rejected, 2 pending")
	a.refused(a.press("manager", approved, "Undo"), fault.Conflict, "already been undone")
	a.refused(a.press("manager", added, "Undo"), fault.Conflict, "PixelOtter has changed since")
	a.applied(a.press("manager", rejected, "Undo"))
	if receipt := a.applied(a.press("manager", added, "Undo")).View; slices.Contains(labels(receipt), "Undo") {
		t.Error("an undo offers to be undone")
	}
	a.wantStates("")
}

func TestOutreachAndDealsDependOnTheirCandidate(t *testing.T) {
	a := newAgency(t)
	otter := a.do("add_candidates", `{"creators":["PixelOtter"]}`).View
	renard := a.do("add_candidates", `{"creators":["LabRenard"]}`).View
	dealAt := func(stage deal.Stage) {
		a.Write(func(w *records.Writer) {
			w.PutDeal(deal.Deal{Project: tooltest.Project, Creator: "cr_labrenard", Stage: stage})
		})
	}
	a.Write(func(w *records.Writer) {
		w.PutThread(outreach.Thread{Project: tooltest.Project, Creator: "cr_pixelotter"})
	})
	dealAt(deal.Negotiating)
	a.refused(a.press("manager", otter, "Undo"), fault.Conflict, "Outreach to PixelOtter has begun")
	a.refused(a.press("manager", renard, "Undo"), fault.Conflict, "The deal with LabRenard")

	// What came before a review does not depend on it.
	a.applied(a.press("manager", a.do("record_creator_review", `{"creators":["1","2"]}`).View, "Undo"))
	reviewed := a.do("record_creator_review", `{"creators":["1","2"]}`).View
	dealAt(deal.Confirmed)
	a.refused(a.press("manager", reviewed, "Undo"), fault.Conflict, "The deal with LabRenard")
}

func TestAMergedCreatorIsStillOneCandidate(t *testing.T) {
	a := newAgency(t)
	a.Write(func(w *records.Writer) {
		c, _ := w.Creator("cr_pixelotter")
		c.Formerly = []creator.ID{"cr_old"}
		w.AddCreators([]creator.Creator{c})
		w.PutCandidate(campaign.Candidate{Project: tooltest.Project, Creator: "cr_old", Number: 1, Name: c.Name, Selection: campaign.Approved})
	})
	a.Confirm("manager", "add_candidates", `{"creators":["PixelOtter"]}`)
	a.wantStates("1 approved")
	a.applied(a.press("manager", a.Call("manager", "list_candidates", `{}`).View, "Confirm round 1 (1 approved)"))
}

func TestARoundDependsOnItsReviews(t *testing.T) {
	a := withCandidates(t)
	reviewed := a.do("record_creator_review", `{"creators":["1"]}`).View
	confirmed := a.do("confirm_shortlist", `{}`).View
	a.refused(a.press("manager", reviewed, "Undo"), fault.Conflict, "changed since")
	a.applied(a.press("manager", confirmed, "Take back round 1"))
	a.Read(func(r *records.Reader) {
		if rounds := r.Shortlists(tooltest.Project); len(rounds) != 0 {
			t.Errorf("rounds = %+v", rounds)
		}
	})
	a.applied(a.press("manager", reviewed, "Undo"))
	a.wantStates("1 pending, 2 pending, 3 pending, 4 pending, 5 pending")
}
