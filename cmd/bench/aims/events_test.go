package aims

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
	"daren/store"
	"daren/store/records"
)

const eventsPerSecond = 200

// A crowd is many people, each asking in their own DM for a change to a brief, and then confirming it.
type crowd struct {
	*office
	platform fake.Platform
	users    []string
	projects []subject

	mu    sync.Mutex
	edits map[string]*edit // by mark
}

// An edit is one message, its card and its receipt. All three carry its mark.
type edit struct {
	user      string
	card      chan fake.Post
	receipted chan time.Time
}

var (
	markPattern    = regexp.MustCompile(`Gizmo\d+`)
	requestPattern = regexp.MustCompile(`product of (p\d+) to (Gizmo\d+)`)
)

func gather(t testing.TB, db store.DB, surface access.Surface, projects int) *crowd {
	c, model := &crowd{edits: map[string]*edit{}}, fakemodel.Start(t, fakemodel.Forgetful())
	model.Respond(func(r fakemodel.Request) fakemodel.Step {
		asked := requestPattern.FindStringSubmatch(r.Last().Text)
		return fakemodel.Call("save_current_requirements", fmt.Sprintf(`{"project":%q,"product":%q}`, asked[1], asked[2]))
	})
	yaml := fmt.Sprintf("model: {base_url: %q, api_key: %s, name: %s}\n", model.URL(), fakemodel.Key, fakemodel.Name)
	if surface == access.Feishu {
		feishu := fakefeishu.New(t, fakefeishu.Options{NoRateLimits: true})
		feishu.Watch(c.see)
		c.platform = feishu
		yaml += fmt.Sprintf("feishu: {base_url: %q, app_id: %s, app_secret: %s}\n", feishu.URL, fakefeishu.AppID, fakefeishu.AppSecret)
	} else {
		slack := fakeslack.New(t)
		slack.RateLimits(false)
		slack.Watch(c.see)
		c.platform = slack
		yaml += fmt.Sprintf("slack: {base_url: %q, bot_token: %s, app_token: %s}\n", slack.URL, fakeslack.BotToken, fakeslack.AppToken)
	}
	members := []string{"{id: admin, role: admin}"}
	for i := range projects { // one each, since a person's quick messages would become one turn
		c.users = append(c.users, c.platform.AddUser(fmt.Sprint("person", i)))
		members = append(members, fmt.Sprintf("{id: person%d, role: admin, %s: %s}", i, surface, c.users[i]))
	}
	c.office = openOffice(t, db, yaml+"members: ["+strings.Join(members, ", ")+"]")
	c.projects = c.addProjects(projects)
	c.editAll(1) // waits for the bot to connect
	return c
}

// see is told of each post as the platform would show it.
func (c *crowd) see(p fake.Post) {
	marks := markPattern.FindAllString(p.Text, -1)
	if len(marks) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	mark := slices.Max(marks) // a card shows the old value too
	switch e := c.edits[mark]; {
	case e == nil:
	case p.Edits == 0:
		e.card <- p
	case strings.Contains(p.Text, "onfirmed by"):
		e.receipted <- time.Now()
		delete(c.edits, mark)
	}
}

// paced starts n calls of fn on a timetable, whether or not earlier ones have
// ended, and times each from when it was due until the moment that it returns.
func paced(n int, fn func(i int) time.Time) timings {
	took, began := make(timings, n), time.Now()
	var calls sync.WaitGroup
	for i := range n {
		due := began.Add(time.Duration(i) * time.Second / eventsPerSecond)
		time.Sleep(time.Until(due))
		calls.Go(func() { took[i] = fn(i).Sub(due) })
	}
	calls.Wait()
	return took
}

func await[T any](t testing.TB, what string, from chan T) (v T) {
	select {
	case v = <-from:
	case <-time.After(time.Minute):
		t.Errorf("no %s came", what)
	}
	return v
}

// editAll sends a message about each of n projects, and then confirms each card.
func (c *crowd) editAll(n int) (acks, receipts timings) {
	round, edits := time.Now().UnixMilli(), make([]*edit, n)
	mark := func(i int) string { return fmt.Sprintf("Gizmo%d%04d", round, i) }
	acks = paced(n, func(i int) time.Time {
		e := &edit{c.users[i], make(chan fake.Post, 1), make(chan time.Time, 1)}
		c.mu.Lock()
		edits[i], c.edits[mark(i)] = e, e
		c.mu.Unlock()
		c.platform.Say(fake.Message{Room: c.platform.DM(e.user), User: e.user, Text: fmt.Sprintf("Set the product of %s to %s", c.projects[i].ID, mark(i))})
		return time.Now()
	})
	cards := make([]fake.Post, n)
	for i, e := range edits {
		if cards[i] = await(c.t, "card", e.card); len(cards[i].Buttons) == 0 {
			c.t.Fatalf("a card has no button: %q", cards[i].Text)
		}
	}
	receipts = paced(n, func(i int) time.Time {
		c.platform.Click(edits[i].user, cards[i], cards[i].Buttons[0].ID)
		return await(c.t, "receipt", edits[i].receipted)
	})
	c.read(func(db *records.Reader) {
		for i, p := range c.projects[:n] {
			if got := db.Brief(p.ID).Product; got != mark(i) {
				c.t.Errorf("the product of %s is %q, not %s", p.ID, got, mark(i))
			}
		}
	})
	return acks, receipts
}

// whileImporting runs fn while one large sheet after another is imported.
func (o *office) whileImporting(rows int, fn func()) {
	r := inventRoster(0, rows)
	sheets := [][]byte{r.csv(o.t), r.grow().csv(o.t)}
	var (
		done      atomic.Bool
		importing sync.WaitGroup
	)
	importing.Go(func() {
		for i, want := 0, (imported{New: rows}); !done.Load(); i, want = i+1, (imported{Updated: rows}) {
			o.imports("roster.csv", sheets[i%2], want)
		}
	})
	defer importing.Wait()
	defer done.Store(true)
	fn()
}

func BenchmarkEvents(b *testing.B) {
	const events = 3 * eventsPerSecond
	for _, surface := range []access.Surface{access.Feishu, access.Slack} {
		b.Run(string(surface), func(b *testing.B) {
			onEachStore(b, func(b *testing.B, db store.DB) {
				c := gather(b, db, surface, events)
				measure := func(b *testing.B) {
					app.ShareCores(db) // as daren serve does
					defer runtime.SetDefaultGOMAXPROCS()
					acks, receipts := c.editAll(events)
					acks.report(b, "ack-")
					receipts.report(b, "receipt-")
				}
				b.Run("alone", measure)
				b.Run("importing", func(b *testing.B) { c.whileImporting(100_000, func() { measure(b) }) })
			})
		})
	}
}

func TestEveryClickIsApplied(t *testing.T) {
	for _, surface := range []access.Surface{access.Feishu, access.Slack} {
		c := gather(t, openBolt(t), surface, 10)
		c.whileImporting(100, func() { c.editAll(10) })
	}
}
