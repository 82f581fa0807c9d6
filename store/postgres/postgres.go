// Package postgres is the store that several processes share.
//
// Updates take turns under one lock in the database, and those of a process that
// wait together commit together. So they are serialisable with no conflicts to
// retry. Views are snapshots, and wait for no lock.
//
//	daren_records  key → value
//	daren_writers  process → its last commit, which settles one whose answer was lost
package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const schema = `
SELECT pg_advisory_xact_lock(hashtext('daren ' || current_schema()));
CREATE TABLE IF NOT EXISTS daren_records (key bytea PRIMARY KEY, value bytea NOT NULL)
	WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000); -- the queue leaves many dead rows
CREATE TABLE IF NOT EXISTS daren_writers (id text PRIMARY KEY, commit bigint NOT NULL, at timestamptz NOT NULL)`

// A DB is a [store.DB] in PostgreSQL.
type DB struct {
	readers  *pgxpool.Pool
	writer   writer
	updates  chan *update
	enqueued chan struct{}

	closed  chan struct{}
	closing sync.Once
	running sync.WaitGroup
}

// IsURL reports whether a config's store names a database, and not a file.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Open connects to the database at url, and creates Daren's tables if they are
// missing. No error holds the password.
func Open(ctx context.Context, url string) (*DB, error) {
	return open(ctx, url, 10*time.Second)
}

func open(ctx context.Context, url string, frozenAfter time.Duration) (*DB, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	failed := func(err error) error {
		return fmt.Errorf("open store %s on %s: %w", config.ConnConfig.Database, config.ConnConfig.Host, err)
	}
	table, err := createTables(ctx, config.ConnConfig)
	if err != nil {
		return nil, failed(err)
	}
	db := &DB{
		writer:  writer{config: config.ConnConfig, id: generation() + rand.Text(), table: table, frozenAfter: frozenAfter},
		updates: make(chan *update), enqueued: make(chan struct{}, 1), closed: make(chan struct{}),
	}
	config.ConnConfig.RuntimeParams["application_name"] = db.writer.channel() + " " + db.writer.id
	if db.readers, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config); err != nil {
		return nil, failed(err)
	}
	db.background(ctx, db.commitGroups)
	if err = db.stay(ctx, db.listen); err == nil {
		err = db.upgrade(ctx)
	}
	if err != nil {
		return nil, errors.Join(failed(err), db.Close())
	}
	return db, nil
}

// background runs fn until the store is closed.
func (db *DB) background(ctx context.Context, fn func(context.Context)) {
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	db.running.Go(func() { fn(ctx) })
	db.running.Go(func() {
		<-db.closed
		stop()
	})
}

func parse(url string) (*pgxpool.Config, error) {
	// An unescaped @, / or ? would move part of the password into the host or the database, which errors name.
	_, rest, _ := strings.Cut(url, "://")
	at := strings.LastIndexByte(rest, '@')
	config, err := pgxpool.ParseConfig(url)
	if err != nil || at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		// The parser's own error quotes the URL.
		return nil, errors.New("store: it must read postgres://user:password@host:port/database, " +
			"with any @ / ? # or % in the password percent-encoded, and options and certificate files that PostgreSQL accepts")
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = 16
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	settings := config.ConnConfig.RuntimeParams
	// The server must notice a host that has vanished, in order to free its seat.
	settings["tcp_keepalives_idle"], settings["tcp_keepalives_interval"], settings["tcp_keepalives_count"] = "10", "5", "3"
	// Every query walks the primary key, and a plan made while the table was small must do so too.
	settings["plan_cache_mode"], settings["enable_seqscan"], settings["enable_bitmapscan"], settings["jit"] = "force_generic_plan", "off", "off", "off"
	return config, nil
}

// createTables returns a number that tells this store from any other in its database.
func createTables(ctx context.Context, config *pgx.ConnConfig) (table uint32, err error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return 0, err
	}
	defer hangUp(ctx, conn)
	const find = `SELECT coalesce(to_regclass('daren_writers')::oid, 0)`
	if err := conn.QueryRow(ctx, find).Scan(&table); err != nil || table != 0 {
		return table, err
	}
	if _, err := conn.Exec(ctx, schema); err != nil {
		return 0, err
	}
	err = conn.QueryRow(ctx, find).Scan(&table)
	return table, err
}

// Close waits for open transactions and disconnects.
func (db *DB) Close() error {
	db.closing.Do(func() { close(db.closed) })
	db.running.Wait()
	db.readers.Close()
	return nil
}

// Shared implements [store.DB].
func (*DB) Shared() bool { return true }

// Enqueued implements [store.DB]. It also signals other processes' work.
func (db *DB) Enqueued() <-chan struct{} { return db.enqueued }

func (db *DB) signal() {
	select {
	case db.enqueued <- struct{}{}:
	default:
	}
}
