package wide

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	fakemail "daren/internal/fake/mail"
	"daren/internal/outreach"
	"daren/store"
	"daren/store/backup"
	"daren/store/queue"
	"daren/store/records"
)

func brief(s *seat) (string, []byte) {
	return "brief.txt", []byte(strings.Repeat(s.word+" 面向英国市场，主打影像和续航，六月上线。\n", 30))
}

func roster(s *seat) (string, []byte) {
	sheet := bytes.NewBufferString("name,link,followers\n")
	for range 40 {
		name := s.agency.word()
		fmt.Fprintf(sheet, "%s,https://www.youtube.com/@%s,%d\n", name, strings.ToLower(name), 1000+s.dice.IntN(900_000))
	}
	return "roster.csv", sheet.Bytes()
}

// newQuery keeps a search from being answered by what an earlier seat has bought.
func newQuery(s *seat) { s.token = strconv.Itoa(100 + s.seats) }

func noteLastCard(s *seat) { s.token = string(s.lastCard(s.admin).ID) }

// soldBySample adds a creator whom the sample provider knows, and whose contacts nobody has.
func soldBySample(s *seat) {
	c := s.creator()
	c.Handle, c.Contacts = "sample~"+c.Handle, nil
	s.token = c.Name
	s.edit(func(w *records.Writer, _ store.Tx) { w.AddCreators([]creator.Creator{c}) })
}

func runningJob(s *seat) {
	s.token = s.id()
	s.edit(func(w *records.Writer, _ store.Tx) {
		w.PutProposal(records.Proposal{ID: access.ProposalID(s.token), Requester: s.admin.ID, Scope: access.Staff(), At: s.now, State: records.Running})
	})
}

// mailTroubles puts one mail in doubt, has one bounce, and makes a follow-up by hand due.
func mailTroubles(s *seat) {
	s.edit(func(w *records.Writer, _ store.Tx) {
		change := func(number int, fn func(*outreach.Thread)) {
			t, _ := w.Thread(s.project.ID, s.project.cast[number-1].ID)
			t.Owner = s.admin.ID
			fn(&t)
			w.PutThread(t)
		}
		change(2, func(t *outreach.Thread) { t.Letters[0].State = outreach.Unknown })
		change(4, func(t *outreach.Thread) { t.End(outreach.Undeliverable, s.now) })
		change(8, func(t *outreach.Thread) {
			t.Letters = append(t.Letters, outreach.Letter{Body: letterBody, State: outreach.Waiting, WaitDays: 3, NotBefore: s.past(), Expires: s.now.AddDate(0, 0, 5)})
		})
	})
}

func mailboxDown(s *seat) {
	s.edit(func(w *records.Writer, _ store.Tx) {
		box := w.Mailbox()
		box.Reading = records.Outage{Since: s.now.Add(-time.Hour), Last: s.now, Error: "down for maintenance", Told: true}
		w.PutMailbox(box)
	})
}

func tenReplies(s *seat) {
	for _, p := range s.projects[len(s.customers):][:10] {
		c := p.cast[s.seats%8]
		t := look(s.office, func(db *records.Reader) outreach.Thread {
			t, _ := db.Thread(p.ID, c.ID)
			return t
		})
		s.mailbox.Deliver(fakemail.Letter(c.Contacts[0].Value, "Re: Working together", "Yes, gladly. "+s.word, "In-Reply-To: <"+t.Letters[0].ID+">"))
	}
}

// do queues work as its timer would, and waits for all that follows from it.
func (s *seat) do(work store.Work) {
	s.edit(func(_ *records.Writer, tx store.Tx) { queue.Caused(tx, cause).Enqueue(work) })
	s.settle()
}

func mailRound(s *seat) {
	before := look(s.office, (*records.Reader).Mailbox)
	s.skipped.Add(int64(mailEvery))
	s.await(s.app.Runner.CatchUp)
	if after := look(s.office, (*records.Reader).Mailbox); after.Last != before.Last+10 {
		s.t.Errorf("a round read the inbox from mail %d to mail %d", before.Last, after.Last)
	}
}

// digest gives the seat's admin a digest of all their projects, which has run once.
func digest(s *seat) {
	s.token = s.id()
	s.edit(func(w *records.Writer, tx store.Tx) {
		schedule(w, tx, records.Schedule{ID: s.token, Kind: records.Digest, Member: s.admin.ID, Run: records.Run{Due: s.now}}, s.now.AddDate(0, 0, 2))
	})
}

func runDigest(s *seat) {
	stored := func(db *records.Reader) records.Schedule {
		digest, _ := db.Schedule(s.token)
		return digest
	}
	s.do(tick(look(s.office, stored), time.Time{}))
	if len(look(s.office, stored).Run.Funnels) == 0 {
		s.t.Error("the digest did not run")
	}
}

func failedWork(s *seat) {
	at, lease := time.Now(), s.id()
	s.token = store.Ordinal(at.UnixNano()) + "-" + lease
	s.edit(func(_ *records.Writer, tx store.Tx) {
		failed := queue.Failed{Work: tick(records.Schedule{ID: s.word}, time.Time{}), Reason: "the store was away", At: at}
		store.Save(tx, store.K("queue", "failed", store.Ordinal(at.UnixNano()), lease), failed)
	})
}

// hold marks the agency as restored. It holds no work, since that would stop the deliveries to the other seats.
func hold(s *seat) {
	s.edit(func(_ *records.Writer, tx store.Tx) {
		store.Save(tx, store.K("restore", string(tenant)), records.Restore{Taken: s.now, At: s.now, Held: true})
	})
}

func leaveDoubt(s *seat) {
	s.edit(func(_ *records.Writer, tx store.Tx) {
		store.Save(tx, store.K("doubt", string(tenant), "place", "conversation", "terminal/dm/admin"),
			records.Doubt{Number: 1000, Table: "conversation", Of: []string{"terminal/dm/admin"}})
	})
}

func applyRetention(s *seat) {
	must(s.t, s.app.Config.Retention.Apply(s.t.Context(), s.db, time.Now()))
}

const (
	backupFile     = "daren.backup"
	restoredConfig = "restored.yaml"
)

func writeBackup(s *seat) {
	file, err := os.Create(filepath.Join(s.dir, backupFile))
	must(s.t, err)
	must(s.t, backup.Write(s.t.Context(), s.db, file, time.Now()))
	must(s.t, file.Close())
}

func emptyStore(s *seat) {
	s.token = s.backend.fresh(s.t)
	s.writeConfig(restoredConfig, s.token)
}

func restoreBackup(s *seat) {
	file, err := os.Open(filepath.Join(s.dir, backupFile))
	must(s.t, err)
	defer file.Close()
	db := s.backend.open(s.t, s.token)
	must(s.t, backup.Restore(s.t.Context(), db, file, func(store.Tx, backup.Header) error { return nil }))
	must(s.t, db.Close())
}
