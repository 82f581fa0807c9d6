package report_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	fake "daren/internal/fake/youtube"
	"daren/internal/outreach"
	"daren/internal/provider"
	"daren/internal/quote"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

func TestDealFromTermsToFigures(t *testing.T) {
	a := newAgency(t)
	const terms = `"stage":"confirmed","cost":"3500","terms":"90 days of ad use","deliverables":["video","short"],"draft_due":"3月8日","publish_due":"2027-03-15"`
	preview := a.Call("manager", "record_deal", about(1, terms))
	equal(t, preview.View.Text(), []string{
		"Record deal · 华为 / Mate 90 新品推广", "▸ 1 Heron", "Stage: confirmed",
		"Cost: $3,500 (USD assumed)", "Client price: $4,200 (cost plus 20%)", "Terms: 90 days of ad use",
		"Deliverables: video, short", "video · Draft by: Mar 8", "video · Publish by: Mar 15",
		"short · Draft by: Mar 8", "short · Publish by: Mar 15",
		"Budget: $4,200 committed, $15,800 left",
	})
	equal(t, a.deal(1).Stage, "")
	agreed := a.Now()
	a.record(1, terms)
	equal(t, a.Confirm("manager", "record_deal", about(1, terms)).Applied, false)

	a.Advance(7 * day)
	drafted := a.Now()
	a.refuses(about(1, `"draft":"in the team folder"`), "Which of the posts by Heron? There are: video · short.")
	a.record(1, `"post":"Video","draft":"in the team folder"`)
	equal(t, a.deal(1).Stage, deal.Producing)

	a.Advance(7 * day)
	published := a.Now()
	a.record(1, `"post":"video","link":"看看 youtu.be/abc?si=tracking 已上线"`)
	a.Advance(7 * day)
	a.record(1, `"figures":"12.5w views, 3400 likes"`)
	a.refuses(about(1, `"stage":"completed"`), "no published link")
	a.refuses(about(1, `"stage":"cancelled"`), "has already published")
	a.record(1, `"link":"https://www.youtube.com/shorts/def","published":"2027-03-20"`)
	receipt := a.record(1, `"stage":"completed"`)
	equal(t, receipt.View.Rows[0].Detail, "cost $3,500 · client price $4,200 · video: Views 125,000, Likes 3,400 · short: no figures yet")

	typed := func(n int64) deal.Figure { return deal.Figure{Value: n, Source: deal.FromChat, AsOf: a.Now()} }
	equal(t, a.deal(1), deal.Deal{
		Project: tooltest.Project, Creator: a.ids[0], Number: 1, Name: "Heron", Platform: creator.YouTube, Stage: deal.Completed,
		Price: amount("$4200"), Cost: amount("$3500"), Terms: "90 days of ad use", Noted: deal.Stamp{By: "manager", At: agreed},
		Posts: []deal.Post{{
			Format: "video", DraftDue: "2027-03-08", PublishDue: "2027-03-15", Draft: "in the team folder", Drafted: deal.Stamp{By: "manager", At: drafted},
			Link: "https://www.youtube.com/watch?v=abc", Published: "2027-03-15", Linked: deal.Stamp{By: "manager", At: published},
			Figures: deal.Figures{deal.Views: typed(125000), deal.Likes: typed(3400)},
		}, {
			Format: "short", DraftDue: "2027-03-08", PublishDue: "2027-03-15",
			Link: "https://www.youtube.com/watch?v=def", Published: "2027-03-20", Linked: deal.Stamp{By: "manager", At: a.Now()},
		}},
	})
}

func TestWrongLinkTakesItsFiguresWithIt(t *testing.T) {
	a := newAgency(t)
	a.record(1, `"link":"https://youtu.be/abc","figures":"5k views"`)
	a.record(1, `"link":"none"`)
	d := a.deal(1)
	equal(t, []any{d.Stage, d.Posts[0].Published, len(d.Posts[0].Figures)}, []any{deal.Producing, quote.Day(""), 0})
}

func TestAgreedDealTakesPricesThatWereSaidBefore(t *testing.T) {
	a := newAgency(t)
	asked := quote.Quote{Format: "video", Amount: amount("$2000"), Rebate: "20", Fee: "10"}
	for number := 1; number <= 4; number++ {
		asked.Estimate = number == 3
		a.editCandidate(number, func(c *campaign.Candidate) { c.Quotes = []quote.Quote{asked} })
	}
	a.Write(func(w *records.Writer) {
		w.PutShortlist(campaign.Shortlist{Project: tooltest.Project, Round: 1, Creators: []campaign.Pick{{Number: 1, Price: quote.Price{Client: amount("$2500")}}}})
	})
	a.record(4, `"deliverables":["short"]`)
	a.confirm("record_deal", `{"creators":[1,2,3,4],"stage":"confirmed"}`)
	var got []string
	for number := 1; number <= 4; number++ {
		got = append(got, a.deal(number).Cost.String()+"/"+a.deal(number).Price.String())
	}
	equal(t, got, []string{"1800 USD/2500 USD", "1800 USD/2160 USD", "/", "/"})
}

func TestSettledDealStopsFollowUps(t *testing.T) {
	a := newAgency(t)
	a.Write(func(w *records.Writer) {
		for _, id := range a.ids {
			thread := outreach.Thread{Project: tooltest.Project, Creator: id}
			thread.Begin([]outreach.Letter{{Body: "Hello", State: outreach.Waiting}})
			w.PutThread(thread)
		}
	})
	equal(t, a.Call("manager", "record_deal", about(1, `"stage":"cancelled"`)).View.Notes[0], "Unsent follow-ups will stop")
	var got []outreach.Status
	for i, stage := range []string{"cancelled", "confirmed", "negotiating"} {
		a.record(i+1, `"stage":"`+stage+`"`)
		a.Read(func(r *records.Reader) {
			thread, _ := r.Thread(tooltest.Project, a.ids[i])
			got = append(got, thread.Status(a.Now()))
		})
	}
	equal(t, got, []outreach.Status{outreach.Stopped, outreach.Stopped, outreach.Drafted})
	equal(t, len(a.Call("viewer", "list_deals", `{}`).View.Rows), 3)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	a := newAgency(t)
	a.record(1, `"link":"https://youtu.be/abc"`)
	a.record(2, `"stage":"cancelled"`)
	a.editCandidate(4, func(c *campaign.Candidate) { c.Selection = campaign.ClientRejected })
	a.Write(func(w *records.Writer) {
		w.AddCreators([]creator.Creator{{Platform: creator.YouTube, Name: "Auk", Handle: "auk"}})
	})
	for args, want := range map[string]string{
		`{}`:                                  "Whose deal",
		`{"stage":"confirmed"}`:               "Whose deal",
		`{"creators":["Auk"]}`:                "not a candidate",
		`{"creators":[1,3],"link":"x.com/a"}`: "one at a time",
		`{"figures":"youtube"}`:               "providers.youtube",
		`{"figures":"sheet"}`:                 "don't see a sheet",
		about(4, `"stage":"confirmed"`):       "cannot be confirmed",
		about(2, `"link":"youtu.be/new"`):     "is cancelled, and cannot become published",
		about(3, `"link":"https://m.youtube.com/watch?t=5&v=abc"`):        "already recorded for Heron",
		about(3, `"link":"https://www.youtube.com/@Vole"`):                "the profile of Vole",
		about(3, `"link":"https://youtube.com.example.org/watch?v=a"`):    "not a link to a creator platform",
		about(3, `"link":"youtu.be/new","published":"2027-03-02"`):        "is in the future",
		about(3, `"figures":"5k views"`):                                  "Give me the link first",
		about(1, `"figures":"went well"`):                                 "can't read “went well” as figures",
		about(3, `"draft_due":"2027-03-09","publish_due":"2027-03-08"`):   "due after publishing",
		about(3, `"publish_due":"soon"`):                                  "“soon”",
		about(3, `"cost":"a lot"`):                                        "“a lot”",
		about(3, `"terms":"`+strings.Repeat("长", 201)+`"`):                "200 characters",
		about(3, `"deliverables":["a","b"],"post":"c","draft_due":"3/9"`): "There are: a · b",
	} {
		a.refuses(args, want)
	}
	equal(t, a.deal(3).Stage, "")
	for _, who := range []access.MemberID{"viewer", "client"} {
		if result := a.Confirm(who, "record_deal", about(3, `"stage":"confirmed"`)); !result.Status.Failed() {
			t.Errorf("%s recorded a deal", who)
		}
	}
}

func views(d deal.Deal) string {
	if figure, known := d.Posts[0].Figures[deal.Views]; known {
		return fmt.Sprint(figure.Value, " ", figure.Source, " ", figure.AsOf.Format(time.DateOnly))
	}
	return "unknown"
}

func TestFiguresFromASheet(t *testing.T) {
	a := newAgency(t)
	a.record(1, `"link":"https://youtu.be/abc"`)
	a.record(3, `"link":"https://youtu.be/vole"`)
	a.Attach("回收.csv", []byte(`三月数据回收
达人,发布链接,播放量（万）,点赞数,评论,负责人
somebody else,https://www.youtube.com/watch?v=abc,12.5,"3,400",-,Ann
newt,youtu.be/def,0.8,0,7,Ann
Newt,,9,1,1,Ann
Vole,youtu.be/other,1,1,1,Ann
Lynx,,3,1,1,Ann
Lynx,youtu.be/lynx,many,1,1,Ann
合计,,26.3,3403,10,
`))
	type data struct{ Skipped []string }
	equal(t, a.Call("manager", "record_deal", `{"figures":"sheet"}`).View.Notes[0], "Columns not read: 负责人")
	equal(t, tooltest.Data[data](t, a.Confirm("manager", "record_deal", `{"figures":"sheet"}`), tools.Partial).Skipped, []string{
		"Row 5: It is the same post as row 4.", "Row 6: The link differs from the one recorded for Vole.",
		"Row 7: Lynx has no published link yet. Give me the link first.", "Row 8: Views “many” is not a count.", "Row 9: “合计” does not match a single candidate.",
	})
	equal(t, []string{views(a.deal(1)), views(a.deal(2)), views(a.deal(3))}, []string{"125000 sheet 2027-03-01", "8000 sheet 2027-03-01", "unknown"})
	equal(t, []deal.Stage{a.deal(2).Stage, a.deal(4).Stage}, []deal.Stage{deal.Published, ""})
	_, known := a.deal(1).Posts[0].Figures.Count(deal.Engagements)
	equal(t, known, false)

	a.Attach("other.csv", []byte("Creator,Followers\nHeron,5\n"))
	a.refuses(`{"figures":"sheet"}`, "no table of figures")
	a.Attach("strangers.csv", []byte("Creator,Views\nAuk,5\nTern,6\n"))
	a.refuses(`{"figures":"sheet"}`, "None of the 2 rows")
}

func TestFiguresFromYouTube(t *testing.T) {
	uploaded := time.Date(2027, 2, 26, 8, 0, 0, 0, time.UTC)
	a := newAgency(t,
		fake.Channel{Handle: "Heron", Videos: []fake.Video{{Published: uploaded, Views: 84000, Likes: 2100, Comments: 130}}},
		fake.Channel{Handle: "Newt", Videos: []fake.Video{{Published: uploaded, Views: 6000, Comments: 9}}})
	a.refuses(`{"figures":"youtube"}`, "No YouTube link")
	a.record(1, `"link":"youtu.be/Heron-0","figures":"youtube"`)
	a.record(2, `"link":"youtu.be/Newt-0"`)
	a.record(3, `"link":"youtu.be/deleted","figures":"700 views"`)
	a.record(4, `"link":"https://www.tiktok.com/@lynx/video/7301234567890123456"`)

	a.Advance(7 * day)
	before := a.youtube.Calls("videos")
	equal(t, a.Call("manager", "record_deal", `{"figures":"YouTube"}`).Status, tools.NeedsConfirmation)
	equal(t, a.youtube.Calls("videos"), before)
	result := a.Confirm("manager", "record_deal", `{"figures":"YouTube"}`)
	equal(t, []string{string(result.Status), result.Reason}, []string{"partial", "⚠ The video by Vole is not there. It may be deleted or private."})
	want := []string{"84000 youtube 2027-03-08", "6000 youtube 2027-03-08", "700 chat 2027-03-01", "unknown"}
	all := func() []string {
		return []string{views(a.deal(1)), views(a.deal(2)), views(a.deal(3)), views(a.deal(4))}
	}
	equal(t, all(), want)
	equal(t, a.deal(1).Posts[0].Published, "2027-02-26")
	_, likesKnown := a.deal(2).Posts[0].Figures[deal.Likes]
	equal(t, likesKnown, false)
	equal(t, []int{a.youtube.Calls("videos") - before, a.youtube.Calls("search")}, []int{1, 0})

	a.Advance(day)
	a.youtube.Next("videos", fake.Refuse(http.StatusForbidden, "quotaExceeded"))
	a.refuses(`{"figures":"youtube"}`, "are unchanged")
	equal(t, all(), want)
}

func TestStatusSaysWhatIsDueAndWhoHasIt(t *testing.T) {
	a := newAgency(t)
	a.confirm("save_project", `{"project":"Mate 90","credit_cap":200,"rates":["1 USD = 7.2 CNY"]}`)
	a.record(1, `"stage":"confirmed","client_price":"36000元","draft_due":"2027-03-08","publish_due":"2027-03-20"`)
	a.record(2, `"link":"youtu.be/abc"`)
	a.Write(func(w *records.Writer) {
		w.PutShortlist(campaign.Shortlist{
			Project: tooltest.Project, Round: 1, Sent: campaign.Sending{Card: 1, At: a.Now()},
			Creators: []campaign.Pick{{Number: 1, Verdict: campaign.Verdict{Selection: campaign.ClientApproved}}, {Number: 3}},
		})
		for _, number := range []int{1, 3, 4} {
			thread := outreach.Thread{Project: tooltest.Project, Creator: a.ids[number-1], Name: fmt.Sprint("No.", number), Owner: "manager2"}
			thread.Log(outreach.Attempt{By: "manager2", At: a.Now().Add(8 * day)})
			if number != 3 {
				thread.Receive(outreach.Reply{Key: "r", At: a.Now().Add(9 * day)})
			}
			w.PutThread(thread)
		}
		w.PutSpend(records.Spend{ID: "1", Project: tooltest.Project, Charged: provider.Cost{Credits: provider.Whole(4), Searches: 2}})
		w.PutSpend(records.Spend{ID: "2", Project: tooltest.Project, Unsure: provider.Cost{Credits: provider.Whole(5)}})
		w.PutSpend(records.Spend{ID: "3", Project: "another", Charged: provider.Cost{Credits: provider.Whole(70)}})
	})
	a.Advance(14 * day)
	equal(t, a.Call("viewer", "get_project_status", `{}`).View.Lines, []string{
		"Candidates 4 → Shortlisted 2 → Client-approved 1 → Contacted 3 → Replied 2 → Confirmed 2 → Published 1",
		"Budget: $5,000 committed, at most $15,000 left, 1 price unknown",
		"Data spend: 9 credits + 2 searches, of 200 allowed, 1 call counted at its most",
		"Overdue: Heron (draft, Mar 8), No.4 (answer, Mar 12)",
		"Waiting on: manager2 (1 to answer) · manager (1 to submit, 1 to get figures for) · the client (1 to sign off) · creators (1 to reply, 1 to draft)",
	})

	a.record(1, `"stage":"cancelled"`)
	lines := a.Call("viewer", "get_project_status", `{}`).View.Lines
	equal(t, []string{lines[1], lines[3]}, []string{"Budget: at most $20,000 left, 1 price unknown", "Overdue: No.4 (answer, Mar 12)"})
}

func TestCancellingAnAgreedDealStopsAWaitingAnswer(t *testing.T) {
	a := newAgency(t)
	a.record(1, `"stage":"confirmed"`)
	a.Write(func(w *records.Writer) {
		thread := outreach.Thread{Project: tooltest.Project, Creator: a.ids[0]}
		thread.Answer(outreach.Letter{ID: "a@b", To: "heron@creator.example", Body: "It is a deal.", Answer: true, Approved: a.Now(), State: outreach.Waiting})
		w.PutThread(thread)
	})
	a.Advance(time.Minute)
	a.record(1, `"stage":"cancelled"`)
	a.Read(func(r *records.Reader) {
		thread, _ := r.Thread(tooltest.Project, a.ids[0])
		equal(t, thread.Live(), false)
	})
}
