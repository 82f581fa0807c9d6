package records

import (
	"reflect"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/outreach"
	"daren/store"
)

// inWriter runs a test in one transaction of a new store.
func inWriter(t *testing.T, test func(*Writer)) {
	t.Helper()
	if err := replicas(t)[0].Update(t.Context(), func(tx store.Tx) error {
		test(Write(tx, access.System("main")))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func wantIDs[T any, ID ~string](t *testing.T, got []T, id func(T) ID, want ...ID) {
	t.Helper()
	var ids []ID
	for _, record := range got {
		ids = append(ids, id(record))
	}
	if !reflect.DeepEqual(ids, want) {
		t.Errorf("got %v, want %v", ids, want)
	}
}

func TestAMentionInAnotherFieldIsNoMatch(t *testing.T) {
	t.Parallel()
	inWriter(t, func(w *Writer) {
		const customer = `a<"&客>` // which JSON spells otherwise
		w.PutMember(access.Member{ID: "admin", Name: customer, Role: access.Viewer})
		w.PutMember(access.Member{ID: "boss", Role: access.Admin})
		w.PutMember(access.Member{ID: "theirs", Role: access.Client, Customer: customer})
		w.PutMember(access.Member{ID: "others", Name: customer, Role: access.Client, Customer: "b"})
		memberID := func(m access.Member) access.MemberID { return m.ID }
		wantIDs(t, w.Admins(), memberID, "boss")
		wantIDs(t, w.ClientsOf(customer), memberID, "theirs")

		now := time.Now()
		w.PutSchedule(Schedule{ID: "own", Member: "boss", Next: now.Add(time.Hour)})
		w.PutSchedule(Schedule{ID: "shared", Member: "admin", Project: "1", Next: now})
		w.PutSchedule(Schedule{ID: "about them", Member: "admin", Text: "boss"})
		w.PutSchedule(Schedule{ID: "elsewhere", Member: "admin", Project: "2", Text: "1"})
		wantIDs(t, w.SchedulesOf("boss", "1", ""), func(s Schedule) string { return s.ID }, "shared", "own")

		w.PutGroup(GroupID{access.Slack, "bound"}, Group{Customer: customer})
		w.PutGroup(GroupID{access.Slack, "pinned"}, Group{Project: customer})
		wantIDs(t, w.RoomsOf(customer), func(p Place) string { return string(p.To.Room) }, "bound")
	})
}

func TestAllOpenProposalsLeavesOutTheDecidedAndTheExpired(t *testing.T) {
	t.Parallel()
	inWriter(t, func(w *Writer) {
		now := time.Now()
		w.PutProposal(Proposal{ID: "older", Requester: "ann", State: Open, At: now.Add(-time.Hour)})
		w.PutProposal(Proposal{ID: "newer", Requester: "ann", State: Open, At: now})
		w.PutProposal(Proposal{ID: "another's", Requester: "bo", State: Open, At: now.Add(-ProposalLife)})
		w.PutProposal(Proposal{ID: "expired", Requester: "bo", State: Open, At: now.Add(-ProposalLife - 1)})
		w.PutProposal(Proposal{ID: "decided", Requester: "bo", State: Applied, At: now})
		wantIDs(t, w.AllOpenProposals(now), func(p Proposal) access.ProposalID { return p.ID }, "newer", "older", "another's")
	})
}

func TestEachThreadHasItsOwnBrake(t *testing.T) {
	t.Parallel()
	inWriter(t, func(w *Writer) {
		for _, project := range []campaign.ProjectID{"1", "2"} {
			w.PutThread(outreach.Thread{Project: project, Creator: "a"})
			w.PutThread(outreach.Thread{Project: project, Creator: "b"})
		}
		w.StopOutreach("2", "b", time.Now())
		for thread := range w.threads() {
			if stopped := thread.Project == "2" && thread.Creator == "b"; thread.Brake.Final != stopped {
				t.Errorf("%s in %s has the brake %v", thread.Creator, thread.Project, thread.Brake)
			}
		}
		if threads := w.Threads("2"); len(threads) != 2 || threads[0].Brake.On() || !threads[1].Brake.On() {
			t.Errorf("got %+v", threads)
		}
	})
}

func TestACreatorsEntriesAreFoundUnderEachIDWhileTheyLast(t *testing.T) {
	t.Parallel()
	inWriter(t, func(w *Writer) {
		c, now := creator.Creator{ID: "new", Formerly: []creator.ID{"old"}}, time.Now()
		w.PutCandidate(campaign.Candidate{Project: "1", Creator: "new", Added: now.Add(-time.Hour)})
		w.PutCandidate(campaign.Candidate{Project: "2", Creator: "old", Added: now})
		w.PutCandidate(campaign.Candidate{Project: "3", Creator: "newer"})
		w.EditCandidate(campaign.Candidate{Project: "3", Creator: "new"})
		w.Undo("3", "", Edit{Creator: "new"})
		wantIDs(t, w.Places(c), func(c campaign.Candidate) campaign.ProjectID { return c.Project }, "2", "1")

		for _, b := range []Block{{Creator: "new", Customer: "a"}, {Creator: "new", Customer: "lifted"}, {Creator: "old"}, {Creator: "newer"}} {
			w.PutBlock(b)
		}
		w.DeleteBlock(Block{Creator: "new", Customer: "lifted"})
		wantIDs(t, w.BlocksOf(c), func(b Block) access.CustomerID { return b.Customer }, "", "a")

		if client := w.AsClient("a"); len(client.Places(c))+len(client.BlocksOf(c)) > 0 {
			t.Error("a client's room reads them")
		}
	})
}
