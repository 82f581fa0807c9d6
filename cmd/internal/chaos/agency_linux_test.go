package chaos

import (
	"cmp"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"daren/cmd/internal/binarytest"
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakenox "daren/internal/fake/nox"
	fakeslack "daren/internal/fake/slack"
	"daren/store"
	"daren/store/bolt"
	"daren/store/postgres/pgtest"
	"daren/store/records"
)

var (
	seed = flag.Uint64("seed", 1, "decides the errands, and when trouble strikes")

	daren binarytest.Binary
)

// TestMain runs all the tests side by side, whatever the number of cores, since they
// mostly wait: kills on replicas for a whole lease, in which time the others are done.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "16") // the flag exists, and the command line still overrides it
	daren.Run(m)
}

const (
	tenant access.TenantID = "main"

	// deepPockets is for shifts, which may buy more in a day than the default allows.
	deepPockets = "policy: {daily_credits: 1000000}"
)

// An agency is people on both fake platforms, a fake model and a fake provider, and a folder to run daren in.
type agency struct {
	t        *testing.T
	dir      string
	settings settings
	feishu   *fakefeishu.Server
	slack    *fakeslack.Server
	model    *fakemodel.Server
	provider *fakenox.Server
	screens  *screens
	people   []*person
	cpu      atomic.Int64 // the time that its ended processes used
}

// A person is a manager with a project and a room of their own.
type person struct {
	fake.Platform
	member     access.MemberID
	user, room string
	inGroup    bool
	project    campaign.Project
	colleague  *person // on the same platform, and not on the project's team
}

// Settings are where an agency differs from the product's defaults.
type settings struct {
	postgres     string // a URL, or empty for bbolt
	modelTimeout time.Duration
	more         string // YAML for the top level of the config
}

// newAgency has the provider know one creator for each of the errands. People come in fours.
func newAgency(t *testing.T, people int, errands []*errand, s settings) *agency {
	t.Helper()
	var creators []fakenox.Creator
	for _, e := range errands {
		if e.kind == buy {
			creators = append(creators, fakenox.Creator{Name: "Puffin", Handle: e.token, Country: "GB", Tags: []string{e.token}, Followers: 200_000})
		}
	}
	a := &agency{
		t: t, dir: t.TempDir(), settings: s, screens: newScreens(),
		feishu: fakefeishu.New(t, fakefeishu.Options{NoRateLimits: true}), slack: fakeslack.New(t),
		model: fakemodel.Start(t, fakemodel.Forgetful()), provider: fakenox.Start(t, creators...),
	}
	a.slack.RateLimits(false)
	a.feishu.Watch(a.screens.show)
	a.slack.Watch(a.screens.show)
	a.model.Respond(obey)
	a.provider.SetBalance(1e6)

	for i := range people {
		p := &person{Platform: []fake.Platform{a.feishu, a.slack}[i%2], member: access.MemberID(fmt.Sprint("manager", i)), inGroup: i%4 >= 2}
		p.user = p.AddUser(string(p.member))
		p.project = campaign.Project{ID: campaign.ProjectID(p.member), Customer: "acme", Name: fmt.Sprint("Launch ", i), Owner: p.member}
		a.people = append(a.people, p)
	}
	for i, p := range a.people {
		p.colleague = a.people[(i+2)%people]
		if p.room = p.DM(p.user); p.inGroup {
			p.room = p.AddGroup(p.project.Name, p.user, p.colleague.user)
		}
	}
	a.configure()
	a.stock()
	return a
}

func (a *agency) configure() {
	var yaml strings.Builder
	fmt.Fprintf(&yaml, "agency: {language: zh}\nlog_level: warn\nstore: %q\n%s\n", cmp.Or(a.settings.postgres, "daren.db"), a.settings.more)
	fmt.Fprintf(&yaml, "model: {base_url: %q, api_key: %s, name: %s, timeout: %s}\n", a.model.URL(), fakemodel.Key, fakemodel.Name, a.settings.modelTimeout)
	fmt.Fprintf(&yaml, "providers: {noxinfluencer: {base_url: %q, api_key: %s, requests_per_minute: 60000}}\n", a.provider.URL(), fakenox.Key)
	yaml.WriteString(feishuBlock(a.feishu) + "\n" + slackBlock(a.slack, "") + "\nmembers:\n  - {id: admin, role: admin}\n")
	for i, p := range a.people {
		fmt.Fprintf(&yaml, "  - {id: %s, role: manager, language: zh, %s: %s}\n", p.member, []access.Surface{access.Feishu, access.Slack}[i%2], p.user)
	}
	must(a.t, os.WriteFile(filepath.Join(a.dir, "daren.yaml"), []byte(yaml.String()), 0o600))
}

func feishuBlock(s *fakefeishu.Server) string {
	return fmt.Sprintf("feishu: {app_id: %s, app_secret: %s, base_url: %q}", fakefeishu.AppID, fakefeishu.AppSecret, s.URL)
}

func slackBlock(s *fakeslack.Server, suffix string) string {
	return fmt.Sprintf("slack: {bot_token: %s, app_token: %s, base_url: %q}", fakeslack.BotToken+suffix, fakeslack.AppToken+suffix, s.URL)
}

// withStore opens the store, which on bbolt no daren may be holding.
func (a *agency) withStore(use func(store.DB) error) {
	a.t.Helper()
	if url := a.settings.postgres; url != "" {
		must(a.t, use(pgtest.Open(a.t, url)))
		return
	}
	db, err := bolt.Open(a.t.Context(), filepath.Join(a.dir, "daren.db"))
	must(a.t, err)
	defer func() { must(a.t, db.Close()) }()
	must(a.t, use(db))
}

func (a *agency) stock() {
	a.withStore(func(db store.DB) error {
		return db.Update(a.t.Context(), func(tx store.Tx) error {
			w := records.Write(tx, access.System(tenant))
			w.PutCustomer(campaign.Customer{ID: "acme", Name: "Acme"})
			for _, p := range a.people {
				w.PutProject(p.project)
				w.PutBrief(campaign.BriefVersion{Project: p.project.ID, Version: 1, Author: p.member, At: time.Now(), Brief: campaign.Brief{Product: "Kettle"}})
			}
			return nil
		})
	})
}

func (p *person) message(text string) fake.Message {
	return fake.Message{Room: p.room, User: p.user, Text: text, Mention: p.inGroup}
}

// order is in Chinese, so that the answer is.
func (p *person) order(what kind, token string) fake.Message {
	return p.message(fmt.Sprintf("请帮我办一下 %s %s 给这个项目 %s", what, token, p.project.Name))
}

// answer waits for a post that has some words.
func (a *agency) answer(room, words string) (found post) {
	a.t.Helper()
	if !a.screens.await(a.t.Context(), room, func(posts []post) bool {
		i := slices.IndexFunc(posts, saying(words))
		if i >= 0 {
			found = posts[i]
		}
		return i >= 0
	}) {
		a.t.Fatalf("no post says %q among %+v", words, a.screens.posts(room))
	}
	return found
}

var order = regexp.MustCompile(`(ask|write|buy) (zq[a-z]{4}) 给这个项目 (Launch \d+)`)

// obey is a model that does what the newest order says.
func obey(r fakemodel.Request) fakemodel.Step {
	if len(r.Tools) == 0 {
		return fakemodel.Say("之前的事都办完了。") // a fold of the history
	}
	for _, m := range slices.Backward(r.Messages) {
		found := order.FindStringSubmatch(m.Text)
		if m.Role != "user" || found == nil {
			continue
		}
		switch what, token, project := kind(found[1]), found[2], found[3]; {
		case what == ask:
			return fakemodel.Say("收到 " + token)
		case r.Last().Role == "tool":
			return fakemodel.Say(toolFailed + " " + token)
		case what == write:
			return fakemodel.Call("save_current_requirements", fmt.Sprintf(`{"project":%q,"product":%q}`, project, token))
		default:
			return fakemodel.Call("search_creators",
				fmt.Sprintf(`{"project":%q,"query":%q,"source":"noxinfluencer","platform":"youtube","use_brief":false,"limit":1}`, project, token))
		}
	}
	return fakemodel.Fail(http.StatusBadRequest, `{"error":{"message":"the request holds no order"}}`)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
