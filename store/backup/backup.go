// Package backup copies a whole store to a stream and back. It knows only keys
// and values, so a copy made from one backend loads into any other.
//
// A backup is a line that names it, and then a gzip stream of frames, each a
// varint length and that many bytes:
//
//	header (JSON), key, value, key, value, …, empty, SHA-256 of all before
package backup

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"time"

	"daren/store"
)

const magic = "daren backup 1\n"

// A Header says what a backup is of.
type Header struct {
	Format int       `json:"format"` // of the store
	Taken  time.Time `json:"taken"`
}

// Write streams one snapshot of db to out. Updates go on meanwhile.
func Write(ctx context.Context, db store.DB, out io.Writer, now time.Time) error {
	const bufferBytes = 64 << 10
	file := bufio.NewWriterSize(out, bufferBytes)
	_, _ = file.WriteString(magic)                         // a bufio.Writer keeps its first error
	packed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	sum := sha256.New()
	frames := bufio.NewWriterSize(io.MultiWriter(packed, sum), bufferBytes)
	frame := func(data []byte) error {
		_, _ = frames.Write(binary.AppendUvarint(frames.AvailableBuffer(), uint64(len(data))))
		_, err := frames.Write(data)
		return err
	}
	if err := db.View(ctx, func(snapshot store.Reader) error {
		if err := Whole(snapshot); err != nil {
			return err
		}
		format, _ := store.Load[int](snapshot, store.FormatKey)
		if err := frame(store.Encode(snapshot, Header{format, now.UTC()})); err != nil {
			return err
		}
		for key, value := range snapshot.Scan(store.Under("")) {
			if err := cmp.Or(frame([]byte(key)), frame(value), ctx.Err()); err != nil {
				return err
			}
		}
		return cmp.Or(frame(nil), frames.Flush())
	}); err != nil {
		return err
	}
	return cmp.Or(frame(sum.Sum(nil)), frames.Flush(), packed.Close(), file.Flush())
}
