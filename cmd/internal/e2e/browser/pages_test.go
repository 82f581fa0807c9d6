package browser

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"daren/cmd/internal/app"
	"daren/internal/campaign"
	fakemodel "daren/internal/fake/model"
	"daren/internal/provider"
	"daren/internal/sheet"
	"daren/internal/text"
	"daren/store/records"
)

// TestInChromium starts one browser, which is most of its time.
func TestInChromium(t *testing.T) {
	t.Parallel()
	chromium := startChromium(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"buttons lead from home to a shortlist": routinePath,
		"a conversation in Chinese":             conversation,
		"an upload's hostile names stay text":   hostileUpload,
		"progress, stop and earlier messages":   longConversation,
		"the admin pages":                       adminPagesAddUp,
	} {
		t.Run(name, func(t *testing.T) { test(chromium, t) })
	}
}

func routinePath(chromium context.Context, t *testing.T) {
	p := newSite(t, text.EN, "").open(chromium, "manager")
	p.fitsAPhone("home")
	p.press("Mate 90")
	p.press("Search the library")
	p.tick("PixelHeron", "ByteVole")
	p.fitsAPhone("search")
	p.press("Next")
	p.sees("Page 2 of 2")
	p.press("Previous")
	p.await(`document.querySelectorAll(":checked").length == 2`)
	p.press("Next")
	p.sees("Page 2 of 2")
	p.press("Add ticked")
	p.sees("Added 2 candidates")
	p.tick("PixelHeron", "ByteVole")
	p.press("Approve ticked")
	p.press("Confirm round 1")
	p.sees("✓ Round 1 confirmed")
	p.press("Export client copy")
	book := p.download()
	p.fitsAPhone("shortlist")

	tables, err := sheet.Read(book, "", p.Config.Limits.Sheet())
	p.must(err)
	has(t, fmt.Sprint(tables), "PixelHeron", "ByteVole")
	if n := len(p.model.Requests()); n > 0 {
		t.Errorf("buttons cost %d model calls", n)
	}
	before := p.text()
	p.do(chromedp.Reload())
	if after := p.text(); after != before {
		t.Errorf("before a reload:\n%s\nand after:\n%s", before, after)
	}
	p.follow(".bar button")
	p.sees("not signed in")
}

func conversation(chromium context.Context, t *testing.T) {
	p := newSite(t, text.ZH, "").open(chromium, "manager")
	p.model.Queue(
		fakemodel.Call("save_current_requirements", `{"project":"Mate 90","countries":["GB","DE","FR"],"followers":"10万-50万"}`),
		fakemodel.Call("search_creators", `{"limit":4}`), fakemodel.Say("库里的这几位都符合**新需求**，勾选后加入候选就行。"),
	)
	p.write("Mate 90 加德国法国，粉丝改 10-50w")
	p.sees("英国 → 英国、德国、法国")
	p.fitsAPhone("confirm")
	p.press("保存")
	p.sees("✓ 需求已保存")
	p.write("按新需求找 4 个")
	p.await(`document.querySelector(".bold")?.innerText == "新需求"`)
	p.click("label:first-of-type .number", "1")
	p.click("label:first-of-type .number", "3")
	p.await(`document.querySelectorAll(":checked").length == 2`)
	p.fitsAPhone("chat")
	p.do(chromedp.EmulateViewport(860, 896, chromedp.EmulateScale(1.5)))
	evaluate[int](p, `document.querySelector(".scroll").scrollTop = 1e6`)
	p.picture("readme")
}

func hostileUpload(chromium context.Context, t *testing.T) {
	const hostile = `<img src=x onerror=alert(1)></label><script>alert(2)</script>`
	s := newSite(t, text.EN, "")
	s.write(func(db *records.Writer) {
		project, _ := db.Project("sample-mate90")
		project.Name = hostile
		db.PutProject(project)
	})
	file := filepath.Join(t.TempDir(), "a&b 'new'.csv")
	s.must(os.WriteFile(file, []byte("name,link\n"+hostile+",https://www.youtube.com/@quietowl\n"), 0o600))
	s.model.Queue(fakemodel.Call("import_creators", `{}`))

	p := s.open(chromium, "admin")
	staysText := func() {
		t.Helper()
		has(t, evaluate[string](p, `document.querySelector("main").textContent`), hostile)
		if evaluate[bool](p, `!!document.querySelector("main :is(img, script)")`) {
			t.Errorf("a name became markup:\n%s", evaluate[string](p, "document.body.innerHTML"))
		}
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{file}))
	p.sees("a&b 'new'.csv")
	p.picture("attached")
	p.write(hostile)
	p.press("Import")
	p.sees("✓")
	staysText()
	p.fitsAPhone("hostile")
	for _, page := range append(adminPages, "/") {
		p.do(chromedp.Navigate(s.Site.URL + page))
		staysText()
	}
}

func longConversation(chromium context.Context, t *testing.T) {
	s := newSite(t, text.EN, "", func(o *app.Options) { o.Timing.Patience = time.Nanosecond })
	v := s.visitor("manager")
	v.say("the very first", fakemodel.Say("Yes."))
	for range 45 {
		v.post("/chat/home", nil).is(http.StatusNoContent)
	}
	s.settle()
	p := s.open(chromium, "manager")
	lacks(t, p.text(), "the very first")
	p.click(".earlier", "")
	p.sees("the very first")

	held, gate := fakemodel.Hold(fakemodel.Say("Never said."))
	defer gate.Release()
	s.model.Queue(held)
	p.write("think hard")
	p.sees("Working on it")
	p.picture("working")
	p.press("Stop")
	p.await(`!document.body.innerText.includes("Working on it")`)
	has(t, p.text(), "Stopped")
}

// history gives each of the last 14 days ten tasks in one project: seven answered, one on a card, one failed and one stopped.
// On some days a second project has more.
func history(db *records.Writer, now time.Time) {
	add := func(project campaign.ProjectID, day, n int, state records.TaskState) {
		db.PutTask(records.Task{
			ID: fmt.Sprintf("%s-%d-%d", project, day, n), Member: "manager", Project: project, Input: fmt.Sprintf("day %d, task %d", day, n),
			State: state, Started: now.AddDate(0, 0, -day), Took: time.Duration(n+1) * time.Second,
			Steps: []records.TaskStep{{Input: 400, Cached: 300, Output: 100, Cost: 0.01}, {Input: 500, Cached: 300}},
		}, records.Prefix{})
	}
	for day := range 15 {
		for n, state := range append([]records.TaskState{records.TaskFailed, records.TaskTerminated, records.TaskWaitingInput},
			slices.Repeat([]records.TaskState{records.TaskSucceeded}, 7)...) {
			add("sample-kettlebell", day, n, state)
		}
		for n := range day * 5 % 13 {
			add("sample-spring-beauty", day, 2*n, records.TaskSucceeded)
		}
		db.PutSpend(records.Spend{
			ID: fmt.Sprint(day), Project: "sample-kettlebell", At: now.AddDate(0, 0, -day), Charged: provider.Cost{Credits: provider.Whole(day)},
		})
	}
}

func adminPagesAddUp(chromium context.Context, t *testing.T) {
	s := newSite(t, text.EN, "")
	// The clock is put far from midnight, so that no day ends during the test.
	s.skipped.Store(int64(24*time.Hour - time.Since(time.Now().Truncate(24*time.Hour)) + 12*time.Hour))
	s.write(func(db *records.Writer) { history(db, s.Now()) })
	manager := s.visitor("manager")
	manager.click(manager.say("add Germany to Mate 90, and mail owl@example.com", fakemodel.Call("search_creators", `{"limit":2}`), addGermany()).button("Save"))

	p := s.open(chromium, "admin")
	p.follow(`nav [href="/charts"]`)
	has(t, strings.Join(strings.Fields(p.text()), " "), "Kettlebell Launch 140 80% 2.0 5.0 s 10.0 s 140K 1.4000 91", "Mate 90 新品推广 1 100% 2.0")
	p.fitsAPhone("charts")
	p.do(chromedp.SetValue(chromedp.CSS("[name=project]"), "sample-kettlebell"), chromedp.SetValue(chromedp.CSS("[name=days]"), "7"))
	p.follow(".heading button")
	has(t, p.text(), "80% of 70 tasks", "21 credits")
	if n := evaluate[int](p, `document.querySelectorAll("figure:first-child rect.good[height='80.00%']").length`); n != 7 {
		t.Errorf("%d days show eight answers of ten", n)
	}

	p.follow(`nav [href="/traces"]`)
	p.fitsAPhone("traces")
	p.follow("[rel=next]")
	lacks(t, p.text(), "Germany")
	p.follow("[rel=prev]")
	p.follow(".entry")
	p.click("summary", "What it was sent")
	has(t, p.text(), "add Germany", "search_creators", "save_current_requirements", "Applied", "catalogue")
	lacks(t, evaluate[string](p, "document.body.textContent"), "owl@example.com")
	p.fitsAPhone("trace")

	p.follow(`nav [href="/audit"]`)
	p.click("summary", "Asked by manager")
	has(t, p.text(), "Germany", "Applied")
	p.fitsAPhone("audit")
	_, err := chromedp.RunResponse(p.ctx, chromedp.SendKeys(chromedp.CSS("[name=q]"), "France\r"))
	p.must(err)
	has(t, p.text(), "Nothing to show")

	s.write(func(db *records.Writer) {
		admin, _ := db.Member("admin")
		admin.Lang = text.ZH
		db.PutMember(admin)
	})
	for i, words := range []string{"任务成功率", "2 次模型调用", "信息从哪来", "manager 发起"} {
		p.do(chromedp.Navigate(s.Site.URL + adminPages[i]))
		has(t, p.text(), words)
		p.fitsAPhone(path.Base(adminPages[i]))
	}
}
