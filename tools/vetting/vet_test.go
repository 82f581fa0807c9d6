package vetting_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"daren/internal/campaign"
	"daren/internal/fake/mishap"
	fakenox "daren/internal/fake/nox"
	faketube "daren/internal/fake/youtube"
	"daren/internal/outreach"
	"daren/internal/provider"
	"daren/internal/youtube"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

const three = `{"creators":["Otter","Heron","Lynx"]}`

func TestVettingGivesVerdictsWithReasonsAndWhatWasNotChecked(t *testing.T) {
	o := newOffice(t)
	o.nox.SetPrice("creator_audience", 1.5)
	const args = `{"creators":["Otter","Heron","Lynx","Wren","水獭君"]}`
	shows(t, o.preview("vet_creators", args), "audience 1.5 credits ×4 · recent posts 1 credit ×4 · past deals 1 credit ×4",
		"Costs up to 14 credits", "Balance 1,000 credits · 500 credits left today", "NoxInfluencer cannot look this up")
	o.books(0, 0)

	receipt := o.approve("vet_creators", args)
	verdicts(t, receipt, tools.OK, "Otter clear, Heron unfit, Lynx risky, Wren incomplete, 水獭君 incomplete")
	shows(t, receipt, "Vetting done · 14 credits charged",
		"91% real followers · 62% of the audience in the target market · 1 known sponsor, no competitor · posts regularly · estimated fee",
		"42% real followers",
		"12% of the audience in the target market · sponsored by the competitor Samsung Mobile (date unknown) · no post for 75 days",
		"not checked: fake followers, audience fit, competitors, activity\n",
		"only recorded lists and outreach")
	o.books(14, 14)
	shows(t, o.press(receipt.View, "Add ticked", true, 0), "Added 1 candidate")
}

func TestReadsAreKeptWithTheirDate(t *testing.T) {
	o := newOffice(t)
	o.approve("add_candidates", `{"creators":["Otter"]}`)
	o.approve("vet_creators", `{}`)
	o.Advance(20 * 24 * time.Hour)
	again := o.preview("vet_creators", `{}`)
	verdicts(t, again, tools.OK, "Otter clear")
	shows(t, again, "Nothing was charged", "From NoxInfluencer, read on or after Mar 1")
	shows(t, o.preview("vet_creators", `{"creators":["Otter","Heron"]}`), "Costs up to 3 credits", "already known, at no cost")
	o.books(3, 3)

	o.Advance(10 * 24 * time.Hour)
	shows(t, o.preview("vet_creators", `{}`), "Costs up to 3 credits")
	shows(t, o.press(again.View, "Reject", true, 0), "Otter")
	shows(t, o.preview("vet_creators", `{}`), "nobody to look up")
}

func TestTheAgencysOwnRecordsAreCheckedForFree(t *testing.T) {
	o := newOffice(t)
	o.Write(func(w *records.Writer) {
		w.PutProject(campaign.Project{ID: "watch", Customer: tooltest.Customer, Name: "Watch 7", Owner: "manager2"})
	})
	o.Confirm("manager2", "add_candidates", `{"project":"Watch 7","creators":["Otter"]}`)
	o.approve("block_creators", `{"creators":["Wren"],"customer":"华为"}`)
	const args = `{"project":"Mate 90","creators":["Otter","Wren"]}`
	shows(t, o.preview("vet_creators", args), "Costs up to 3 credits", "on the customer's block list, so nothing is bought")
	receipt := o.approve("vet_creators", args)
	verdicts(t, receipt, tools.OK, "Otter risky, Wren unfit")
	shows(t, receipt, "manager2 also has them in 华为 / Watch 7")

	o.Advance(31 * 24 * time.Hour)
	free := o.preview("vet_creators", `{"project":"Mate 90","creators":["Otter"],"source":"library"}`)
	verdicts(t, free, tools.OK, "Otter incomplete")
	shows(t, free, "only the agency's own records were checked")
}

func TestOutreachInOtherProjectsAndOptOutsAreChecked(t *testing.T) {
	o := newOffice(t)
	o.Write(func(w *records.Writer) {
		w.PutProject(campaign.Project{ID: "watch", Customer: tooltest.Customer, Name: "Watch 7", Owner: "admin", Closed: true})
		for name, project := range map[string]campaign.ProjectID{"Otter": "watch", "Heron": tooltest.Project} {
			w.PutThread(outreach.Thread{Project: project, Creator: w.FindCreators(name)[0].ID, Attempts: []outreach.Attempt{{By: "manager2", At: o.Now()}}})
		}
		w.PutBar(w.FindCreators("Lynx")[0], nil, records.Bar{Why: outreach.AskedToStop})
	})
	const args = `{"creators":["Otter","Heron","Lynx"],"source":"library"}`
	card := o.preview("vet_creators", args)
	verdicts(t, card, tools.OK, "Otter risky, Heron incomplete, Lynx unfit")
	shows(t, card, "manager2 contacted them for 华为 / Watch 7 on Mar 1", "do-not-contact")
	o.Advance(31 * 24 * time.Hour)
	verdicts(t, o.preview("vet_creators", args), tools.OK, "Otter incomplete, Heron incomplete, Lynx unfit")
}

func TestAPriceThatRisesDuringAJobTakesANewCard(t *testing.T) {
	o := newOffice(t)
	job := o.holdAt(three)
	o.nox.SetPrice("creator_cooperation", 4)
	o.Advance(time.Minute)
	receipt := job.end()
	shows(t, receipt, "5 credits charged", "has raised its price")
	o.books(5, 5)
	shows(t, o.press(receipt.View, "Price what is missing", false), "Costs up to 10 credits")
}

func TestAPriceThatCannotBeCheckedCostsNothing(t *testing.T) {
	o := newOffice(t)
	job := o.holdAt(`{"creators":["Otter","Heron"]}`)
	o.nox.Next("pricing", fakenox.Data(`[]`))
	o.Advance(time.Minute)
	verdicts(t, job.end(), tools.Partial, "Otter clear, Heron unfit")
	o.books(5, 5)
}

func TestYouTubeChecksActivityForNoCredits(t *testing.T) {
	server := faketube.Start(t, faketube.Channel{Title: "Otter", Handle: "otter", Subscribers: 324_000, Videos: []faketube.Video{{Published: weekly(100)[0], Views: 8000}}})
	o := newOffice(t, youtube.New(youtube.Config{Endpoint: provider.Endpoint{APIKey: faketube.Key, BaseURL: server.URL()}}, time.Now))
	const args = `{"creators":["Otter"],"source":"youtube"}`
	shows(t, o.preview("vet_creators", args), "YouTube API has no price for: audience, past deals")
	shows(t, o.approve("vet_creators", args), "Nothing was charged", "324K followers", "no post for 100 days · not checked: fake followers")
	shows(t, o.preview("vet_creators", `{"creators":["Otter"]}`), "Costs up to 2 credits")
	if server.Calls("search") > 0 {
		t.Error("a read used a search")
	}
}

func TestStopKeepsWhatWasReadAndFreesTheRest(t *testing.T) {
	o := newOffice(t)
	job := o.holdAt(three)
	shows(t, tools.Result{View: job.card}, "Vetting… 1 of 3", "3 credits so far, of up to 9 credits", "Otter · no risk found")
	shows(t, o.preview("vet_creators", `{"creators":["Lynx"]}`), "manager is buying the same data")
	shows(t, o.preview("list_spend", `{}`), "up to 6 credits under way")
	stop := job.card.Offers[0].Call
	if refused := o.Confirm("viewer", stop.Tool, string(stop.Args)); refused.Status != tools.Failed {
		t.Errorf("a viewer's stop is %s", refused.Status)
	}
	o.press(job.card, "Stop", true)

	receipt := job.end()
	verdicts(t, receipt, tools.Partial, "Otter clear, Heron unfit, Lynx incomplete")
	shows(t, receipt, "Vetting stopped · 4 credits charged")
	o.books(4, 4)
	shows(t, o.press(job.card, "Stop", true), "already ended")
	shows(t, o.press(receipt.View, "Price what is missing", false), "Costs up to 5 credits")
}

func TestAJobDoesNotOutliveItsConfirmation(t *testing.T) {
	o := newOffice(t)
	job := o.holdAt(three)
	o.Advance(records.ProposalLife + time.Minute)
	shows(t, job.end(), "Vetting stopped")
	o.books(4, 4)
}

func TestAfterACrashOneReadIsInDoubtAndTheRestGoOn(t *testing.T) {
	o := newOffice(t)
	job := o.holdAt(three)

	// A new process takes over the lease, so the held call's answer can never commit.
	later := mishap.NewHold(t)
	o.nox.Next("audience", later.Wait)
	successor := queue.NewRunner(o.DB, slog.New(slog.DiscardHandler), o.Now)
	o.Gate.Handle(successor)
	if err := successor.Reclaim(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { successor.Run(ctx) })
	<-later.Arrived
	stop()
	later.Release()
	running.Wait()

	receipt := job.end()
	verdicts(t, receipt, tools.Partial, "Otter clear, Heron incomplete, Lynx risky")
	shows(t, receipt, "8 credits charged", "Possibly charged, up to 1 credit; not retried", "In doubt: Heron audience")
	if o.books(9, 9); o.nox.Calls("audience") != 3 {
		t.Errorf("three audiences took %d calls", o.nox.Calls("audience"))
	}
}

func TestAJobAnswersEachTrouble(t *testing.T) {
	limited := fakenox.Refuse("RATE_LIMITED")
	for name, c := range map[string]struct {
		audience         []mishap.Mishap
		status           tools.Status
		says             string
		calls            int // of the audience
		charged, counted float64
	}{
		"a rate limit is waited out": {[]mishap.Mishap{limited, limited}, tools.OK, "Vetting done · 9 credits charged", 5, 9, 9},
		"but not for ever":           {[]mishap.Mishap{limited, limited, limited, limited}, tools.Failed, "Try again in a minute", 4, 0, 0},
		"a bad key ends it":          {[]mishap.Mishap{fakenox.Refuse("INVALID_API_KEY")}, tools.Failed, "Vetting failed · Nothing was charged", 1, 0, 0},
		"so does an empty balance":   {[]mishap.Mishap{mishap.None, fakenox.Refuse("INSUFFICIENT_CREDIT")}, tools.Partial, "top it up", 2, 3, 3},
		"a plan limit ends one read": {[]mishap.Mishap{fakenox.Refuse("SCOPE_REQUIRED")}, tools.Partial, "upgrade", 1, 6, 6},
		"a refusal skips a creator":  {[]mishap.Mishap{fakenox.Refuse("INVALID_REQUEST")}, tools.Partial, "check the profile link", 3, 6, 6},
		"a lost reply is in doubt":   {[]mishap.Mishap{mishap.HangUp}, tools.Partial, "In doubt: Otter audience", 3, 9, 9},
		"two end that kind of read":  {[]mishap.Mishap{fakenox.Data(`{}`), mishap.HangUp}, tools.Partial, "Possibly charged, up to 2 credits", 2, 7, 8},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			o.nox.Next("audience", c.audience...)
			receipt := o.approve("vet_creators", three)
			shows(t, receipt, c.says)
			o.books(c.charged, c.counted)
			if receipt.Status != c.status || o.nox.Calls("audience") != c.calls {
				t.Errorf("%s after %d calls, want %s after %d", receipt.Status, o.nox.Calls("audience"), c.status, c.calls)
			}
		})
	}
}
