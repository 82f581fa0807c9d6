package index

import (
	"iter"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/text"
)

// runRows is few enough that a run's terms stay in the processor's cache while they are gathered and sorted.
const runRows = 4096

// newSegment reads creators on the caller's goroutine, since they come from
// its transaction. Others cut them into words meanwhile, a run at a time.
func newSegment(creators iter.Seq[creator.Creator]) *segment {
	s := &segment{rows: map[creator.ID]uint32{}, dense: map[int]*roaring.Bitmap{}}
	var (
		sorted  []*[]posting
		run     []creator.Creator
		workers sync.WaitGroup
		slots   = make(chan struct{}, runtime.GOMAXPROCS(0))
	)
	hand := func(whole []creator.Creator, first int) {
		postings := new([]posting)
		sorted, run = append(sorted, postings), make([]creator.Creator, 0, len(whole))
		slots <- struct{}{}
		workers.Go(func() {
			*postings = postingsOf(whole, uint32(first))
			<-slots
		})
	}
	for c := range creators {
		s.addColumns(uint32(len(s.ids)), &c)
		if run = append(run, c); len(run) == runRows {
			hand(run, len(s.ids)-runRows)
		}
	}
	last := postingsOf(run, uint32(len(s.ids)-len(run)))
	workers.Wait()
	s.addTerms(merge(append(sorted, &last)))
	return s
}

// A posting is a term with its rows, in order.
type posting struct {
	term string
	rows []uint32
}

// postingsOf returns the terms of some creators in order, with rows numbered from first.
func postingsOf(creators []creator.Creator, first uint32) (postings []posting) {
	places := make(map[string]int, len(creators))
	for i := range creators {
		row := first + uint32(i)
		for _, term := range termsOf(&creators[i]) {
			if at, known := places[term]; !known {
				places[term], postings = len(postings), append(postings, posting{term, []uint32{row}})
			} else if rows := postings[at].rows; rows[len(rows)-1] != row {
				postings[at].rows = append(postings[at].rows, row)
			}
		}
	}
	slices.SortFunc(postings, func(a, b posting) int { return strings.Compare(a.term, b.term) })
	return postings
}

// merge joins the postings of consecutive runs.
func merge(runs []*[]posting) []posting {
	if len(runs) == 1 {
		return *runs[0]
	}
	a, b := merge(runs[:len(runs)/2]), merge(runs[len(runs)/2:])
	merged := make([]posting, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch strings.Compare(a[0].term, b[0].term) {
		case -1:
			merged, a = append(merged, a[0]), a[1:]
		case 1:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, posting{a[0].term, append(a[0].rows, b[0].rows...)}), a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

func (s *segment) addTerms(postings []posting) {
	const many = 128
	s.terms, s.starts = make([]string, len(postings)), make([]uint32, 1, len(postings)+1)
	for i, p := range postings {
		if s.terms[i] = p.term; len(p.rows) >= many {
			s.dense[i] = roaring.BitmapOf(p.rows...)
		} else {
			s.sparse = append(s.sparse, p.rows...)
		}
		s.starts = append(s.starts, uint32(len(s.sparse)))
	}
}

func (s *segment) addColumns(row uint32, c *creator.Creator) {
	figure := func(f *creator.Figure) int64 {
		if f == nil {
			return unknown
		}
		return f.Value
	}
	var price money.Amount
	if c.Price != nil {
		price = c.Price.Amount
	}
	s.ids, s.rows[c.ID] = append(s.ids, c.ID), row
	for _, id := range c.Formerly {
		s.rows[id] = row
	}
	s.followers, s.views = append(s.followers, figure(c.Followers)), append(s.views, figure(c.AvgViews))
	engagement := int64(unknown)
	if rate := c.EngagementRate(); rate != nil {
		engagement = hundredths(rate.Percent)
	}
	s.engagement = append(s.engagement, engagement)
	s.prices, s.currencies = append(s.prices, approximate(price)), append(s.currencies, price.Currency())
}

// hundredths returns a percentage as precisely as a card shows it.
func hundredths(percent float64) int64 { return int64(math.Round(percent * 100)) }

// approximate is exact enough to compare with a ceiling. An unknown amount is 0.
func approximate(a money.Amount) float64 {
	if a.IsZero() {
		return 0
	}
	n, _ := strconv.ParseFloat(a.Number(), 64) // an amount is plain digits
	return n
}

func termsOf(c *creator.Creator) []string {
	terms := make([]string, 0, 32)
	add := func(f field, values ...string) {
		for _, value := range values {
			terms = append(terms, string(f)+value)
		}
	}
	add(onPlatform, string(c.Platform))
	add(inLanguage, c.Language)
	add(inMarket, markets(c)...)
	add(wholeName, c.Spellings()...)
	if strings.ContainsFunc(c.Name, unspaced) {
		add(sound, text.Sound(c.Name))
	}
	add(inName, nameTokens(c.Name)...)
	add(inName, nameTokens(c.Handle)...)
	for _, category := range c.Categories {
		add(inCategory, tokens(category)...)
	}
	if len(c.Categories) == 0 {
		add(inCategory, "")
	}
	add(inBio, tokens(c.Bio)...)
	return terms
}

// markets returns the countries under which c is found: their own and their
// audience's. Sheets for Chinese platforms seldom trouble to say China.
func markets(c *creator.Creator) []string {
	switch {
	case c.Country != "" && c.AudienceCountry != "":
		return []string{c.Country, c.AudienceCountry}
	case c.Market() == "" && c.Platform.Mainland():
		return []string{"CN"}
	}
	return []string{c.Market()}
}
