package index

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io"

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

// Save writes s in a form that is far quicker to read than s is to build.
func (s *Snapshot) Save(w io.Writer) error {
	values := []any{savedHead{format, len(s.parts)}}
	for _, p := range s.parts {
		values = append(values, p.saved()...)
	}
	encoder := gob.NewEncoder(w)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return fmt.Errorf("save an index: %w", err)
		}
	}
	return nil
}

// Restore reads what [Snapshot.Save] wrote.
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
