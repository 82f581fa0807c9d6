package chaos

import (
	"flag"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"
)

var (
	soak      = flag.Duration("soak", 0, "how long the soak lasts")
	perSecond = flag.Int("pace", 40, "how many inputs a second the soak has")
)

// A gauge follows what the Go runtime says of itself under GODEBUG.
type gauge struct {
	mu               sync.Mutex
	heap, goroutines int // as of the last collection, and the last listing
	listed           int
}

var (
	collection = regexp.MustCompile(`\d+->\d+->(\d+) MB`)
	goroutine  = regexp.MustCompile(`^  G\d+: status=[^6]`) // 6 is dead
)

func (g *gauge) read(line string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch found := collection.FindStringSubmatch(line); {
	case found != nil:
		g.heap, _ = strconv.Atoi(found[1]) // it is digits
	case goroutine.MatchString(line):
		g.listed++
	case strings.HasPrefix(line, "SCHED"):
		g.goroutines, g.listed = g.listed, 0
	}
}

func (g *gauge) now() (heap, goroutines int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.heap, g.goroutines
}

func TestSoakKeepsMemoryAndGoroutinesFlat(t *testing.T) {
	if *soak == 0 {
		t.Skip("it takes -soak 30m")
	}
	const parts, samples = 6, 30
	errands := plan(*perSecond * int(soak.Seconds()))
	pace := rate.NewLimiter(rate.Limit(*perSecond), 1)
	s := &shift{agency: newAgency(t, 40, errands, settings{more: noRateLimits + deepPockets}), atOnce: 16, enough: math.MaxInt, onInput: func() { _ = pace.Wait(t.Context()) }}
	var g gauge
	p := s.serve(g.read, "GODEBUG=gctrace=1,schedtrace=5000,scheddetail=1")
	var working sync.WaitGroup
	working.Go(func() { s.work(errands) })

	// Work that waits for a busy machine raises the median. Only a leak raises the floor.
	var floors [parts]struct{ heap, resident, goroutines int }
	ticker := time.NewTicker(*soak / (parts * samples))
	defer ticker.Stop()
	for part := range floors {
		var heap, resident, goroutines [samples]int
		for i := range samples {
			<-ticker.C
			heap[i], goroutines[i] = g.now()
			resident[i] = p.megabytes("RssAnon")
		}
		m := &floors[part]
		m.heap, m.resident, m.goroutines = slices.Min(heap[:]), slices.Min(resident[:]), slices.Min(goroutines[:])
		t.Logf("to %v, least and median: live heap %d and %d MB, anonymous memory %d and %d MB, %d and %d goroutines",
			*soak/parts*time.Duration(part+1), m.heap, median(heap[:]), m.resident, median(resident[:]), m.goroutines, median(goroutines[:]))
	}
	working.Wait()
	s.finish(errands, p)

	// The first part fills the caches.
	warm, last := floors[1], floors[parts-1]
	flat := func(from, to int) bool { return from > 0 && to <= from+from/4+4 }
	if !flat(warm.heap, last.heap) || !flat(warm.resident, last.resident) || !flat(warm.goroutines, last.goroutines) {
		t.Errorf("it grew from %+v to %+v", warm, last)
	}
}

func median(samples []int) int { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
