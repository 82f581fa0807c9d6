package sourcing_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"daren/internal/fake/mishap"
	fakenox "daren/internal/fake/nox"
	faketube "daren/internal/fake/youtube"
	"daren/internal/nox"
	"daren/internal/provider"
	"daren/internal/youtube"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

// withNox returns a stocked agency whose provider has six creators that fit the brief.
func withNox(t *testing.T) (*tooltest.Agency, *fakenox.Server) {
	t.Parallel()
	var creators []fakenox.Creator
	for _, name := range []string{"Puffin", "Marten", "Ibex", "Newt", "Stoat", "Tapir"} {
		creators = append(creators, fakenox.Creator{Name: name, Handle: name, Country: "GB", Tags: []string{"tech"}, Followers: 200_000})
	}
	server := fakenox.Start(t, creators...)
	return stocked(t, noxClient(server)), server
}

func noxClient(server *fakenox.Server) *nox.Client {
	return nox.New(nox.Config{Endpoint: provider.Endpoint{APIKey: fakenox.Key, BaseURL: server.URL()}, RequestsPerMinute: 60_000}, time.Now)
}

func spent(a *tooltest.Agency) (cost provider.Cost) {
	a.Read(func(r *records.Reader) {
		for _, s := range r.Spends() {
			cost = cost.Plus(s.Counted())
		}
	})
	return cost
}

func setBudgets(a *tooltest.Agency, daily, forProject int) {
	a.Write(func(w *records.Writer) {
		tenant := w.Tenant()
		tenant.Policy.DailyCredits = daily
		w.PutTenant(tenant)
		project, _ := w.Project(tooltest.Project)
		project.Credits = forProject
		w.PutProject(project)
	})
}

// offer stores a card for a search, as a chat would, and returns a click on its approving button.
func offer(t *testing.T, a *tooltest.Agency, args string) (approve func() records.Proposal) {
	t.Helper()
	actor := gate.Actor{Member: a.Member("manager"), Scope: a.Member("manager").Scope()}
	step := a.Gate.Step(t.Context(), actor, a.Focus, []gate.Call{{Tool: "search_creators", Args: json.RawMessage(args)}})
	if step.Draft.Proposal == nil {
		t.Fatalf("no card for %s: %s", args, step.Results[0].Reason)
	}
	if err := a.DB.Update(t.Context(), func(tx store.Tx) error {
		a.Gate.Store(tx, actor, step.Draft)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return func() (p records.Proposal) {
		if err := gate.Retrying(func() error {
			decision, err := a.Gate.Decide(t.Context(), actor.Member, step.Draft.Proposal.ID, true)
			if err != nil {
				return err
			}
			return a.DB.Update(t.Context(), func(tx store.Tx) (err error) {
				p, err = decision.Commit(tx)
				return err
			})
		}); err != nil {
			t.Error(err)
		}
		return p
	}
}

func TestAPaidSearchShowsItsMostFirstAndItsRealCostAfter(t *testing.T) {
	a, server := withNox(t)
	server.SetBalance(860)
	setBudgets(a, 500, 200)
	const args = `{"source":"nox","limit":9}`
	shows(t, a.Call("manager", "search_creators", args), "Keywords: tech", "up to 4.5 credits (0.5 credits each)",
		"Balance 860 credits · 200 credits left for this project", "unlocking a name and link costs another 1 credit")
	if refused := a.Confirm("viewer", "search_creators", args); refused.Status != tools.Failed || server.Calls("search") > 0 {
		t.Fatalf("a preview or a viewer spent credits: %+v", refused)
	}

	receipt := a.Confirm("manager", "search_creators", args)
	shows(t, receipt, "6 returned · 3 credits charged", "1 P***n · United Kingdom · 200K followers")
	if server.Charged() != 3 || spent(a).Credits != provider.Whole(3) {
		t.Errorf("the provider charged %v, and the books say %v", server.Charged(), spent(a))
	}
	if len(receipt.View.Offers) != 1 || button(t, receipt, "Unlock the ticked") == "" {
		t.Errorf("masked rows offer %+v", receipt.View.Offers)
	}
	finds(t, a, `{"query":"P***n","use_brief":false}`, "")
	shows(t, a.Call("manager", "add_candidates", `{"creators":["1"]}`), "masked search row")
}

func TestARepeatedSearchIsFreeAndALongerOneBuysOnlyTheRest(t *testing.T) {
	a, server := withNox(t)
	first := a.Confirm("manager", "search_creators", `{"source":"nox","limit":2}`)
	a.Advance(48 * time.Hour)
	server.Next("quota", fakenox.Refuse("INVALID_API_KEY"))
	again := a.Call("manager2", "search_creators", `{"source":"nox","limit":2}`)
	shows(t, again, "Searched before · no charge", "From NoxInfluencer, Mar 1")
	if got := names(t, again); got != "P***n, M***n" || again.Quiet || server.Calls("search") != 1 {
		t.Errorf("the repeat listed %q after %d searches", got, server.Calls("search"))
	}

	more := button(t, first, "Find 2 more")
	shows(t, a.Call("manager", "search_creators", more), "up to 1 credit ", "The first 2 are already bought")
	if got := names(t, a.Confirm("manager", "search_creators", more)); got != "P***n, M***n, I***x, N***t" || server.Charged() != 2 {
		t.Errorf("listed %q for %v credits in all", got, server.Charged())
	}

	a.Advance(records.SearchLife)
	if stale := a.Call("manager", "search_creators", more); stale.Status != tools.NeedsConfirmation {
		t.Errorf("a search of over a week ago was served again: %s", stale.View)
	}
}

func TestEachFailureSaysWhatNextAndWhatItCost(t *testing.T) {
	const free, unsure = "Nothing was charged", "Possibly charged, up to 2 credits; not retried"
	for name, c := range map[string]struct {
		mishap     mishap.Mishap
		says, cost string
	}{
		"bad key":    {fakenox.Refuse("INVALID_API_KEY"), "replace api_key", free},
		"no credit":  {fakenox.Refuse("INSUFFICIENT_CREDIT"), "top it up; the library is still free. It adds: Top up to go on · https://www.noxinfluencer.com/skills/billing", free},
		"plan":       {fakenox.Refuse("SCOPE_REQUIRED"), "upgrade", free},
		"rate":       {fakenox.Refuse("RATE_LIMITED"), "Try again in a minute", free},
		"cut off":    {mishap.HangUp, "timed out or was cut off", unsure},
		"gateway":    {mishap.Reply(http.StatusForbidden, "<html>"+fakenox.Key), "a fault of its own", unsure},
		"unreadable": {fakenox.Data(`{"rows":[]}`), "could not be read", unsure},
	} {
		t.Run(name, func(t *testing.T) {
			a, server := withNox(t)
			server.Next("search", c.mishap)
			result := a.Confirm("manager", "search_creators", `{"source":"nox","limit":4}`)
			shows(t, result, c.says, c.cost)
			hides(t, result, fakenox.Key)
			if result.Status != tools.Failed || server.Calls("search") != 1 || spent(a).IsZero() != (c.cost == free) {
				t.Errorf("%s after %d calls, with %v on the books", result.Status, server.Calls("search"), spent(a))
			}
			if retry := a.Call("manager", "search_creators", button(t, result, "Search again")); retry.Status != tools.NeedsConfirmation {
				t.Errorf("trying again is %s, want a new card", retry.Status)
			}
		})
	}
}

// impatient ends a search's context once the server holds the call, as the gate's time limit would.
type impatient struct {
	*nox.Client
	hold *mishap.Hold
}

func (p impatient) Search(ctx context.Context, q provider.Query, limit int, from provider.Cursor) (provider.Page, error) {
	ctx, expire := context.WithCancelCause(ctx)
	var timer sync.WaitGroup
	defer timer.Wait()
	timer.Go(func() {
		<-p.hold.Arrived
		expire(context.DeadlineExceeded)
	})
	return p.Client.Search(ctx, q, limit, from)
}

func TestASearchThatTimesOutIsPossiblyCharged(t *testing.T) {
	t.Parallel()
	server := fakenox.Start(t)
	hold := mishap.NewHold(t)
	server.Next("search", hold.Wait)
	a := stocked(t, impatient{noxClient(server), hold})
	shows(t, a.Confirm("manager", "search_creators", `{"source":"nox","limit":4}`), "timed out", "Possibly charged, up to 2 credits")
	if server.Calls("search") != 1 {
		t.Errorf("it was sent %d times", server.Calls("search"))
	}
}

func TestWhatCannotBeBoughtIsRefusedBeforeAnyCard(t *testing.T) {
	a, server := withNox(t)
	refuses := func(args, want string) {
		t.Helper()
		result := a.Confirm("manager", "search_creators", args)
		if shows(t, result, want); !result.Status.Failed() {
			t.Errorf("%s is %s", args, result.Status)
		}
	}
	refuses(`{"source":"nox","platform":"抖音"}`, "does not cover Douyin")
	refuses(`{"source":"nowhere"}`, "library, noxinfluencer")
	refuses(`{"source":"nox","platform":"all"}`, "one platform at a time")
	refuses(`{"source":"nox","without":["categories"]}`, "needs keywords")
	server.SetBalance(3)
	refuses(`{"source":"nox"}`, "could cost 10 credits and the balance is 3 credits")
	server.SetBalance(0)
	refuses(`{"source":"nox"}`, "out of credit")
	if server.Calls("search") > 0 {
		t.Error("a refused search was sent")
	}
}

func TestBudgetsCountWhatWasReallySpent(t *testing.T) {
	a, _ := withNox(t)
	setBudgets(a, 6, 9)
	search := func(least int) tools.Result {
		return a.Confirm("manager", "search_creators", fmt.Sprintf(`{"source":"nox","limit":10,"followers":"%dk+"}`, least))
	}
	shows(t, search(1), "3 credits charged")
	shows(t, search(2), "3 credits left of today's limit of 6")
	a.Advance(24 * time.Hour)
	shows(t, search(2), "3 credits charged")
	a.Advance(24 * time.Hour)
	shows(t, search(3), "3 credits left of the project's limit of 9")
}

func TestBudgetsHoldUnderConcurrentApprovals(t *testing.T) {
	for name, budgets := range map[string][2]int{"tenant": {7, 0}, "project": {500, 7}} {
		t.Run(name, func(t *testing.T) {
			a, _ := withNox(t)
			setBudgets(a, budgets[0], budgets[1])
			clicks := make([]func() records.Proposal, 8)
			for i := range clicks {
				clicks[i] = offer(t, a, fmt.Sprintf(`{"source":"nox","limit":4,"followers":"%dk+"}`, i+1))
			}
			states := make([]records.ProposalState, len(clicks))
			var clicking sync.WaitGroup
			for i, approve := range clicks {
				clicking.Go(func() { states[i] = approve().State })
			}
			clicking.Wait()
			count := map[records.ProposalState]int{}
			for _, state := range states {
				count[state]++
			}
			if count[records.Running] != 3 || count[records.Failed] != 5 || spent(a).Credits != provider.Whole(6) {
				t.Errorf("of eight cards of 2 credits against 7: %v, and %v on the books", count, spent(a))
			}
		})
	}
}

func TestTheSameSearchIsNotBoughtTwiceAtOnce(t *testing.T) {
	a, server := withNox(t)
	server.Next("search", mishap.NewHold(t).Wait)
	first, second := offer(t, a, `{"source":"nox"}`), offer(t, a, `{"source":"nox","limit":5}`)
	first()
	shows(t, tools.Result{View: second().View}, "manager is buying the same data")
}

func TestAHigherPriceTakesANewCard(t *testing.T) {
	a, server := withNox(t)
	approve := offer(t, a, `{"source":"nox","limit":4}`)
	server.SetPrice("creator_search", 2)
	fresh := approve()
	if shows(t, tools.Result{View: fresh.View}, "up to 8 credits"); fresh.State != records.Open || !spent(a).IsZero() {
		t.Errorf("the card is %s, with %v on the books", fresh.State, spent(a))
	}
}

func TestYouTubeSearchesAreRationed(t *testing.T) {
	t.Parallel()
	videos := []faketube.Video{{Published: time.Now(), Views: 90_000, Likes: 3000, Comments: 100}}
	server := faketube.Start(t,
		faketube.Channel{Title: "Pixel Otter", Handle: "Otter", Country: "GB", About: "tech", Subscribers: 330_000, Videos: videos},
		faketube.Channel{Title: "Puffin", Handle: "puffin", Country: "GB", About: "tech", Subscribers: 80_000, Videos: videos},
		faketube.Channel{Title: "Too Small", Handle: "small", Country: "GB", About: "tech", Subscribers: 900, Videos: videos})
	var a *tooltest.Agency
	config := youtube.Config{Endpoint: provider.Endpoint{APIKey: faketube.Key, BaseURL: server.URL()}, DailySearches: 2}
	a = stocked(t, youtube.New(config, func() time.Time { return a.Now() }))
	a.Confirm("manager", "block_creators", `{"creators":["otter"]}`)

	shows(t, a.Call("manager", "search_creators", `{"source":"youtube"}`), "Uses 1 search and no credits", "2 searches left today")
	receipt := a.Confirm("manager", "search_creators", `{"source":"youtube"}`)
	shows(t, receipt, "2 returned · 1 search charged", "1 more left out: on the agency's block list", "90K avg views")
	button(t, receipt, "Add ticked")
	shows(t, a.Call("manager", "get_creator", `{"creator":"otter"}`), "Pixel Otter", "330K · YouTube API", "Email •••")

	// The search is used although the call after it fails.
	server.Next("channels", faketube.Refuse(http.StatusForbidden, "quotaExceeded"))
	const other = `{"source":"youtube","followers":"1k+"}`
	shows(t, a.Confirm("manager", "search_creators", other), "resets at midnight Pacific", "1 search charged")
	if refused := a.Confirm("manager", "search_creators", other); refused.Status != tools.Failed || server.Calls("search") != 2 {
		t.Errorf("a third search of two is %s", refused.Status)
	}
	shows(t, a.Call("manager", "search_creators", `{"source":"youtube"}`), "Searched before")

	a.Advance(21 * time.Hour) // a new day for the agency, and 23:00 in California
	shows(t, a.Call("manager", "search_creators", other), "no quota left today")
	a.Advance(time.Hour)
	shows(t, a.Call("manager", "search_creators", other), "2 searches left today")
}
