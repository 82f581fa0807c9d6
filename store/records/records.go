// Package records is the typed tables, one file a noun. Every key starts with
// (table, tenant), and every read applies the caller's tenant and scope, so
// code above this package never holds what its room may not see.
package records

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/view"
	"daren/store"
)

// A Reader reads what one caller may see.
type Reader struct {
	kv     store.Reader
	caller access.Caller
}

// Read returns the caller's view of a snapshot.
func Read(kv store.Reader, caller access.Caller) *Reader { return &Reader{kv: kv, caller: caller} }

// A Writer also writes to the caller's tenant.
type Writer struct {
	*Reader
	tx store.Tx
}

// Write returns the caller's view of a transaction.
func Write(tx store.Tx, caller access.Caller) *Writer { return &Writer{Read(tx, caller), tx} }

// NewID returns an id that cannot be guessed: 16 letters and digits.
func NewID[ID ~string]() ID { return ID(strings.ToLower(rand.Text()[:16])) }

func (r *Reader) key(table string, parts ...string) store.Key {
	return store.K(table, string(r.caller.Tenant)).With(parts...)
}

func (r *Reader) staff() bool { return r.caller.Scope.Staff }

// A rule returns what the caller may see of a record, and whether they may see it at all.
type rule[T any] func(T) (T, bool)

func staffOnly[T any](r *Reader) rule[T] { return func(v T) (T, bool) { return v, r.staff() } }

func load[T any](r *Reader, key store.Key, visible rule[T]) (record T, found bool) {
	if stored, ok := store.Load[T](r.kv, key); ok {
		if shown, ok := visible(stored); ok {
			return shown, true
		}
	}
	return record, false
}

func each[T any](r *Reader, keys store.Range, visible rule[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		for stored := range store.Each[T](r.kv, keys) {
			if shown, ok := visible(stored); ok && !yield(shown) {
				return
			}
		}
	}
}

// mentioning is [each] for the records that have one of some strings as a whole value, in
// any field. It decodes no others, and so leaves its caller only a few to sift.
func mentioning[T any](r *Reader, keys store.Range, visible rule[T], values ...string) iter.Seq2[store.Key, T] {
	encoded := make([][]byte, len(values))
	for i, value := range values {
		encoded[i] = store.Encode(r.kv, value)
	}
	return func(yield func(store.Key, T) bool) {
		for key, data := range r.kv.Scan(keys) {
			if !slices.ContainsFunc(encoded, func(value []byte) bool { return bytes.Contains(data, value) }) {
				continue
			}
			stored, _ := store.Decode[T](r.kv, key, data)
			if shown, ok := visible(stored); ok && !yield(key, shown) {
				return
			}
		}
	}
}

func first[T any](records iter.Seq[T]) (record T, found bool) {
	for record := range records {
		return record, true
	}
	return record, false
}

// save writes a business record. Outside the staff's scope it fails, because
// writing back what was read there would erase the private fields.
func save[T any](w *Writer, key store.Key, record T) {
	if w.mayWrite() {
		store.Save(w.tx, key, record)
	}
}

func (w *Writer) mayWrite() bool {
	if !w.staff() {
		w.tx.Fail(errors.New("a business record was written from outside the staff's scope"))
	}
	return w.staff()
}

// bookkeeping is the table for counters and logs that change with a write but
// are no part of what it means, and so cannot make a preview stale.
const bookkeeping = "bookkeeping"

// IsBookkeeping reports whether a change to key needs no confirmation.
func IsBookkeeping(key store.Key) bool { return key.Within(store.K(bookkeeping)) }

// seen fingerprints everything stored at or under key.
func (r *Reader) seen(key store.Key) view.Seen {
	sum := sha256.New()
	for k, value := range r.kv.Scan(store.Under(key)) {
		_, _ = fmt.Fprintf(sum, "%d:%s%d:%s", len(k), string(k), len(value), value) // a hash takes every write
	}
	return view.Seen{Key: string(key), Sum: hex.EncodeToString(sum.Sum(nil)[:8])}
}

// Holds reports whether the store still has what a card showed.
func (r *Reader) Holds(basis []view.Seen) bool {
	for _, shown := range basis {
		if r.seen(store.Key(shown.Key)) != shown {
			return false
		}
	}
	return true
}
