package index

import (
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"daren/internal/creator"
	"daren/internal/money"
)

// A field is the first byte of a term, and says where the rest was found.
type field string

const (
	inName     field = "n" // a word of the name or handle
	inCategory field = "c" // with no value, the creator has none
	inBio      field = "b"
	wholeName  field = "w" // a whole name, handle or id
	sound      field = "s" // a Chinese name in pinyin
	onPlatform field = "p"
	inMarket   field = "m" // with no value, the market is unknown
	inLanguage field = "l" // likewise
)

// unknown stands in a column for a figure that is not known.
const unknown = -1

// A segment is an index of some creators, each a row. It is built once.
type segment struct {
	ids        []creator.ID
	rows       map[creator.ID]uint32 // former ids too
	followers  []int64
	views      []int64
	engagement []int64 // see hundredths
	prices     []float64
	currencies []string

	// Most terms are names, with a row or two, and a bitmap each would be most
	// of the memory. So terms[i] has the rows sparse[starts[i]:starts[i+1]],
	// or if it has many, dense[i].
	terms  []string
	starts []uint32
	sparse []uint32
	dense  map[int]*roaring.Bitmap
}

// oneOf returns the rows that have one of the values in a field.
func (s *segment) oneOf(f field, values ...string) *roaring.Bitmap {
	rows := roaring.New()
	for _, value := range values {
		if i, found := slices.BinarySearch(s.terms, string(f)+value); found {
			s.collect(rows, i)
		}
	}
	return rows
}

// allOf returns the rows that have every one of the values in a field.
func (s *segment) allOf(f field, values []string) *roaring.Bitmap {
	rows := s.oneOf(f, values[0])
	for _, value := range values[1:] {
		if !rows.IsEmpty() {
			rows.And(s.oneOf(f, value))
		}
	}
	return rows
}

// starting returns the rows with a term that starts with prefix. A prefix of
// very many terms tells little, so only the first of them are read.
func (s *segment) starting(f field, prefix string) *roaring.Bitmap {
	const mostTerms = 1000
	rows, prefix := roaring.New(), string(f)+prefix
	first, _ := slices.BinarySearch(s.terms, prefix)
	for i := first; i < min(len(s.terms), first+mostTerms) && strings.HasPrefix(s.terms[i], prefix); i++ {
		s.collect(rows, i)
	}
	return rows
}

func (s *segment) collect(into *roaring.Bitmap, term int) {
	if rows, ok := s.dense[term]; ok {
		into.Or(rows)
	} else {
		into.AddMany(s.sparse[s.starts[term]:s.starts[term+1]])
	}
}

// within returns the rows of a column whose value is from low to high.
func within(column []int64, low, high int64) *roaring.Bitmap {
	words := make([]uint64, (len(column)+63)/64)
	for row, n := range column {
		var bit uint64
		if uint64(n-low) <= uint64(high-low) { // one comparison, and no branch to mispredict
			bit = 1
		}
		words[row/64] |= bit << (row % 64)
	}
	return roaring.FromDense(words, false)
}

// dearer returns the rows whose price is known to be above a ceiling.
func (s *segment) dearer(ceiling money.Amount) *roaring.Bitmap {
	rows, most, currency := roaring.New(), approximate(ceiling), ceiling.Currency()
	for row, price := range s.prices {
		if price > most && s.currencies[row] == currency {
			rows.Add(uint32(row))
		}
	}
	return rows
}
