package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// ErrOccupied means that another process has the seat.
var ErrOccupied = errors.New("another process has the seat")

// leaving is how long the server is given to notice that a process has gone.
const leaving = time.Second

// Others counts the other processes that are connected to the store.
func (db *DB) Others(ctx context.Context) (int, error) { return db.connectedBut(ctx, db.writer.id) }

// connectedBut counts the processes whose ids do not begin with prefix.
func (db *DB) connectedBut(ctx context.Context, prefix string) (others int, err error) {
	const query = `SELECT count(DISTINCT application_name) FROM pg_stat_activity
		WHERE datname = current_database() AND starts_with(application_name, $1) AND NOT starts_with(application_name, $1 || $2)`
	for deadline := time.Now().Add(leaving); ; time.Sleep(leaving / 20) {
		err := db.readers.QueryRow(ctx, query, db.writer.channel()+" ", prefix).Scan(&others)
		if err != nil || others == 0 || time.Now().After(deadline) {
			return others, err
		}
	}
}

// Occupy takes a seat that only one process may have, until the store is closed or the process ends.
func (db *DB) Occupy(ctx context.Context, seat string) error {
	sit := func(ctx context.Context, conn *pgx.Conn) error {
		var batch pgx.Batch
		batch.Queue("SELECT set_config('lock_timeout', $1, true)", fmt.Sprint(leaving.Milliseconds()))
		batch.Queue("SELECT pg_advisory_lock($1::oid::int, hashtext($2))", db.writer.table, seat)
		return send(ctx, conn, &batch)
	}
	err := db.stay(ctx, sit)
	if lockTimedOut(err) {
		return ErrOccupied
	}
	return err
}

func lockTimedOut(err error) bool {
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	return answered && refusal.Code == "55P03"
}

// listen asks for other processes' signals. While it is cut off, runners still poll.
func (db *DB) listen(ctx context.Context, conn *pgx.Conn) error {
	defer db.signal() // for what was enqueued until now
	_, err := conn.Exec(ctx, "LISTEN "+db.writer.channel())
	return err
}

// stay makes a connection that lasts until the store is closed. Whenever it is lost, it is made and prepared again.
func (db *DB) stay(ctx context.Context, prepare func(context.Context, *pgx.Conn) error) error {
	connect := func(ctx context.Context) (*pgx.Conn, error) {
		conn, err := pgx.ConnectConfig(ctx, db.writer.config)
		if err != nil {
			return nil, err
		}
		if err := prepare(ctx, conn); err != nil {
			hangUp(ctx, conn)
			return nil, err
		}
		return conn, nil
	}
	conn, err := connect(ctx)
	if err != nil {
		return err
	}
	db.background(ctx, func(ctx context.Context) {
		for ; ; conn, _ = connect(ctx) { // updates report an outage
			if conn != nil {
				db.relay(ctx, conn)
			}
			select {
			case <-time.After(leaving / 2):
			case <-ctx.Done():
				return
			}
		}
	})
	return nil
}

// relay passes on other processes' signals until conn is lost.
func (db *DB) relay(ctx context.Context, conn *pgx.Conn) {
	defer hangUp(ctx, conn)
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		if notice.Payload != db.writer.id {
			db.signal()
		}
	}
}
