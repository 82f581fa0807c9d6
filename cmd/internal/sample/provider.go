package sample

import (
	"context"
	"encoding/json"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/store"
	"daren/store/index"
	"daren/store/records"
)

// Provider returns the paid provider "sample". Its creators and what it says
// of them are invented, and its credits are pretend: one for each creator
// returned and each read, out of a thousand. Like the real ones, it covers no
// Chinese platform.
func Provider(db store.DB, tenant access.TenantID, now func() time.Time) provider.Provider {
	return shop{db, tenant, now}
}

type shop struct {
	db     store.DB
	tenant access.TenantID
	now    func() time.Time
}

const startingCredits = 1000

func (shop) Name() string { return "sample" }

func (shop) Say(l text.Lang) string { return l.T("search.sample_provider") }

func (shop) Covers(p creator.Platform) bool {
	return p == creator.YouTube || p == creator.TikTok || p == creator.Instagram
}

func (shop) Admit(provider.Query) error { return nil }

func (shop) Pace(context.Context) error { return nil }

// Knows only invented creators, so that nothing is made up about a real one.
func (s shop) Knows(c creator.Creator) bool {
	return s.Covers(c.Platform) && strings.HasPrefix(c.Handle, "sample~")
}

func (s shop) Quote(ctx context.Context, items ...provider.Item) (provider.Quote, error) {
	quote := provider.Quote{Prices: map[provider.Item]provider.Credits{}, Balance: new(provider.Whole(startingCredits))}
	for _, item := range items {
		quote.Prices[item] = provider.Credit
	}
	err := s.db.View(ctx, func(kv store.Reader) error {
		for _, spend := range records.Read(kv, access.System(s.tenant)).SpendsWhere(func(spend *records.Spend) bool { return spend.Provider == s.Name() }) {
			*quote.Balance -= spend.Charged.Plus(spend.Unsure).Credits
		}
		return nil
	})
	return quote, err
}

func (s shop) Search(_ context.Context, q provider.Query, limit int, from provider.Cursor) (page provider.Page, err error) {
	const markets = "GB DE FR US ES IT JP BR"
	stock := invent("sample provider", s.now(), 2, []crowd{
		{creator.YouTube, "tech", "GB DE FR US", 30, 60e3, 900e3},
		{creator.YouTube, "tech", markets, 6, 1e6, 6e6},
		{creator.TikTok, "fitness", "US", 30, 100e3, 3e6},
		{creator.YouTube, "tech beauty fitness gaming food travel", markets, 8, 10e3, 3e6},
		{creator.TikTok, "tech beauty fitness gaming food travel", markets, 8, 10e3, 3e6},
		{creator.Instagram, "tech beauty fitness gaming food travel", markets, 8, 10e3, 3e6},
	})
	shelf := slices.Clone(stock)
	for i := range shelf {
		shelf[i].ID = creator.ID(strconv.Itoa(i))
	}
	skip, _ := strconv.Atoi(string(from))
	found := index.Build(slices.Values(shelf)).Search(index.Query{Limit: skip + limit, Criteria: index.Criteria{
		Text: q.Text, Platforms: q.Platforms, Categories: q.Categories, Countries: q.Countries, Languages: q.Languages,
		Followers: q.Followers, MinViews: q.MinViews, MinEngagement: q.MinEngagement,
	}})
	for _, hit := range found.Hits[min(skip, len(found.Hits)):] {
		at, _ := strconv.Atoi(string(hit.ID))
		page.Rows = append(page.Rows, provider.Subject{Creator: stock[at]})
	}
	if found.Total > len(found.Hits) {
		page.Next, err = json.Marshal(len(found.Hits))
	}
	return page, err
}

// Read gives each creator the same answers every time. Most are sound, and about one in three has a flaw.
func (s shop) Read(_ context.Context, item provider.Item, about provider.Subject) (provider.Reading, error) {
	seed := fnv.New64()
	_, _ = seed.Write([]byte(about.Handle)) // a hash takes every write
	dice := rand.New(rand.NewPCG(seed.Sum64(), 90))
	authentic, atHome, pause := 80+dice.IntN(16), 48+dice.IntN(30), 1+dice.IntN(9)
	switch dice.IntN(12) {
	case 0:
		authentic -= 48
	case 1:
		authentic -= 22
	case 2:
		atHome -= 40
	case 3:
		pause += 70
	}

	r := provider.Reading{Creator: creator.Creator{Platform: about.Platform, Handle: about.Handle}}
	switch item {
	case provider.Audience:
		r.Authentic, r.Regions = new(float64(authentic)), map[string]float64{about.Country: float64(atHome), "IN": 7}
	case provider.Content:
		for week := range 10 {
			r.Posts = append(r.Posts, s.now().AddDate(0, 0, -pause-7*week))
		}
	case provider.Deals:
		brands := []string{"Samplephone", "Sample VPN", "Sample Audio", "Sample Foods"}
		r.Sponsors = brands[dice.IntN(len(brands)):]
	case provider.Contacts:
		r.Creator.Contacts = []creator.Contact{{Kind: creator.Email, Value: strings.TrimPrefix(about.Handle, "sample~") + "@sample.invalid"}}
	}
	return r, nil
}
