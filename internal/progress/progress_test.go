package progress_test

import (
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/outreach"
	"daren/internal/progress"
	"daren/internal/text"
)

func TestOnlyThoseWhoCanBeBookedWaitForADeal(t *testing.T) {
	now := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	books := progress.Books{NameOf: func(access.MemberID) string { return "Amy" }}
	for id, happen := range map[creator.ID]func(*outreach.Thread){
		"untouched": func(*outreach.Thread) {},
		"contacted": func(t *outreach.Thread) { t.Log(outreach.Attempt{At: now}) },
		"opted out": func(t *outreach.Thread) { t.End(outreach.AskedToStop, now) },
		"declined": func(t *outreach.Thread) {
			t.Receive(outreach.Reply{Key: "r", At: now, Reading: outreach.Reading{Class: outreach.Declined}})
		},
	} {
		thread := outreach.Thread{Creator: id}
		happen(&thread)
		books.Threads = append(books.Threads, thread)
		books.Candidates = append(books.Candidates, campaign.Candidate{Creator: id, Selection: campaign.ClientApproved})
	}
	if got, want := books.At(now).SayWaiting(text.EN), "Amy (1 to book) · creators (1 to reply)"; got != want {
		t.Errorf("waiting on %q, want %q", got, want)
	}
}
