package bolt

import (
	"cmp"
	"iter"

	"go.etcd.io/bbolt"

	"daren/store"
)

type reader struct {
	bucket *bbolt.Bucket
	err    error
}

func (r *reader) Get(key store.Key) []byte { return r.bucket.Get([]byte(key)) }

func (r *reader) Scan(keys store.Range) iter.Seq2[store.Key, []byte] {
	return func(yield func(store.Key, []byte) bool) {
		cursor := r.bucket.Cursor()
		var key, value []byte
		step := cursor.Next
		if keys.Reverse {
			step = cursor.Prev
			if key, _ = cursor.Seek([]byte(keys.To)); key == nil {
				key, value = cursor.Last()
			} else {
				key, value = cursor.Prev()
			}
		} else {
			key, value = cursor.Seek([]byte(keys.From))
		}
		for ; key != nil; key, value = step() {
			if k := store.Key(key); !keys.Contains(k) || !yield(k, value) {
				return
			}
		}
	}
}

func (r *reader) Fail(err error) { r.err = cmp.Or(r.err, err) }

// outcome prefers the poison to what fn returned, which may only follow from it.
func (r *reader) outcome(returned error) error { return cmp.Or(r.err, returned) }
