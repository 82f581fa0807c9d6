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
	s := &segment{dense: map[int]*roaring.Bitmap{}}
	var (
		sorted  []*postings
		run     []creator.Creator
		workers sync.WaitGroup
		slots   = make(chan struct{}, min(runtime.GOMAXPROCS(0), runtime.NumCPU()))
	)
	hand := func(whole []creator.Creator, first int) {
		found := &postings{}
		sorted, run = append(sorted, found), make([]creator.Creator, 0, len(whole))
		slots <- struct{}{}
		workers.Go(func() {
			*found = postingsOf(whole, uint32(first))
			<-slots
		})
	}
	for c := range creators {
		s.addColumns(&c)
		if run = append(run, c); len(run) == runRows {
			hand(run, s.ids.len()-runRows)
		}
	}
	last := postingsOf(run, uint32(s.ids.len()-len(run)))
	workers.Wait()
	s.addTerms(merge(append(sorted, &last)))
	return s
}

// postingsOf returns the terms of some creators, with rows numbered from first.
func postingsOf(creators []creator.Creator, first uint32) postings {
	const rareTerms = 6 // about as many as only one creator has
	g := gatherer{places: make(map[string]int, rareTerms*len(creators)), found: make([]gathered, 0, rareTerms*len(creators))}
	for i := range creators {
		g.row = first + uint32(i)
		g.addCreator(&creators[i])
	}
	return g.postings()
}

// addTerms moves the rows of common terms into bitmaps.
func (s *segment) addTerms(all *postings) {
	const many = 128
	kept, start := all.Rows[:0], uint32(0)
	for term, end := range all.Ends {
		if rows := all.Rows[start:end]; len(rows) >= many {
			s.dense[term] = roaring.BitmapOf(rows...)
		} else {
			kept = append(kept, rows...)
		}
		all.Ends[term], start = uint32(len(kept)), end
	}
	s.sparse = postings{all.Terms, slices.Clone(kept), all.Ends}
}

func (s *segment) addColumns(c *creator.Creator) {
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
	s.ids.add([]byte(c.ID))
	s.followers, s.views = append(s.followers, figure(c.Followers)), append(s.views, figure(c.AvgViews))
	engagement := int64(unknown)
	if rate := c.EngagementRate(); rate != nil {
		engagement = hundredths(rate.Percent)
	}
	s.engagement = append(s.engagement, engagement)
	s.prices = append(s.prices, approximate(price))
}

// hundredths returns a percentage as precisely as a card shows it.
func hundredths(percent float64) int64 { return int64(math.Round(percent * 100)) }

// approximate returns a number that sorts as an amount does, and is exact enough
// to compare with a ceiling. An unknown amount is 0.
func approximate(a money.Amount) int64 {
	if a.IsZero() {
		return 0
	}
	n, _ := strconv.ParseFloat(a.Number(), 64) // an amount is plain digits
	return int64(math.Float64bits(max(n, 0)))
}

func (g *gatherer) addCreator(c *creator.Creator) {
	for _, id := range c.IDs() {
		g.add(byID, string(id))
	}
	if c.Price != nil {
		g.add(inCurrency, c.Price.Amount.Currency())
	}
	g.add(onPlatform, string(c.Platform))
	g.add(inLanguage, c.Language)
	g.add(inMarket, markets(c)...)
	g.add(wholeName, c.Spellings()...)
	if strings.ContainsFunc(c.Name, unspaced) {
		g.add(sound, text.Sound(c.Name))
	}
	g.add(inName, nameTokens(c.Name)...)
	g.add(inName, nameTokens(c.Handle)...)
	for _, category := range c.Categories {
		g.add(inCategory, tokens(category)...)
	}
	if len(c.Categories) == 0 {
		g.add(inCategory, "")
	}
	g.add(inBio, tokens(c.Bio)...)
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
