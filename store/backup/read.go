package backup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"

	"daren/store"
)

// Contents is what a backup turned out to hold.
type Contents struct {
	Header
	Records int
}

// Verify reads a backup to its end, and refuses one that is damaged or too new.
func Verify(in io.Reader) (Contents, error) {
	return Read(in, func(store.Key, []byte) error { return nil })
}

// Read gives each record to take, which may keep it. Only a nil error says that they were right.
func Read(in io.Reader, take func(store.Key, []byte) error) (c Contents, err error) {
	line := make([]byte, len(magic))
	if _, err := io.ReadFull(in, line); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return c, err
	}
	if string(line) != magic {
		return c, errors.New("it is not a file that daren backup wrote")
	}
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		return c, damaged(err)
	}
	f := &frames{in: bufio.NewReader(unpacked), sum: sha256.New()}
	if err := json.Unmarshal(f.next(maxHeaderBytes), &c.Header); err != nil {
		return c, damaged(errors.Join(f.err, err))
	}
	if err := store.Readable(c.Format); err != nil {
		return c, err
	}
	for {
		key := f.next(store.MaxKeyBytes)
		if len(key) == 0 {
			return c, f.end()
		}
		value := f.next(maxValueBytes)
		if f.err != nil {
			return c, damaged(f.err)
		}
		if err := take(store.Key(key), value); err != nil {
			return c, err
		}
		c.Records++
	}
}

func damaged(err error) error { return fmt.Errorf("it is damaged or cut short: %w", err) }

const (
	maxHeaderBytes = 1 << 10
	maxValueBytes  = 1 << 30 // no backend stores more
)

// frames keeps its first error, and gives only empty frames after it.
type frames struct {
	in  *bufio.Reader
	sum hash.Hash
	err error
}

func (f *frames) next(most uint64) []byte {
	if f.err != nil {
		return nil
	}
	size, err := binary.ReadUvarint(f.in)
	if err == nil && size > most {
		err = errors.New("a record is too long")
	}
	// A wrong length must cost no more memory than the bytes that are really there.
	const step = 1 << 20
	data := []byte{}
	for err == nil && uint64(len(data)) < size {
		have := len(data)
		data = append(data, make([]byte, min(step, int(size)-have))...)
		_, err = io.ReadFull(f.in, data[have:])
	}
	if f.err = err; err != nil {
		return nil
	}
	f.sum.Write(binary.AppendUvarint(nil, size))
	f.sum.Write(data)
	return data
}

func (f *frames) end() error {
	want := f.sum.Sum(nil)
	got := f.next(sha256.Size)
	switch _, err := f.in.ReadByte(); { // at its end, gzip checks its own sum
	case f.err != nil:
		return damaged(f.err)
	case !bytes.Equal(got, want) || err == nil:
		return damaged(errors.New("its checksum is wrong"))
	case !errors.Is(err, io.EOF):
		return damaged(err)
	}
	return nil
}
