package mix

import (
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"daren/internal/creator"
)

func TestFill(t *testing.T) {
	t.Parallel()
	options := []Option{
		{creator.Mega, 60, 900}, {creator.Mega, 50, 500}, {creator.Mid, 10, 50}, {creator.Mid, 20, 300}, {creator.Micro, 5, 10},
	}
	oneOfEach := map[creator.Tier]int{creator.Mega: 1, creator.Mid: 1}
	for name, c := range map[string]struct {
		want   Want
		picked []int
	}{
		"the cheapest, if that is all there is money for": {Want{Budget: 60, Tiers: oneOfEach}, []int{1, 2}},
		"spare money buys the most views":                 {Want{Budget: 70, Tiers: oneOfEach}, []int{0, 2}},
		"seats beyond the mix are open":                   {Want{Budget: 90, Seats: 3, Tiers: oneOfEach}, []int{0, 2, 3}},
		"a seat that is taken is not filled":              {Want{Budget: 99, Tiers: oneOfEach, Taken: []creator.Tier{creator.Mega}}, []int{3}},
		"with no count, the cheapest views":               {Want{Budget: 80}, []int{0, 3}},
		"nothing when over budget already":                {Want{Budget: -1, Seats: 2}, nil},
	} {
		if got := Fill(options, c.want); !slices.Equal(got, c.picked) {
			t.Errorf("%s: picked %v, want %v", name, got, c.picked)
		}
	}
}

// allowed reports whether a set of options, one bit each, keeps to the budget and the seats.
func allowed(options []Option, want Want, set uint) bool {
	cost, open, seated := int64(0), want.Seats, map[creator.Tier]int{}
	for _, n := range want.Tiers {
		open -= n
	}
	open = max(0, open)
	for i, o := range options {
		if set&(1<<i) == 0 {
			continue
		}
		cost += o.Cost
		if seated[o.Tier]++; seated[o.Tier] > want.Tiers[o.Tier] {
			open--
		}
	}
	return cost <= want.Budget && open >= 0
}

func TestFillSeatsAsManyAsAnyChoiceCould(t *testing.T) {
	t.Parallel()
	tier := rapid.SampledFrom([]creator.Tier{creator.Micro, creator.Mid, creator.Mega})
	option := rapid.Custom(func(t *rapid.T) Option {
		return Option{tier.Draw(t, "tier"), rapid.Int64Range(0, 50).Draw(t, "cost"), rapid.Int64Range(0, 500).Draw(t, "views")}
	})
	rapid.Check(t, func(t *rapid.T) {
		options := rapid.SliceOfN(option, 0, 8).Draw(t, "options")
		want := Want{
			Budget: rapid.Int64Range(0, 150).Draw(t, "budget"), Seats: rapid.IntRange(1, 6).Draw(t, "seats"),
			Tiers: rapid.MapOf(tier, rapid.IntRange(1, 2)).Draw(t, "tiers"),
		}
		var picked uint
		for _, i := range Fill(options, want) {
			picked |= 1 << i
		}
		if !allowed(options, want, picked) {
			t.Fatalf("%b breaks the budget or the mix", picked)
		}
		for set := range uint(1) << len(options) {
			if bits.OnesCount(set) > bits.OnesCount(picked) && allowed(options, want, set) {
				t.Fatalf("%b seats more than %b", set, picked)
			}
		}
	})
}
