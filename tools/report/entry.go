package report

import (
	"cmp"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/tools"
)

// An entry is a deal that a call is changing.
type entry struct {
	deal.Deal
	book      *ledger
	candidate campaign.Candidate
	account   creator.Creator
	before    deal.Deal
	assumed   assumptions
	typed     bool   // the call gave figures as they were typed
	post      string // names the one post that the call is about, if there is one
}

// Assumptions say where each value came from that the call did not give.
type assumptions struct{ cost, price, published text.Sayer }

func (e *entry) apply(args dealArgs) error {
	var costTax, priceTax quote.Tax
	args.Cost, costTax = quote.CutTax(args.Cost)
	args.ClientPrice, priceTax = quote.CutTax(args.ClientPrice)
	if err := cmp.Or(e.setTerms(args), e.setDeliverables(args.Deliverables), e.setDates(args), e.setPost(args)); err != nil {
		return err
	}
	if err := e.Move(args.Stage); err != nil {
		return err
	}
	e.completeSums(args, costTax, priceTax)
	return nil
}

// completeSums fills the sums that a newly agreed deal lacks, and settles the tax of each.
func (e *entry) completeSums(args dealArgs, costTax, priceTax quote.Tax) {
	agreed := e.Stage.Agreed() && !e.before.Stage.Agreed()
	if q := e.firmQuote(); agreed && args.Cost == "" && e.Cost.IsZero() && !q.Amount.IsZero() {
		e.Cost, e.Untaxed, e.assumed.cost = q.NetCost(), q.Untaxed(), text.P("deals.as_quoted")
	}
	if args.Cost != "" || costTax != "" {
		e.Untaxed = costTax == quote.Excluded && !e.Cost.IsZero()
	}
	// A price keeps its tax basis, whatever becomes of the cost. A first one takes the cost's.
	basis := deal.NetCost(e.Deal).Tax
	switch {
	case !e.before.Price.IsZero():
		basis = deal.ClientPrice(e.before).Tax
	case agreed && args.ClientPrice == "":
		basis = e.inheritPrice()
	}
	e.SetPriceTax(cmp.Or(priceTax, basis))
}

func shortText(s string) (string, error) {
	if text.Clip(s, maxTextRunes) != s {
		return "", fault.New(fault.Limit, "project.text_too_long", maxTextRunes)
	}
	return s, nil
}

func (e *entry) day(s string) (quote.Day, error) { return quote.ParseDay(s, e.book.Now) }

func (e *entry) setTerms(args dealArgs) error {
	amountIn := func(currency string, assumed *text.Sayer) func(string) (money.Amount, error) {
		return func(s string) (money.Amount, error) {
			amount, err := money.Parse(s, currency)
			if err == nil && !money.HasCurrency(s) {
				*assumed = text.P("deals.assumed_currency", currency)
			}
			return amount, err
		}
	}
	quoted, budget := e.candidate.Quote(e.book.brief.Formats).Amount.Currency(), e.book.brief.Budget.Currency()
	return cmp.Or(
		tools.Set(&e.Cost, args.Cost, amountIn(cmp.Or(e.Cost.Currency(), quoted, budget), &e.assumed.cost)),
		tools.Set(&e.Price, args.ClientPrice, amountIn(cmp.Or(e.Price.Currency(), budget, e.Cost.Currency()), &e.assumed.price)),
		tools.Set(&e.Terms, args.Terms, shortText),
	)
}

// quote returns the candidate's quote that best fits the deal's first post.
func (e *entry) quote() quote.Quote {
	return e.candidate.Quote(append([]string{e.Posts[0].Format}, e.book.brief.Formats...))
}

// covers reports whether a price for a format is one for the whole deal: it does not price several posts.
func (e *entry) covers(format string) bool {
	return len(e.Posts) == 1 && (format == "" || e.Posts[0].Format == "" || creator.Loose(format) == creator.Loose(e.Posts[0].Format))
}

// firmQuote returns the quote that a newly agreed deal may take its sums from, if there is one. An estimate is no agreed price.
func (e *entry) firmQuote() quote.Quote {
	if q := e.quote(); !q.Estimate && e.covers(q.Format) {
		return q
	}
	return quote.Quote{}
}

// inheritPrice takes the client's price from the round that they saw, the quote, or their markup, and returns its tax basis.
func (e *entry) inheritPrice() (basis quote.Tax) {
	customer, _ := e.book.DB.Customer(e.book.project.Customer)
	terms := e.book.project.Terms(customer, e.book.brief.Budget.Currency())
	round, pick, _ := campaign.LatestPick(e.book.DB.Shortlists(e.Project), e.Number)
	q, marked := e.firmQuote(), terms.Price(quote.Quote{Amount: e.Cost}, e.book.Now).Client
	switch shown := pick.Price; {
	case !shown.Client.IsZero() && !shown.Estimate && e.covers(shown.Format):
		e.Price, basis, e.assumed.price = shown.Client, shown.Tax, text.P("deals.price_of_round", round.Round)
	case !q.ClientPrice.IsZero():
		e.Price, basis, e.assumed.price = q.ClientPrice, terms.Price(q, e.book.Now).Tax, text.P("deals.as_quoted")
	case !marked.IsZero():
		e.Price, basis, e.assumed.price = marked, deal.NetCost(e.Deal).Tax, text.P("deals.price_of_markup", terms.Markup)
	}
	return basis
}

func (e *entry) setDeliverables(given []string) error {
	formats := make([]string, len(given))
	for i, format := range given {
		formats[i] = text.Clean(format)
		if len(given) > maxPosts || formats[i] == "" || text.Clip(formats[i], maxFormatRunes) != formats[i] {
			return fault.New(fault.Invalid, "deals.bad_deliverables", maxPosts, maxFormatRunes)
		}
	}
	if len(formats) == 0 {
		return nil
	}
	return e.Deliver(formats)
}

// setDates sets the dates of the post that is named, or else of all that are still to come.
func (e *entry) setDates(args dealArgs) error {
	if args.DraftDue+args.PublishDue == "" {
		return nil
	}
	only, err := e.Post(args.Post, func(deal.Post) bool { return false })
	if err != nil && args.Post != "" {
		return err
	}
	for i := range e.Posts {
		p := &e.Posts[i]
		if p != only && (only != nil || p.Out()) {
			continue
		}
		if err := cmp.Or(tools.Set(&p.DraftDue, args.DraftDue, e.day), tools.Set(&p.PublishDue, args.PublishDue, e.day)); err != nil {
			return err
		}
		if p.PublishDue != "" && p.PublishDue < p.DraftDue {
			return fault.New(fault.Invalid, "deals.draft_after_publishing", e.Label(*p), p.DraftDue, p.PublishDue)
		}
	}
	return nil
}
