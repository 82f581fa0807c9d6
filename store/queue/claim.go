package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"daren/store"
)

// A head is the first item of a lane, as the index of due times shows it.
type head struct {
	lane  string
	kind  store.Kind
	owner string
}

// claim leases the work that is due, and says how long until more will be.
func (r *Runner) claim(ctx context.Context) (claimed []*Job, pause time.Duration, err error) {
	var heads []head
	err = r.db.View(ctx, func(snapshot store.Reader) error {
		heads, pause = r.due(snapshot)
		heads = r.wanted(snapshot, heads)
		return nil
	})
	if err != nil {
		return nil, pollEvery, err
	}
	if heads = r.admit(heads); len(heads) == 0 {
		return nil, pause, nil
	}
	err = r.db.Update(ctx, func(tx store.Tx) error {
		claimed = claimed[:0]
		now := r.now()
		for _, h := range heads {
			// Another replica may have taken the item, or finished it.
			if l, found := store.Load[lane](tx, key("lane", h.lane)); found && l.Kind == h.kind && l.Due <= nanos(now) {
				job := r.lease(tx, l, now)
				job.owner = h.owner
				claimed = append(claimed, job)
			}
		}
		return nil
	})
	if err != nil {
		return nil, pollEvery, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, job := range claimed {
		r.running[job.Lane] = job
	}
	return claimed, pause, nil
}

func (r *Runner) due(snapshot store.Reader) (heads []head, pause time.Duration) {
	now := nanos(r.now())
	for k, kind := range snapshot.Scan(store.Under(key("due"))) {
		parts := k.Parts()
		if at := store.ParseOrdinal(parts[2]); at > now {
			return heads, min(pollEvery, time.Duration(at-now))
		}
		if _, handled := r.handlers[store.Kind(kind)]; handled {
			heads = append(heads, head{parts[3], store.Kind(kind), r.owner(snapshot, parts[3], store.Kind(kind))})
		}
	}
	return heads, pollEvery
}

// owner returns whose work comes first in a lane. A lane that waits is read once.
func (r *Runner) owner(snapshot store.Reader, name string, kind store.Kind) string {
	ownerOf := r.handlers[kind].Owner
	if waiting, known := r.line[name]; known || ownerOf == nil {
		return waiting.owner
	}
	l, _ := store.Load[lane](snapshot, key("lane", name))
	first, _ := store.Load[store.Work](snapshot, l.itemKey(l.Head))
	return ownerOf(first)
}

// A line says how many times each lane has been passed over for want of a
// worker. The index sorts immediate work by its lane's name, so without it a
// busy lane would starve those that sort after it, and all retries.
type line map[string]waiter

type waiter struct {
	passed int
	owner  string
}

// A share is one owner's part of the workers of a kind.
type share struct {
	kind  store.Kind
	owner string
}

// shares is how many owners it takes to keep all the workers of a kind busy.
const shares = 8

// admit returns the heads for which there are workers, longest waiting first.
func (r *Runner) admit(heads []head) (admitted []head) {
	slices.SortStableFunc(heads, func(a, b head) int { return cmp.Compare(r.line[b.lane].passed, r.line[a.lane].passed) })
	r.mu.Lock()
	defer r.mu.Unlock()
	busy, held := map[store.Kind]int{}, map[share]int{}
	for _, job := range r.running {
		busy[job.Kind]++
		held[share{job.Kind, job.owner}]++
	}
	waiting := line{}
	for _, h := range heads {
		switch workers, own := r.handlers[h.kind].Workers, (share{h.kind, h.owner}); {
		case r.running[h.lane] != nil:
		case busy[h.kind] < workers && (h.owner == "" || held[own]*shares < workers):
			busy[h.kind]++
			held[own]++
			admitted = append(admitted, h)
		default:
			waiting[h.lane] = waiter{r.line[h.lane].passed + 1, h.owner}
		}
	}
	r.line = waiting
	return admitted
}

func (r *Runner) lease(tx store.Tx, l lane, now time.Time) *Job {
	job := &Job{Since: l.Began, db: r.db}
	job.Work, _ = store.Load[store.Work](tx, l.itemKey(l.Head))
	if l.Lease != "" {
		l.Crashes++
	}
	if l.Began.IsZero() {
		l.Began = now
	}
	l.Lease = rand.Text()
	l.reschedule(tx, now.Add(leaseTime))
	job.lane = l
	return job
}

func (r *Runner) keepLeases(ctx context.Context) {
	for {
		select {
		case <-time.After(leaseTime / 3):
			r.renew(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (r *Runner) renew(ctx context.Context) {
	r.mu.Lock()
	jobs := slices.Collect(maps.Values(r.running))
	r.mu.Unlock()
	err := r.db.Update(ctx, func(tx store.Tx) error {
		for _, job := range jobs {
			if l, _ := store.Load[lane](tx, key("lane", job.Lane)); l.Lease == job.lane.Lease {
				l.reschedule(tx, r.now().Add(leaseTime))
			}
		}
		return nil
	})
	if err != nil && ctx.Err() == nil {
		r.log.Error("renew leases", "err", err)
	}
}
