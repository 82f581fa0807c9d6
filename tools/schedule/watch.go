package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/view"
	"daren/internal/watch"
	"daren/store/records"
	"daren/tools"
)

const (
	maxCompetitors = 10
	watchDays      = 30 // unless the call says until when
)

var errNoYouTube = fault.New(fault.Invalid, "watch.no_youtube")

type watchArgs struct {
	Project string `json:"project,omitempty"`
	whenArgs
}

// An order is one look that has been paid for: a search for each competitor.
type order struct {
	Spend       records.Spend `json:"spend"`
	Competitors []string      `json:"competitors"`
	Skipped     []string      `json:"skipped,omitempty"`
	Lang        text.Lang     `json:"lang"`
}

func searches(n int) provider.Cost { return provider.Cost{Searches: n} }

func (s *Scheduler) prices(ctx context.Context, tenant access.TenantID) tools.Quoted {
	if client := s.YouTube[tenant]; client != nil {
		return tools.AskPrices(ctx, client, provider.Search)
	}
	return tools.Quoted{Err: errNoYouTube}
}

func (s *Scheduler) priceWatch(ctx context.Context, r tools.Request, _ watchArgs) (tools.Quoted, error) {
	return s.prices(ctx, r.Caller.Tenant), nil
}

// newOrder takes the brief's competitors as they are now, up to a cap.
func newOrder(env *tools.Env, p campaign.Project, most int, prices tools.Quoted) (order, error) {
	all := env.DB.Brief(p.ID).Competitors
	if len(all) == 0 {
		return order{}, fault.New(fault.Invalid, "watch.no_competitors")
	}
	most = min(most, len(all))
	return order{Competitors: all[:most], Skipped: all[most:], Lang: env.Lang}, prices.Err
}

func (o *order) reserve(env *tools.Env, p campaign.Project, prices tools.Quoted) (funds tools.Funds, err error) {
	o.Spend, funds, err = env.Reserve(prices, p, searches(len(o.Competitors)), "watch/"+string(p.ID))
	return funds, err
}

func (s *Scheduler) watch(env *tools.Env, args watchArgs, prices tools.Quoted) (tools.Result, error) {
	p, err := env.OpenProject(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	o, err := newOrder(env, p, maxCompetitors, prices)
	if err != nil {
		return tools.Result{}, err
	}
	l, cost := env.Lang, searches(len(o.Competitors))
	what := text.Dots(prices.Provider.Say(l), l.List(o.Competitors))
	if args.whenArgs != (whenArgs{}) {
		args.At, args.Repeat = cmp.Or(args.At, "09:00"), cmp.Or(args.Repeat, "daily")
		result, err := set(env, records.Schedule{Kind: records.Watch, Project: p.ID, Searches: cost.Searches}, args.whenArgs, watchDays)
		result.View.Lines = slices.Insert(result.View.Lines, 0, what)
		result.View.Notes = slices.Concat(result.View.Notes, skipped(l, o.Skipped), []string{env.Funds(prices, p).Say(l)})
		result.Confirm = l.T("watch.confirm_schedule", cost)
		return result, err
	}

	funds, err := o.reserve(env, p, prices)
	if err != nil {
		return tools.Result{}, err
	}
	s.lookNow().Start(env, o)
	preview := env.Card(l.T("watch.look"), p)
	preview.Lines, preview.Notes = []string{what, l.T("watch.cost", cost), funds.Say(l)}, skipped(l, o.Skipped)
	type costData struct {
		Competitors []string      `json:"competitors"`
		Most        provider.Cost `json:"most"`
	}
	return tools.Result{
		View: preview, Confirm: l.T("watch.confirm", cost), Data: tools.JSON(costData{o.Competitors, cost}),
		ReadBack: func() view.View { return env.Card(l.T("watch.looking"), p) },
	}, nil
}

func skipped(l text.Lang, competitors []string) []string {
	if len(competitors) == 0 {
		return nil
	}
	return []string{l.T("watch.skipped", l.List(competitors))}
}

// lookNow is the watch on demand, whose report becomes its card.
func (s *Scheduler) lookNow() tools.JobDef[order, sighting] {
	return tools.JobDef[order, sighting]{
		Kind: "watch-now", Call: s.look,
		Settle: func(env *tools.Env, o order, seen sighting, err error) tools.Result {
			report := settle(env, o, seen, err)
			result := tools.Result{View: reportCard(env, o.Spend.Project, report), Reason: text.Dots(report.Trouble...), Data: tools.JSON(report)}
			switch {
			case err != nil && len(seen.competitors) == 0:
				result.Status = tools.Failed
			case err != nil:
				result.Status = tools.Partial
			case len(report.Findings) == 0:
				result.View.Lines = []string{env.Lang.T("watch.nothing_new")}
			}
			return result
		},
	}
}

// settle books a look's searches, and remembers its videos.
func settle(env *tools.Env, o order, seen sighting, err error) watch.Report {
	report := seen.Report
	report.Findings, report.Skipped = append([]watch.Finding{}, report.Findings...), o.Skipped
	env.Charge(&o.Spend, searches(report.Searches), nil)
	if err != nil {
		report.Trouble = []string{tools.SayFailure(err, env.Lang)}
		// Searches stop at the first that fails, but after a crash any of them may have been made.
		inDoubt := len(o.Competitors) - report.Searches
		if !errors.Is(err, tools.ErrUnknownOutcome) {
			inDoubt = min(inDoubt, 1)
		}
		if inDoubt > 0 && env.Charge(&o.Spend, searches(inDoubt), err) {
			report.Trouble = append(report.Trouble, env.Lang.T("watch.possibly_used", searches(inDoubt)))
		}
	}
	env.Release(o.Spend)
	env.DB.PutWatchLog(o.Spend.Project, env.DB.WatchLog(o.Spend.Project).With(seen.competitors, seen.videos, env.Now))
	return report
}
