package report

import (
	"context"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/internal/youtube"
	"daren/tools"
)

// A fetch reads some videos' counts. It uses no search, but it is a job all the
// same: counts move between a preview and its click, which would leave every card stale.
type fetch struct {
	Project campaign.ProjectID `json:"project"`
	Videos  []string           `json:"videos"`
}

func videosOf(deals []deal.Deal) (ids []string) {
	for _, d := range deals {
		for _, p := range d.Posts {
			if id, isVideo := youtube.VideoID(p.Link); isVideo {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// startFetch adds a fetch to a call's result: of the creators that it names, or else of all.
func (a *area) startFetch(b *ledger, result *tools.Result) error {
	if a.youtube[b.Caller.Tenant] == nil {
		return fault.New(fault.Invalid, "deals.no_youtube")
	}
	deals := slices.DeleteFunc(b.DB.Deals(b.project.ID), func(d deal.Deal) bool {
		return len(b.entries) > 0 && !slices.ContainsFunc(b.entries, func(e *entry) bool { return e.Creator == d.Creator })
	})
	l, videos := b.Lang, videosOf(deals)
	if len(videos) == 0 {
		return fault.New(fault.NotFound, "deals.no_videos")
	}
	a.fetching().Start(b.Env, fetch{b.project.ID, videos})
	if len(result.Touches) == 0 {
		result.View = b.Card(l.T("deals.fetch"), b.project)
	}
	result.View.Lines, result.Confirm = append(result.View.Lines, l.T("deals.will_fetch", len(videos))), l.T("deals.fetch")
	result.ReadBack = func() view.View { return b.Card(l.T("deals.fetching"), b.project) }
	return nil
}

func (a *area) fetching() tools.JobDef[fetch, []youtube.Video] {
	return tools.JobDef[fetch, []youtube.Video]{
		Kind: "fetch-figures",
		Call: func(ctx context.Context, caller access.Caller, f fetch) ([]youtube.Video, error) {
			client := a.youtube[caller.Tenant]
			if client == nil {
				return nil, fault.New(fault.Invalid, "deals.no_youtube")
			}
			return client.Videos(ctx, f.Videos)
		},
		Settle: a.settleFetch,
	}
}

func (a *area) settleFetch(env *tools.Env, f fetch, videos []youtube.Video, err error) tools.Result {
	l := env.Lang
	project, _ := env.DB.Project(f.Project)
	if err != nil {
		card := a.board(env, l.T("deals.not_fetched"), project, nil)
		card.Lines = []string{tools.SayFailure(err, l), l.T("deals.figures_kept")}
		return tools.Result{Status: tools.Failed, Reason: text.Dots(card.Lines...), View: card}
	}

	data := dealsData{Project: project.Name, Deals: []deal.Deal{}}
	for _, shown := range env.DB.Deals(f.Project) {
		d, _ := env.DB.Deal(f.Project, shown.Creator)
		measured := false
		for i, p := range d.Posts {
			id, _ := youtube.VideoID(p.Link)
			if at := slices.IndexFunc(videos, func(v youtube.Video) bool { return v.ID == id }); at >= 0 {
				d.Posts[i], measured = measuredBy(env, p, videos[at]), true
			} else if slices.Contains(f.Videos, id) {
				data.Skipped = append(data.Skipped, l.T("deals.video_gone", d.Label(p)))
			}
		}
		if shown.Posts = d.Posts; measured {
			env.DB.PutDeal(d)
			data.Deals = append(data.Deals, shown)
		}
	}
	result := tools.Result{View: a.board(env, l.T("deals.fetched"), project, data.Deals), Data: tools.JSON(data)}
	result.View.Notes = append(slices.Clone(data.Skipped), deal.FromYouTube.Say(l)+" "+l.Day(env.Now))
	if len(data.Skipped) > 0 {
		result.Status, result.Reason = tools.Partial, text.Dots(data.Skipped...)
	}
	return result
}

// measuredBy returns p with a video's date, and the counts that its owner has not hidden.
func measuredBy(env *tools.Env, p deal.Post, v youtube.Video) deal.Post {
	p.Figures = p.Figures.With(v.Counts(), deal.FromYouTube, env.Now)
	if !v.Published.IsZero() {
		p.Published = quote.DayOf(v.Published.In(env.Now.Location()))
	}
	return p
}
