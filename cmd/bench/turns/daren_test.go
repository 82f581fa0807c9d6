package turns

import (
	"context"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/agent"
	"daren/agent/model"
	"daren/bot"
	"daren/cmd/internal/sample"
	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/text"
	"daren/skills"
	"daren/store"
	"daren/store/bolt"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools/gate"
)

const tenant access.TenantID = "main"

// darenSide is the whole path of a message, on a bbolt file that is synced: the inbox, the
// queue, context, the gate, grounding, the trace and the delivery. Only the platform is left out.
type darenSide struct {
	bot.Adapter // what a DM with no files never calls
	db          store.DB
	inbox       bot.Inbox
	replies     map[chat.UserID]chan string
	messages    atomic.Int64
}

func user(conversation int) chat.UserID { return chat.UserID("user" + strconv.Itoa(conversation)) }

func startDaren(tb testing.TB, w *workload, conversations int) *darenSide {
	must := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	ctx, log := tb.Context(), slog.New(slog.NewTextHandler(os.Stderr, nil))
	file, err := bolt.Open(ctx, filepath.Join(tb.TempDir(), "daren.db"))
	must(err)
	db := records.Mirrored(file)
	must(sample.Load(ctx, db, tenant, time.Now()))
	side := &darenSide{db: db, replies: map[chat.UserID]chan string{}}
	must(db.Update(ctx, func(tx store.Tx) error {
		system := records.Write(tx, access.System(tenant))
		system.PutTenant(access.Tenant{ID: tenant, Lang: text.EN})
		for i := range conversations {
			side.replies[user(i)] = make(chan string, 1)
			m := access.Member{Tenant: tenant, ID: access.MemberID(user(i)), Name: "Manager", Role: access.Manager, Lang: text.EN}
			m.Identities = map[access.Surface]chat.UserID{access.Slack: user(i)}
			system.PutMember(m)
			records.Write(tx, m.Caller(access.Staff())).PutFocus("earlier", records.Focus{Project: "sample-mate90"})
		}
		return nil
	}))

	client, err := model.New(log, model.Config{BaseURL: w.url, Name: "m", Stream: new(false)}, nil)
	must(err)
	skillSet, err := skills.Load("")
	must(err)
	runner, tools := queue.NewRunner(db, log, time.Now), gate.New(db, log, time.Now, gate.Timeouts{Read: time.Minute}, w.area())
	side.inbox = bot.New(bot.Config{
		Tenant: tenant, DB: db, Runner: runner, Gate: tools, Log: log, Now: time.Now,
		Limits: bot.InputLimits{MessageBytes: 32 << 10, TurnsPerMinute: 1e6}, Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Agent: agent.New(agent.Config{
			DB: db, Gate: tools, Model: client, Small: client, Skills: skillSet, Log: log, Now: time.Now,
			Limits: agent.Limits{Steps: 12, Replans: 3, Time: time.Minute, HistoryTokens: math.MaxInt32},
		}),
	}).Attach(access.Slack, side)

	var running sync.WaitGroup
	running.Go(func() { runner.Run(ctx) })
	tb.Cleanup(func() {
		running.Wait()
		must(db.Close())
	})
	return side
}

func (d *darenSide) turn(ctx context.Context, conversation int) (string, error) {
	id, from := chat.MessageID(strconv.FormatInt(d.messages.Add(1), 10)), user(conversation)
	if err := d.inbox.Receive(ctx, chat.Message{ID: id, Room: chat.RoomID(from), Direct: true, Sender: from, Text: question}); err != nil {
		return "", err
	}
	select {
	case reply := <-d.replies[from]:
		return reply, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (d *darenSide) Send(_ context.Context, delivery chat.Delivery) (chat.Sent, error) {
	d.replies[delivery.To.User] <- delivery.Post.Body.String()
	return chat.Sent{Room: delivery.To.Room, ID: chat.MessageID(delivery.Key)}, nil
}

func (*darenSide) Limits() bot.Limits { return bot.Limits{} }
