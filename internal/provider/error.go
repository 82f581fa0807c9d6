package provider

import (
	"errors"
	"fmt"
	"strings"

	"daren/internal/fault"
	"daren/internal/health"
	"daren/internal/text"
)

// A Trouble is a way in which a call fails. Each has its own next step.
type Trouble string

// The troubles.
const (
	BadKey      Trouble = "bad_key"
	OutOfCredit Trouble = "out_of_credit"
	PlanLimit   Trouble = "plan_limit"
	DailyLimit  Trouble = "daily_limit"
	RateLimit   Trouble = "rate_limit"
	Dearer      Trouble = "price_rose" // so the call was not made
	Rejected    Trouble = "rejected"   // it did not accept the request
	NoCreator   Trouble = "no_creator"
	Unreachable Trouble = "unreachable"
	NoAnswer    Trouble = "no_answer" // the request left, and then it timed out or was cut off
	Broken      Trouble = "broken"    // a fault on its side
	Unreadable  Trouble = "unreadable"
)

// An Error is a failed call. It unwraps to a fault that says what to do next.
type Error struct {
	Provider text.Sayer
	Trouble  Trouble
	Hint     string // the provider's own advice, for people
	Detail   string // for the log
	Used     Cost   // what the call used up although it failed
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: %s", e.Provider.Say(text.EN), text.Dots(string(e.Trouble), e.Detail))
}

// Unwrap returns the fault that a person is shown.
func (e *Error) Unwrap() error {
	code, advice := e.advice()
	if e.Hint != "" {
		advice = text.P("provider.with_hint", advice, e.Hint)
	}
	return &fault.Error{Code: code, Phrase: advice}
}

func (e *Error) advice() (fault.Code, text.Phrase) {
	switch e.Trouble {
	case BadKey:
		return fault.Forbidden, text.P("provider.bad_key", e.Provider)
	case OutOfCredit:
		return fault.Limit, text.P("provider.out_of_credit", e.Provider)
	case PlanLimit:
		return fault.Limit, text.P("provider.plan_limit", e.Provider)
	case DailyLimit:
		return fault.Limit, text.P("provider.daily_limit", e.Provider)
	case RateLimit:
		return fault.Unavailable, text.P("provider.rate_limit", e.Provider)
	case Dearer:
		return fault.Conflict, text.P("provider.dearer", e.Provider)
	case Rejected:
		return fault.Invalid, text.P("provider.rejected", e.Provider)
	case NoCreator:
		return fault.NotFound, text.P("provider.no_creator", e.Provider)
	case Unreachable:
		return fault.Unavailable, text.P("provider.unreachable", e.Provider)
	case NoAnswer:
		return fault.Unavailable, text.P("provider.no_answer", e.Provider)
	case Unreadable:
		return fault.Unavailable, text.P("provider.unreadable", e.Provider)
	default:
		return fault.Unavailable, text.P("provider.broken", e.Provider)
	}
}

// TroubleOf returns how a call failed, or "" if err is not a provider's.
func TroubleOf(err error) Trouble {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Trouble
	}
	return ""
}

// PossiblyCharged reports whether a call that ended in err may have been
// served. No provider promises that such a call is free, or safe to repeat.
func PossiblyCharged(err error) bool {
	trouble := TroubleOf(err)
	return trouble == NoAnswer || trouble == Broken || trouble == Unreadable
}

// Quoting makes words from a provider's reply fit to show or log: one short
// line, without the key even if the reply repeats it.
func Quoting(words, key string) string {
	const longest = 160
	return text.Clip(text.Clean(strings.ReplaceAll(words, key, text.Masked)), longest)
}

// Finding reports on a free call that tested the key in a block of the config.
func Finding(block string, err error) health.Finding {
	finding := health.Finding{Subject: block + " key", Level: health.OK}
	if err == nil {
		return finding
	}
	finding.Level, finding.Problem = health.Fail, err.Error()
	switch TroubleOf(err) {
	case BadKey:
		finding.Fix = fmt.Sprintf("Put a valid key in providers.%s.api_key; docs/providers.md says where to get one.", block)
	case OutOfCredit, PlanLimit, DailyLimit, RateLimit:
		finding.Level, finding.Fix = health.Warn, fault.Say(err, text.EN)
	default:
		finding.Fix = fmt.Sprintf("Check this machine's network and proxy, and providers.%s.base_url, then try again.", block)
	}
	return finding
}
