package store

import "context"

// indexByCreator makes format 2, in which a creator's places in projects and on
// block lists are found without a look at every project and list. A migration
// spells its keys out, since they must stay as they were whatever the records become.
func indexByCreator(ctx context.Context, db DB) error {
	for _, table := range []string{"candidate", "block"} {
		err := Sweep(ctx, db, Under(K(table)), func(tx Tx, key Key, _ []byte) {
			parts := key.Parts()
			tenant, list, creator := parts[1], parts[2], parts[3]
			tx.Put(K("bookkeeping", tenant, table+"-of", creator, list), nil)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
