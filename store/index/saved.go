package index

import (
	"bytes"
	"encoding/gob"
	"fmt"

	"github.com/RoaringBitmap/roaring/v2"
)

// format must change with the fields below, and with the terms that a creator
// gives, so that what an older Daren saved is built again.
const format = 2

type savedHead struct{ Format, Segments int }

// saved lists what is kept of a part. Each is encoded by itself, because gob buffers a whole value.
func (p *part) saved() []any {
	return []any{
		&p.ids, &p.followers, &p.views, &p.engagement, &p.prices,
		&p.sparse.Terms.Bytes, &p.sparse.Terms.Ends, &p.sparse.Rows, &p.sparse.Ends, &p.dense, p.live,
	}
}

// MarshalBinary returns s in a form that is far quicker to read than s is to build.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	values := []any{savedHead{format, len(s.parts)}}
	for _, p := range s.parts {
		values = append(values, p.saved()...)
	}
	var encoded pieces
	encoder := gob.NewEncoder(&encoded)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return nil, fmt.Errorf("encode an index: %w", err)
		}
	}
	return bytes.Join(encoded, nil), nil
}

// pieces is a writer that, unlike a buffer, holds no more than it was given.
type pieces [][]byte

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, bytes.Clone(data))
	return len(data), nil
}

// Restore reads what [Snapshot.MarshalBinary] wrote.
func Restore(data []byte) (*Snapshot, error) {
	var head savedHead
	decoder := gob.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&head); err != nil {
		return nil, fmt.Errorf("decode a saved index: %w", err)
	}
	if head.Format != format {
		return nil, fmt.Errorf("a saved index has format %d, not %d", head.Format, format)
	}
	s := &Snapshot{}
	for range head.Segments {
		p := part{&segment{}, roaring.New()}
		for _, value := range p.saved() {
			if err := decoder.Decode(value); err != nil {
				return nil, fmt.Errorf("decode a saved index: %w", err)
			}
		}
		s.parts = append(s.parts, p)
	}
	return s, nil
}
