package e2e

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"daren/bot"
	"daren/bot/term"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/fake"
	fakemail "daren/internal/fake/mail"
	fakemodel "daren/internal/fake/model"
	fakenox "daren/internal/fake/nox"
	"daren/internal/mail"
	"daren/internal/nox"
	"daren/internal/provider"
	"daren/store"
	"daren/store/postgres/pgtest"
	"daren/store/queue"
	"daren/store/records"
	"daren/store/storetest"
)

// A fleet is an office whose app is one of several replicas on one database.
// Every update in it is run twice, as after an outage.
type fleet struct {
	*office
	url     string
	options app.Options
	first   *freezer // the store of the office's own app
	serving int
}

// inFleets runs a test on so many replicas, in each of some venues.
func inFleets(t *testing.T, venues []venue, replicas int, test func(*testing.T, *fleet), tweaks ...tweak) {
	t.Helper()
	for _, v := range venues {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			f := &fleet{url: pgtest.URL(t), serving: 1}
			f.office = newOffice(t, v, append(slices.Clip(tweaks), func(o *office, options *app.Options) {
				o.db = pgtest.Open(t, f.url)
				must(t, sample.Load(t.Context(), o.db, tenant, o.now()))
				f.first = &freezer{DB: storetest.Twice(t, o.db), fenced: make(chan struct{}, 1)}
				options.DB = f.first
				f.options = *options
			})...)
			f.awaitConnections()
			for range replicas - 1 {
				f.addReplica()
			}
			test(t, f)
		})
	}
}

func (f *fleet) awaitConnections() {
	if f.feishu != nil {
		f.feishu.AwaitConnections(f.serving)
	} else {
		f.slack.AwaitSockets(f.serving)
	}
}

// newApp returns another process's app, which is not running.
func (f *fleet) newApp(reach app.Reach) *app.App {
	f.t.Helper()
	options := f.options
	options.DB, options.Reach = storetest.Twice(f.t, pgtest.Open(f.t, f.url)), reach
	a, err := app.New(f.t.Context(), options)
	must(f.t, err)
	return a
}

func (f *fleet) addReplica() {
	f.t.Helper()
	a := f.newApp(app.Everywhere)
	var running sync.WaitGroup
	running.Go(func() {
		if err := a.Run(bot.WithCause(f.t.Context(), "test")); err != nil {
			f.t.Errorf("a replica stopped: %v", err)
		}
	})
	f.t.Cleanup(running.Wait)
	f.serving++
	f.awaitConnections()
}

// receiveElsewhere gives the manager's words to a process that runs no turn.
func (f *fleet) receiveElsewhere(words string, sent time.Time) {
	f.t.Helper()
	agency, err := f.newApp(app.NoChat).Tenant(tenant)
	must(f.t, err)
	must(f.t, agency.Bot.Attach(f.venue.surface, term.New(nil)).Receive(bot.WithCause(f.t.Context(), "test"), chat.Message{
		ID: records.NewID[chat.MessageID](), Room: chat.RoomID(f.room), Direct: true, Sender: chat.UserID(f.users["manager"]), Text: words,
		Sent: sent,
	}))
}

// A freezer is the store of a process that can be frozen.
type freezer struct {
	store.DB
	ice    sync.RWMutex
	fenced chan struct{} // signals an update that was refused for its lease
}

func (f *freezer) Update(ctx context.Context, fn func(store.Tx) error) error {
	f.ice.RLock()
	defer f.ice.RUnlock()
	err := f.DB.Update(ctx, fn)
	if errors.Is(err, queue.ErrLeaseLost) && len(f.fenced) == 0 {
		f.fenced <- struct{}{}
	}
	return err
}

// stillClock keeps a slow machine from spreading out a run of messages, or refilling a limit.
func stillClock(o *office, options *app.Options) {
	now := o.now()
	options.Now = func() time.Time { return now }
}

func TestReplicasAnswerEachMessageOnceAndInOrder(t *testing.T) {
	t.Parallel()
	inFleets(t, groups, 3, func(t *testing.T, f *fleet) {
		f.model.Respond(func(r fakemodel.Request) step {
			_, said, _ := strings.Cut(r.Last().Text, "话题")
			return reply("说的是" + string([]rune(said)[0]) + "。")
		})
		var want []string
		for i, topic := range strings.Split("甲乙丙丁戊己庚辛", "") {
			if i == len(staff) {
				f.settle() // or a person's second message would restart their turn
			}
			f.Say(f.message(staff[i%len(staff)], "话题"+topic))
			f.Redeliver()
			want = append(want, "说的是"+topic+"。")
		}
		f.settle()
		var got []string
		for _, post := range f.Posts(f.room) {
			got = append(got, post.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		f.wantModelCalls(len(want))
	})
}

// together runs n calls at once, and waits for all that follows.
func (f *fleet) together(n int, do func(i int)) {
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() { do(i) })
	}
	calls.Wait()
	f.settle()
}

func TestTwentyClicksOnReplicasHaveOneEffect(t *testing.T) {
	t.Parallel()
	inFleets(t, groups, 3, func(t *testing.T, f *fleet) {
		card := f.say("manager", "加德国", addGermany())
		f.together(20, func(i int) { f.press([]string{"manager", "admin"}[i%2], card, "保存") })
		f.wantBriefVersion(2)
		has(t, f.current(card).Text, "✓ 需求已保存")
		if applied := f.applied(); applied != 1 {
			t.Errorf("%d confirmations", applied)
		}
	})
}

func TestABudgetHoldsAcrossReplicas(t *testing.T) {
	t.Parallel()
	inFleets(t, []venue{slackDM}, 3, func(t *testing.T, f *fleet) {
		users, cards := []string{"admin", "manager", "manager2"}, []fake.Post(nil)
		for i, user := range users {
			search := fmt.Sprintf(`{"project":"Mate 90","source":"sample","limit":4,"countries":[%q]}`, []string{"GB", "US", "DE"}[i])
			cards = append(cards, f.say(user, "去外面搜", call("search_creators", search)))
		}
		f.together(len(users), func(i int) { f.press(users[i], cards[i], "最多 4 点") })
		if applied := f.applied(); applied != 1 {
			t.Errorf("%d searches of 4 credits were made on a budget of 4", applied)
		}
	}, func(_ *office, options *app.Options) { options.Config.Policy.DailyCredits = new(4) })
}

func TestAPersonsLimitHoldsAcrossReplicas(t *testing.T) {
	t.Parallel()
	inFleets(t, []venue{slackDM}, 3, func(t *testing.T, f *fleet) { // Slack's events go to each in turn
		f.say("manager", "一", reply("好。"))
		f.say("manager", "二", reply("好。"))
		has(t, f.say("manager", "三").Text, "一分钟最多 2 条")
	}, stillClock, func(_ *office, options *app.Options) { options.Config.Limits.Input.TurnsPerMinute = 2 })
}

func TestARoomsPaceHoldsAcrossReplicas(t *testing.T) {
	t.Parallel()
	inFleets(t, []venue{slackDM}, 3, func(t *testing.T, f *fleet) {
		f.slack.RateLimits(true)
		const posts = 7 // two more than Slack takes at once
		for range posts {
			f.Say(f.message("manager", "停"))
		}
		f.settle()
		if calls := strings.Count(strings.Join(f.Received(), "\n"), "text=现在没有"); calls != posts {
			t.Errorf("%d posts took %d calls", posts, calls)
		}
	}, func(_ *office, options *app.Options) { options.Timing.Unpaced = false })
}

func TestTheDailyMailCapHoldsAcrossReplicas(t *testing.T) {
	t.Parallel()
	var server *fakemail.Server
	inFleets(t, []venue{slackDM}, 3, func(t *testing.T, f *fleet) {
		must(t, f.db.Update(t.Context(), func(tx store.Tx) error {
			w := records.Write(tx, access.System(tenant))
			for _, name := range []string{"otter", "heron", "badger", "marten"} {
				id := creator.ID("cr_" + name)
				w.AddCreators([]creator.Creator{{ID: id, Name: name, Contacts: []creator.Contact{{Kind: creator.Email, Value: name + "@creator.example"}}}})
				w.PutCandidate(campaign.Candidate{Project: mate90, Creator: id, Selection: campaign.Approved})
			}
			return nil
		}))
		f.tool("admin", "start_outreach", `{"project":"Mate 90","subject":"Mate 90","text":"Hi {name}"}`)
		for range 3 {
			must(t, f.app.Runner.CatchUp(t.Context()))
			f.advance(5 * time.Minute)
		}
		must(t, f.app.Runner.CatchUp(t.Context()))
		if sent := server.Sent(); len(sent) != 3 {
			t.Errorf("%d mails left under a cap of 3", len(sent))
		}
		must(t, f.db.View(t.Context(), func(snapshot store.Reader) error {
			if polls := queue.Waiting(snapshot, store.Kind("mail-round/"+tenant)); len(polls) != 1 {
				t.Errorf("the mailbox has %d polls waiting", len(polls))
			}
			return nil
		}))
	}, func(o *office, options *app.Options) {
		monday := time.Date(2027, 3, 1, 2, 0, 0, 0, time.UTC) // morning in Shanghai
		options.Now = func() time.Time { return monday.Add(time.Duration(o.elapsed.Load())) }
		server = fakemail.Start(o.t, mail.Plaintext, options.Now)
		options.Config.Mail = &config.Mail{
			From: fakemail.Address, Name: "Example Agency", PostalAddress: "1 Example Road", SMTP: server.SMTP, IMAP: server.IMAP, DailyCap: 3, Batch: 2,
		}
	})
}

func TestAProvidersLimitCountsInTheStore(t *testing.T) {
	t.Parallel()
	inFleets(t, []venue{slackDM}, 1, func(t *testing.T, f *fleet) {
		card := f.say("manager", "去外面搜", call("search_creators", `{"project":"Mate 90","source":"noxinfluencer","limit":4}`))
		f.button(card, "最多")
		must(t, f.db.View(t.Context(), func(snapshot store.Reader) error {
			var rates []string
			for key := range snapshot.Scan(store.Under(store.K("queue", "rate"))) {
				rates = append(rates, key.Last())
			}
			has(t, strings.Join(rates, " "), nox.Name)
			lacks(t, strings.Join(rates, " "), fakenox.Key)
			return nil
		}))
	}, func(o *office, options *app.Options) {
		options.Config.Providers.NoxInfluencer = &nox.Config{Endpoint: provider.Endpoint{APIKey: fakenox.Key, BaseURL: fakenox.Start(o.t).URL()}}
	})
}

func TestAMessageReachesATurnOnAnotherReplica(t *testing.T) {
	t.Parallel()
	inFleets(t, dms, 2, func(t *testing.T, f *fleet) {
		interrupt := func(words string, sent time.Duration, then ...step) fake.Post {
			held, thinking := fakemodel.Hold(reply("never sent"))
			f.model.Queue(append([]step{held}, then...)...)
			f.Say(f.message("manager", "加德国"))
			<-thinking.Reached()
			f.receiveElsewhere(words, time.Now().Add(sent))
			f.settle()
			return f.last(f.room)
		}
		has(t, interrupt("还有法国", time.Hour, reply("都记下了。")).Text, "都记下了")
		has(t, f.lastRequest().Last().Text, "加德国\n还有法国")
		interrupt("先说的", -24*365*time.Hour, reply("好。")) // it was sent first, and overtaken on its way
		has(t, f.lastRequest().Last().Text, "先说的\n加德国")
		has(t, interrupt("停", time.Hour).Text, "已停止")
		if posts := f.Posts(f.room); len(posts) != 3 {
			t.Errorf("posts = %+v, want one for each turn", posts)
		}
	}, stillClock)
}

func TestAFrozenReplicaIsTakenOverAndFenced(t *testing.T) {
	t.Parallel()
	inFleets(t, platforms, 1, func(t *testing.T, f *fleet) {
		stale, thinking := fakemodel.Hold(addGermany())
		f.model.Queue(stale, reply("接手了。"))
		f.Say(f.message("manager", "加德国"))
		<-thinking.Reached()
		f.first.ice.Lock()
		thaw := sync.OnceFunc(f.first.ice.Unlock)
		defer thaw()

		f.addReplica()
		f.wantModelCalls(1) // starting takes no lease away
		f.advance(25 * time.Second)
		f.await("接手了")

		thaw()
		thinking.Release()
		<-f.first.fenced
		f.settle()
		if posts := f.Posts(f.room); len(posts) != 1 || len(posts[0].Buttons) > 0 {
			t.Errorf("posts = %+v, want only the successor's answer", posts)
		}
	})
}

func TestAnotherProcessSeesATurnRunAndTheLibraryGrow(t *testing.T) {
	t.Parallel()
	inFleets(t, []venue{slackDM}, 1, func(t *testing.T, f *fleet) {
		held, thinking := fakemodel.Hold(reply("好。"))
		f.model.Queue(held)
		f.Say(f.message("manager", "在吗"))
		<-thinking.Reached()
		command := f.newApp(app.NoChat)
		agency, err := command.Tenant(tenant)
		must(t, err)
		must(t, command.DB.View(t.Context(), func(snapshot store.Reader) error {
			if tasks := agency.Bot.Unfinished(snapshot); len(tasks) != 1 || tasks[0].State != records.TaskRunning {
				t.Errorf("tasks = %+v", tasks)
			}
			return nil
		}))
		thinking.Release()
		f.settle()

		const search = `{"query":"zebrafinch"}`
		lacks(t, f.tool("admin", "search_creators", search).View.String(), "youtube.com/@zebrafinch")
		importer := &office{workspace: f.workspace, app: command, db: command.DB}
		importer.tool("admin", "import_creators", `{"links":["https://www.youtube.com/@zebrafinch"]}`)
		if rows := f.tool("admin", "search_creators", search).View.Rows; len(rows) != 1 {
			t.Errorf("rows = %+v", rows)
		}
	})
}

func TestEveryCommandWorksOnADatabase(t *testing.T) {
	t.Parallel()
	url, f := pgtest.URL(t), newFolder(t)
	f.run("init", "--sample", "--store", url)
	has(t, f.run("tool", "search_creators", `{"project":"Mate 90","source":"sample","limit":2}`, "--yes"), `"status": "ok"`)
	has(t, f.run("doctor"), "ok    store")
	lacks(t, f.run("trace"), "postgres://")

	stdout, _, err := f.try(`{"home":true}`, "chat", "--json")
	must(t, err)
	has(t, stdout, "Mate 90")
	must(t, pgtest.Open(t, url).Occupy(t.Context(), "terminal"))
	_, stderr, _ := f.try("", "chat", "--json")
	has(t, stderr, "another daren chat is open")

	_, stderr, _ = newFolder(t).try("", "init", "--sample", "--store", url)
	has(t, stderr, "already holds")
	f.write("daren.yaml", "store: postgress://daren:hunter2@127.0.0.1/agency")
	_, stderr, _ = f.try("", "trace")
	has(t, stderr, "start with postgres://")
	lacks(t, stderr, "hunter2")
}
