package outreach

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

func TestWhatIsSentIsWhatTheCardShowed(t *testing.T) {
	r := newRig(t, nil, "Otter", "Heron", "Lynx", "Newt")
	r.setContacts("Lynx")
	r.Write(func(w *records.Writer) { w.PutBlock(records.Block{Creator: "cr_Newt"}) })
	const args = `{"subject":"Mate 90 × {name}","text":"Hi {name},\n{line}","follow_ups":["Any thoughts, {name}?","Last note."],"wait_days":[2],
		"lines":[{"creator":"Otter","text":"Loved the zoom test."},{"creator":"2","text":"Great battery video."}]}`
	preview := r.Call("manager", startTool, args)
	wantShown(t, preview.View, "To 2 creators: Otter, Heron", "Left out Lynx: no email address", "Left out Newt: on a block list",
		"after 2, then 5 working days", "o•••@creator.example", "Follow-up 1, Follow-up 2: as for Otter, but for the name")
	if r.pass(aDay); len(r.server.Sent()) > 0 || preview.Creators != 2 {
		t.Fatalf("a preview for %d creators sent %d mails", preview.Creators, len(r.server.Sent()))
	}

	r.do(startTool, args)
	r.pass(21 * aDay)
	for _, m := range r.server.Sent() {
		body, footer, _ := strings.Cut(strings.TrimSpace(m.Text), "\n\n-- \n")
		if strings.HasPrefix(m.Subject, "Re: ") {
			body = strings.Replace(body, "Heron", "Otter", 1) // the card gives the follow-ups once
		}
		wantShown(t, preview.View, strings.TrimPrefix(m.Subject, "Re: "), body, footer)
		if !strings.Contains(footer, "1 Example Road") || !strings.Contains(footer, "unsubscribe") || m.Header.Get("List-Unsubscribe") == "" {
			t.Errorf("a mail lacks the sender or the opt-out: %+v", m)
		}
	}
	r.want("Otter", outreach.NoReply, 3)
	r.want("Lynx", outreach.NotContacted, 0)
	thread := r.sentTo("Heron")
	if got := fmt.Sprint(thread[0].At.Day(), thread[1].At.Day(), thread[2].At.Day()); got != "3 5 12" {
		t.Errorf("the mails went on %s March, want 3 5 12", got)
	}
	if last := thread[2]; last.Header.Get("In-Reply-To") != thread[1].ID || last.Header.Get("References") != thread[0].ID+" "+thread[1].ID {
		t.Errorf("the last follow-up left its thread: %v", last.Header)
	}
}

func TestBadScriptsAreRefused(t *testing.T) {
	r := newRig(t, nil, "Otter")
	for args, reason := range map[string]string{
		`{"text":"Hi"}`:                                                      "needs a subject",
		`{"subject":"S","text":" \n "}`:                                      "neither empty",
		`{"subject":"S","text":"Hi {{name}}"}`:                               "{{name}} would not be filled in",
		`{"subject":"{line}","text":"Hi"}`:                                   "{line} would not be filled in",
		`{"subject":"S","text":"Call •••"}`:                                  "masked contact",
		`{"subject":"S","text":"{line}"}`:                                    "nothing for Otter",
		`{"subject":"S","text":"Hi","lines":[{"creator":"1","text":"Wow"}]}`: "no text holds {line}",
		`{"subject":"S","text":"Hi","follow_ups":["a","b","c","d"]}`:         "at most 3",
		`{"subject":"S","text":"Hi","follow_ups":["a"],"wait_days":[0]}`:     "from 1 to 15",
	} {
		r.wantRefused(startTool, args, reason)
	}
	if result := r.Confirm("viewer", startTool, "{"+sequence+"}"); result.Status != tools.Failed {
		t.Errorf("a viewer's call is %s", result.Status)
	}
	r.start()
	r.wantRefused(startTool, `{"creators":["Otter"],`+sequence+`}`, "already in contact")
	r.wantRefused(startTool, "{"+sequence+"}", "still to be contacted")
	r.want("Otter", outreach.Sent, 1)
}

// approveAfter previews a call, lets something happen, clicks, and returns the card that follows.
func (r *rig) approveAfter(tool, args string, meanwhile func()) (p records.Proposal) {
	r.t.Helper()
	ctx, manager := r.t.Context(), r.Member("manager")
	actor := gate.Actor{Member: manager, Scope: manager.Scope()}
	draft := r.Gate.Step(ctx, actor, r.Focus, []gate.Call{{Tool: tool, Args: json.RawMessage(args)}}).Draft
	r.Write(func(w *records.Writer) { w.PutProposal(*draft.Proposal) })
	meanwhile()
	decision, err := r.Gate.Decide(ctx, manager, draft.Proposal.ID, true)
	if err == nil {
		err = r.DB.Update(ctx, func(tx store.Tx) (err error) {
			p, err = decision.Commit(tx)
			return err
		})
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return p
}

func TestAnAddressThatChangesIsNeverUsedUnseen(t *testing.T) {
	r := newRig(t, nil, "Otter")
	moveTo := func(name string) {
		r.setContacts("Otter", creator.Contact{Kind: creator.Email, Value: addressOf(name)})
	}
	if p := r.approveAfter(startTool, "{"+sequence+"}", func() { moveTo("Second") }); p.State != records.Open {
		t.Errorf("a card for the old address is %s, want a fresh preview", p.State)
	}
	if p := r.approveAfter(startTool, "{"+sequence+"}", func() {}); p.State != records.Applied {
		t.Fatalf("the card is %s, want its receipt at once", p.State)
	}
	moveTo("Third")
	r.pass(2 * aDay)
	r.only("did not get through", "the address changed after the approval")
	if r.want("Otter", outreach.Stopped, 0); len(r.server.Sent()) > 0 {
		t.Errorf("sent %+v", r.server.Sent())
	}
}

func TestEachRuleIsCheckedAgainAtSendTime(t *testing.T) {
	r := newRig(t, nil, "Blocked", "Rejected", "Cancelled", "Agreed", "Otter")
	r.start()
	r.Write(func(w *records.Writer) {
		w.PutBlock(records.Block{Creator: "cr_Blocked", Customer: tooltest.Customer})
		w.PutCandidate(campaign.Candidate{Project: tooltest.Project, Creator: "cr_Rejected", Number: 2, Selection: campaign.Rejected})
		w.PutDeal(deal.Deal{Project: tooltest.Project, Creator: "cr_Cancelled", Stage: deal.Cancelled})
		w.PutDeal(deal.Deal{Project: tooltest.Project, Creator: "cr_Agreed", Stage: deal.Confirmed})
	})
	r.pass(4 * aDay)
	for _, name := range []string{"Blocked", "Rejected", "Cancelled", "Agreed"} {
		r.want(name, outreach.Stopped, 1)
	}
	r.Write(func(w *records.Writer) {
		p, _ := w.Project(tooltest.Project)
		p.Closed = true
		w.PutProject(p)
	})
	r.pass(10 * aDay)
	r.want("Otter", outreach.Stopped, 2)
}

func TestHoldResumeAndStop(t *testing.T) {
	r := newRig(t, nil, "Otter", "Heron", "Lynx")
	r.do(startTool, "{"+sequence+"}")
	// Mail leaves between the card and the click, and the click still holds everyone.
	if p := r.approveAfter(manageTool, `{"action":"hold"}`, func() { r.pass(time.Minute) }); p.State != records.Applied {
		t.Fatalf("the hold is %s", p.State)
	}
	r.do(manageTool, `{"action":"stop","creators":["Lynx"]}`)
	r.pass(7 * aDay)
	r.want("Otter", outreach.Held, 1)

	r.do(manageTool, `{"action":"resume","creators":["Otter"]}`)
	r.pass(time.Minute)
	r.want("Otter", outreach.Sent, 2)
	r.want("Heron", outreach.Held, 1)

	r.pass(42 * aDay)
	r.do(manageTool, `{"action":"resume"}`)
	r.pass(2 * aDay)
	r.only("Heron", "the approval ran out")
	r.want("Heron", outreach.Stopped, 1)
	r.want("Lynx", outreach.Stopped, 1)
	r.wantRefused(manageTool, `{"action":"resume","creators":["Lynx"]}`, "started afresh")

	r.do(startTool, `{"creators":["Lynx"],"subject":"Once more","text":"Hello again"}`)
	r.pass(14 * aDay)
	r.want("Lynx", outreach.NoReply, 2)
}

func TestDraftsLogsAndRemindersNeedNoMailbox(t *testing.T) {
	t.Parallel()
	r := &rig{t: t}
	r.Agency = tooltest.New(t, func(store.DB) []tools.Area { return []tools.Area{Area(nil)} }, func(a *tooltest.Agency) { r.handle(a.Runner, a.Gate) })
	r.Focus.Project = tooltest.Project
	r.Write(func(w *records.Writer) {
		enlist(w, tooltest.Project, person("水獭", "CN"), person("白鹭", "CN"), person("猞猁", "CN"))
	})
	r.wantRefused(startTool, "{"+sequence+"}", "No mailbox is set up")
	r.wantRefused(answerTool, `{"creator":"水獭","text":"好"}`, "No mailbox is set up")

	r.do(startTool, `{"by_hand":true,"creators":["1","2"],"text":"{name} 你好，想聊个合作","follow_ups":["{name}，方便看下吗"]}`)
	wantShown(t, r.Call("manager", getTool, `{"creators":["白鹭"]}`).View, "to send by hand", "白鹭 你好，想聊个合作")
	r.do(manageTool, `{"action":"contacted","creators":["1","2","3"],"note":"微信"}`)
	r.do(manageTool, `{"action":"replied","creators":["白鹭"]}`)
	r.do(manageTool, `{"action":"hold","creators":["猞猁"]}`)
	if r.pass(2 * aDay); len(r.take()) > 0 {
		t.Error("a reminder came early")
	}
	r.pass(aDay)
	r.press(r.only("Time to follow up with 1 creator", "manager wrote by hand · 微信", "水獭，方便看下吗").View, "Log as contacted")

	r.do(manageTool, `{"action":"resume"}`)
	r.pass(10 * aDay)
	r.only("猞猁")
	funnel := tooltest.Data[boardData](t, r.Call("viewer", getTool, `{}`), tools.OK).Funnel
	if got := funnel.Say("en"); got != "1 contacted · 1 replied · 1 no reply" {
		t.Errorf("the funnel is %s", got)
	}
}

func TestAContactShowsOnlyInTheDMOfWhoeverAsked(t *testing.T) {
	r := newRig(t, nil, "Otter")
	r.setContacts("Otter", creator.Contact{Kind: creator.Chat, Value: "otter_wx88"})
	post := records.Post{For: "manager", Changed: r.Now()}
	post.Surface, post.To.User = "terminal", "manager"
	post.View = r.Call("manager", contactsTool, `{"creator":"Otter"}`).View
	shown := func(p records.Post) (lines string) {
		r.Read(func(db *records.Reader) { lines = strings.Join(db.Revealed(p), ",") })
		return lines
	}
	if got := shown(post); got != "" {
		t.Errorf("before the audited button, it shows %q", got)
	}

	r.press(r.Call("manager", getTool, `{"creators":["Otter"]}`).View, "Reveal contacts")
	r.pass(0)
	posted := r.only("Contacts · Otter")
	if post.View = posted.View; shown(post) != "otter_wx88" || posted.As != "manager" || posted.Place != (records.Place{}) {
		t.Errorf("the manager's DM shows %q, from %+v", shown(post), posted.Announcement)
	}
	group, colleague, later := post, post, post
	group.To.User, group.To.Room = "", "g1"
	colleague.To.User, colleague.For = "manager2", "manager2"
	later.Changed = later.Changed.Add(3 * aDay)
	if got := shown(group) + shown(colleague) + shown(later); got != "" {
		t.Errorf("elsewhere it shows %q", got)
	}
	r.Read(func(db *records.Reader) {
		log := db.AuditLog()
		if stored := string(tools.JSON(log)) + string(tools.JSON(posted.View)); log[0].Tools[0] != revealTool || strings.Contains(stored, "wx88") {
			t.Errorf("the audit log and the card hold %s", stored)
		}
	})
}

func TestAnApprovalEndsWithItsApproversRole(t *testing.T) {
	r := newRig(t, nil, "Otter")
	r.start()
	r.Write(func(w *records.Writer) {
		m, _ := w.Member("manager")
		m.Role = access.Viewer
		w.PutMember(m)
	})
	r.pass(5 * aDay)
	r.want("Otter", outreach.Stopped, 1)
	r.only("Otter", "no longer a manager")
}

func TestACardSaysWhenItMasksWordsThatGoOut(t *testing.T) {
	r := newRig(t, nil, "Otter")
	const note, words = "go out as written", "Write to us at team@agency.example"
	wantShown(t, r.Call("manager", startTool, `{"subject":"Hi","text":"{line}","lines":[{"creator":"Otter","text":"`+words+`"}]}`).View, note)
	r.start()
	r.deliver(r.sentTo("Otter")[0].Reply(addressOf("Otter"), "Tell me more"))
	wantShown(t, r.Call("manager", answerTool, `{"creator":"Otter","text":"`+words+`"}`).View, note)
}
