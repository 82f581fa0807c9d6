package turns

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"daren/cmd/internal/app"

	"golang.org/x/sync/errgroup"
)

type side interface {
	turn(ctx context.Context, conversation int) (answer string, err error)
}

// A race is the two sides on one model.
type race struct {
	tb       testing.TB
	w        *workload
	answers  map[string]bool
	daren    side
	eino     side
	parallel int
}

func newRace(tb testing.TB, parallel, conversations, turns int) *race {
	r := &race{tb: tb, w: newWorkload(tb, turns), answers: map[string]bool{}, parallel: parallel}
	for _, p := range r.w.pages {
		r.answers[p.answer] = true
	}
	r.daren = startDaren(tb, r.w, conversations+1)
	if _, err := r.daren.turn(tb.Context(), conversations); err != nil {
		tb.Fatal(err)
	}
	system, opening := r.w.opening(tb)
	r.eino = startEino(tb, r.w, conversations, system, opening)
	return r
}

// A lap is what some turns of one side came to.
type lap struct {
	perSecond, cpuMillis, requestKB float64
}

// run has each of the parallel speakers take some turns, in the conversations that where gives.
func (r *race) run(s side, turns int, where func(speaker, turn int) int) lap {
	if ours, is := s.(*darenSide); is { // each side has the threads that its own binary would
		app.ShareCores(ours.db)
		defer runtime.SetDefaultGOMAXPROCS()
	}
	runtime.GC()
	calls, sent, cpu, began := r.w.calls.Load(), r.w.bytes.Load(), cpuTime(), time.Now()
	group, ctx := errgroup.WithContext(r.tb.Context())
	for speaker := range r.parallel {
		group.Go(func() error {
			for turn := range turns {
				if answer, err := s.turn(ctx, where(speaker, turn)); err != nil || !r.answers[answer] {
					return fmt.Errorf("%T answered %q (%w)", s, answer, err)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		r.tb.Fatal(err)
	}
	total := float64(turns * r.parallel)
	if calls = r.w.calls.Load() - calls; float64(calls) != 3*total {
		r.tb.Fatalf("%T made %d model calls in %v turns", s, calls, total)
	}
	return lap{total / time.Since(began).Seconds(), (cpuTime() - cpu).Seconds() * 1000 / total, float64(r.w.bytes.Load()-sent) / float64(calls) / 1000}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func ownConversation(speaker, _ int) int { return speaker }

const (
	parallel = 64
	rounds   = 5
)

// compare has the sides take laps in turn, so that a noisy moment hits both, and reports the medians.
func (r *race) compare(b *testing.B, run func(s side, round int) lap) {
	var ours, theirs []lap
	for round := range rounds {
		ours, theirs = append(ours, run(r.daren, round)), append(theirs, run(r.eino, round))
	}
	median := func(laps []lap, figure func(lap) float64) float64 {
		var figures []float64
		for _, l := range laps {
			figures = append(figures, figure(l))
		}
		slices.Sort(figures)
		return figures[len(figures)/2]
	}
	perSecond := func(l lap) float64 { return l.perSecond }
	for name, laps := range map[string][]lap{"daren": ours, "eino": theirs} {
		b.ReportMetric(median(laps, perSecond), name+"-turns/s")
		b.ReportMetric(median(laps, func(l lap) float64 { return l.cpuMillis }), name+"-cpu-ms/turn")
		b.ReportMetric(median(laps, func(l lap) float64 { return l.requestKB }), name+"-KB/request")
	}
	b.ReportMetric(median(ours, perSecond)/median(theirs, perSecond), "ratio")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkNewConversations(b *testing.B) {
	const turns = 15
	r := newRace(b, parallel, parallel*turns*rounds, 2*parallel*turns*rounds+1)
	r.compare(b, func(s side, round int) lap {
		return r.run(s, turns, func(speaker, turn int) int { return (round*turns+turn)*parallel + speaker })
	})
}

func BenchmarkLongConversations(b *testing.B) {
	const history, turns = 100, 4
	r := newRace(b, parallel, parallel, parallel*(history+2*turns*rounds)+history+1)
	r.run(r.daren, history, ownConversation)
	// The peer keeps nothing but its messages, so one history, played once, can be copied.
	eino := r.eino.(*einoSide)
	for range history {
		if _, err := eino.turn(b.Context(), 0); err != nil {
			b.Fatal(err)
		}
	}
	for i := range eino.histories {
		eino.histories[i] = slices.Clone(eino.histories[0])
	}
	r.compare(b, func(s side, _ int) lap { return r.run(s, turns, ownConversation) })
}

func TestBothSidesSendRequestsOfOneSize(t *testing.T) {
	r := newRace(t, 2, 2, 50)
	for range 2 {
		ours, theirs := r.run(r.daren, 5, ownConversation), r.run(r.eino, 5, ownConversation)
		if ours.requestKB < 25 || math.Abs(ours.requestKB/theirs.requestKB-1) > 0.02 {
			t.Errorf("Daren's requests are %.1f KB, and Eino's %.1f KB", ours.requestKB, theirs.requestKB)
		}
	}
}
