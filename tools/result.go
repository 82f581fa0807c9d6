package tools

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
)

// A Status says how a call went.
type Status string

// The statuses.
const (
	OK                Status = "ok"
	Partial           Status = "partial"
	NeedsChoice       Status = "needs_choice"
	NeedsConfirmation Status = "needs_confirmation" // set by the gate: previewed, and not applied
	Retryable         Status = "retryable"
	Failed            Status = "failed"
)

// Failed reports whether the call went wrong.
func (s Status) Failed() bool { return s == Retryable || s == Failed }

// A Result is what a call returns. A tool leaves Status empty for [OK].
type Result struct {
	Status Status
	Code   fault.Code      // of a failure
	Reason string          // a sentence that a person or the model can act on
	Data   json.RawMessage // a JSON object, for scripts; see [JSON]
	Gist   string          // the model's copy, where that can be shorter than Data

	// View is a read's card, or the preview of an effect.
	View view.View
	// Quiet keeps a read's card for buttons: when the model calls, it answers in words.
	Quiet bool

	// The rest is for calls with an effect.

	// Answered says that no effect was needed after all, as when a cache holds the answer. The result is then a read's.
	Answered bool
	Applied  bool // set by the gate: View is the receipt
	HeldBack bool // set by the gate: it failed only because another call of its card did

	Confirm  string   // the label of the approving button
	Credits  int      // the most that it can cost
	Creators int      // how many it affects in a project, for the tenant's threshold
	Touches  []string // names the records that it edits: a further edit to one replaces the open card
	Part     string   // which part of its record it edits, if only one: edits to different parts never become one call
	Names    Naming   // of a call that saves a customer or a project
	// ReadBack builds the receipt from the store, after all calls of the card
	// have run. A call that starts a [Job] shows it until the job ends.
	ReadBack func() view.View
}

// JSON encodes a tool's own struct, which cannot fail.
func JSON[T any](v T) json.RawMessage { return must(json.Marshal(v)) }

// ForModel returns the result as the model reads it.
func (r Result) ForModel() string {
	var parts []string
	switch r.Status {
	case Failed:
		parts = append(parts, "ERROR: "+r.Reason)
	case Retryable:
		parts = append(parts, "ERROR: (may work later) "+r.Reason)
	case Partial, NeedsChoice:
		parts = append(parts, string(r.Status)+": "+r.Reason)
	default:
		parts = append(parts, r.Reason)
	}
	if !r.Status.Failed() || r.Gist != "" {
		parts = append(parts, cmp.Or(r.Gist, string(r.Data)))
	}
	return cmp.Or(strings.TrimSpace(strings.Join(parts, "\n")), string(OK))
}

// A Choice is the error of a name that fits several things.
type Choice struct {
	Question text.Phrase
	Options  []Option
	Hint     string // tells the model how to settle it, where no option's name would
}

// An Option is one thing that a name may mean, told apart in business terms.
type Option struct {
	Name    string             `json:"name"`            // resolves to this option alone
	Label   string             `json:"label,omitempty"` // of its button, if not Name
	Detail  string             `json:"detail,omitempty"`
	Project campaign.ProjectID `json:"-"`
}

func (c *Choice) Error() string { return c.Question.Say(text.EN) }

// maxOptions is as many buttons as a phone shows well.
const maxOptions = 8

// View returns the choice as a card whose buttons answer it.
func (c *Choice) View(l text.Lang) view.View {
	v := view.View{Title: c.Question.Say(l), Tone: chat.Asking}
	for _, option := range c.shown() {
		label := cmp.Or(option.Label, option.Name)
		if option.Detail != "" {
			v.Lines = append(v.Lines, text.Dots(label, option.Detail))
		}
		v.Offers = append(v.Offers, view.Offer{Label: label, Answer: &view.Answer{Text: option.Name, Project: option.Project}})
	}
	if more := len(c.Options) - maxOptions; more > 0 {
		v.Notes = []string{l.T("choice.more", more)}
	}
	return v
}

func (c *Choice) shown() []Option { return c.Options[:min(len(c.Options), maxOptions)] }

// Failure returns the result of a call that ended in err.
func Failure(err error, l text.Lang) Result {
	if choice, ok := errors.AsType[*Choice](err); ok {
		type several struct {
			Match   string   `json:"match"`
			Options []Option `json:"options"`
		}
		return Result{
			Status: NeedsChoice, Reason: choice.Question.Say(l), Gist: choice.Hint,
			Data: JSON(several{"several", choice.shown()}), View: choice.View(l),
		}
	}
	type coded struct {
		Code fault.Code `json:"code"`
	}
	code := fault.CodeOf(err)
	result := Result{Status: Failed, Code: code, Reason: fault.Say(err, l), Data: JSON(coded{code})}
	if code == fault.Unavailable {
		result.Status = Retryable
	}
	return result
}

// Button returns an offer that calls a tool with the given struct as its arguments.
func Button[Args any](label, tool string, args Args) view.Offer {
	return view.Offer{Label: label, Call: &view.Call{Tool: tool, Args: JSON(args)}}
}

// InProject is the arguments of a button that needs only its project.
type InProject struct {
	Project campaign.ProjectID `json:"project"`
}
