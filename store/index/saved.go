package index

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"maps"

	"github.com/RoaringBitmap/roaring/v2"

	"daren/internal/creator"
)

// format must change with the fields below, and with the terms that a creator
// gives, so that what an older Daren saved is built again.
const format = 1

type savedSnapshot struct {
	Format int
	Parts  []savedPart
}

type savedPart struct {
	IDs                          []creator.ID
	Former                       map[creator.ID]uint32
	Followers, Views, Engagement []int64
	Prices                       []float64
	Currencies, Terms            []string
	Starts, Sparse               []uint32
	Dense                        map[int]*roaring.Bitmap
	Live                         *roaring.Bitmap
}

// MarshalBinary returns s in a form that is far quicker to read than s is to build.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	saved := savedSnapshot{Format: format}
	for _, p := range s.parts {
		former := map[creator.ID]uint32{}
		for id, row := range p.rows {
			if p.ids[row] != id {
				former[id] = row
			}
		}
		saved.Parts = append(saved.Parts, savedPart{
			p.ids, former, p.followers, p.views, p.engagement, p.prices, p.currencies, p.terms, p.starts, p.sparse, p.dense, p.live,
		})
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(saved)
	return data.Bytes(), err
}

// Restore reads what [Snapshot.MarshalBinary] wrote.
func Restore(data []byte) (*Snapshot, error) {
	var saved savedSnapshot
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&saved); err != nil {
		return nil, fmt.Errorf("decode a saved index: %w", err)
	}
	if saved.Format != format {
		return nil, fmt.Errorf("a saved index has format %d, not %d", saved.Format, format)
	}
	s := &Snapshot{}
	for _, p := range saved.Parts {
		rows := make(map[creator.ID]uint32, len(p.IDs)+len(p.Former))
		for row, id := range p.IDs {
			rows[id] = uint32(row)
		}
		maps.Copy(rows, p.Former)
		s.parts = append(s.parts, part{&segment{
			ids: p.IDs, rows: rows, followers: p.Followers, views: p.Views, engagement: p.Engagement, prices: p.Prices, currencies: p.Currencies,
			terms: p.Terms, starts: p.Starts, sparse: p.Sparse, dense: p.Dense,
		}, p.Live})
	}
	return s, nil
}
