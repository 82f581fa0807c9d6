package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"daren/store"
)

// A writer is a process's one connection for updates. Only one goroutine uses it.
type writer struct {
	config *pgx.ConnConfig
	id     string
	table  uint32 // names the store's lock and its channel
	// frozenAfter is how long the lock's holder may keep the database waiting before it is thrown out.
	frozenAfter time.Duration

	conn    *pgx.Conn
	commits int64
	format  int // the store's, as of the last lock
}

func (w *writer) channel() string { return fmt.Sprint("daren_", w.table) }

func (w *writer) disconnect(ctx context.Context) {
	if w.conn != nil {
		hangUp(ctx, w.conn)
	}
}

// evict ends the session of a holder for whose process the server has long been
// waiting. The server's own timeouts miss one that froze halfway through a message.
const evict = `SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND (classid, objid, objsubid) = (0, $1, 1) AND datname = current_database()
AND wait_event_type = 'Client' AND state_change < clock_timestamp() - $2::interval`

// lock begins a transaction that sees every earlier commit, and is alone until it ends.
func (w *writer) lock(ctx context.Context) (err error) {
	if w.conn == nil || w.conn.IsClosed() {
		if w.conn, err = pgx.ConnectConfig(ctx, w.config); err != nil {
			return classify(err)
		}
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if ctx.Err() != nil {
			return errClosed
		}
		var begin, unblock pgx.Batch
		begin.Queue("BEGIN ISOLATION LEVEL READ COMMITTED")
		begin.Queue("SELECT set_config('lock_timeout', $1, true)", fmt.Sprint(w.frozenAfter.Milliseconds()/10))
		begin.Queue("SELECT pg_advisory_xact_lock($1)", int64(w.table))
		begin.Queue(formatQuery, []byte(store.FormatKey)).QueryRow(func(row pgx.Row) error { return row.Scan(&w.format) })
		if err = send(ctx, w.conn, &begin); err == nil {
			return nil
		}
		rollBack(ctx, w.conn)
		if !lockTimedOut(err) {
			return err
		}
		unblock.Queue(evict, w.table, w.frozenAfter)
		if err = send(ctx, w.conn, &unblock); err != nil {
			return err
		}
	}
	return errors.New("another process has been writing to the store for too long")
}

// write commits changes, and lets go of the lock. An [outage] means that nothing was committed.
func (w *writer) write(ctx context.Context, changes []store.Change, enqueued bool) error {
	batch, rest := nextWrites(changes)
	for len(rest) > 0 {
		if err := send(ctx, w.conn, batch); err != nil {
			w.disconnect(ctx)
			return err
		}
		batch, rest = nextWrites(rest)
	}
	if w.commits++; w.commits == 1 {
		batch.Queue(`DELETE FROM daren_writers WHERE at < now() - interval '30 days'`)
	}
	batch.Queue(`INSERT INTO daren_writers VALUES ($1, $2, now())
		ON CONFLICT (id) DO UPDATE SET commit = excluded.commit, at = excluded.at`, w.id, w.commits)
	if enqueued {
		batch.Queue("SELECT pg_notify($1, $2)", w.channel(), w.id)
	}
	batch.Queue("COMMIT")
	err := send(ctx, w.conn, batch)
	if err == nil {
		return nil
	}
	w.disconnect(ctx) // the server may have become a standby
	if !isOutage(err) {
		return err
	}
	return w.settle(ctx, err)
}

// nextWrites returns the statements for about a page of changes, and the changes that are left.
func nextWrites(changes []store.Change) (batch *pgx.Batch, rest []store.Change) {
	var deleted, keys, values [][]byte
	for size := 0; len(changes) > 0 && size < pageBytes && len(keys)+len(deleted) < maxPageRows; changes = changes[1:] {
		c := changes[0]
		if size += len(c.Key) + len(c.Value); c.Value == nil {
			deleted = append(deleted, []byte(c.Key))
		} else {
			keys, values = append(keys, []byte(c.Key)), append(values, c.Value)
		}
	}
	batch = &pgx.Batch{}
	if len(deleted) > 0 {
		batch.Queue(`DELETE FROM daren_records WHERE key = ANY($1)`, deleted)
	}
	if len(keys) > 0 {
		batch.Queue(`INSERT INTO daren_records SELECT * FROM unnest($1::bytea[], $2::bytea[])
			ON CONFLICT (key) DO UPDATE SET value = excluded.value`, keys, values)
	}
	return batch, changes
}

// settle finds out what became of a commit whose answer was lost. Holding the
// lock again proves that its transaction has ended, one way or the other.
func (w *writer) settle(ctx context.Context, lost error) error {
	var committed bool
	err := persist(ctx, func() error {
		if err := w.lock(ctx); err != nil {
			return err
		}
		defer rollBack(ctx, w.conn)
		var batch pgx.Batch
		batch.Queue(`SELECT EXISTS (SELECT FROM daren_writers WHERE id = $1 AND commit = $2)`, w.id, w.commits).
			QueryRow(func(row pgx.Row) error { return row.Scan(&committed) })
		return send(ctx, w.conn, &batch)
	})
	switch {
	case err != nil:
		return fmt.Errorf("%w: %s", store.ErrUnknownOutcome, err.Error()) // not wrapped, or it would pass for an outage
	case committed:
		return nil
	default:
		return lost
	}
}
