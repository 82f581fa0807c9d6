package records

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"daren/store"
)

//	(bookkeeping, tenant, "changes", table) → the latest changes, oldest first

// A few tables are read whole on most turns, so a process keeps a decoded copy
// of each: a mirror. Every write to one is logged beside it under a random
// stamp. Two snapshots whose logs share a stamp differ only in the records that
// are logged after it, whether one is older, an overlay or another replica's.

type change struct {
	Stamp string `json:"stamp"`
	ID    string `json:"id"`
}

// loggedChanges is how far a mirror may be from a snapshot before its table is read again.
const loggedChanges = 64

// saveMirrored is [save] for a table that has a mirror.
func saveMirrored[T any](w *Writer, table, id string, record T) {
	save(w, w.key(table, id), record)
	key := w.key(bookkeeping, "changes", table)
	log, _ := store.Load[[]change](w.kv, key)
	log = append(log, change{NewID[string](), id})
	save(w, key, log[max(0, len(log)-loggedChanges):])
}

// differences returns the ids that may differ between two snapshots, if their logs can tell.
func differences(a, b []change) (ids []string, known bool) {
	known = len(a) < loggedChanges && len(b) < loggedChanges // both go back to the start
	for i, c := range slices.Backward(a) {
		if j := slices.Index(b, c); j >= 0 {
			a, b, known = a[i+1:], b[j+1:], true
			break
		}
	}
	for _, c := range slices.Concat(a, b) {
		ids = append(ids, c.ID)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids))), known
}

// A mirroring says how a table's records are kept in memory.
type mirroring[T, Row any] struct {
	table string
	row   func(T) *Row
	id    func(*Row) string
	order func(a, b *Row) int
}

// A mirror is a table as one snapshot had it. It is shared, and never changes.
type mirror[Row any] struct {
	encodedLog []byte
	log        []change
	rows       []*Row
}

// rows returns the whole table, with no regard to scope. The caller must change none of it.
func (m mirroring[T, Row]) rows(r *Reader) []*Row {
	key, held := r.key(bookkeeping, "changes", m.table), mirrorsOf(r.kv)
	encodedLog := r.kv.Get(key)
	last, _ := held[key].(*mirror[Row])
	if last != nil && bytes.Equal(last.encodedLog, encodedLog) {
		return last.rows
	}
	next := &mirror[Row]{encodedLog: bytes.Clone(encodedLog)}
	next.log, _ = store.Load[[]change](r.kv, key)
	if last == nil {
		next.rows = m.read(r)
	} else if ids, known := differences(last.log, next.log); known {
		next.rows = m.mend(r, last.rows, ids)
	} else {
		next.rows = m.read(r)
	}
	held[key] = next
	return next.rows
}

func (m mirroring[T, Row]) read(r *Reader) (rows []*Row) {
	for record := range store.Each[T](r.kv, store.Under(r.key(m.table))) {
		rows = append(rows, m.row(record))
	}
	slices.SortFunc(rows, m.order)
	return rows
}

func (m mirroring[T, Row]) mend(r *Reader, rows []*Row, ids []string) []*Row {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool {
		_, stale := slices.BinarySearch(ids, m.id(row))
		return stale
	})
	for _, id := range ids {
		if record, found := store.Load[T](r.kv, r.key(m.table, id)); found {
			row := m.row(record)
			at, _ := slices.BinarySearchFunc(rows, row, m.order)
			rows = slices.Insert(rows, at, row)
		}
	}
	return rows
}

// mirrors holds a *mirror, of that table's type, under the key of each table's log.
type mirrors map[store.Key]any

// mirrorsOf returns the mirrors of the transaction under kv, or new ones if it has none.
func mirrorsOf(kv store.Reader) mirrors {
	switch kv := kv.(type) {
	case interface{ held() mirrors }:
		return kv.held()
	case interface{ Base() store.Reader }:
		return mirrorsOf(kv.Base())
	}
	return mirrors{}
}

// Mirrored returns db with mirrors that outlast its transactions. Reads give
// the same results without it, only slower.
func Mirrored(db store.DB) store.DB { return &mirroredDB{DB: db, latest: mirrors{}} }

type mirroredDB struct {
	store.DB
	mu     sync.Mutex
	latest mirrors
}

func (db *mirroredDB) View(ctx context.Context, fn func(store.Reader) error) error {
	l := &mirrorUse{from: db}
	return l.settle(db.DB.View(ctx, func(kv store.Reader) error {
		l.returned = fn(mirroredReader{kv, l})
		return l.returned
	}))
}

func (db *mirroredDB) Update(ctx context.Context, fn func(store.Tx) error) error {
	l := &mirrorUse{from: db}
	return l.settle(db.DB.Update(ctx, func(tx store.Tx) error {
		*l = mirrorUse{from: db} // an earlier run may have been poisoned
		l.returned = fn(mirroredTx{tx, l})
		return l.returned
	}))
}

type mirroredReader struct {
	store.Reader
	*mirrorUse
}

type mirroredTx struct {
	store.Tx
	*mirrorUse
}

// A mirrorUse is one transaction's use of the mirrors.
type mirrorUse struct {
	from      *mirroredDB
	lent, own mirrors
	returned  error
}

func (l *mirrorUse) held() mirrors {
	if l.own == nil {
		l.from.mu.Lock()
		defer l.from.mu.Unlock()
		l.lent, l.own = maps.Clone(l.from.latest), maps.Clone(l.from.latest)
	}
	return l.own
}

// settle keeps the mirrors that a transaction made, unless it was poisoned and they may lack rows.
func (l *mirrorUse) settle(outcome error) error {
	if l.own == nil || !errors.Is(outcome, l.returned) {
		return outcome
	}
	l.from.mu.Lock()
	defer l.from.mu.Unlock()
	for key, m := range l.own {
		if m != l.lent[key] {
			l.from.latest[key] = m
		}
	}
	return outcome
}
