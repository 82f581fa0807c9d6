// Package renewal keeps stored YouTube data within the 30 days that Google's
// terms allow. Each day it reads again what is near that age, and removes what
// could not be read. It uses no search, and nothing typed or imported is lost.
package renewal

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/youtube"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

const (
	work store.Kind = "renew-youtube"

	day = 24 * time.Hour
	// Renewal has several days' tries, and the last round before the 30th day removes.
	renewAt, removeAt = 23 * day, 28 * day
	// mostCreators, in one day, takes about a quarter of a project's 10,000 units.
	mostCreators = 2000
)

// A Renewer does the daily round.
type Renewer struct {
	DB      store.DB
	YouTube map[access.TenantID]*youtube.Client // a tenant that has given up its key has none
	Now     func() time.Time
	Log     *slog.Logger
}

// Handle makes a runner do a round each day, after [Renewer.Start].
func (r Renewer) Handle(runner *queue.Runner) {
	tomorrow := func(tx store.Tx) error { return r.roundIn(tx, day) }
	runner.Handle(work, queue.Handler{
		Run: func(ctx context.Context, job *queue.Job) error {
			if err := r.round(ctx); err != nil {
				return err
			}
			return job.Finish(ctx, tomorrow)
		},
		GiveUp: func(tx store.Tx, _ store.Work, _ error) error { return tomorrow(tx) },
	})
}

// Start queues the first round, unless the store has one waiting.
func (r Renewer) Start(ctx context.Context) error {
	return r.DB.Update(ctx, func(tx store.Tx) error {
		if len(queue.Waiting(tx, work)) > 0 {
			return nil
		}
		return r.roundIn(tx, time.Hour)
	})
}

func (r Renewer) roundIn(tx store.Tx, wait time.Duration) error {
	tx.Enqueue(store.Work{Kind: work, Body: tools.JSON(tools.None{}), Lane: string(work), Due: r.Now().Add(wait)})
	return nil
}

func (r Renewer) round(ctx context.Context) error {
	var tenants []access.TenantID
	err := r.DB.View(ctx, func(snapshot store.Reader) error {
		tenants = nil
		for _, id := range records.Tenants(snapshot) {
			if !records.Read(snapshot, access.System(id)).Restore().Held {
				tenants = append(tenants, id)
			}
		}
		return nil
	})
	for _, tenant := range tenants {
		loans, now := records.Loans{DB: r.DB, Tenant: tenant}, r.Now().UTC()
		if client := r.YouTube[tenant]; client != nil {
			if err := renew(ctx, client, loans, now); err != nil && ctx.Err() == nil {
				r.Log.WarnContext(ctx, "YouTube data was not renewed, and is removed when it is 28 days old", "tenant", tenant, "err", err)
			}
		}
		err = errors.Join(err, loans.End(ctx, now.Add(-removeAt)))
	}
	return err
}

func renew(ctx context.Context, client *youtube.Client, loans records.Loans, now time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	creators, links, err := loans.Before(ctx, now.Add(-renewAt))
	if err != nil {
		return err
	}
	return errors.Join(renewPosts(ctx, client, loans, links, now), renewCreators(ctx, client, loans, creators[:min(len(creators), mostCreators)]))
}

func renewPosts(ctx context.Context, client *youtube.Client, loans records.Loans, links []string, now time.Time) error {
	var ids []string
	for _, link := range links {
		if id, isVideo := youtube.VideoID(link); isVideo {
			ids = append(ids, id)
		}
	}
	videos, err := client.Videos(ctx, ids)
	if err != nil || len(videos) == 0 {
		return err
	}
	counts := map[string]deal.Counts{}
	for _, v := range videos {
		counts[v.ID] = v.Counts()
	}
	return loans.ChangePosts(ctx, now.Add(-renewAt), func(p deal.Post) deal.Figures {
		id, _ := youtube.VideoID(p.Link)
		return p.Figures.Renewed(counts[id], now)
	})
}

func renewCreators(ctx context.Context, client *youtube.Client, loans records.Loans, creators []creator.Creator) error {
	fresh, err := client.Reread(ctx, creators)
	var found []creator.Creator
	for _, c := range creators {
		if _, read := fresh[c.PlatformID]; read {
			found = append(found, c)
		}
	}
	return errors.Join(err, loans.Change(ctx, found, func(c creator.Creator) creator.Creator { return c.Renewed(fresh[c.PlatformID]) }))
}
