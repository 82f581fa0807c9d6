package postgres

import (
	"context"
	"time"
)

// OpenImpatient opens a store that soon takes the lock's holder for frozen.
func OpenImpatient(ctx context.Context, url string) (*DB, error) {
	return open(ctx, url, 100*time.Millisecond)
}

// Channel begins the application name of each process of the store.
func (db *DB) Channel() string { return db.writer.channel() }
