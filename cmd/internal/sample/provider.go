package sample

import (
	"context"
	"slices"
	"strconv"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/text"
	"daren/store"
	"daren/store/index"
	"daren/store/records"
	"daren/tools/sourcing"
)

// Provider returns the paid provider "sample". Its creators are invented and
// its credits are pretend: one for each creator returned, out of a thousand.
// Like the real ones, it covers no Chinese platform.
func Provider(db store.DB, tenant access.TenantID, now func() time.Time) sourcing.Provider {
	return provider{db, tenant, now}
}

type provider struct {
	db     store.DB
	tenant access.TenantID
	now    func() time.Time
}

const startingCredits = 1000

func (provider) Name() string { return "sample" }

func (provider) Say(l text.Lang) string { return l.T("search.sample_provider") }

func (provider) Covers(p creator.Platform) bool {
	return p == creator.YouTube || p == creator.TikTok || p == creator.Instagram
}

func (p provider) Quote(ctx context.Context) (sourcing.Quote, error) {
	quote := sourcing.Quote{PerCreator: 1, Balance: startingCredits}
	err := p.db.View(ctx, func(kv store.Reader) error {
		for _, spend := range records.Read(kv, access.System(p.tenant)).Spends() {
			if spend.Provider == p.Name() && spend.State != records.SpendReserved {
				quote.Balance -= spend.Credits
			}
		}
		return nil
	})
	return quote, err
}

func (p provider) Search(_ context.Context, order sourcing.Order) (sourcing.Delivery, error) {
	const markets = "GB DE FR US ES IT JP BR"
	stock := invent("sample provider", p.now(), 2, []crowd{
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
	var found sourcing.Delivery
	for _, hit := range index.Build(slices.Values(shelf)).Search(index.Query{Criteria: order.Criteria, Limit: min(order.Limit, order.MostCredits)}).Hits {
		found.Creators = append(found.Creators, stock[slices.IndexFunc(shelf, func(c creator.Creator) bool { return c.ID == hit.ID })])
		found.Credits++
	}
	return found, nil
}
