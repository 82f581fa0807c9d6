// Package renewal keeps stored YouTube data within the 30 days that Google's
// terms allow. Each day it reads again what is near that age, and removes what
// could not be read. It uses no search, and nothing typed or imported is lost.
package renewal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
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
	tries             = int((removeAt - renewAt) / day)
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

// attempts are the times of each tenant's latest rounds, oldest first. Each round hands them to the next.
type attempts map[access.TenantID][]time.Time

// Handle makes a runner do a round each day, after [Renewer.Start].
func (r Renewer) Handle(runner *queue.Runner) {
	runner.Handle(work, queue.Handler{
		Run: func(ctx context.Context, job *queue.Job) error {
			earlier, err := queue.Decode[attempts](job.Work)
			if err != nil {
				return queue.Hopeless(err)
			}
			made, err := r.round(ctx, earlier)
			if err != nil {
				return err
			}
			return job.Finish(ctx, func(tx store.Tx) error { return r.roundIn(tx, day, made) })
		},
		GiveUp: func(tx store.Tx, failed store.Work, _ error) error {
			earlier, _ := queue.Decode[attempts](failed) // without them, removal only waits longer
			return r.roundIn(tx, day, earlier)
		},
	})
}

// Start queues the first round, unless the store has one waiting.
func (r Renewer) Start(ctx context.Context) error {
	return r.DB.Update(ctx, func(tx store.Tx) error {
		if len(queue.Waiting(tx, work)) > 0 {
			return nil
		}
		return r.roundIn(tx, time.Hour, attempts{})
	})
}

func (r Renewer) roundIn(tx store.Tx, wait time.Duration, earlier attempts) error {
	tx.Enqueue(store.Work{Kind: work, Body: tools.JSON(earlier), Lane: string(work), Due: r.Now().Add(wait)})
	return nil
}

func (r Renewer) round(ctx context.Context, earlier attempts) (attempts, error) {
	var tenants []access.TenantID
	err := r.DB.View(ctx, func(snapshot store.Reader) error {
		tenants = slices.DeleteFunc(records.Tenants(snapshot), func(id access.TenantID) bool {
			return records.Read(snapshot, access.System(id)).Restore().Held
		})
		return nil
	})
	made := attempts{}
	for _, tenant := range tenants {
		now, times := r.Now().UTC(), earlier[tenant]
		err = errors.Join(err, r.tend(ctx, tenant, times, now))
		made[tenant] = append(times[max(0, len(times)+1-tries):], now)
	}
	return made, err
}

// tend renews one tenant's data and removes what is too old. What YouTube was not heard
// on goes only once it has had all its tries, however long Daren was stopped before them.
func (r Renewer) tend(ctx context.Context, tenant access.TenantID, earlier []time.Time, now time.Time) error {
	loans, before := records.Loans{DB: r.DB, Tenant: tenant}, now.Add(-removeAt)
	if err := renew(ctx, r.YouTube[tenant], loans, now); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		r.Log.WarnContext(ctx, "some YouTube data was not renewed, and is removed once five daily rounds have missed it", "tenant", tenant, "err", err)
		if len(earlier) < tries {
			return nil
		}
		if tried := earlier[0].Add(-renewAt); tried.Before(before) {
			before = tried
		}
	}
	return loans.End(ctx, before)
}

// renew fails unless YouTube has answered for all that is due.
func renew(ctx context.Context, client *youtube.Client, loans records.Loans, now time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	creators, links, err := loans.Before(ctx, now.Add(-renewAt))
	switch {
	case err != nil || len(creators)+len(links) == 0:
		return err
	case client == nil:
		return errors.New("the config has no YouTube key")
	case len(creators) > mostCreators:
		creators, err = creators[:mostCreators], fmt.Errorf("%d creators are due, and a day's round reads %d", len(creators), mostCreators)
	}
	return errors.Join(err, renewPosts(ctx, client, loans, links, now), renewCreators(ctx, client, loans, creators))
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
