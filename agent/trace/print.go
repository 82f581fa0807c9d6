package trace

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"daren/internal/text"
)

// Summaries is a list of tasks.
type Summaries []Summary

const (
	shortID       = 8
	maxInputRunes = 40
)

// page builds text for a terminal. People's words and providers' are in it, so control characters are taken out.
func page(write func(out io.Writer)) string {
	var out strings.Builder
	write(&out)
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, out.String())
}

func table(out io.Writer, rows func(table io.Writer)) {
	aligned := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	rows(aligned)
	_ = aligned.Flush() // it ends in a builder
}

func (list Summaries) String() string {
	if len(list) == 0 {
		return "No tasks.\n"
	}
	return page(func(out io.Writer) {
		table(out, func(t io.Writer) {
			fmt.Fprintln(t, "TASK\tSTARTED\tMEMBER\tSTATE\tCALLS\tTOKENS\tTOOK\tINPUT")
			for _, s := range list {
				fmt.Fprintf(t, "%s\t%s\t%s\t%s\t%d\t%d\t%s\t%s\n", s.ID[:min(len(s.ID), shortID)], s.Started.Format("01-02 15:04:05"), s.Member,
					s.standing(), s.ModelCalls, s.Usage.Input+s.Output, s.Took.Round(time.Millisecond), text.Clip(text.Clean(s.Input), maxInputRunes))
			}
		})
	})
}

func (s Summary) standing() string {
	switch {
	case s.DecidedBy != "":
		return fmt.Sprintf("%s (card %s by %s)", s.State, s.Card, s.DecidedBy)
	case s.Card != "":
		return fmt.Sprintf("%s (card %s)", s.State, s.Card)
	default:
		return string(s.State)
	}
}

// describe gives the provider's counts, which some do not report.
func (u Usage) describe() string {
	if u.Input == 0 {
		return "the provider reported no tokens"
	}
	said := fmt.Sprintf("%d tokens in, %d cached (%d%%), %d out", u.Input, u.Cached, 100*u.Cached/u.Input, u.Output)
	if u.Cost > 0 {
		said += fmt.Sprintf(", cost %.6f", u.Cost)
	}
	return said
}

// Text returns the task for a person. With whole, it includes the system text and the catalogue.
func (d Detail) Text(whole bool) string {
	return page(func(out io.Writer) {
		table(out, d.printHead)
		for _, warning := range d.Warnings {
			fmt.Fprintln(out, "WARNING:", warning)
		}
		if len(d.Ladder) > 0 {
			fmt.Fprintln(out, "\nLadder")
			table(out, d.printLadder)
		}
		if whole && d.System != "" {
			fmt.Fprint(out, "\nEvery request starts with\n", d.fixedText())
		}
		var before []Message
		for i, r := range d.Requests {
			fmt.Fprintf(out, "\nRequest %d: %s, %s, %s\n", i+1, r.Model, r.Took.Round(time.Millisecond), r.describe())
			r.print(out, before)
			if len(r.Messages) > 0 {
				before = r.Messages
			}
		}
		if d.Reply != "" {
			fmt.Fprint(out, "\nShown\n", indent(d.Reply))
		}
	})
}

func (d Detail) printHead(t io.Writer) {
	fmt.Fprintf(t, "Task\t%s\nState\t%s\n", d.ID, text.Dots(d.standing(), d.Reason))
	fmt.Fprintf(t, "From\t%s in %s, %s\nInput\t%s\n", d.Member, d.Conversation, d.Started.Format(time.DateTime), text.Clean(d.Input))
	if len(d.Requests) == 0 {
		return
	}
	fmt.Fprintf(t, "Used\t%s, model calls %d, %s\n", d.Took.Round(time.Millisecond), d.ModelCalls, d.describe())
	fmt.Fprintf(t, "Hashes\tprompt %s, skills %s, catalogue %s\n", d.Hashes.Prompt, d.Hashes.Skills, d.Hashes.Catalogue)
	offered := make([]string, len(d.Offered))
	for i, tool := range d.Offered {
		offered[i] = tool.Name
	}
	fmt.Fprintf(t, "Offered\t%s\nChosen\t%s\n", strings.Join(offered, " "), cmp.Or(strings.Join(d.Chosen, " "), "none"))
}

func (d Detail) printLadder(t io.Writer) {
	for i, name := range []string{"conversation", "context", "read tools", "inference", "ask"} {
		var supplied []string
		for _, s := range d.Ladder {
			if s.Rung == i+1 {
				supplied = append(supplied, text.Clean(s.What))
			}
		}
		fmt.Fprintf(t, "  %d %s\t%s\n", i+1, name, cmp.Or(strings.Join(supplied, "; "), "-"))
	}
}

// print leaves out the messages that the request before had too.
func (r Request) print(out io.Writer, before []Message) {
	switch c := r.Context; {
	case r.Folds:
		fmt.Fprintln(out, "  It folded old turns into a summary.")
	case len(r.Messages) == 0:
		fmt.Fprintln(out, "  Its messages were not kept, because the provider refused them.")
	default:
		weights := make([]string, len(c.Sources))
		for i, w := range c.Sources {
			weights[i] = fmt.Sprintf("%s %d", w.Source, w.Tokens)
		}
		fmt.Fprintf(out, "  Estimated tokens: %d (%s)\n", c.Fixed+c.Varying, strings.Join(weights, ", "))
		fmt.Fprintf(out, "  Task content: %d%% of the %d that are not fixed\n", c.TaskShare(), c.Varying)
		same := shared(before, r.Messages)
		if same > 0 {
			fmt.Fprintln(out, "  As before, and then:")
		}
		fmt.Fprint(out, messagesText(r.Messages[same:]))
	}
	if r.Said != "" {
		fmt.Fprint(out, "  It said\n", indent(r.Said))
	}
	for _, call := range r.Calls {
		fmt.Fprintf(out, "  It called %s %s → %s\n", call.Tool, call.Args, text.Dots(call.Status, text.Clean(call.Reason)))
	}
	for _, finding := range r.Findings {
		fmt.Fprintln(out, "  Grounding found", finding)
	}
	if r.Error != "" {
		fmt.Fprintln(out, "  It failed:", r.Error)
	}
}

func (d Detail) fixedText() string {
	var catalogue strings.Builder
	for _, tool := range d.Offered {
		fmt.Fprintf(&catalogue, "%s: %s %s\n", tool.Name, tool.Description, tool.Schema)
	}
	return "  [system]\n" + indent(d.System) + "  [catalogue]\n" + indent(catalogue.String())
}

func messagesText(messages []Message) string {
	var out strings.Builder
	for _, m := range messages {
		fmt.Fprintf(&out, "  [%s]\n%s", m.Role, indent(m.Text))
		for _, call := range m.Calls {
			out.WriteString(indent(call.Tool + " " + string(call.Args)))
		}
	}
	return out.String()
}

func indent(s string) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		out.WriteString("    " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return out.String()
}

func (d Difference) String() string {
	return page(func(out io.Writer) {
		table(out, func(t io.Writer) {
			a, b := d.Hashes[0], d.Hashes[1]
			fmt.Fprintf(t, "\t%s\t%s\n", d.Tasks[0], d.Tasks[1])
			fmt.Fprintf(t, "prompt\t%s\t%s\nskills\t%s\t%s\ncatalogue\t%s\t%s\n", a.Prompt, b.Prompt, a.Skills, b.Skills, a.Catalogue, b.Catalogue)
			fmt.Fprintf(t, "task content\t%d%%\t%d%%\nestimated tokens\t\t\n", d.TaskShare[0], d.TaskShare[1])
			for _, s := range d.Sources {
				fmt.Fprintf(t, "  %s\t%d\t%d (%+d)\n", s.Source, s.Tokens[0], s.Tokens[1], s.Tokens[1]-s.Tokens[0])
			}
		})
		fmt.Fprintf(out, "\nMessages that both start with: %d\n\n%s", d.Shared, cmp.Or(d.Lines, "The contexts are the same.\n"))
	})
}
