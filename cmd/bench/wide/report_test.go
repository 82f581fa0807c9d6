package wide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// A growth is how many times as much a feature costs in the large agency. Zero is unknown.
type growth struct{ time, bytes, records float64 }

// growth adds a feature's interfaces up, which steadies the figures, and takes the worse of the stores.
func (all results) growth(feature string, backends []backend) (g growth) {
	ratio := func(large, small float64) float64 {
		if small == 0 {
			return 0
		}
		return large / small
	}
	for _, b := range backends {
		sum := func(scale int) (total cost) {
			for _, w := range ways() {
				c := all[cell{feature, w, b, scale}]
				total = cost{total.time + c.time, total.bytes + c.bytes, total.records + c.records}
			}
			return total
		}
		l, s := sum(large), sum(small)
		g.time = max(g.time, ratio(float64(l.time), float64(s.time)))
		g.bytes = max(g.bytes, ratio(float64(l.bytes), float64(s.bytes)))
		g.records = max(g.records, ratio(float64(l.records), float64(s.records)))
	}
	return g
}

// markdown returns the results as a table, the features that grow most first.
func (all results) markdown(backends []backend) string {
	type row struct {
		growth
		cells []string
	}
	var rows []row
	for _, f := range features() {
		r := row{all.growth(f.String(), backends), []string{f.String()}}
		for _, w := range ways() {
			r.cells = append(r.cells, all.times(f.String(), w, backends))
		}
		r.cells = append(r.cells, times(r.time), times(r.bytes), times(r.records))
		rows = append(rows, r)
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(max(b.time, b.bytes), max(a.time, a.bytes)) })

	var table strings.Builder
	line := func(cells []string) { fmt.Fprintf(&table, "| %s |\n", strings.Join(cells, " | ")) }
	header := slices.Concat([]string{"Feature"}, spelt(ways()), []string{"Time ×", "Memory ×", "Reads ×"})
	fmt.Fprintf(&table, "\nMilliseconds in the large agency (%s), and how many times the small one's cost that is.\n\n", strings.Join(spelt(backends), " / "))
	line(header)
	line(append([]string{"---"}, slices.Repeat([]string{"--:"}, len(header)-1)...))
	for _, r := range rows {
		line(r.cells)
	}
	return table.String() + "\n"
}

func (all results) times(feature string, w way, backends []backend) string {
	var each []string
	for _, b := range backends {
		if c, offered := all[cell{feature, w, b, large}]; offered {
			each = append(each, fmt.Sprint(max(1, c.time.Round(time.Millisecond).Milliseconds())))
		}
	}
	return strings.Join(each, " / ")
}

func times(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", ratio)
}

func spelt[Name ~string](names []Name) (all []string) {
	for _, name := range names {
		all = append(all, string(name))
	}
	return all
}

func TestTheTablePutsTheWorstFirst(t *testing.T) {
	t.Parallel()
	const ms = time.Millisecond
	table := results{
		{"list_projects", slack, onBolt, small}: {10 * ms, 100, 5}, {"list_projects", slack, onBolt, large}: {11 * ms, 200, 5},
		{"backup", cli, onBolt, small}: {time: 10 * ms}, {"backup", cli, onBolt, large}: {time: 40 * ms},
		{"backup", cli, onPostgres, small}: {time: 10 * ms}, {"backup", cli, onPostgres, large}: {time: 90 * ms},
	}.markdown([]backend{onBolt, onPostgres})
	const want = "--: |\n| backup |  |  |  |  |  | 40 / 90 | 9.0 |  |  |\n| list_projects |  | 11 |  |  |  |  | 1.1 | 2.0 | 1.0 |\n"
	if !strings.Contains(table, want) {
		t.Errorf("got:\n%s", table)
	}
}
