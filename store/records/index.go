package records

import (
	"hash/crc32"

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

const indexChunkBytes = 2 << 20

// Chunks returns how many calls of [Writer.PutIndexChunk] the copy takes.
func (s SavedIndex) Chunks() int { return (len(s.Data) + indexChunkBytes - 1) / indexChunkBytes }

// PutIndexChunk writes one chunk of a copy. The last one completes it.
func (w *Writer) PutIndexChunk(s SavedIndex, chunk int) {
	if !w.mayWrite() {
		return
	}
	chunks, from := w.key(bookkeeping, "index-chunk"), chunk*indexChunkBytes
	w.tx.Put(chunks.With(store.Ordinal(chunk)), s.Data[from:min(from+indexChunkBytes, len(s.Data))])
	if chunk < s.Chunks()-1 {
		return
	}
	for key := range w.kv.Scan(store.Under(chunks).Starting(chunks.With(store.Ordinal(s.Chunks())))) {
		w.tx.Delete(key)
	}
	save(w, w.key(bookkeeping, "index"), indexHead{s.Version, len(s.Data), crc32.ChecksumIEEE(s.Data)})
}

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
