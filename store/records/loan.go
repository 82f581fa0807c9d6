package records

import (
	"bytes"
	"context"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/youtube"
	"daren/store"
)

// Loans finds and ends what one tenant holds of [creator.Lender]'s data. It has no table of its own.
type Loans struct {
	DB     store.DB
	Tenant access.TenantID
}

func (l Loans) sweeper(ctx context.Context) *sweeper {
	return &sweeper{ctx: ctx, db: l.DB, tenant: l.Tenant}
}

// lentBefore reads a creator's stored record if it has data that was lent before a time. Few have, so it looks before it decodes.
func lentBefore(r *Reader, key store.Key, value []byte, before time.Time) (creator.Creator, bool) {
	if !bytes.Contains(value, []byte(`"loan"`)) && !bytes.Contains(value, []byte(creator.Lender)) {
		return creator.Creator{}, false
	}
	c, _ := store.Decode[creator.Creator](r.kv, key, value)
	return c, overdue(c.Lent(), before)
}

func overdue(lent, before time.Time) bool { return !lent.IsZero() && lent.Before(before) }

// Before returns the creators, oldest loan first, and the links of the posts that have data lent before a time.
func (l Loans) Before(ctx context.Context, before time.Time) (creators []creator.Creator, posts []string, err error) {
	s := l.sweeper(ctx)
	s.view(func(r *Reader) {
		creators, posts = nil, nil
		for key, value := range r.kv.Scan(store.Under(r.key("creator"))) {
			version, due := lentBefore(r, key, value, before)
			if !due || len(creators) > 0 && creators[len(creators)-1].ID == version.ID {
				continue
			}
			if c, _ := r.record(version.ID, versions{}); overdue(c.Lent(), before) {
				creators = append(creators, c)
			}
		}
		for d := range store.Each[deal.Deal](r.kv, store.Under(r.key("deal"))) {
			for _, p := range d.Posts {
				if overdue(p.Figures.Lent(), before) {
					posts = append(posts, p.Link)
				}
			}
		}
	})
	slices.SortStableFunc(creators, func(a, b creator.Creator) int { return a.Lent().Compare(b.Lent()) })
	return creators, posts, s.err
}

// Change replaces some creators that have lent data with what change makes of them as they now stand.
func (l Loans) Change(ctx context.Context, creators []creator.Creator, change func(creator.Creator) creator.Creator) error {
	const atOnce = 200
	for chunk := range slices.Chunk(creators, atOnce) {
		if err := l.DB.Update(ctx, func(tx store.Tx) error {
			w := Write(tx, access.System(l.Tenant))
			var changed []creator.Creator
			for _, was := range chunk {
				if c, _ := w.record(was.ID, versions{}); !c.Lent().IsZero() { // it may have been erased meanwhile
					changed = append(changed, change(c))
				}
			}
			w.AddCreators(changed)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// ChangePosts replaces the figures of each post that has some lent before a time.
func (l Loans) ChangePosts(ctx context.Context, before time.Time, change func(deal.Post) deal.Figures) error {
	s := l.sweeper(ctx)
	sweepTable(s, "deal", func(w *Writer, key store.Key, d deal.Deal) {
		due := false
		for i, p := range d.Posts {
			if overdue(p.Figures.Lent(), before) {
				d.Posts[i].Figures, due = change(p), true
			}
		}
		if due {
			save(w, key, d)
		}
	})
	return s.err
}

// End removes all that was lent before a time. What other sources had said takes its place.
func (l Loans) End(ctx context.Context, before time.Time) error {
	creators, _, err := l.Before(ctx, before)
	if err == nil {
		err = l.Change(ctx, creators, func(c creator.Creator) creator.Creator {
			if overdue(c.Lent(), before) {
				return c.Returned()
			}
			return c
		})
	}
	if err == nil {
		err = l.ChangePosts(ctx, before, func(p deal.Post) deal.Figures { return p.Figures.Returned(before) })
	}
	s := l.sweeper(ctx)
	s.err = err
	s.endCopies(before)
	return s.err
}

// endCopies sees to the copies of lent data: records that later ones have replaced, rounds, reads and findings.
func (s *sweeper) endCopies(before time.Time) {
	s.sweep(store.Under(s.key("creator")), func(w *Writer, key store.Key, value []byte) {
		if c, due := lentBefore(w.Reader, key, value, before); due {
			save(w, key, c.Returned())
		}
	})
	sweepTable(s, "shortlist", func(w *Writer, key store.Key, round campaign.Shortlist) {
		due := false
		for i := range round.Creators {
			if p := &round.Creators[i]; overdue(p.Account.Lent(), before) {
				c, _ := w.Creator(p.Account.ID)
				p.Renew(c)
				due = true
			}
		}
		if due {
			round.Refigured = true
			save(w, key, round)
		}
	})
	sweepTable(s, "bought-read", func(w *Writer, key store.Key, read BoughtRead) {
		if read.Provider == youtube.Name && read.At.Before(before) {
			w.tx.Delete(key)
		}
	})
	sweepTable(s, "schedule", func(w *Writer, key store.Key, schedule Schedule) {
		if len(schedule.Run.Report.Findings) > 0 && schedule.Run.Due.Before(before) {
			schedule.Run.Report.Findings = nil
			save(w, key, schedule)
		}
	})
}
