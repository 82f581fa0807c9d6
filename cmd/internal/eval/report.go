package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"daren/agent/trace"
	"daren/internal/text"
)

// A Report is a whole run. It is saved as JSON.
type Report struct {
	// Scripted means that no model took part, so the figures are no model's score.
	Scripted bool          `json:"scripted"`
	Model    string        `json:"model,omitempty"`
	Judge    string        `json:"judge,omitempty"`
	Swap     Swap          `json:"swap,omitempty"`
	K        int           `json:"k"`
	Started  time.Time     `json:"started"`
	Took     time.Duration `json:"took"`
	Results  []Result      `json:"results"`
}

// A Result is the trials of one scenario.
type Result struct {
	Scenario string    `json:"scenario"`
	Language text.Lang `json:"language"`
	Trials   []Trial   `json:"trials"`
}

func (r Result) passed() (n int) {
	for _, trial := range r.Trials {
		if trial.Passed() {
			n++
		}
	}
	return n
}

// firstFailures returns those of the first trial that has any.
func (r Result) firstFailures() []Failure {
	for _, trial := range r.Trials {
		if !trial.Passed() {
			return trial.Failures
		}
	}
	return nil
}

// Totals are the figures of some results.
type Totals struct {
	Scenarios, Reliable int // reliable ones passed every trial
	Trials, Passed      int
	Repairs             int
	Rated, Points       int // by the judge
	Took                time.Duration
	trace.Usage
	failed map[Check]int // how many trials each check failed in
}

// Totals adds up the report.
func (r Report) Totals() Totals {
	t := Totals{Scenarios: len(r.Results), failed: map[Check]int{}}
	for _, result := range r.Results {
		passed := result.passed()
		if t.Passed += passed; passed == len(result.Trials) {
			t.Reliable++
		}
		for _, trial := range result.Trials {
			t.add(trial)
		}
	}
	return t
}

func (t *Totals) add(trial Trial) {
	t.Trials++
	t.Usage, t.Took, t.Repairs = t.Plus(trial.Usage), t.Took+trial.Took, t.Repairs+trial.Repairs
	if trial.Tone != nil && trial.Tone.Score > 0 {
		t.Rated, t.Points = t.Rated+1, t.Points+trial.Tone.Score
	}
	for i, f := range trial.Failures {
		if !slices.ContainsFunc(trial.Failures[:i], func(earlier Failure) bool { return earlier.Check == f.Check }) {
			t.failed[f.Check]++
		}
	}
}

func (r Report) only(keep func(Result) bool) Report {
	r.Results = slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return !keep(result) })
	return r
}

func (r Report) heading() string {
	heading := "model " + r.Model
	if r.Scripted {
		heading = "scripted replies"
	}
	if r.Swap != "" {
		heading += ", first step swapped for " + string(r.Swap)
	}
	return fmt.Sprintf("%s, k = %d", heading, r.K)
}

const noScore = "The replies were scripted: this checks the harness, and is no model's score."

// String returns the report for a person: each scenario that failed, and then the figures.
func (r Report) String() string {
	var out strings.Builder
	for _, result := range r.Results {
		if failures := result.firstFailures(); len(failures) > 0 {
			fmt.Fprintf(&out, "FAIL %s (passed %d of %d)\n", result.Scenario, result.passed(), len(result.Trials))
			for _, f := range failures {
				fmt.Fprintf(&out, "  %s\n", f)
			}
			out.WriteByte('\n')
		}
	}
	t := r.Totals()
	fmt.Fprintf(&out, "Scenarios: %d, %s, in %s\n", t.Scenarios, r.heading(), r.Took.Round(time.Millisecond))
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, f := range r.figures() {
		fmt.Fprintf(table, "%s\t%s\n", f.name, f.value)
	}
	if len(t.failed) > 0 {
		var counts []string
		for _, check := range slices.Sorted(maps.Keys(t.failed)) {
			counts = append(counts, fmt.Sprintf("%s %d", check, t.failed[check]))
		}
		fmt.Fprintf(table, "failed checks\t%s\n", strings.Join(counts, ", "))
	}
	_ = table.Flush() // a builder takes every write
	if r.Scripted {
		fmt.Fprintln(&out, noScore)
	}
	if r.Judge != "" {
		fmt.Fprintf(&out, "\nTone, model-labelled by %s and no part of passing: %s\n", r.Judge, t.tone())
	}
	return out.String()
}

type figure struct{ name, value string }

func (r Report) figures() []figure {
	t := r.Totals()
	each := func(total float64) float64 { return total / float64(max(1, t.Trials)) }
	calls := figure{"model calls", fmt.Sprintf("%.1f a trial", each(float64(t.ModelCalls)))}
	if r.Scripted { // it has no pass^k, so that none can be quoted
		return []figure{{"as scripted", fmt.Sprintf("%d of %d", t.Passed, t.Trials)}, calls}
	}
	figures := []figure{{"pass^1", share(t.Passed, t.Trials)}}
	for _, l := range []text.Lang{text.ZH, text.EN} {
		in := r.only(func(result Result) bool { return result.Language == l }).Totals()
		figures = append(figures, figure{"pass^1, " + string(l), share(in.Passed, in.Trials)})
	}
	cost := "unknown: set the model's prices"
	if t.Cost > 0 {
		cost = fmt.Sprintf("%.4f a trial, %.4f in all", each(t.Cost), t.Cost)
	}
	return append(figures,
		figure{"pass^k", share(t.Reliable, t.Scenarios)}, calls,
		figure{"repairs", fmt.Sprintf("%.2f a trial", each(float64(t.Repairs)))},
		figure{"input tokens", fmt.Sprintf("%.0f a trial, %.0f cached", each(float64(t.Input)), each(float64(t.Cached)))},
		figure{"output tokens", fmt.Sprintf("%.0f a trial", each(float64(t.Output)))},
		figure{"cost", cost},
		figure{"time", fmt.Sprintf("%.1f s a trial", each(t.Took.Seconds()))},
	)
}

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(part)/float64(whole), part, whole)
}

func (t Totals) tone() string {
	if t.Rated == 0 {
		return "the judge gave no score"
	}
	return fmt.Sprintf("%.1f of 5, over %d of %d trials", float64(t.Points)/float64(t.Rated), t.Rated, t.Trials)
}
