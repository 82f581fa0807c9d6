package outreach

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	fake "daren/internal/fake/mail"
	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/bolt"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

var errKilled = errors.New("the process was killed")

// A mortalDB is the store of a process that dies at some commit, just before or just after it.
type mortalDB struct {
	store.DB
	commits atomic.Int64 // that are left
	after   bool
	die     context.CancelFunc
}

func (db *mortalDB) Update(ctx context.Context, fn func(store.Tx) error) error {
	left := db.commits.Add(-1)
	if left > 0 {
		return db.DB.Update(ctx, fn)
	}
	if left == 0 && db.after {
		_ = db.DB.Update(ctx, fn) // nobody lives to hear how it went
	}
	db.die()
	return errKilled
}

// A habit is what a creator does with mail.
type habit int

const (
	silent habit = iota
	repliesAtOnce
	repliesWhenChased
	isAway
	unsubscribes
	bounces
	isHeld // by the manager, for good, on the third day
	habits
)

// A season is one campaign, and the processes that come and go while it lasts.
type season struct {
	noticeboard
	t      *testing.T
	dice   *rand.Rand
	path   string
	server *fake.Server
	clock  atomic.Int64

	habitAt map[string]habit // by address
	heard   int              // how many mails the creators have seen
	crashes int

	db     *mortalDB
	gate   *gate.Gate
	runner *queue.Runner
	alive  context.Context
	bury   func()
}

const seasonCap = 60

func (s *season) now() time.Time { return time.Unix(s.clock.Load(), 0).UTC() }

// boot opens the store in a new process, which has the given number of commits to live.
func (s *season) boot(commits int64) {
	file, err := bolt.Open(s.t.Context(), s.path)
	s.must(err)
	log, box := slog.New(slog.DiscardHandler), testMailbox(s.server, seasonCap)
	box.Batch = 20
	s.db = &mortalDB{DB: file, after: s.dice.IntN(2) == 0}
	s.alive, s.db.die = context.WithCancel(s.t.Context())
	s.db.commits.Store(commits + 2)
	s.gate = gate.New(s.db, log, s.now, gate.Timeouts{Read: time.Minute}, Area(Mailboxes{tooltest.Tenant: box}))
	s.runner = queue.NewRunner(s.db, log, s.now)
	postman := &Postman{tooltest.Tenant, box, s.db, says(map[string]string{"": `{"class":"interested"}`}), log, s.now}
	postman.Handle(s.runner)
	s.handle(s.runner, s.gate)
	s.must(errors.Join(s.runner.Reclaim(s.alive), postman.Start(s.alive)))
	var running sync.WaitGroup
	running.Go(func() { s.runner.Run(s.alive) })
	s.bury = func() {
		s.db.die()
		running.Wait()
		s.must(file.Close())
	}
}

func (s *season) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// catchUp lets all that is due happen, through however many deaths it takes.
func (s *season) catchUp() {
	for s.runner.CatchUp(s.alive) != nil || s.alive.Err() != nil {
		s.crashes++
		s.bury()
		s.boot(1 + s.dice.Int64N(100))
	}
}

// confirm spares the process while the manager clicks.
func (s *season) confirm(tool string, args json.RawMessage) {
	const plenty = 1 << 30
	s.db.commits.Add(plenty)
	defer s.db.commits.Add(-plenty)
	manager := access.Member{Tenant: tooltest.Tenant, ID: "manager", Role: access.Manager}
	if result := s.gate.Script(s.alive, s.runner, manager, records.Focus{Project: tooltest.Project}, gate.Call{Tool: tool, Args: args}, true); !result.Applied {
		s.t.Fatalf("%s: %s", tool, result.Reason)
	}
}

// react has each creator do with their new mail what they always do.
func (s *season) react() {
	sent := s.server.Sent()
	for _, m := range sent[s.heard:] {
		switch habit, chased := s.habitAt[m.To], m.Header.Get("In-Reply-To") != ""; {
		case habit == repliesAtOnce, habit == repliesWhenChased && chased:
			s.server.Deliver(m.Reply(m.To, "Count me in."))
		case habit == isAway && !chased:
			s.server.Deliver(m.Away())
		case habit == unsubscribes:
			s.server.Deliver(m.Reply(m.To, "Please remove me from your list."))
		case habit == bounces:
			s.server.Deliver(m.Report("failed", "5.1.1"))
		}
	}
	s.heard = len(sent)
}

func TestTwoHundredCreatorsOverThreeWeeksOfCrashes(t *testing.T) {
	t.Parallel()
	s := &season{t: t, dice: rand.New(rand.NewPCG(200, 3)), path: filepath.Join(t.TempDir(), "daren.db"), habitAt: map[string]habit{}}
	began := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	s.clock.Store(began.Unix())
	s.server = fake.Start(t, mail.Plaintext, s.now)
	s.boot(50)
	defer func() { s.bury() }()

	var creators []creator.Creator
	holding := manageArgs{Action: hold}
	for i := range 200 {
		c := person(fmt.Sprintf("C%03d", i), []string{"GB", "US", "JP", "DE", "SA"}[i%5])
		creators, s.habitAt[addressOf(c.Name)] = append(creators, c), habit(s.dice.IntN(int(habits)))
		if s.habitAt[addressOf(c.Name)] == isHeld {
			holding.Creators = append(holding.Creators, string(c.ID))
		}
	}
	s.must(s.db.Update(s.alive, func(tx store.Tx) error {
		w := records.Write(tx, access.System(tooltest.Tenant))
		w.PutTenant(access.Tenant{ID: tooltest.Tenant, TimeZone: "UTC"})
		w.PutMember(access.Member{ID: "manager", Role: access.Manager})
		w.PutProject(campaign.Project{ID: tooltest.Project, Owner: "manager"})
		enlist(w, tooltest.Project, creators...)
		return nil
	}))
	s.confirm(startTool, json.RawMessage("{"+sequence+"}"))
	held := began.Add(2 * aDay)
	for s.now().Before(began.Add(21 * aDay)) {
		if s.catchUp(); s.now().Equal(held) {
			s.confirm(manageTool, tools.JSON(holding))
		}
		s.react()
		s.clock.Add(int64(2 * time.Hour / time.Second))
	}
	s.catchUp()

	var threads []outreach.Thread
	s.must(s.db.View(s.alive, func(snapshot store.Reader) error {
		threads = records.Read(snapshot, access.System(tooltest.Tenant)).Threads(tooltest.Project)
		return nil
	}))
	s.checkMails(creators, held)
	s.checkThreads(threads)
	t.Logf("%d crashes, %d mails: %s", s.crashes, len(s.server.Sent()), outreach.Count(threads, s.now()).Say("en"))
	if len(threads) != 200 || s.crashes < 20 {
		t.Errorf("%d threads and %d crashes show too little", len(threads), s.crashes)
	}
}

// checkMails judges by the server alone: nothing twice, out of hours, above the cap or after the hold.
func (s *season) checkMails(creators []creator.Creator, held time.Time) {
	zones := map[string]string{"GB": "Europe/London", "US": "America/Chicago", "JP": "Asia/Tokyo", "DE": "Europe/Berlin", "SA": "Asia/Riyadh"}
	seen, daily := map[string]bool{}, map[int]int{}
	for _, m := range s.server.Sent() {
		country := creators[slices.IndexFunc(creators, func(c creator.Creator) bool { return addressOf(c.Name) == m.To })].Country
		zone, err := time.LoadLocation(zones[country])
		s.must(err)
		local, rest := m.At.In(zone), time.Sunday
		if country == "SA" {
			rest = time.Friday
		}
		daily[m.At.YearDay()]++
		switch {
		case seen[m.To+m.Text]:
			s.t.Errorf("%s got %q twice", m.To, m.Text)
		case local.Hour() < 9 || local.Hour() >= 17 || local.Weekday() == rest || local.Weekday() == time.Saturday:
			s.t.Errorf("%s got mail at %s", m.To, local)
		case daily[m.At.YearDay()] > seasonCap:
			s.t.Errorf("the cap was passed on %s", m.At)
		case s.habitAt[m.To] == isHeld && m.At.After(held):
			s.t.Errorf("%s got mail while on hold", m.To)
		}
		seen[m.To+m.Text] = true
	}
}

// checkThreads works out each status from the creator's habit, the server's mail and the cards that were posted.
func (s *season) checkThreads(threads []outreach.Thread) {
	posted := map[string]bool{}
	for _, n := range s.take() {
		var args creatorArgs
		s.must(json.Unmarshal(n.Call.Args, &args))
		posted[n.Call.Tool+args.Creator] = true
	}
	for _, t := range threads {
		address := addressOf(t.Name)
		got := slices.DeleteFunc(s.server.Sent(), func(m fake.Sent) bool { return m.To != address })
		want, mails := s.outcome(s.habitAt[address], got)
		doubt := t.InDoubt()
		for _, letter := range t.Letters {
			arrived := slices.ContainsFunc(got, func(m fake.Sent) bool { return m.ID == "<"+letter.ID+">" })
			if letter.State != outreach.Unknown && arrived != (letter.State == outreach.Gone) {
				s.t.Errorf("%s: a letter is %s, and arrived is %v", t.Name, letter.State, arrived)
			}
		}
		switch {
		case doubt != nil && !posted[troubleTool+string(t.Creator)]:
			s.t.Errorf("%s: nobody was told of a mail in doubt", t.Name)
		case doubt != nil && len(got) > len(doubt.Follows)+1:
			s.t.Errorf("%s: mail followed one that is in doubt", t.Name)
		case doubt != nil:
			want = outreach.Uncertain
		case !slices.Contains(mails, len(got)):
			s.t.Errorf("%s, of habit %d, got %d mails", t.Name, s.habitAt[address], len(got))
		case (want == outreach.Replied || want == outreach.OptedOut) && !posted[replyTool+string(t.Creator)]:
			s.t.Errorf("%s: the reply was never posted", t.Name)
		}
		if status := t.Status(s.now()); status != want {
			s.t.Errorf("%s, of habit %d, is %s, want %s", t.Name, s.habitAt[address], status, want)
		}
	}
}

// outcome returns the status that a habit leads to, and how many mails it may take.
func (s *season) outcome(h habit, got []fake.Sent) (outreach.Status, []int) {
	switch {
	case h == repliesAtOnce:
		return outreach.Replied, []int{1}
	case h == repliesWhenChased:
		return outreach.Replied, []int{2}
	case h == unsubscribes:
		return outreach.OptedOut, []int{1}
	case h == bounces:
		return outreach.Bounced, []int{1}
	case h == isHeld:
		return outreach.Held, []int{0, 1}
	case len(got) == 3 && s.now().Sub(got[2].At) > 7*aDay:
		return outreach.NoReply, []int{3}
	default:
		return outreach.Sent, []int{3}
	}
}
