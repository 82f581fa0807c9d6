// Package ground checks a model's reply against what the model was shown.
// It finds creators, handles, links and figures that come from nowhere, claims
// of a change that has no receipt, and silence about a tool that failed.
//
// It is pure, and reads Chinese and English by rule. A false alarm costs a model
// call, so where a sentence can be read as honest, it is.
package ground

import (
	"slices"
	"strconv"
	"strings"
)

// Evidence is what a reply may rest on.
type Evidence struct {
	// Texts is all that the model was shown in this conversation and did not
	// write, oldest first: messages, context, tool results, receipts, summary.
	Texts []Text
	// Receipts is the card text of the writes that were applied, oldest first.
	Receipts []string
	// Fresh is how many of the last Receipts arrived since the previous reply.
	Fresh int
	// Pending means that a confirmation card is open, or goes out with this
	// reply, so its change is not saved yet.
	Pending bool
	// Failed names the tools that failed in this turn and were not made good.
	Failed []string
}

// A Kind says what is wrong with part of a reply.
type Kind string

// The kinds of finding.
const (
	Creator Kind = "creator" // a name that is not in the evidence
	Handle  Kind = "handle"  // an @handle that is not
	Link    Kind = "link"    // an address that is not
	Figure  Kind = "figure"  // a number that is not, cannot be worked out, or is another creator's
	Claim   Kind = "claim"   // "saved", "sent" or the like, with no receipt
	Silence Kind = "silence" // a failed tool goes unmentioned
)

// A Finding is one thing that could not be verified.
type Finding struct {
	Kind  Kind
	Quote string // words of the reply; for [Silence], the tool's name
}

// Check returns what in reply the evidence does not bear out, each thing once.
// It reads the evidence only if the reply has something to check.
func Check(reply string, e Evidence) []Finding {
	c := newChecker(reply, e)
	var findings []Finding
	report := func(kind Kind, quotes []string) {
		for _, quote := range quotes {
			if f := (Finding{kind, quote}); !slices.Contains(findings, f) {
				findings = append(findings, f)
			}
		}
	}
	for _, s := range sentences(reply) {
		report(Link, c.strangeLinks(s.text))
		s.text = blankLinks(s.text)
		report(Handle, c.strangeHandles(s.text))
		report(Creator, c.strangeNames(s.text))
		report(Figure, c.wrongFigures(s))
		report(Claim, c.emptyClaims(s))
	}
	report(Silence, unmentioned(reply, e.Failed))
	return findings
}

// Repair returns the instruction that gives the model its one chance to mend a reply.
func Repair(findings []Finding) string {
	var out strings.Builder
	out.WriteString("These could not be verified:\n")
	for _, f := range findings {
		out.WriteString("- " + strconv.Quote(f.Quote) + " " + f.Kind.remedy() + "\n")
	}
	out.WriteString("Write the whole reply again, in the user's language. Do not mention this check.")
	return out.String()
}

func (k Kind) remedy() string {
	switch k {
	case Figure:
		return "has a figure that the data does not give for it. Use the figure in the tool results, or say that it is unknown."
	case Claim:
		return "has no receipt. Call the tool that does it, or say that it is not done; an open card still waits for a click."
	case Silence:
		return "failed. Say so, and say what the user can do next."
	}
	return "is in no message or tool result. Look it up or leave it out."
}

// Strike returns reply without the sentences that hold the findings. It may be empty.
func Strike(reply string, findings []Finding) string {
	var kept []string
	for line := range strings.Lines(reply) {
		line = strings.TrimRight(line, "\r\n")
		var rest strings.Builder
		for _, s := range sentences(line) {
			if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Kind != Silence && wordIndex(s.text, f.Quote) >= 0 }) {
				rest.WriteString(s.text)
			}
		}
		endsParagraph := strings.TrimSpace(line) == "" && len(kept) > 0 && kept[len(kept)-1] != ""
		if rest.Len() > 0 || endsParagraph {
			kept = append(kept, strings.TrimRight(rest.String(), " "))
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}
