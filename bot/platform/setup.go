package platform

import (
	"context"
	"fmt"
	"io"

	"daren/internal/chat"
)

// A Setup is one answer to daren init's "Where does your team chat?".
type Setup struct {
	Title string // in the menu, and accepted as an answer in any case
	Alias string // another answer, if there is one

	// Run saves each secret as soon as it is known, and does not ask for one
	// that is saved, so that an interview which failed can be held again.
	Run func(context.Context, Interview) (Draft, error)
}

// An Interview is a set-up's line to the person who runs daren init.
type Interview struct {
	Out         io.Writer
	Ask         func(context.Context, Question) (string, error)
	Secrets     Secrets
	SecretsFile string
	BaseURL     string // if set, stands in for every host of the platform
}

// Say prints a line.
func (i Interview) Say(format string, args ...any) { fmt.Fprintf(i.Out, format+"\n", args...) }

// A Question is asked until its answer is accepted, or input ends.
type Question struct {
	Text    string
	Secret  bool
	Accepts func(answer string) bool
	Hint    string // follows an answer that is not accepted
}

// Secrets are the variables that a config can name.
type Secrets interface {
	Get(name string) string
	// Save keeps variables. With none, it only proves that it could.
	Save(variables map[string]string) error
}

// A Draft is what a new config says about a platform. It holds no secret.
type Draft struct {
	Section []Setting
	Admin   chat.UserID // the first admin's id there, if it is known
}

// A Setting is a key with its text, or with the variable that holds its secret. With neither, it is left out.
type Setting struct{ Key, Text, Variable string }
