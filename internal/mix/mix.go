// Package mix picks creators to fit a budget and a mix of tiers. It does no I/O.
//
// It never exceeds the budget, and fills as many seats as any choice could.
// What money is left then goes on more views, greedily, which is good but not
// always the best possible.
package mix

import (
	"cmp"
	"slices"

	"daren/internal/creator"
)

// An Option is a creator who could be picked.
type Option struct {
	Tier  creator.Tier
	Cost  int64 // in the unit of the budget
	Views int64 // 0 if unknown
}

// A Want is what there is room for.
type Want struct {
	Budget int64
	// Seats is how many creators are wanted in all, Taken included. With no
	// seats and no tiers there is no limit, and the cheapest views go first.
	Seats int
	Tiers map[creator.Tier]int // seats kept for each tier; any others are open to all
	Taken []creator.Tier       // of those who are chosen already, and paid for
}

// Fill returns the indexes of the options to pick, in order.
func Fill(options []Option, want Want) []int {
	f := filling{options: options, want: want, left: want.Budget, picked: make([]bool, len(options)), seated: map[creator.Tier]int{}}
	kept := 0
	for _, n := range want.Tiers {
		kept += n
	}
	f.open, f.want.Seats = max(0, want.Seats-kept), max(want.Seats, kept)
	for _, tier := range want.Taken {
		f.seated[tier]++
	}

	order := make([]int, len(options))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := options[i], options[j]
		if f.want.Seats == 0 {
			return cmp.Compare(yield(b.Views, b.Cost), yield(a.Views, a.Cost))
		}
		return cmp.Compare(a.Cost, b.Cost)
	})
	for _, i := range order {
		if f.fits(i) {
			f.seat(i, +1)
		}
	}
	for improved := true; improved; {
		improved = f.upgrade()
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(order)), func(i int) bool { return !f.picked[i] })
}

type filling struct {
	options []Option
	want    Want
	open    int // seats that any tier may take
	left    int64
	picked  []bool
	seated  map[creator.Tier]int
}

// yield is views for money. What costs nothing comes first.
func yield(views, cost int64) float64 { return float64(views) / float64(max(cost, 1)) }

func (f *filling) fits(i int) bool {
	o := f.options[i]
	if f.picked[i] || o.Cost > f.left {
		return false
	}
	all, inOpenSeats := 0, 0
	for tier, n := range f.seated {
		all, inOpenSeats = all+n, inOpenSeats+max(0, n-f.want.Tiers[tier])
	}
	return f.want.Seats == 0 || all < f.want.Seats && (f.seated[o.Tier] < f.want.Tiers[o.Tier] || inOpenSeats < f.open)
}

// seat picks an option with +1, and drops it with -1.
func (f *filling) seat(i, sign int) {
	f.picked[i] = sign > 0
	f.seated[f.options[i].Tier] += sign
	f.left -= int64(sign) * f.options[i].Cost
}

// upgrade makes the one swap that gains most views for its extra cost, if any gains.
func (f *filling) upgrade() bool {
	var best float64
	var drop, take int
	for out, old := range f.options {
		if !f.picked[out] {
			continue
		}
		f.seat(out, -1)
		for in, o := range f.options {
			if gain := yield(o.Views-old.Views, o.Cost-old.Cost); gain > best && f.fits(in) {
				best, drop, take = gain, out, in
			}
		}
		f.seat(out, +1)
	}
	if best > 0 {
		f.seat(drop, -1)
		f.seat(take, +1)
	}
	return best > 0
}
