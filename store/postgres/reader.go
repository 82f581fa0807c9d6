package postgres

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"daren/store"
)

// View implements [store.DB]. It waits out an outage only until its first read,
// so fn runs once.
func (db *DB) View(ctx context.Context, fn func(store.Reader) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if db.isClosed() {
		return errClosed
	}
	var conn *pgxpool.Conn
	defer func() {
		if conn != nil {
			rollBack(ctx, conn.Conn())
			conn.Release()
		}
	}()
	r := newReader(func(read *pgx.Batch) error {
		if conn != nil {
			return send(ctx, conn.Conn(), read)
		}
		return persist(ctx, func() (err error) {
			conn, err = db.beginWith(ctx, read)
			return err
		})
	})
	returned := fn(r)
	return cmp.Or(r.broken, r.poison, returned)
}

// beginWith takes a snapshot and makes its first read, in one round trip.
func (db *DB) beginWith(ctx context.Context, read *pgx.Batch) (*pgxpool.Conn, error) {
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, err := db.readers.Acquire(waiting)
	if err != nil {
		return nil, classify(err)
	}
	var batch pgx.Batch
	batch.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
	for _, query := range read.QueuedQueries {
		batch.Queue(query.SQL, query.Arguments...).Fn = query.Fn // a batch can be sent only once
	}
	if err := send(ctx, conn.Conn(), &batch); err != nil {
		conn.Release() // the pool drops a connection that is broken, or in a transaction
		return nil, err
	}
	return conn, nil
}

// A reader reads rows that do not change while it lasts, so it can remember them.
type reader struct {
	send       func(*pgx.Batch) error
	known      map[store.Key][]byte
	knownBytes int
	tables     map[store.Key]*table
	aheadBytes int
	broken     error // the database's failure, after which nothing more is read
	poison     error
}

func newReader(send func(*pgx.Batch) error) *reader {
	return &reader{send: send, known: map[store.Key][]byte{}, tables: map[store.Key]*table{}}
}

// Most scans want a few rows, and the rest want thousands. So pages grow, up to a size in bytes.
const (
	firstPageRows = 32
	maxPageRows   = 8192
	pageBytes     = 4 << 20
)

const pageQuery = `SELECT key, value FROM (
	SELECT key, value, sum(octet_length(value)) OVER (ORDER BY key %[1]s ROWS UNBOUNDED PRECEDING) - octet_length(value) AS before
	FROM daren_records WHERE key >= $1 AND key < $2 ORDER BY key %[1]s LIMIT $3
) page WHERE before < $4 ORDER BY key %[1]s`

func (r *reader) query(sql string, args ...any) (found []store.Change) {
	if r.broken != nil {
		return nil
	}
	var batch pgx.Batch
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (store.Change, error) {
			var key, value []byte
			err := row.Scan(&key, &value)
			return store.Change{Key: store.Key(key), Value: value}, err
		})
		return err
	})
	if err := r.send(&batch); err != nil {
		r.broken = fmt.Errorf("read the store: %w", err)
		return nil
	}
	return found
}

func (r *reader) remember(key store.Key, value []byte) {
	if r.knownBytes += len(key) + len(value); r.knownBytes > pageBytes {
		clear(r.known)
		r.knownBytes = 0
	}
	r.known[key] = value
}

func (r *reader) Get(key store.Key) []byte {
	value, known := r.known[key]
	if known {
		return value
	}
	rows, loaded := r.ahead(store.Range{From: key, To: key + "\x00"})
	if !loaded {
		rows = r.query(`SELECT key, value FROM daren_records WHERE key = $1`, []byte(key))
	}
	for _, row := range rows {
		value = row.Value
	}
	r.remember(key, value)
	return value
}

func (r *reader) Scan(keys store.Range) iter.Seq2[store.Key, []byte] {
	return func(yield func(store.Key, []byte) bool) {
		for left, limit := keys, firstPageRows; left.From < left.To; limit = min(4*limit, maxPageRows) {
			rows, loaded := r.ahead(left)
			if !loaded {
				rows, left = r.page(left, limit)
			} else if left.From = left.To; left.Reverse {
				rows = slices.Clone(rows)
				slices.Reverse(rows)
			}
			for _, row := range rows {
				if r.remember(row.Key, row.Value); !yield(row.Key, row.Value) {
					return
				}
			}
		}
	}
}

// page returns the first rows of keys, and the range that is left.
func (r *reader) page(keys store.Range, limit int) (rows []store.Change, left store.Range) {
	order := "ASC"
	if keys.Reverse {
		order = "DESC"
	}
	rows, size := r.query(fmt.Sprintf(pageQuery, order), []byte(keys.From), []byte(keys.To), limit, pageBytes), 0
	for _, row := range rows {
		size += len(row.Value)
	}
	switch {
	case len(rows) < limit && size < pageBytes:
		keys.From = keys.To
	case keys.Reverse:
		keys.To = rows[len(rows)-1].Key
	default:
		keys.From = rows[len(rows)-1].Key + "\x00"
	}
	return rows, keys
}

func (r *reader) Fail(err error) { r.poison = cmp.Or(r.poison, err) }
