package records

import (
	"bytes"
	"context"
	"hash/crc32"
	"io"
	"slices"

	"daren/internal/access"
	"daren/store"
)

//	(bookkeeping, tenant, "index")              → indexHead
//	(bookkeeping, tenant, "index-chunk", chunk) → bytes

// A SavedIndex is a copy of the search index, as of one version of the library.
// It is written in short transactions, so a copy may be torn; then it is not found.
type SavedIndex struct {
	Version int64
	Data    []byte
}

type indexHead struct {
	Version int64  `json:"version"`
	Bytes   int    `json:"bytes"`
	Sum     uint32 `json:"sum"`
}

const indexChunkBytes = 1 << 20

// SaveIndex stores what write writes as the copy, and never holds more than a chunk of it.
func SaveIndex(ctx context.Context, db store.DB, caller access.Caller, version int64, write func(io.Writer) error) error {
	head, chunks := indexHead{Version: version}, 0
	update := func(fn func(w *Writer, next store.Key)) error {
		return db.Update(ctx, func(tx store.Tx) error {
			if w := Write(tx, caller); w.mayWrite() {
				fn(w, w.key(bookkeeping, "index-chunk", store.Ordinal(chunks)))
			}
			return nil
		})
	}
	if err := write(writerFunc(func(data []byte) (int, error) {
		for chunk := range slices.Chunk(data, indexChunkBytes) {
			if err := update(func(w *Writer, next store.Key) { w.tx.Put(next, bytes.Clone(chunk)) }); err != nil {
				return 0, err
			}
			chunks++
		}
		head.Bytes, head.Sum = head.Bytes+len(data), crc32.Update(head.Sum, crc32.IEEETable, data)
		return len(data), nil
	})); err != nil {
		return err
	}
	return update(func(w *Writer, next store.Key) {
		for key := range w.kv.Scan(store.Under(w.key(bookkeeping, "index-chunk")).Starting(next)) {
			w.tx.Delete(key)
		}
		save(w, w.key(bookkeeping, "index"), head)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

// SavedIndex returns the copy, if there is a whole one.
func (r *Reader) SavedIndex() (SavedIndex, bool) {
	head, found := load(r, r.key(bookkeeping, "index"), staffOnly[indexHead](r))
	if !found {
		return SavedIndex{}, false
	}
	s := SavedIndex{Version: head.Version, Data: make([]byte, 0, head.Bytes)}
	for _, chunk := range r.kv.Scan(store.Under(r.key(bookkeeping, "index-chunk"))) {
		s.Data = append(s.Data, chunk...)
	}
	return s, crc32.ChecksumIEEE(s.Data) == head.Sum
}
