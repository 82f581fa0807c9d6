package outreach

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"daren/internal/access"
	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/internal/text"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// A Postman moves one agency's mail. It works in rounds, all in one lane of the
// queue: read the inbox, send a batch of what is due, and wait.
type Postman struct {
	Tenant  access.TenantID
	Mailbox Mailbox
	DB      store.DB
	Ask     tools.Ask
	Log     *slog.Logger
	Now     func() time.Time
}

const (
	// outageWait spaces the calls to a failing server, which may lock an account that keeps trying a wrong password.
	outageWait = 15 * time.Minute
	// outagePatience is how long a server fails before the admins hear of it.
	outagePatience = 30 * time.Minute
)

func roundKind(tenant access.TenantID) store.Kind   { return store.Kind("mail-round/" + tenant) }
func sendKind(tenant access.TenantID) store.Kind    { return store.Kind("mail-send/" + tenant) }
func readingKind(tenant access.TenantID) store.Kind { return store.Kind("mail-reading/" + tenant) }

func (p *Postman) lane() string { return "mailbox/" + string(p.Tenant) }

// Handle makes a runner do the postman's work.
func (p *Postman) Handle(runner *queue.Runner) {
	runner.Handle(roundKind(p.Tenant), queue.Handler{Run: p.round, GiveUp: func(tx store.Tx, _ store.Work, _ error) error {
		p.nextRound(p.env(tx), outageWait)
		return nil
	}})
	runner.Handle(sendKind(p.Tenant), queue.Handler{Run: p.send, GiveUp: p.sendGivenUp})
	runner.Handle(readingKind(p.Tenant), queue.Handler{Run: p.readReply, GiveUp: p.readingGivenUp, Workers: 4})
}

// Start queues the first round, unless the store has one waiting.
func (p *Postman) Start(ctx context.Context) error {
	return p.DB.Update(ctx, func(tx store.Tx) error {
		if len(queue.Waiting(tx, roundKind(p.Tenant))) == 0 {
			p.nextRound(p.env(tx), 0)
		}
		return nil
	})
}

// env returns the environment in which the postman keeps the books.
func (p *Postman) env(tx store.Tx) *tools.Env {
	return tools.NewEnv(tools.Request{Caller: access.System(p.Tenant), Now: p.Now().UTC()}, tx, "")
}

func (p *Postman) view(ctx context.Context, fn func(*records.Reader)) error {
	return p.DB.View(ctx, func(snapshot store.Reader) error {
		fn(records.Read(snapshot, access.System(p.Tenant)))
		return nil
	})
}

func (p *Postman) nextRound(env *tools.Env, wait time.Duration) {
	env.Enqueue(store.Work{Kind: roundKind(p.Tenant), Body: tools.JSON(tools.None{}), Lane: p.lane(), Due: env.Now.Add(wait)})
}

// round commits what it has read together with the cursor, so a crash loses no mail and repeats none.
func (p *Postman) round(ctx context.Context, job *queue.Job) error {
	var last records.Mailbox
	if err := p.view(ctx, func(db *records.Reader) { last = db.Mailbox() }); err != nil {
		return err
	}
	began := p.Now().UTC()
	page, failure := p.Mailbox.Read(ctx, mail.Cursor{Validity: last.Validity, Last: last.Last}, cmp.Or(last.Read, began))
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failure != nil {
		p.Log.Warn("read the inbox", "err", failure)
	}
	return job.Finish(ctx, func(tx store.Tx) error {
		env, wait := p.env(tx), p.Mailbox.Every
		for _, in := range page.Mails {
			p.receive(env, tx, in)
		}
		box := env.DB.Mailbox()
		if box.Reading = outage(env, box.Reading, failure); failure != nil {
			wait = max(wait, outageWait)
		} else {
			box.Validity, box.Last = page.Cursor.Validity, page.Cursor.Last
		}
		if page.More {
			wait = 0
		} else if failure == nil {
			box.Read = began
		}
		if env.DB.PutMailbox(box); !page.More {
			p.dispatch(env, box)
		}
		p.nextRound(env, wait)
		return nil
	})
}

// outage returns a server's record after one more call, and tells the admins once of a failure that lasts.
func outage(env *tools.Env, o records.Outage, failure error) records.Outage {
	if failure == nil {
		return records.Outage{}
	}
	const longest = 300
	o.Since, o.Last, o.Error = cmp.Or(o.Since, env.Now), env.Now, text.Clip(text.Clean(failure.Error()), longest)
	if !o.Told && o.Last.Sub(o.Since) >= outagePatience {
		o.Told = true
		for _, admin := range admins(env.DB.Reader) {
			env.Announce(tools.Announcement{As: admin, Call: call(mailboxTool, tools.None{})}, time.Time{})
		}
	}
	return o
}

// dispatch queues the next batch. Each send judges for itself again, when its turn comes.
func (p *Postman) dispatch(env *tools.Env, box records.Mailbox) {
	if env.Now.Sub(box.Sending.Last) < outageWait || env.DB.Restore().Held {
		return
	}
	room, open := min(p.Mailbox.Batch, p.allowance(env, &box)), map[outreach.Hours]bool{}
	for due := range env.DB.DueMails(env.Now) {
		if _, known := open[due.Hours]; !known {
			open[due.Hours] = due.Hours.Open(env.Now)
		}
		if !due.Answer {
			if room == 0 || !open[due.Hours] {
				continue
			}
			room--
		}
		work := sendWork(p.Tenant, due.Letter)
		work.Lane = p.lane()
		env.Enqueue(work)
	}
}

// freshness is how long after the inbox was read it may be trusted to hold no reply or opt-out.
const freshness = 10 * time.Minute

// allowance returns how many more first mails and follow-ups may leave now. It starts the count of a new day.
func (p *Postman) allowance(env *tools.Env, box *records.Mailbox) int {
	if today := agencyHours(env.DB.Reader).Local(env.Now).Format(time.DateOnly); box.Day != today {
		box.Day, box.Sent = today, 0
	}
	if env.Now.Sub(box.Read) > freshness || box.Reading != (records.Outage{}) || env.Now.Sub(box.Sending.Last) < outageWait {
		return 0
	}
	return max(0, p.Mailbox.DailyCap-box.Sent)
}
