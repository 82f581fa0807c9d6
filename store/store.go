// Package store defines the transactions that all of Daren's state lives in:
// ordered keys, and a queue of work that commits with them. It knows no
// business nouns.
//
// A read or write that fails poisons its transaction, and View or Update then
// returns that error whatever fn returned. Business code therefore checks no
// storage errors, and can never commit on top of one.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"time"
)

// ErrUnknownOutcome means that the store went away during a commit and has not
// come back, so the update may or may not have happened.
var ErrUnknownOutcome = errors.New("it is not known whether the commit happened")

// A DB is a durable store.
type DB interface {
	// View runs fn on a snapshot.
	View(ctx context.Context, fn func(Reader) error) error
	// Update commits all that fn wrote, or nothing. It is serialisable and may
	// run fn again, so fn does no I/O and starts no other transaction.
	Update(ctx context.Context, fn func(Tx) error) error
	// Enqueued signals, to one receiver, that a commit has added work.
	Enqueued() <-chan struct{}
	// Shared reports whether other processes may be using the store too.
	Shared() bool
	Close() error
}

// A Reader reads one snapshot. Values are valid until the transaction ends,
// and must not be changed.
type Reader interface {
	// Get returns nil if there is no such key.
	Get(Key) []byte
	// Scan does not see what is written while it runs.
	Scan(Range) iter.Seq2[Key, []byte]
	// Fail poisons the transaction.
	Fail(error)
}

// A Tx reads its own writes.
type Tx interface {
	Reader
	Put(Key, []byte)
	Delete(Key)
	Enqueue(Work)
}

// A Kind selects the handler of some [Work].
type Kind string

// Work is something to do after a commit: an input, a delivery, a paid call.
type Work struct {
	Kind Kind            `json:"kind"`
	Body json.RawMessage `json:"body"`
	Due  time.Time       `json:"due,omitzero"` // zero means now
	// Key names the intent: enqueuing the same one again changes nothing.
	Key string `json:"key,omitempty"`
	// Lane runs its work one at a time, in order. Empty is a lane of its own.
	Lane string `json:"lane,omitempty"`
	// Once work is marked started before it runs, and is never run again:
	// after a crash it goes to a person.
	Once bool `json:"once,omitempty"`
	// Tried, if set, says that a process which is gone may have run this since
	// then, as after a restore. It counts as a crash.
	Tried time.Time `json:"tried,omitzero"`
	// Cause is inherited by work that this work enqueues, so that a caller can
	// wait for all that follows from one input.
	Cause string `json:"cause,omitempty"`
}
