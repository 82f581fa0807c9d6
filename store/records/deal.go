package records

import (
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/view"
	"daren/store"
)

//	("deal", tenant, project, creator) → deal.Deal

// publishedPart is built field by field, so a new field is private until it is listed.
func publishedPart(d deal.Deal) deal.Deal {
	shown := deal.Deal{Project: d.Project, Creator: d.Creator, Number: d.Number, Name: d.Name, Platform: d.Platform, Stage: d.Stage}
	shown.Price, shown.PriceTax = d.Price, deal.ClientPrice(d).Tax
	for _, p := range d.Posts {
		shown.Posts = append(shown.Posts, deal.Post{Format: p.Format, Link: p.Link, Published: p.Published, Figures: p.Figures})
	}
	return shown
}

// Deal returns a creator's deal in a project, as it was recorded.
func (r *Reader) Deal(project campaign.ProjectID, id creator.ID) (deal.Deal, bool) {
	return load(r, r.key("deal", string(project), string(id)), staffOnly[deal.Deal](r))
}

// Deals returns a project's deals in the order of their numbers, for reading
// only: amounts are in the budget's currency where the project has a rate. A
// client's room gets those that have a published post, and no cost or terms.
func (r *Reader) Deals(project campaign.ProjectID) []deal.Deal {
	if !r.seesProject(project) {
		return nil
	}
	whole, _ := store.Load[campaign.Project](r.kv, r.key("project", string(project))) // its rates are private
	currency := r.Brief(project).Budget.Currency()
	converted := func(a money.Amount) money.Amount {
		if in, err := whole.Convert(a, currency); err == nil {
			return in.Round()
		}
		return a
	}
	all := each(r, store.Under(r.key("deal", string(project))), func(d deal.Deal) (deal.Deal, bool) {
		if d.Price, d.Cost = converted(d.Price), converted(d.Cost); r.staff() {
			return d, true
		}
		return publishedPart(d), d.Out() > 0
	})
	return slices.SortedFunc(all, func(a, b deal.Deal) int { return a.Number - b.Number })
}

// DealsToCome reports whether a project has agreed deals with no post out yet.
// It is all that a client's room learns of them: without it, totals would pass for final.
func (r *Reader) DealsToCome(project campaign.ProjectID) bool {
	_, found := first(each(r, store.Under(r.key("deal", string(project))), func(d deal.Deal) (deal.Deal, bool) {
		return d, d.Stage.Agreed() && d.Out() == 0
	}))
	return found && r.seesProject(project)
}

// PutDeal saves a deal.
func (w *Writer) PutDeal(d deal.Deal) {
	save(w, w.key("deal", string(d.Project), string(d.Creator)), d)
}

// SeenDeals fingerprints a project's deals.
func (r *Reader) SeenDeals(project campaign.ProjectID) view.Seen {
	return r.seen(r.key("deal", string(project)))
}

// AsClient returns what a customer's room would read, or as much of it as the caller may.
func (r *Reader) AsClient(customer access.CustomerID) *Reader {
	caller := r.caller
	if caller.Scope = (access.Scope{}); r.caller.Scope.Sees(customer) {
		caller.Scope.Customer = customer
	}
	return Read(r.kv, caller)
}
