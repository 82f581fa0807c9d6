package wide

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"daren/cmd/internal/binarytest"
	"daren/internal/access"
	"daren/store/postgres/pgtest"
	"daren/store/records"
	"daren/tools"
)

var binary = binarytest.Binary{AsReleased: true}

func TestMain(m *testing.M) { binary.Run(m) }

// The scales of the two agencies.
const small, large = 1, 10

// A cell is one feature's place in the results.
type cell struct {
	feature string
	way     way
	backend backend
	scale   int
}

type results map[cell]cost

// measure goes through the features so many times each way, and keeps the least that each cost.
func (all results) measure(t testing.TB, b backend, scale, passes int, through ...way) {
	o := openOffice(t, b, scale)
	for _, w := range through {
		if w == cli {
			o.stop()
		}
		for pass := range passes {
			s, use := o.drive(w)
			for _, f := range features() {
				if !w.offers(f, o.tools[f.tool]) || f.once && pass > 0 {
					continue
				}
				spent, err := s.try(f, use)
				if err != nil {
					t.Errorf("%s by %s on %s: %v", f, w, b, err)
				}
				at := cell{f.String(), w, b, scale}
				if earlier, repeated := all[at]; repeated {
					spent = spent.least(earlier)
				}
				all[at] = spent
			}
			for _, stream := range s.leave {
				must(t, stream.Close())
			}
		}
	}
}

func (o *office) drive(w way) (*seat, driver) {
	if w == slack {
		s := o.sit(access.Slack)
		return s, s.platformDriver(access.Slack)
	}
	switch s := o.sit(access.Feishu); w {
	case feishu:
		return s, s.platformDriver(access.Feishu)
	case browser:
		return s, s.browserDriver()
	case overMCP:
		return s, s.mcpDriver()
	case cli:
		return s, s.cliDriver(&binary)
	default:
		return s, s.insideDriver()
	}
}

// try uses a feature, and checks that a write was applied.
func (s *seat) try(f feature, use driver) (spent cost, err error) {
	if f.arrange != nil {
		f.arrange(s)
	}
	if err := use(f, &spent); err != nil || !f.writes {
		return spent, err
	}
	p := s.lastCard(s.who(f))
	if p.ID == s.applied || p.State != records.Applied || p.Calls[0].Tool != f.tool {
		return spent, fmt.Errorf("it was not applied; the last card is %s:\n%s", p.State, p.View)
	}
	s.applied = p.ID
	return spent, nil
}

func BenchmarkEveryFeature(b *testing.B) {
	const passes = 2 // the first warms the caches
	backends, all := []backend{onBolt}, results{}
	if os.Getenv(pgtest.Variable) != "" {
		backends = append(backends, onPostgres)
	}
	for _, on := range backends {
		for _, scale := range []int{small, large} {
			b.Run(fmt.Sprintf("%s/x%d", on, scale), func(b *testing.B) { all.measure(b, on, scale, passes, ways()...) })
		}
	}
	fmt.Print(all.markdown(backends))
	if left := unmeasured(openOffice(b, onBolt, small).tools); len(left) > 0 {
		fmt.Printf("NOT MEASURED, for want of a row in features_test.go: %s\n\n", strings.Join(left, ", "))
	}
}

func TestEveryFeatureWorksEachWay(t *testing.T) {
	t.Parallel()
	all := results{}
	all.measure(t, onBolt, small, 1, ways()...)
	for _, f := range features() {
		if !slices.ContainsFunc(ways(), func(w way) bool { return all[cell{f.String(), w, onBolt, small}] != cost{} }) {
			t.Errorf("%s is measured through no interface", f)
		}
	}
}

// unmeasured returns the tools that have no row in features_test.go.
func unmeasured(catalogue map[string]*tools.Tool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(catalogue)), func(name string) bool {
		return slices.ContainsFunc(features(), func(f feature) bool { return f.tool == name })
	})
}

// A new tool needs no row to pass: the benchmark names those that it left out.
func TestEveryRowHasATool(t *testing.T) {
	t.Parallel()
	catalogue := openOffice(t, onBolt, small).tools
	for _, f := range features() {
		if f.tool != "" && catalogue[f.tool] == nil {
			t.Errorf("the catalogue has no tool %s", f.tool)
		}
	}
}
