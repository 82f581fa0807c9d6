package store

import "context"

// What one step of a sweep may read, and change.
const (
	sweepKeys    = 2000
	sweepBytes   = 8 << 20
	sweepChanges = 500
)

// Sweep calls visit on every record of a range, in steps so short that nobody
// waits for them. Each step rehearses on a snapshot, and commits only the visits
// that changed something, so visit does nothing but read and write tx.
func Sweep(ctx context.Context, db DB, keys Range, visit func(tx Tx, key Key, value []byte)) error {
	for keys.From < keys.To {
		var changing []Key
		err := db.View(ctx, func(snapshot Reader) error {
			changing, keys.From = rehearse(snapshot, keys, visit)
			return nil
		})
		if err == nil && len(changing) > 0 {
			err = db.Update(ctx, func(tx Tx) error {
				for _, key := range changing {
					if value := tx.Get(key); value != nil {
						visit(tx, key, value)
					}
				}
				return nil
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rehearse returns the keys of one step whose visits write, and where the next step starts.
func rehearse(snapshot Reader, keys Range, visit func(Tx, Key, []byte)) (changing []Key, next Key) {
	read, size, trial := 0, 0, NewOverlay(snapshot)
	for key, value := range snapshot.Scan(keys) {
		if read == sweepKeys || size >= sweepBytes || len(changing) == sweepChanges {
			return changing, key
		}
		read, size = read+1, size+len(value)
		if visit(trial, key, value); len(trial.writes) > 0 {
			changing, trial = append(changing, key), NewOverlay(snapshot)
		}
	}
	return changing, keys.To
}
