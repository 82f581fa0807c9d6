package index

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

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
	inCurrency field = "$" // of the price
	byID       field = "i" // former ids too
)

// unknown stands in a column for a figure that is not known.
const unknown = -1

// A segment is an index of some creators, each a row. It is built once.
type segment struct {
	ids        texts
	followers  []int64
	views      []int64
	engagement []int64 // see hundredths
	prices     []int64 // see approximate

	// Most terms are names, with a row or two, and a bitmap each would be most
	// of the memory. So only a term with many has its rows in dense instead.
	sparse postings
	dense  map[int]*roaring.Bitmap
}

func (s *segment) id(row uint32) creator.ID { return creator.ID(s.ids.at(int(row))) }

// rowsOf returns the row of a creator who has, or once had, an id.
func (s *segment) rowsOf(id creator.ID) []uint32 {
	if term, found := s.sparse.Terms.search(string(byID) + string(id)); found {
		return s.sparse.rowsOf(term)
	}
	return nil
}

// oneOf returns the rows that have one of the values in a field.
func (s *segment) oneOf(f field, values ...string) *roaring.Bitmap {
	rows := roaring.New()
	for _, value := range values {
		if i, found := s.sparse.Terms.search(string(f) + value); found {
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
	first, _ := s.sparse.Terms.search(prefix)
	for i := first; i < min(s.sparse.Terms.len(), first+mostTerms) && bytes.HasPrefix(s.sparse.Terms.at(i), []byte(prefix)); i++ {
		s.collect(rows, i)
	}
	return rows
}

func (s *segment) collect(into *roaring.Bitmap, term int) {
	if rows, ok := s.dense[term]; ok {
		into.Or(rows)
	} else {
		into.AddMany(s.sparse.rowsOf(term))
	}
}

// within returns the rows of a column whose value is from low to high.
func within(column []int64, low, high int64) *roaring.Bitmap {
	words := make([]uint64, (len(column)+63)/64)
	for i := range words {
		var word uint64
		for _, n := range slices.Backward(column[i*64 : min(i*64+64, len(column))]) {
			_, outside := bits.Sub64(uint64(high-low), uint64(n-low), 0) // no branch to mispredict
			word = word<<1 | (1 - outside)
		}
		words[i] = word
	}
	return roaring.FromDense(words, false)
}

// dearer returns the rows whose price is known to be above a ceiling.
func (s *segment) dearer(ceiling money.Amount) *roaring.Bitmap {
	return roaring.And(within(s.prices, approximate(ceiling)+1, math.MaxInt64), s.oneOf(inCurrency, ceiling.Currency()))
}
