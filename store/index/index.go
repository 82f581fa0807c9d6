// Package index searches a creator library in memory, in Chinese and English.
//
// A [Snapshot] never changes, so any number of searches share it without
// locks. It holds ids and what ranking needs; the records stay in the store,
// from which it can always be rebuilt.
package index

import (
	"iter"
	"maps"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"daren/internal/creator"
)

// A Snapshot is a library at one moment.
type Snapshot struct {
	parts []part // largest first
}

// A part is a segment, less the rows that later parts have replaced.
type part struct {
	*segment
	live *roaring.Bitmap
}

// Build indexes creators, whose ids must all differ.
func Build(creators iter.Seq[creator.Creator]) *Snapshot {
	return &Snapshot{parts: []part{newPart(creators)}}
}

func newPart(creators iter.Seq[creator.Creator]) part {
	p := part{newSegment(creators), roaring.New()}
	p.live.AddRange(0, uint64(p.ids.len()))
	return p
}

// CatchUp returns s with some creators indexed afresh. It calls load for
// those, and for the creators of small parts that it folds in, so that parts
// stay few. One that load does not find is dropped.
func (s *Snapshot) CatchUp(changed []creator.ID, load func(creator.ID) (creator.Creator, bool)) *Snapshot {
	fresh := make(map[creator.ID]bool, len(changed))
	for _, id := range changed {
		fresh[id] = true
	}
	parts := slices.Clone(s.parts)
	for len(parts) > 0 && parts[len(parts)-1].live.GetCardinality() <= uint64(len(fresh)) {
		last := parts[len(parts)-1]
		for row := range roaring.Values(last.live) {
			fresh[last.id(row)] = true
		}
		parts = parts[:len(parts)-1]
	}
	for i := range parts {
		parts[i].live = parts[i].live.Clone()
		for id := range fresh {
			for _, row := range parts[i].rowsOf(id) {
				if parts[i].id(row) == id {
					parts[i].live.Remove(row)
				}
			}
		}
	}
	return &Snapshot{parts: append(parts, newPart(func(yield func(creator.Creator) bool) {
		for _, id := range slices.Sorted(maps.Keys(fresh)) {
			if c, found := load(id); found && c.ID == id && !yield(c) {
				return
			}
		}
	}))}
}

// Len returns how many creators s holds.
func (s *Snapshot) Len() (n int) {
	for _, p := range s.parts {
		n += int(p.live.GetCardinality())
	}
	return n
}
