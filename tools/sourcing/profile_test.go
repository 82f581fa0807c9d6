package sourcing_test

import (
	"testing"

	"daren/internal/campaign"
	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/store/records"
	"daren/tools/tooltest"
)

func TestACardShowsPastPricesAndResults(t *testing.T) {
	a := stocked(t)
	pounds := func(n string) money.Amount {
		amount, err := money.Parse(n, "GBP")
		if err != nil {
			t.Fatal(err)
		}
		return amount
	}
	price, cost, asked := pounds("2400"), pounds("1800"), pounds("2000")
	a.Write(func(w *records.Writer) {
		otter := w.FindCreators("otter")[0].ID
		w.PutProject(campaign.Project{ID: "watch", Customer: tooltest.Customer, Name: "Watch 7", Owner: "manager2", Closed: true})
		w.PutCandidate(campaign.Candidate{Project: "watch", Creator: otter, Number: 1, Quotes: []quote.Quote{{Format: "integration", Amount: asked}}})
		w.PutDeal(deal.Deal{Project: "watch", Creator: otter, Number: 1, Stage: deal.Completed, Price: price, Cost: cost, Posts: []deal.Post{
			{Link: "https://youtu.be/abc", Figures: deal.Figures{deal.Views: {Value: 4100}}},
		}})
		w.PutCandidate(campaign.Candidate{Project: tooltest.Project, Creator: otter, Number: 1, Round: 1, Selection: campaign.ClientRejected})
	})
	card := a.Call("viewer", "get_creator", `{"creator":"otter"}`)
	shows(t, card, "Watch 7", "£2,400", "cost £1,800", "quoted integration £2,000", "4,100", "Mate 90")
	hides(t, card, "otter@example.com")
	shows(t, finds(t, a, `{}`, "Volt Heron"), "rejected")
}
