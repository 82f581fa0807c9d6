package store

import "context"

// Migrate is [CheckFormat] for a build that has the given migrations.
func Migrate(ctx context.Context, db DB, steps ...migration) error { return migrate(ctx, db, steps) }
