package store

import (
	"context"
	"fmt"
)

// Format is the version of the layout of keys and records that this build writes.
const Format = 2

// A migration brings a store from one format to the next. It works in short
// transactions, as [Sweep] does, and must be safe to repeat: a crash, or a
// second replica, runs it again.
type migration func(context.Context, DB) error

// migrations returns the one from format 1, then the one from format 2, and so on.
func migrations() [Format - 1]migration { return [...]migration{indexByCreator} }

// FormatKey holds a store's format.
const FormatKey Key = "format\x00"

// CheckFormat stamps a new store with [Format] and migrates an older one. It
// refuses one that a newer Daren wrote, which this build could damage.
func CheckFormat(ctx context.Context, db DB) error {
	steps := migrations()
	return migrate(ctx, db, steps[:])
}

// Readable refuses data of a format that this build does not know.
func Readable(format int) error { return readable(format, Format) }

func readable(format, newest int) error {
	switch {
	case format > newest:
		return fmt.Errorf("it has format %d and this Daren reads up to %d: upgrade Daren", format, newest)
	case format < 1:
		return fmt.Errorf("it has format %d, which no Daren writes", format)
	}
	return nil
}

func migrate(ctx context.Context, db DB, steps []migration) error {
	newest := len(steps) + 1
	for reached := 0; ; {
		var format int
		err := db.Update(ctx, func(tx Tx) error {
			stored, found := Load[int](tx, FormatKey)
			if format = max(stored, reached); !found {
				format = newest
			}
			if format != stored {
				Save(tx, FormatKey, format)
			}
			return readable(format, newest)
		})
		if err != nil || format == newest {
			return err
		}
		if err := steps[format-1](ctx, db); err != nil {
			return fmt.Errorf("migrate from format %d: %w", format, err)
		}
		reached = format + 1
	}
}
