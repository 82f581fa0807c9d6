package postgres

import (
	"context"
	"fmt"

	"daren/store"
)

// formatQuery gives 0 for a store that is new.
const formatQuery = `SELECT coalesce((SELECT convert_from(value, 'UTF8')::int FROM daren_records WHERE key = $1), 0)`

// generation begins the id of every process that writes this build's format.
func generation() string { return fmt.Sprint("format", store.Format, "-") }

// upgrade migrates an older store, unless an older Daren still uses it: the migration would miss what that one writes.
func (db *DB) upgrade(ctx context.Context) error {
	var format int
	if err := db.readers.QueryRow(ctx, formatQuery, []byte(store.FormatKey)).Scan(&format); err != nil {
		return err
	}
	if 0 < format && format < store.Format {
		older, err := db.connectedBut(ctx, generation())
		if err != nil {
			return err
		}
		if older > 0 {
			return fmt.Errorf("it must go from format %d to %d, and an older Daren is connected: stop every older process, then start this one again", format, store.Format)
		}
	}
	return store.CheckFormat(ctx, db)
}
