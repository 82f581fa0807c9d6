package jobs

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"text/tabwriter"

	"daren/agent/model"
	"daren/cmd/bench/tokens"
	fakemodel "daren/internal/fake/model"
)

// prefixBudget holds the most tokens that the system text and the catalogue may take. Every request pays for them.
const prefixBudget = "testdata/prefix-budget.txt"

func mostPrefixTokens(tb testing.TB) (most int) {
	written, err := os.ReadFile(prefixBudget)
	if err == nil {
		_, err = fmt.Sscan(string(written), &most)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return most
}

// A target bounds one figure.
type target struct {
	measure     string
	got         float64
	least, most float64
}

func (t target) met() bool { return t.least <= t.got && t.got <= t.most }

func (t target) String() string {
	bound, verdict := fmt.Sprintf("at most %g", t.most), "met"
	if t.least > 0 {
		bound = fmt.Sprintf("at least %g", t.least)
	}
	if !t.met() {
		verdict = "MISSED"
	}
	return fmt.Sprintf("%s\t%.4g\t%s\t%s", t.measure, t.got, bound, verdict)
}

// A comparison is the scripted runs that the targets are about.
type comparison struct{ typed, clicked, peer, long run }

func compare(l lab) comparison {
	c := comparison{
		typed: l.daren(typed, everyday(1)), clicked: l.daren(clicking, everyday(1)), peer: l.peer(whole, everyday(1)),
		long: l.daren(typed, slices.Concat(everyday(1), everyday(2), everyday(3))),
	}
	for how, ours := range map[string]run{"typing": c.typed, "clicking": c.clicked} {
		if ours.state != c.peer.state {
			l.tb.Fatalf("by %s, Daren's store ends as\n%s\nand the peer's as\n%s", how, ours.state, c.peer.state)
		}
	}
	return c
}

func (c comparison) targets(tb testing.TB) []target {
	ours, theirs := c.typed.total, c.peer.total
	return []target{
		{measure: "model calls, typed, to the peer's", got: ratio(ours.Calls, theirs.Calls), most: 0.6},
		{measure: "model calls, with buttons, to the peer's", got: ratio(c.clicked.total.Calls, theirs.Calls), most: 0.33},
		{measure: "output tokens, to the peer's", got: ratio(ours.Output, theirs.Output), most: 0.4},
		{measure: "input tokens, to the peer's", got: ratio(ours.Input, theirs.Input), most: 0.6},
		{measure: "fixed prefix, in tokens", got: float64(c.typed.prefix), most: float64(mostPrefixTokens(tb))},
		{measure: "share of input from cache, over 30 turns", got: ratio(c.long.total.Cached, c.long.total.Input), least: 0.9, most: 1},
	}
}

func ratio(a, b int) float64 { return float64(a) / float64(b) }

func TestScriptedJobsMeetTheirTargets(t *testing.T) {
	for _, target := range compare(scripted(t)).targets(t) {
		if !target.met() {
			t.Error(target)
		}
	}
}

func TestAnAdminsPrefixWithEveryToolIsSmall(t *testing.T) {
	l := scripted(t)
	m := newMeter(t, l.model)
	l.fake.Queue(fakemodel.Say("你好。"))
	newScreen(newAgency(t, "admin", &m.model)).say("你好")
	usage, prefix := m.take()
	if usage.Calls != 1 {
		t.Fatalf("the greeting took %d calls", usage.Calls)
	}
	if most := mostPrefixTokens(t); prefix > most {
		t.Errorf("the prefix has %d tokens, over the %d in %s: shorten the catalogue, or raise that and say why", prefix, most, prefixBudget)
	}
}

// The fake stands in for the real model, so this covers the route and not the judgement.
func TestAModelThatOnlyTalksGetsNoJobRight(t *testing.T) {
	l := scripted(t)
	l.fake.Respond(func(fakemodel.Request) fakemodel.Step { return fakemodel.Say("好的。") })
	l.fake = nil
	for _, r := range []run{l.daren(typed, everyday(1)), l.peer(whole, everyday(1))} {
		if len(r.wrong) != 10 || r.total.Calls != 10 {
			t.Errorf("after %d calls, only %q went wrong", r.total.Calls, r.wrong)
		}
	}
}

func BenchmarkScriptedJobs(b *testing.B) {
	l := scripted(b)
	c := compare(l)
	lines := slices.Concat([]string{"Scripted routes"}, byJob(c.typed, c.peer), []string{
		"", "total\t" + columns,
		"Daren with buttons\t" + cells(c.clicked.total),
		"Daren, if the model never sets final\t" + cells(l.daren(commenting, everyday(1)).total),
		"the peer, if it tells the user less\t" + cells(l.peer(terse, everyday(1)).total),
		"Daren over 30 turns\t" + cells(c.long.total),
		"", fmt.Sprintf("The peer's fixed prefix has %d tokens.", c.peer.prefix), "",
	})
	for _, target := range c.targets(b) {
		lines = append(lines, target.String())
	}
	printTable(b, lines)
}

func BenchmarkJobsOnARealModel(b *testing.B) {
	m, named := model.FromEnv(os.Getenv)
	if !named || m.BaseURL == "" || m.APIKey == "" {
		b.Skip("OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL must all be set")
	}
	l, jobs := lab{tb: b, model: m}, everyday(1)
	ours, theirs := l.daren(typed, jobs), l.peer(whole, jobs)
	score := func(side string, r run) string {
		return fmt.Sprintf("%s got %d of %d right; wrong: %q", side, len(jobs)-len(r.wrong), len(jobs), r.wrong)
	}
	printTable(b, slices.Concat([]string{"Routes chosen by " + m.Name}, byJob(ours, theirs), []string{"", score("Daren", ours), score("The peer", theirs)}))
}

const columns = "calls\toutput\tinput\tuncached"

func cells(u tokens.Usage) string {
	return fmt.Sprintf("%d\t%d\t%d\t%d (%.0f%%)", u.Calls, u.Output, u.Input, u.Uncached(), 100*ratio(u.Uncached(), u.Input))
}

func byJob(ours, theirs run) []string {
	lines := []string{"job\tDaren: " + columns + "\tpeer: " + columns}
	for i, j := range everyday(1) {
		lines = append(lines, j.name+"\t"+cells(ours.jobs[i])+"\t"+cells(theirs.jobs[i]))
	}
	a, b := ours.total, theirs.total
	return append(lines, "total\t"+cells(a)+"\t"+cells(b), fmt.Sprintf("to the peer's\t%.2f\t%.2f\t%.2f\t%.2f",
		ratio(a.Calls, b.Calls), ratio(a.Output, b.Output), ratio(a.Input, b.Input), ratio(a.Uncached(), b.Uncached())))
}

// printTable goes round the benchmark's log, which is cut after ten lines.
func printTable(b *testing.B, lines []string) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(table, line)
	}
	must(b, table.Flush())
}
