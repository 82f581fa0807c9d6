package browser

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

var adminPages = []string{"/charts", "/traces", "/traces/last", "/audit"}

// everything returns all that the store holds.
func (s *site) everything() string {
	var all strings.Builder
	s.must(s.DB.View(s.t.Context(), func(snapshot store.Reader) error {
		for key, value := range snapshot.Scan(store.Under("")) {
			fmt.Fprintf(&all, "%s %s\n", key, value)
		}
		return nil
	}))
	return all.String()
}

func TestALinkWorksOnceAndBriefly(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	link, late, v := s.link("", "manager"), s.link("", "manager"), s.stranger()
	v.get(strings.TrimPrefix(link, s.Site.URL)).is(http.StatusOK) // as a preview would
	v.get("/").is(http.StatusUnauthorized)

	cookie, err := http.ParseSetCookie(v.redeem(link).is(http.StatusSeeOther).header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Fatalf("the cookie is %v: %v", cookie, err)
	}
	v.get("/").is(http.StatusOK)
	_, unused, _ := strings.Cut(late, "#")
	lacks(t, s.everything(), cookie.Value, unused)
	for _, dead := range []string{link, "#", "#" + cookie.Value} {
		has(t, s.stranger().redeem(dead).is(http.StatusForbidden).body, "used or has expired")
	}
	s.stranger().do(v.request(http.MethodGet, "/", nil, "Cookie", cookie.Name+"="+unused)).is(http.StatusUnauthorized)

	s.skipped.Add(int64(records.LinkLife))
	s.stranger().redeem(late).is(http.StatusForbidden)
	v.get("/").is(http.StatusOK)
	s.skipped.Add(int64(records.SessionLife))
	v.get("/").is(http.StatusUnauthorized)
}

func TestEachPageChecksItsVisitor(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	stranger, manager, admin := s.stranger(), s.visitor("manager"), s.visitor("admin")
	manager.say("hello", fakemodel.Say("Hello."))
	for _, path := range []string{"/", "/chat/events?after=0", "/chat/file/x"} {
		stranger.get(path).is(http.StatusUnauthorized)
	}
	for _, path := range []string{"/chat/say", "/chat/click", "/chat/home", "/sign-out"} {
		stranger.post(path, nil).is(http.StatusUnauthorized)
		manager.post(path, nil, "Origin", "https://other.example").is(http.StatusForbidden)
		manager.post(path, nil, "Sec-Fetch-Site", "same-site").is(http.StatusForbidden)
	}
	for _, path := range adminPages {
		stranger.get(path).is(http.StatusUnauthorized)
		has(t, manager.get(path).is(http.StatusForbidden).body, "Only admins")
		page := admin.get(path).is(http.StatusOK)
		has(t, page.header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
		lacks(t, page.header.Get("Content-Security-Policy"), "unsafe")
		admin.post(path, nil).is(http.StatusMethodNotAllowed)
	}
	admin.get("/traces/nothing").is(http.StatusNotFound)
	for _, odd := range []string{"/traces?page=99999999999", "/audit?page=-1", "/audit?page=7", "/charts?days=0&project=x", "/?before=-1"} {
		admin.get(odd).is(http.StatusOK)
	}

	has(t, admin.get("/chat/events?member=manager&after=0").body, "event: signed-out")

	rebound := admin.request(http.MethodGet, "/audit", nil)
	rebound.Host = "other.example"
	admin.do(rebound).is(http.StatusForbidden)

	kept := admin.cookie()
	admin.post("/sign-out", nil).is(http.StatusSeeOther)
	admin.client.Jar.SetCookies(admin.address(), []*http.Cookie{kept})
	admin.get("/").is(http.StatusUnauthorized)
}

func TestASessionFollowsItsMember(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	v := s.visitor("admin")
	has(t, v.say("my own words", fakemodel.Say("Noted.")).body, "Northpeak")
	var member access.Member
	s.write(func(db *records.Writer) {
		member, _ = db.Member("admin")
		member.Role, member.Customer = access.Client, "sample-huawei"
		db.PutMember(member)
	})
	v.get("/audit").is(http.StatusForbidden)
	v.post("/chat/home", nil).is(http.StatusNoContent)
	s.settle()
	page := v.get("/").body
	has(t, page, "no longer available", "Mate 90")
	lacks(t, page, "Northpeak", "Noted.")

	stream, err := v.client.Do(v.request(http.MethodGet, "/chat/events?member=admin&after=0", nil))
	s.must(err)
	defer stream.Body.Close()
	unused := s.link("", "admin")
	s.write(func(db *records.Writer) {
		db.DeleteMember("admin")
		db.PutMember(member) // somebody else, with the same id
	})
	v.get("/").is(http.StatusUnauthorized)
	v.redeem(unused).is(http.StatusForbidden)
	lacks(t, s.visitor("admin").get("/").body, "my own words")
	events, err := io.ReadAll(stream.Body)
	s.must(err)
	has(t, string(events), "event: signed-out")
	lacks(t, string(events), "Northpeak")
}

func TestADMIsItsMembersAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "more_agencies: [{agency: {id: second, name: Second, language: en}, members: [{id: admin, role: admin}]}]")
	manager, admin, outsider := s.visitor("manager"), s.visitor("admin"), s.stranger()
	outsider.redeem(s.link("second", "admin")).is(http.StatusSeeOther)
	save := manager.say("add Germany", addGermany()).button("Save")
	for _, other := range []*visitor{admin, outsider} {
		lacks(t, other.click(save).body, "Germany")
	}
	lacks(t, manager.get("/").body, "✓")
	has(t, manager.click(save).body, "✓ Brief saved")

	has(t, admin.get("/audit").body, "Germany")
	for _, path := range []string{"/", "/charts", "/traces", "/audit"} {
		lacks(t, outsider.get(path).is(http.StatusOK).body, "Germany", "Mate 90")
	}

	manager.click(manager.say("add one", fakemodel.Call("add_candidates", `{"creators":["PixelHeron"]}`)).button("Add"))
	file := manager.say("export", fakemodel.Call("export_sheet", `{"copy":"internal"}`), fakemodel.Say("Here.")).find(`href="(/chat/file/\w+)"`)[0]
	admin.get(file).is(http.StatusNotFound)
	header := manager.get(file).is(http.StatusOK).header
	has(t, fmt.Sprint(header), "X-Content-Type-Options:[nosniff]", "application/octet-stream", "attachment; filename*=utf-8''")
}

func TestInputsAreBoundedAndTakenOnce(t *testing.T) {
	t.Parallel()
	const limit = 1 << 20
	s := newSite(t, text.EN, "", func(o *app.Options) { o.Config.Limits.Input.UploadBytes = limit })
	v := s.visitor("manager")
	has(t, v.send("00000001", "", "big.csv", make([]byte, limit+1)).is(http.StatusRequestEntityTooLarge).body, "1 MB")
	has(t, v.send("00000001", strings.Repeat("x", 33<<10), "", nil).is(http.StatusRequestEntityTooLarge).body, "32 KB")
	v.send("00000001", " ", "", nil).is(http.StatusBadRequest)
	v.send("../x", "hello", "", nil).is(http.StatusBadRequest)
	v.post("/chat/click", url.Values{"button": {"x"}}).is(http.StatusBadRequest)

	s.model.Queue(fakemodel.Say("Got it."))
	for range 2 {
		v.send("00000001", "only once", "full.txt", bytes.Repeat([]byte("x"), limit)).is(http.StatusNoContent)
		s.settle()
	}
	if page := v.get("/").body; strings.Count(page, "only once") != 1 || len(s.model.Requests()) != 1 {
		t.Errorf("%d model requests, and the page:\n%s", len(s.model.Requests()), page)
	}
}

func TestAnAckedUploadOutlivesARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	v := s.visitor("manager")
	seen := v.get("/").find(`data-change="(\d+)"`)[0]
	held, gate := fakemodel.Hold(fakemodel.Say("Never said."))
	s.model.Queue(held, fakemodel.Call("import_creators", `{}`))
	v.send("00000001", "import this", "new.csv", []byte("name,link\nQuietOwl,https://www.youtube.com/@quietowl\n")).is(http.StatusNoContent)
	<-gate.Reached()
	v.restart()
	gate.Release()
	has(t, v.get("/").is(http.StatusOK).body, "Projects", "import this", "new.csv", "QuietOwl")

	// A tab that was open meanwhile gets what it missed, and no more.
	stream, err := v.client.Do(v.request(http.MethodGet, "/chat/events?member=manager&after=0", nil, "Last-Event-ID", seen))
	s.must(err)
	defer stream.Body.Close()
	var missed string
	for lines := bufio.NewScanner(stream.Body); !strings.Contains(missed, "QuietOwl") && lines.Scan(); {
		missed += lines.Text()
	}
	has(t, missed, "import this", "QuietOwl")
	lacks(t, missed, "Northpeak")
}

func TestTheBotSendsALinkOnlyByDM(t *testing.T) {
	t.Parallel()
	feishu, slack := fakefeishu.New(t, fakefeishu.Options{NoRateLimits: true}), fakeslack.New(t)
	slack.RateLimits(false)
	users := map[fake.Platform]string{feishu: feishu.AddUser("manager"), slack: slack.AddUser("manager")}
	s := newSite(t, text.EN, fmt.Sprintf("feishu: {app_id: %s, app_secret: %s, base_url: %q}\nslack: {bot_token: %s, app_token: %s, base_url: %q}",
		fakefeishu.AppID, fakefeishu.AppSecret, feishu.URL, fakeslack.BotToken, fakeslack.AppToken, slack.URL,
	), func(o *app.Options) {
		o.Config.Members[1].Identities = map[access.Surface]chat.UserID{access.Feishu: chat.UserID(users[feishu]), access.Slack: chat.UserID(users[slack])}
	})
	links := regexp.MustCompile(regexp.QuoteMeta(s.Site.URL) + `/sign-in#(\w+)`)
	open := fakemodel.Call("open_browser", `{}`)
	for platform, user := range users {
		ask := func(room string, steps ...fakemodel.Step) []string {
			s.model.Queue(steps...)
			platform.Say(fake.Message{Room: room, User: user, Text: "open in the browser", Mention: room != platform.DM(user)})
			s.settle()
			return links.FindStringSubmatch(strings.Join(platform.Received(), "\n"))
		}
		if link := ask(platform.AddGroup("team", user), open, fakemodel.Say("That failed: ask me by DM.")); link != nil {
			t.Errorf("a group got %s", link[0])
		}
		link := ask(platform.DM(user), open, fakemodel.Say("Here."))
		if link == nil {
			t.Fatalf("no link among %v", platform.Posts(platform.DM(user)))
		}
		ask(platform.DM(user), fakemodel.Say("It is above."))
		lacks(t, s.everything(), link[1])
		for _, request := range s.model.Requests() {
			lacks(t, string(request.Body), link[1])
		}

		v := s.stranger()
		v.redeem(link[0]).is(http.StatusSeeOther)
		v.sent = len(s.model.Requests())
		// A session must not be able to prolong itself.
		page := v.say("another link please", open, fakemodel.Say("Here.")).body
		has(t, page, `class="who">manager<`, "only to your own DM")
		lacks(t, page, "/sign-in#")
	}
}

func TestAPastedSecretIsKeptNowhere(t *testing.T) {
	t.Parallel()
	s := newSite(t, text.EN, "")
	v, link, token := s.visitor("admin"), s.link("", "manager"), s.token("manager")
	_, secret, _ := strings.Cut(link, "#")
	page := v.say("why does "+link+" not take "+token+"?", fakemodel.Say("They are for different things.")).body
	has(t, page, "/sign-in#•••", "daren_•••")
	for _, kept := range []string{page, s.everything(), string(s.model.Requests()[0].Body), v.get("/traces/last").body} {
		lacks(t, kept, secret, token)
	}
}

func TestAnUploadOverTheRateIsNotStored(t *testing.T) {
	t.Parallel()
	now := time.Now()
	s := newSite(t, text.EN, "limits: {turns_per_minute: 1}", func(o *app.Options) { o.Now = func() time.Time { return now } })
	v := s.visitor("manager")
	v.say("hello", fakemodel.Say("Hello."))
	has(t, v.send("000000ff", "", "late.txt", []byte("one too many")).is(http.StatusRequestEntityTooLarge).body, "a minute")
	lacks(t, s.everything(), "late.txt", "one too many")
}

func TestALargeCardFindsAnOwnerWhoIsNotInTheBrowser(t *testing.T) {
	t.Parallel()
	slack := fakeslack.New(t)
	slack.RateLimits(false)
	owner := slack.AddUser("manager")
	s := newSite(t, text.EN, fmt.Sprintf("slack: {bot_token: %s, app_token: %s, base_url: %q}", fakeslack.BotToken, fakeslack.AppToken, slack.URL),
		func(o *app.Options) {
			o.Config.Members[1].Identities = map[access.Surface]chat.UserID{access.Slack: chat.UserID(owner)}
		})
	s.write(func(db *records.Writer) {
		tenant := db.Tenant()
		tenant.Policy.OwnerAboveCreators = 0
		db.PutTenant(tenant)
	})
	s.visitor("manager2").say("add one", fakemodel.Call("add_candidates", `{"project":"Mate 90","creators":["PixelHeron"]}`))
	has(t, fmt.Sprint(slack.Posts(slack.DM(owner))), "manager2", "PixelHeron")
	has(t, s.visitor("manager").get("/").body, "manager2", "PixelHeron")
}
