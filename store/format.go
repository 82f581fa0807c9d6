package store

import (
	"context"
	"fmt"
)

// Format is the version of the layout of keys and records that this build writes.
const Format = 1

// CheckFormat stamps a new store with [Format], and refuses one that a newer
// Daren wrote, which this build could damage.
func CheckFormat(ctx context.Context, db DB) error {
	key := K("format")
	return db.Update(ctx, func(tx Tx) error {
		switch format, found := Load[int](tx, key); {
		case !found:
			Save(tx, key, Format)
		case format > Format:
			return fmt.Errorf("the store has format %d and this Daren reads up to %d: upgrade Daren", format, Format)
		}
		return nil
	})
}

// Empty reports whether a store holds nothing but its format.
func Empty(r Reader) bool {
	for key := range r.Scan(Under("")) {
		if key != K("format") {
			return false
		}
	}
	return true
}
