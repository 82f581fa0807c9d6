package chaos

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	fakefeishu "daren/internal/fake/feishu"
	"daren/internal/fake/mishap"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
	"daren/store/postgres/pgtest"
)

var (
	inputs  = flag.Int("inputs", 80, "how many messages and clicks a shift has")
	strikes = flag.Int("strikes", 8, "how many times trouble strikes in a shift")
)

// Half of a Slack mention, sent again alone, waits a second for its twin. With no lull, no process would live to ack it.
const (
	lull      = 1500 * time.Millisecond
	lullEvery = 25
)

// A storm is a shift that trouble strikes.
type storm struct {
	*shift
	random   *rand.Rand
	replicas []*process
	failedAt map[string]int // how many calls of each kind a platform had had at its last fault
}

// A trouble is one strike. No two overlap, though their effects may.
type trouble func(*storm)

// weather runs a shift under troubles, which take turns, and judges it.
func weather(t *testing.T, replicas int, s settings, troubles ...trouble) evidence {
	t.Helper()
	// With so many people, few wait for their room's pace, and some are free while others wait for a lease.
	people, errands := 4*min(50, max(10, *inputs/30)), plan(2**inputs)
	s.more = deepPockets
	st := &storm{
		shift:  &shift{agency: newAgency(t, people, errands, s), atOnce: 6, enough: *inputs},
		random: rand.New(rand.NewPCG(*seed, 1)), failedAt: map[string]int{},
	}
	st.provider.Next("search", st.dawdle)
	for range replicas {
		st.replicas = append(st.replicas, st.serve(st.logErrors))
	}

	var sent atomic.Int64
	moments, due := st.random.Perm(*inputs)[:*strikes], make(chan struct{})
	st.onInput = func() {
		if slices.Contains(moments, int(sent.Add(1))-1) {
			due <- struct{}{}
		}
	}
	go func() {
		defer close(due)
		st.work(errands)
	}()
	struck, began := 0, time.Now()
	var striking time.Duration
	retries := time.NewTicker(time.Second)
	defer retries.Stop()
	for open := true; open; {
		select {
		case <-retries.C: // the platforms' own come minutes apart
			st.feishu.Retry()
			st.slack.Retry()
		case _, open = <-due:
			if open {
				if struck%lullEvery == lullEvery-1 {
					time.Sleep(lull)
				}
				st.pause(40 * time.Millisecond) // so that it falls anywhere in the work that follows
				at := time.Now()
				troubles[struck%len(troubles)](st)
				striking += time.Since(at)
				if struck++; struck%100 == 0 {
					t.Logf("%d strikes in %v", struck, time.Since(began).Round(time.Second))
				}
			}
		}
	}
	ev := st.finish(errands, st.replicas...)
	t.Logf("Strikes | %d in %v", struck, time.Since(began).Round(time.Second))
	t.Logf("Time spent striking, and daren's CPU time | %v, %v", striking.Round(time.Second), time.Duration(st.cpu.Load()).Round(time.Second))
	return ev
}

// dawdle makes each paid call take a moment before it is served and another after, for trouble to fall into.
func (st *storm) dawdle(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	const moment = 30 * time.Millisecond
	st.provider.Next("search", st.dawdle)
	time.Sleep(moment)
	serve(w, r)
	time.Sleep(moment)
}

// logErrors keeps what the troubles do not explain: panics, and work that was given up with no person told in its place.
func (st *storm) logErrors(line string) {
	if strings.Contains(line, "given up") && !told.MatchString(line) || !strings.Contains(line, "level=") {
		st.log(line)
	}
}

var told = regexp.MustCompile(`kind=(paid-search|turn/|click/)`)

func (st *storm) pause(most time.Duration) { time.Sleep(time.Duration(st.random.Int64N(int64(most)))) }

// kill ends a replica with SIGKILL, and starts another. The next strike may find that one still starting.
func kill(st *storm) {
	i := st.random.IntN(len(st.replicas))
	st.replicas[i].kill()
	st.replicas[i] = st.serve(st.logErrors)
	if st.random.IntN(10) > 0 {
		st.feishu.AwaitConnections(len(st.replicas))
		st.slack.AwaitSockets(len(st.replicas))
	}
}

// dropSockets cuts the long connections, and loses the answers to calls that took effect.
func dropSockets(st *storm) {
	st.feishu.DropConnections()
	st.slack.DropSockets()
	for _, route := range st.feishuWrites() {
		st.feishu.Fail(route, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: http.StatusGatewayTimeout}, TakesEffect: true})
	}
	for _, method := range st.slackWrites() {
		st.slack.Fail(method, fakeslack.Fault{Lost: true})
	}
	st.model.Queue(fakemodel.Say("never whole").With(fakemodel.Disconnect))
	st.provider.Next("search", mishap.HangUp)
}

// throttle has each service answer a call with 429.
func throttle(st *storm) {
	for _, route := range st.feishuWrites() {
		st.feishu.Fail(route, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: http.StatusTooManyRequests, Code: 99991400, Wait: time.Second}})
	}
	for _, method := range st.slackWrites() {
		st.slack.Fail(method, fakeslack.Fault{Code: "ratelimited", Status: http.StatusTooManyRequests, RetryAfter: time.Second})
	}
	st.model.Queue(fakemodel.Busy())
	st.provider.Next("search", func(w http.ResponseWriter, _ *http.Request, _ http.HandlerFunc) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, `{"success":false,"error_code":"RATE_LIMITED"}`, http.StatusTooManyRequests)
	})
}

// mayFail reports whether a kind of call has been made a few times since its last fault. Faults
// would pile up on a rare kind, and its next delivery would back off for minutes to get through them.
func (st *storm) mayFail(kind string, calls int) bool {
	const apart = 3
	if last, failed := st.failedAt[kind]; failed && calls < last+apart {
		return false
	}
	st.failedAt[kind] = calls
	return true
}

func (st *storm) feishuWrites() []fakefeishu.Route {
	calls := st.feishu.Calls()
	return slices.DeleteFunc([]fakefeishu.Route{fakefeishu.Send, fakefeishu.Reply, fakefeishu.Patch},
		func(route fakefeishu.Route) bool { return !st.mayFail(string(route), calls[route]) })
}

func (st *storm) slackWrites() []string {
	return slices.DeleteFunc([]string{"chat.postMessage", "chat.update"}, func(method string) bool { return !st.mayFail(method, st.slack.Calls(method)) })
}

func stallModel(st *storm) { st.model.Queue(fakemodel.Say("never whole").With(fakemodel.Stall)) }

// fillDisk makes every write to a file fail for a moment.
func fillDisk(st *storm) {
	st.replicas[0].limit(unix.RLIMIT_FSIZE, 0)
	st.pause(300 * time.Millisecond) // a commit takes a few
	st.replicas[0].limit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
}

func TestKillsOnBbolt(t *testing.T) {
	t.Parallel()
	ev := weather(t, 1, settings{}, kill)
	if !t.Failed() {
		t.Run("the audit notices a breach", func(t *testing.T) { tamper(t, ev) })
	}
}

func TestKillsOnReplicas(t *testing.T) {
	t.Parallel()
	weather(t, 3, settings{postgres: pgtest.URL(t)}, kill)
}

func TestOutagesOnBbolt(t *testing.T) {
	t.Parallel()
	weather(t, 1, settings{modelTimeout: 2 * time.Second}, dropSockets, throttle, stallModel, fillDisk)
}

func TestOutagesOnReplicas(t *testing.T) {
	t.Parallel()
	database := pgtest.StartCluster(t)
	restartDatabase := func(*storm) {
		database.Crash()
		database.Start()
	}
	weather(t, 3, settings{postgres: database.URL, modelTimeout: 2 * time.Second}, dropSockets, throttle, stallModel, restartDatabase)
}

func TestWithAFullDiskNothingIsAcked(t *testing.T) {
	t.Parallel()
	a := newAgency(t, 4, nil, settings{})
	onFeishu, onSlack := a.people[0], a.people[1]
	slackUnacked := make(chan struct{})
	heard := sync.OnceFunc(func() { close(slackUnacked) })
	p := a.serve(func(line string) {
		if strings.Contains(line, "Slack event left unacked") {
			heard()
		}
	})
	onFeishu.Say(onFeishu.order(write, "zqcard"))
	card := a.answer(onFeishu.room, "zqcard")
	a.slack.AwaitSockets(1)

	p.limit(unix.RLIMIT_FSIZE, 0)
	onFeishu.Say(onFeishu.order(ask, "zqfull"))
	if a.feishu.Unacked() != 1 || a.feishu.TryClick(onFeishu.user, card.Post, card.Buttons[0].ID) {
		t.Fatal("Feishu got an ack for what could not be committed")
	}
	a.slack.Type(onSlack.order(ask, "zqfull"))
	select {
	case <-slackUnacked:
	case <-time.After(patience):
		t.Fatal("no failure was logged")
	}
	a.slack.AwaitUnacked(1)

	p.limit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	a.feishu.Retry()
	a.slack.Retry()
	a.answer(onFeishu.room, "收到 zqfull")
	a.answer(onSlack.room, "收到 zqfull")
	onFeishu.Click(onFeishu.user, card.Post, card.Buttons[0].ID)
	a.answer(onFeishu.room, saved)
}
