package shortlist_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/sheet"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/shortlist"
	"daren/tools/tooltest"
)

// An agency has a brief with a budget of $10,000, five invented creators, a
// client with a room, and a client of another customer.
type agency struct {
	*tooltest.Agency
	t *testing.T
}

const room = "huawei-room"

func newAgency(t *testing.T) agency {
	t.Parallel()
	a := agency{tooltest.New(t, func(db store.DB) []tools.Area {
		return []tools.Area{shortlist.Area(), {Tools: shortlist.Verdicts(db, sheet.DefaultLimits())}}
	}), t}
	a.Focus.Project = tooltest.Project
	account := func(name string, platform creator.Platform, followers, views int64) creator.Creator {
		figure := func(n int64) *creator.Figure {
			return &creator.Figure{Value: n, Source: "SECRET-source.xlsx", AsOf: a.Now()}
		}
		return creator.Creator{
			ID: creator.ID("cr_" + text.Sound(name)), Name: name, Handle: text.Sound(name), Platform: platform, Country: "GB",
			Followers: figure(followers), AvgViews: figure(views), AvgLikes: figure(views / 50), AvgComments: figure(0),
			Bio: "SECRET-bio", Notes: "SECRET-note", Contacts: []creator.Contact{{Kind: creator.Chat, Value: "SECRET-wechat"}},
		}
	}
	library := []creator.Creator{
		account("PixelOtter", creator.YouTube, 324_000, 84_000), account("TechnikDachs", creator.YouTube, 187_000, 60_000),
		account("LabRenard", creator.YouTube, 1_250_000, 300_000), account("桃桃爱美妆", creator.Xiaohongshu, 80_000, 400_000),
		account("=PixelHeron+1", creator.YouTube, 20_000, 5_000),
	}
	library[4].Price = &creator.Price{Amount: a.amount("$777"), Source: "SECRET-source.xlsx"}
	a.Write(func(w *records.Writer) {
		w.AddCreators(library)
		w.PutCustomer(campaign.Customer{ID: "rival", Name: "SECRET-rival"})
		for id, customer := range map[access.MemberID]access.CustomerID{"client": tooltest.Customer, "outsider": "rival"} {
			w.PutMember(access.Member{ID: id, Name: string(id), Role: access.Client, Customer: customer, Lang: text.EN, TimeZone: "UTC"})
		}
		w.PutGroup(records.GroupID{Surface: access.Terminal, Room: room}, records.Group{Customer: tooltest.Customer})
	})
	a.changeBrief(func(b *campaign.Brief) { b.Budget, b.Notes = a.amount("$10000"), "SECRET-brief" })
	return a
}

// withCandidates is an agency whose five creators are candidates 1 to 5.
func withCandidates(t *testing.T) agency {
	a := newAgency(t)
	a.do("add_candidates", `{"creators":["PixelOtter","TechnikDachs","LabRenard","桃桃爱美妆","=PixelHeron+1"]}`)
	return a
}

// withRound has 1, 2 and 3 in round 1, at $4,200, an unknown price and $5,000.
func withRound(t *testing.T) agency {
	a := withCandidates(t)
	a.do("record_quotes", `{"quotes":[{"creator":"1","price":"3579","rebate":"13.7","client_price":"4200"},{"creator":"3","client_price":"5000"}]}`)
	a.do("record_creator_review", `{"creators":["1-3"],"reason":"SECRET-reason"}`)
	a.do("confirm_shortlist", `{}`)
	return a
}

func withSentRound(t *testing.T) agency {
	a := withRound(t)
	a.do("send_round", `{}`)
	return a
}

func (a agency) amount(s string) money.Amount {
	amount, err := money.Parse(s, "")
	a.must(err)
	return amount
}

func (a agency) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func (a agency) changeBrief(change func(*campaign.Brief)) {
	a.Write(func(w *records.Writer) {
		brief := w.Brief(tooltest.Project)
		brief.Project, brief.Version = tooltest.Project, brief.Version+1
		change(&brief.Brief)
		w.PutBrief(brief)
	})
}

func (a agency) changeProject(change func(*campaign.Project)) {
	a.Write(func(w *records.Writer) {
		p, _ := w.Project(tooltest.Project)
		change(&p)
		w.PutProject(p)
	})
}

func (a agency) setMarkup(percent string) {
	a.Write(func(w *records.Writer) {
		w.PutCustomer(campaign.Customer{ID: tooltest.Customer, Name: "华为", Markup: percent, Notes: "SECRET-customer"})
	})
}

func (a agency) stateRate(stated string) {
	rate, err := campaign.ParseRate(stated)
	a.must(err)
	a.changeProject(func(p *campaign.Project) { p.StateRate(rate) })
}

func (a agency) block(id creator.ID) {
	a.Write(func(w *records.Writer) { w.PutBlock(records.Block{Creator: id, Customer: tooltest.Customer}) })
}

// do confirms a call as the manager, and fails the test unless it is applied.
func (a agency) do(tool, args string) tools.Result {
	a.t.Helper()
	return a.applied(a.Confirm("manager", tool, args))
}

func (a agency) applied(result tools.Result) tools.Result {
	a.t.Helper()
	if !result.Applied || result.Status.Failed() {
		a.t.Fatalf("not applied: %s: %s", result.Status, result.Reason)
	}
	return result
}

// refused fails the test unless a result is a refusal with the given code and words.
func (a agency) refused(result tools.Result, code fault.Code, words string) {
	a.t.Helper()
	if got := tooltest.Data[struct{ Code fault.Code }](a.t, result, tools.Failed); got.Code != code || !strings.Contains(result.Reason, words) {
		a.t.Errorf("refused as %s: %q; want %s: %q", got.Code, result.Reason, code, words)
	}
}

// press confirms the call of a card's button, with some rows ticked.
func (a agency) press(as access.MemberID, card view.View, label string, ticked ...int) tools.Result {
	a.t.Helper()
	at := slices.IndexFunc(card.Offers, func(o view.Offer) bool { return o.Label == label })
	if at < 0 {
		a.t.Fatalf("no button %q among %v", label, labels(card))
	}
	call := card.Offers[at].Call
	var args map[string]json.RawMessage
	a.must(json.Unmarshal(call.Args, &args))
	var creators []creator.ID
	for _, row := range card.Rows {
		if row.Tickable && slices.Contains(ticked, row.Number) {
			creators = append(creators, row.Creator)
			args[call.Ticks] = tools.JSON(creators)
		}
	}
	return a.Confirm(as, call.Tool, string(tools.JSON(args)))
}

func labels(card view.View) (all []string) {
	for _, offer := range card.Offers {
		all = append(all, offer.Label)
	}
	return all
}

type listed struct {
	Rows []struct {
		Row       int
		Name      string
		Selection campaign.Selection
		Round     int
		quote.Price
		CPM, CPE money.Amount
		Verdict  campaign.Verdict
		Quotes   []quote.Quote
	}
	Total quote.Total
}

func (a agency) list(args string) listed {
	a.t.Helper()
	return tooltest.Data[listed](a.t, a.Call("manager", "list_candidates", cmp.Or(args, "{}")), tools.OK)
}

// wantStates checks every candidate: "1 approved, 2 pending".
func (a agency) wantStates(want string) {
	a.t.Helper()
	var states []string
	for _, row := range a.list("").Rows {
		states = append(states, fmt.Sprint(row.Row, " ", row.Selection))
	}
	if got := strings.Join(states, ", "); got != want {
		a.t.Errorf("candidates are %q, want %q", got, want)
	}
}

func (a agency) has(got fmt.Stringer, wants ...string) {
	a.t.Helper()
	for _, want := range wants {
		if !strings.Contains(got.String(), want) {
			a.t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}
