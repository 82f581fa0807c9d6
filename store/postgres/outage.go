package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// patience is how long a transaction waits for a database that is away, as in a restart.
	patience = 20 * time.Second
	// answerLimit bounds one round trip, so that a network which drops everything is noticed.
	answerLimit = 20 * time.Second
)

// An outage is a failure that says nothing of the request: the connection was lost, or could not be made.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

func isOutage(err error) bool {
	_, is := errors.AsType[outage](err)
	return is
}

// classify marks any error of the driver's as an outage, unless the server refused the request itself.
func classify(err error) error {
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	if err == nil || answered && refusal.SeverityUnlocalized == "ERROR" { // anything graver ends the session
		return err
	}
	return outage{err}
}

// persist repeats try through an outage, for as long as there is patience.
func persist(ctx context.Context, try func() error) error {
	pauses := &backoff.ExponentialBackOff{InitialInterval: 5 * time.Millisecond, Multiplier: 2, RandomizationFactor: 0.5, MaxInterval: 500 * time.Millisecond}
	for deadline := time.Now().Add(patience); ; {
		err := try()
		if !isOutage(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(pauses.NextBackOff()):
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		}
	}
}

// send makes one round trip. It does not heed ctx, because cancelling costs the connection.
func send(ctx context.Context, conn *pgx.Conn, batch *pgx.Batch) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerLimit)
	defer cancel()
	return classify(conn.SendBatch(ctx, batch).Close())
}

// rollBack ends a transaction, if need be with its connection.
func rollBack(ctx context.Context, conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerLimit)
	defer cancel()
	if _, err := conn.Exec(ctx, "ROLLBACK"); err != nil {
		hangUp(ctx, conn)
	}
}

func hangUp(ctx context.Context, conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = conn.Close(ctx) // the socket is closed whatever the goodbye meets
}
