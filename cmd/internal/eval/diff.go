package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// Diff compares two runs, over the scenarios that both have.
func Diff(before, after Report) (string, error) {
	a, b := before.only(after.has), after.only(before.has)
	if len(a.Results) == 0 {
		return "", errors.New("the two runs have no scenario in common")
	}
	if a.Scripted != b.Scripted {
		return "", errors.New("one run is scripted and the other is live, so their figures cannot be compared")
	}
	var out strings.Builder
	fmt.Fprintf(&out, "before: %s\nafter:  %s\n", a.heading(), b.heading())
	fmt.Fprintf(&out, "scenarios in both: %d; left out: %d only before, %d only after\n\n",
		len(a.Results), len(before.Results)-len(a.Results), len(after.Results)-len(b.Results))

	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tbefore\tafter")
	later := b.figures()
	for i, f := range a.figures() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", f.name, f.value, later[i].value)
	}
	if a.Judge != "" && b.Judge != "" {
		fmt.Fprintf(table, "tone, model-labelled\t%s\t%s\n", a.Totals().tone(), b.Totals().tone())
	}
	_ = table.Flush() // a builder takes every write

	out.WriteByte('\n')
	for _, was := range a.Results {
		is, _ := b.find(was.Scenario)
		change := fmt.Sprintf("%s: %d of %d → %d of %d", is.Scenario, was.passed(), len(was.Trials), is.passed(), len(is.Trials))
		switch gain := is.passed()*len(was.Trials) - was.passed()*len(is.Trials); {
		case gain > 0:
			fmt.Fprintf(&out, "better %s\n", change)
		case gain < 0:
			fmt.Fprintf(&out, "WORSE  %s\n  %s\n", change, is.firstFailures()[0])
		}
	}
	if a.Scripted {
		fmt.Fprintln(&out, noScore)
	}
	return out.String(), nil
}

func (r Report) find(scenario string) (Result, bool) {
	if i := slices.IndexFunc(r.Results, func(result Result) bool { return result.Scenario == scenario }); i >= 0 {
		return r.Results[i], true
	}
	return Result{}, false
}

func (r Report) has(result Result) bool {
	_, found := r.find(result.Scenario)
	return found
}
