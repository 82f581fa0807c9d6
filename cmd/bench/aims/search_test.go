package aims

import (
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"daren/store"
	"daren/tools"
)

type search struct {
	Query     string   `json:"query,omitempty"`
	Like      string   `json:"like,omitempty"`
	Platform  string   `json:"platform,omitempty"`
	Countries []string `json:"countries,omitempty"`
	Followers string   `json:"followers,omitempty"`
	MinViews  string   `json:"min_views,omitempty"`
	MaxPrice  string   `json:"max_price,omitempty"`
}

// search draws the words and each filter at random, so that no query is known beforehand.
func (in inventor) search(known roster) (s search) {
	of := func(words string) string { return pick(in, strings.Fields(words)) }
	sometimes := func(words string) string { return pick(in, []string{"", of(words)}) }
	someone := pick(in, known[1:])
	switch in.IntN(8) {
	case 0:
		return search{Query: someone[1]}
	case 1:
		s.Like = someone[handleColumn]
	case 2:
		s.Query = of(bioWords)
	case 3, 4:
		s.Query = of(topics)
	case 5, 6:
		s.Query = strings.Join([]string{of(topics), sometimes(topics), of(bioWords), sometimes(bioWords)}, " ")
	}
	s.Platform, s.Followers = sometimes(platforms), sometimes("10-50w 1m+ 5k-20k 100k-2m")
	s.MinViews, s.MaxPrice = sometimes("1k 50k"), sometimes("$500 $20000")
	for range in.IntN(3) {
		s.Countries = append(s.Countries, of(countries))
	}
	return s
}

// find runs a search, and returns how many rows it gave.
func (o *office) find(s search) (rows int, took time.Duration) {
	var result tools.Result
	took = timed(func() { result = o.call("search_creators", tools.JSON(s)) })
	if result.Status != tools.OK {
		o.t.Errorf("%+v: %s: %s", s, result.Status, result.Reason)
	}
	return len(result.View.Rows), took
}

// peakMemory returns the most that the Go runtime held while fn ran, in MB.
// That leaves out the store's mapped file, whose pages the system may drop.
func peakMemory(fn func()) float64 {
	debug.FreeOSMemory()
	var (
		peak     uint64
		sampling sync.WaitGroup
		done     = make(chan struct{})
	)
	sampling.Go(func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for tick := time.Tick(20 * time.Millisecond); ; {
			metrics.Read(samples)
			peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-tick:
			case <-done:
				return
			}
		}
	})
	fn()
	close(done)
	sampling.Wait()
	return float64(peak) / 1e6
}

func benchmarkSearch(b *testing.B, db store.DB, creators int) {
	const sheetRows, queries = 100_000, 1000
	o, in := openOffice(b, db, adminAlone), newInventor(3)
	for part := range creators / sheetRows {
		o.imports("roster.csv", inventRoster(part, sheetRows).csv(b), imported{New: sheetRows})
	}
	var (
		known           = inventRoster(0, 1000)
		built, restored time.Duration
		took            timings
	)
	b.ReportMetric(peakMemory(func() {
		_, built = o.find(search{})
		for range queries {
			_, one := o.find(in.search(known))
			took = append(took, one)
		}
	}), "peak-MB")
	_, restored = openOffice(b, db, adminAlone).find(search{})
	took.report(b, "")
	b.ReportMetric(built.Seconds(), "first-s")
	b.ReportMetric(restored.Seconds(), "restart-s")
}

func BenchmarkSearch(b *testing.B) {
	b.Run("100000", func(b *testing.B) {
		onEachStore(b, func(b *testing.B, db store.DB) { benchmarkSearch(b, db, 100_000) })
	})
	// The index is in memory on either store.
	b.Run("1000000/bbolt", func(b *testing.B) { benchmarkSearch(b, openBolt(b), 1_000_000) })
}

func TestMostSearchesFindSomeone(t *testing.T) {
	const rows, queries = 2000, 100
	o, in, r := openOffice(t, openBolt(t), adminAlone), newInventor(3), inventRoster(0, rows)
	o.imports("roster.csv", r.csv(t), imported{New: rows})
	fruitful := 0
	for range queries {
		if found, _ := o.find(in.search(r)); found > 0 {
			fruitful++
		}
	}
	if fruitful < queries/2 {
		t.Errorf("only %d of %d searches found anyone", fruitful, queries)
	}
}
