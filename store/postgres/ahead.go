package postgres

import (
	"cmp"
	"slices"
	"strings"

	"daren/store"
)

// An import looks up every row of its sheet, and a round trip costs as much as
// reading dozens of rows. So for each so many look-ups in one table, a reader
// also loads a page of it, which at worst costs a fraction of what they did.
const (
	lookUpsPerPage = 128
	aheadRows      = 2048
	aheadBytes     = 64 << 20 // for all of a reader's tables
)

// A table is what a reader has loaded of the keys that share their first two parts.
type table struct {
	lookUps int
	left    store.Range // not loaded
	rows    []store.Change
}

func (r *reader) tableOf(key store.Key) *table {
	first := strings.IndexByte(string(key), 0) + 1
	prefix := key[:first+strings.IndexByte(string(key[first:]), 0)+1]
	if r.tables[prefix] == nil {
		r.tables[prefix] = &table{left: store.Under(prefix)}
	}
	return r.tables[prefix]
}

// ahead returns the rows in keys, first key first, if that part of their table has been loaded.
func (r *reader) ahead(keys store.Range) (rows []store.Change, loaded bool) {
	t := r.tableOf(keys.From)
	if keys.To > t.left.From {
		if t.lookUps++; t.lookUps%lookUpsPerPage == 0 && r.aheadBytes < aheadBytes && keys.To <= t.left.To {
			rows, t.left = r.page(t.left, aheadRows)
			t.rows = append(t.rows, rows...)
			for _, row := range rows {
				r.aheadBytes += len(row.Key) + len(row.Value)
			}
		}
		if keys.To > t.left.From {
			return nil, false
		}
	}
	position := func(key store.Key) int {
		i, _ := slices.BinarySearchFunc(t.rows, key, func(row store.Change, key store.Key) int { return cmp.Compare(row.Key, key) })
		return i
	}
	return t.rows[position(keys.From):position(max(keys.From, keys.To))], true
}
