package shortlist

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/mix"
	"daren/internal/money"
	"daren/internal/text"
	"daren/tools"
)

type fillArgs struct {
	Project string `json:"project,omitempty"`
	Budget  string `json:"budget,omitempty"`
	Count   int    `json:"count,omitempty"`
	Tiers   string `json:"tiers,omitempty"`
}

func fillTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[fillArgs, tools.None]{
		Name: fillTool, Line: "Approve the candidates that best fit the budget and tiers.",
		Help:   `budget and count cover those already approved too. tiers is like "头部1 腰部5" or "1 mega, 5 mid".`,
		Effect: tools.Write, Role: access.Manager,
		Run: runFillShortlist,
	}.Tool()}
}

func runFillShortlist(env *tools.Env, args fillArgs, _ tools.None) (tools.Result, error) {
	d, err := openDesk(env, args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	want, err := d.want(args)
	if err != nil {
		return tools.Result{}, err
	}
	l, pool := env.Lang, d.pool()
	picked := mix.Fill(pool.options, want)
	if len(picked) == 0 {
		return tools.Result{}, fault.New(fault.Conflict, "fill.nobody", strings.Join(append(d.totalNotes(), pool.leftOut...), "; "))
	}

	result := tools.Result{View: d.card(l.T("fill.title")), Confirm: l.T("fill.approve_these", len(picked)), Creators: len(picked)}
	approved := make([]entry, len(picked))
	for i, at := range picked {
		e := pool.entries[at]
		before := e.Say(l)
		if err := e.Review(campaign.Approved, ""); err != nil {
			return tools.Result{}, err
		}
		approved[i] = e
		d.edit(&result, e, text.Dots(changed(before, e.Say(l)), d.priced(d.fresh(e)), e.creator.Tier().Say(l)))
	}
	short := d.shortfall(want)
	if result.Reason = strings.Join(short, "; "); len(short) > 0 {
		result.Status = tools.Partial
	}
	result.View.Notes = slices.Concat(short, pool.leftOut, d.totalNotes())
	result.Data, result.ReadBack = tools.JSON(d.data(approved)), d.receipt(l.T("fill.done", len(approved)), approved)
	return result, nil
}

// want works out what room the chosen leave. A budget that is given replaces the desk's.
func (d *desk) want(args fillArgs) (want mix.Want, err error) {
	want = mix.Want{Seats: cmp.Or(args.Count, int(d.brief.CreatorCount)), Tiers: d.brief.Tiers}
	if args.Tiers != "" {
		want.Seats = args.Count
		if want.Tiers, err = campaign.ParseTierMix(args.Tiers); err != nil {
			return want, err
		}
	}
	if kept := campaign.TierMix(want.Tiers).Total(); args.Count < 0 || args.Count > 0 && args.Count < kept {
		return want, fault.New(fault.Invalid, "fill.bad_count", args.Count, max(1, kept))
	}
	if args.Budget != "" {
		if d.budget, err = money.Parse(args.Budget, d.budget.Currency()); err != nil {
			return want, err
		}
	}
	if d.budget.IsZero() {
		return want, fault.New(fault.Invalid, "fill.no_budget")
	}
	for _, p := range d.chosen() {
		want.Taken = append(want.Taken, p.Account.Tier())
	}
	left, err := d.committed().Left(d.budget)
	want.Budget = mills(left)
	return want, err
}

// mills returns an amount in thousandths, which is exact in every currency.
// One too large to count is larger than any budget that can be.
func mills(a money.Amount) int64 {
	scaled, _ := a.Mul("1000")
	n, err := text.ParseNumber(scaled.Number(), text.Point)
	if whole, fits := n.Round().Int64(); err == nil && fits {
		return whole
	}
	return math.MaxInt64
}

// A pool is the undecided candidates whom code may pick, and why it may not pick the others.
type pool struct {
	entries []entry
	options []mix.Option
	leftOut []string
}

func (d *desk) pool() (p pool) {
	var unpriced, expired, overCap, blocked int
	for _, e := range d.entries(func(c campaign.Candidate) bool {
		return c.Selection == campaign.Pending || c.Selection == campaign.Maybe
	}) {
		switch price := d.fresh(e).Price; {
		case d.DB.CheckBlocks(d.project.Customer, e.creator) != nil:
			blocked++
		case price.Client.Currency() != d.budget.Currency():
			unpriced++
		case price.Expired:
			expired++
		case d.exceeds(price.Client, d.brief.MaxPrice):
			overCap++
		default:
			option := mix.Option{Tier: e.creator.Tier(), Cost: mills(price.Client)}
			if views := e.creator.AvgViews; views != nil {
				option.Views = views.Value
			}
			p.entries, p.options = append(p.entries, e), append(p.options, option)
		}
	}
	say := func(n int, why text.Phrase) {
		if n > 0 {
			p.leftOut = append(p.leftOut, d.Lang.T("fill.left_out", n, why))
		}
	}
	say(unpriced, text.P("fill.unpriced", d.budget.Currency()))
	say(expired, text.P("fill.expired"))
	say(overCap, text.P("fill.over_cap"))
	say(blocked, text.P("fill.blocked"))
	return p
}

// shortfall says which seats are still empty.
func (d *desk) shortfall(want mix.Want) (lines []string) {
	chosen, missing := d.chosen(), campaign.TierMix{}
	for tier, n := range want.Tiers {
		for _, p := range chosen {
			if p.Account.Tier() == tier {
				n--
			}
		}
		if n > 0 {
			missing[tier] = n
		}
	}
	if empty := want.Seats - len(chosen); empty > missing.Total() {
		lines = append(lines, d.Lang.T("fill.short", empty))
	}
	if len(missing) > 0 {
		lines = append(lines, d.Lang.T("fill.short_tiers", missing))
	}
	return lines
}
