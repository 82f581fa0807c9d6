package store

import (
	"encoding/json"
	"fmt"
	"iter"

	"daren/internal/fastjson"
)

// Load decodes the JSON record at key.
func Load[T any](r Reader, key Key) (record T, found bool) {
	data := r.Get(key)
	if data == nil {
		return record, false
	}
	return Decode[T](r, key, data)
}

// Each decodes the JSON records in a range.
func Each[T any](r Reader, keys Range) iter.Seq[T] {
	return func(yield func(T) bool) {
		for key, data := range r.Scan(keys) {
			if record, ok := Decode[T](r, key, data); !ok || !yield(record) {
				return
			}
		}
	}
}

// Save writes record at key as JSON.
func Save[T any](tx Tx, key Key, record T) { tx.Put(key, Encode(tx, record)) }

// Encode returns v as JSON, or poisons the transaction.
func Encode[T any](r Reader, v T) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		r.Fail(fmt.Errorf("encode %T: %w", v, err))
	}
	return data
}

// Decode reads the JSON record that a scan gave, or poisons the transaction.
func Decode[T any](r Reader, key Key, data []byte) (record T, ok bool) {
	if err := fastjson.Unmarshal(data, &record); err != nil {
		r.Fail(fmt.Errorf("decode %v: %w", key, err))
		return record, false
	}
	return record, true
}
