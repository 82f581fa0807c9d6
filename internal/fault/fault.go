// Package fault gives an error a code for programs and a sentence for people.
// Any other error is internal: it is logged, and never shown.
package fault

import (
	"errors"

	"daren/internal/text"
)

// A Code says what kind of thing went wrong.
type Code string

// The codes.
const (
	Invalid     Code = "invalid"     // the input is wrong
	NotFound    Code = "not_found"   // nothing in the caller's scope has that name
	Forbidden   Code = "forbidden"   // the caller may not do this
	Conflict    Code = "conflict"    // a business rule refuses it in the present state
	Limit       Code = "limit"       // past a stated limit or budget
	Unavailable Code = "unavailable" // trying again later may work
	Internal    Code = "internal"
)

// An Error is fit to be shown to the person who caused it.
type Error struct {
	Code Code
	text.Phrase
}

// New returns an [Error] that says the phrase with the given id.
func New(code Code, id string, args ...any) error {
	return &Error{code, text.P(id, args...)}
}

func (e *Error) Error() string { return e.Say(text.EN) }

// CodeOf returns the code of err, which must not be nil.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}

// Say returns what a person may be told about err.
func Say(err error, l text.Lang) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Say(l)
	}
	return l.T("error.internal")
}
