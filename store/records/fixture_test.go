package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/outreach"
	"daren/internal/watch"
	"daren/store"
	"daren/store/backup"
	"daren/store/bolt"
	"daren/store/queue"
)

// strictly fails on a field that today's type would drop.
func strictly[T any](value []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.DisallowUnknownFields()
	return decoder.Decode(new(T))
}

// opaque is for a value that is nothing, an id or bytes.
func opaque([]byte) error { return nil }

func entry(value []byte) error {
	if parts := bytes.SplitN(value, []byte{'\n'}, 3); len(parts) != 3 || !json.Valid(parts[1]) || !json.Valid(parts[2]) {
		return errors.New("it is not a transcript's entry")
	}
	return nil
}

func tableOf(key store.Key) string {
	switch parts := key.Parts(); parts[0] {
	case bookkeeping, "doubt":
		return parts[0] + "/" + parts[2]
	case "bubble":
		return parts[0] + "/" + parts[3]
	case "queue":
		return parts[0] + "/" + parts[1]
	default:
		return parts[0]
	}
}

func knownTables() map[string]func([]byte) error {
	return map[string]func([]byte) error{
		"attachment": opaque, "audit": strictly[AuditEntry], "bar": strictly[Bar], "block": strictly[Block],
		"bought-read": strictly[BoughtRead], "bought-search": strictly[BoughtSearch], "brief": strictly[campaign.BriefVersion],
		"bubble/change": opaque, "bubble/id": strictly[Bubble], "bubble/order": opaque,
		"candidate": strictly[campaign.Candidate], "conversation": strictly[Conversation],
		"creator": strictly[creator.Creator], "creator-batch": strictly[[]creator.ID], "creator-spelling": opaque,
		"customer": strictly[campaign.Customer], "deal": strictly[deal.Deal], "focus": strictly[Focus], "format": strictly[int],
		"former-member": strictly[bool], "group": strictly[Group], "identity": opaque, "import": strictly[Import],
		"last-project": opaque, "lead": strictly[Lead], "listing": strictly[Listing], "member": strictly[access.Member],
		"memory": strictly[Memory], "note": strictly[Note], "pass": strictly[pass], "post": strictly[Post], "post-sent": opaque,
		"prefix": strictly[Prefix], "project": strictly[campaign.Project], "proposal": strictly[Proposal], "proposal-open": opaque,
		"restore": strictly[Restore], "reveal": strictly[time.Time], "schedule": strictly[Schedule],
		"shortlist": strictly[campaign.Shortlist], "spend": strictly[Spend], "stop": strictly[bool], "stop-asked": strictly[Stop],
		"summary": entry, "talk": strictly[Talk], "task": strictly[Task], "tenant": strictly[access.Tenant],
		"thread": strictly[outreach.Thread], "thread-brake": strictly[outreach.Brake], "thread-by": opaque,
		"token": strictly[Token], "transcript": entry, "watch": strictly[watch.Log],

		"bookkeeping/age": strictly[age], "bookkeeping/attached": strictly[time.Time], "bookkeeping/batch": opaque,
		"bookkeeping/edit": strictly[Edit], "bookkeeping/erased": strictly[int64], "bookkeeping/index": strictly[indexHead],
		"bookkeeping/index-chunk": opaque, "bookkeeping/library": strictly[logEntry], "bookkeeping/mail-due": strictly[DueMail],
		"bookkeeping/mailbox":  strictly[Mailbox],
		"bookkeeping/block-of": opaque, "bookkeeping/candidate-of": opaque, "bookkeeping/changes": strictly[[]change],
		"bookkeeping/doubts": strictly[int], "bookkeeping/edition": opaque,

		"doubt/place": strictly[Doubt], "doubt/record": strictly[[]string],

		// A lane is the queue's own, and is read by the test that runs this store's work.
		"queue/due": opaque, "queue/failed": strictly[queue.Failed], "queue/item": strictly[store.Work], "queue/key": opaque,
		"queue/lane": opaque, "queue/rate": strictly[time.Time],
	}
}

func TestEveryFormatOpensWhole(t *testing.T) {
	t.Parallel()
	for format := 1; format <= store.Format; format++ {
		t.Run(strconv.Itoa(format), func(t *testing.T) { opensWhole(t, format) })
	}
}

func opensWhole(t *testing.T, format int) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(fmt.Sprintf("testdata/format%d.backup", format))
	must(err)
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	must(err)
	defer db.Close()
	must(backup.Restore(t.Context(), db, bytes.NewReader(file), func(store.Tx, backup.Header) error { return nil }))

	must(db.View(t.Context(), func(kv store.Reader) error {
		tables, empty := knownTables(), knownTables()
		for key, value := range kv.Scan(store.Under("")) {
			if decode, known := tables[tableOf(key)]; !known {
				t.Errorf("%v is in no table that this test knows", key)
			} else if err := decode(value); err != nil {
				t.Errorf("%v: %v", key, err)
			}
			delete(empty, tableOf(key))
		}
		if format == store.Format && len(empty) > 0 {
			t.Errorf("the newest fixture has nothing in %v", slices.Sorted(maps.Keys(empty)))
		}
		readBack(t, Read(kv, access.System("main")))
		return nil
	}))
}

func readBack(t *testing.T, db *Reader) {
	p, c := db.Projects()[0], db.FindCreators("@quokkazeal")[0]
	d, _ := db.Deal(p.ID, c.ID)
	thread, _ := db.Thread(p.ID, c.ID)
	guest, _ := db.MemberOn(access.Slack, "U0GUEST01")
	for fact, holds := range map[string]bool{
		"project":    db.Label(p) == "Fernway / Trail Phone" && p.Owner == "manager",
		"brief":      db.Brief(p.ID).Version == 2 && db.Brief(p.ID).Budget.Currency() == "USD",
		"creator":    c.Name == "Quokka Zeal" && Addresses(c)[0] == "marsupial@creator.example",
		"round":      len(db.Candidates(p.ID)) == 3 && len(db.Shortlists(p.ID)[0].Creators) == 3,
		"places":     len(db.Places(c)) == 1 && db.Places(c)[0].Project == p.ID,
		"blocks":     len(db.BlocksOf(creator.Creator{ID: db.Blocks()[0].Creator})) == 1,
		"deal":       d.Out() == 1 && d.Terms == "pay Quokka Zeal in June",
		"mail":       thread.Letters[0].State == outreach.Gone && len(thread.Replies) == 1,
		"opt-out":    db.OptedOut(creator.Creator{Platform: creator.YouTube, Handle: "leaving"}) && !db.OptedOut(c),
		"member":     guest.Role == access.Viewer && db.MemberIDUsed("leaver"),
		"audit log":  len(db.AuditLog()) > 20,
		"background": len(db.Schedules()) == 2 && len(db.Failures()) == 1,
	} {
		if !holds {
			t.Errorf("the %s does not read back", fact)
		}
	}
}
