package tools

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/text"
	"daren/store"
	"daren/store/records"
)

// A Request is who calls a tool, when, and what they have in mind.
type Request struct {
	Caller access.Caller // with an effect, Grant is the proposal
	Lang   text.Lang
	Now    time.Time // in the caller's zone; fixed by the proposal
	Focus  records.Focus

	Inferred []string // the call's "assumed" argument
	// OnProgress, if set, shows a person how far Stage has come.
	OnProgress func(done, total int)
}

// Assumed reports whether the model inferred an argument, and was not told it.
func (r Request) Assumed(argument string) bool { return slices.Contains(r.Inferred, argument) }

// Progress reports how far Stage has come.
func (r Request) Progress(done, total int) {
	if r.OnProgress != nil {
		r.OnProgress(done, total)
	}
}

// An Env is what a tool's Run may use.
type Env struct {
	Request
	DB *records.Writer

	tx      store.Tx
	seed    string
	ids     int
	started []string
}

// NewEnv returns the environment of one call. Its ids follow from seed.
func NewEnv(r Request, tx store.Tx, seed string) *Env {
	return &Env{Request: r, DB: records.Write(tx, r.Caller), tx: tx, seed: seed}
}

// NewID returns a new id, the same in the preview as in the real run.
func (e *Env) NewID() string {
	e.ids++
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%d", e.seed, e.ids))
	return hex.EncodeToString(sum[:8])
}

// Enqueue adds work that the area's own handler runs once this call has committed.
// It is part of what the preview vouches for, so its body must be the same in both runs.
func (e *Env) Enqueue(w store.Work) { e.tx.Enqueue(w) }

// Started returns the ids of the orders that the call has placed.
func (e *Env) Started() []string { return e.started }
