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
	post      string // the format of the one post that the call is about, if the deal has several
}

// Assumptions say where each value came from that the call did not give.
type assumptions struct{ cost, price, published text.Sayer }

func (e *entry) apply(args dealArgs) error {
	if err := cmp.Or(e.setTerms(args), e.setDeliverables(args.Deliverables), e.setDates(args), e.setPost(args)); err != nil {
		return err
	}
	if err := e.Move(args.Stage); err != nil {
		return err
	}
	if e.Stage.Agreed() && !e.before.Stage.Agreed() {
		e.inheritPrices(args)
	}
	return nil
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
	cost, costTax := quote.CutTax(args.Cost)
	price, priceTax := quote.CutTax(args.ClientPrice)
	// A price stays before tax, whatever becomes of the cost, until somebody says otherwise.
	if e.PriceTax = cmp.Or(priceTax, deal.ClientPrice(e.Deal).Tax); price == tools.Clear {
		e.PriceTax = ""
	}
	e.Untaxed = costTax == quote.Excluded || e.Untaxed && args.Cost == ""
	quoted, budget := e.candidate.Quote(e.book.brief.Formats).Amount.Currency(), e.book.brief.Budget.Currency()
	return cmp.Or(
		tools.Set(&e.Cost, cost, amountIn(cmp.Or(e.Cost.Currency(), quoted, budget), &e.assumed.cost)),
		tools.Set(&e.Price, price, amountIn(cmp.Or(e.Price.Currency(), budget, e.Cost.Currency()), &e.assumed.price)),
		tools.Set(&e.Terms, args.Terms, shortText),
	)
}

// quote returns the candidate's quote that best fits the deal's first post.
func (e *entry) quote() quote.Quote {
	return e.candidate.Quote(append([]string{e.Posts[0].Format}, e.book.brief.Formats...))
}

// inheritPrices fills the prices that a newly agreed deal lacks: the client's
// from the round that they saw, the quote, or their markup. An estimate is
// no agreed price, and one format's quote does not price several posts.
func (e *entry) inheritPrices(args dealArgs) {
	customer, _ := e.book.DB.Customer(e.book.project.Customer)
	terms := e.book.project.Terms(customer, e.book.brief.Budget.Currency())
	covers := func(format string) bool {
		return len(e.Posts) == 1 && (format == "" || e.Posts[0].Format == "" || creator.Loose(format) == creator.Loose(e.Posts[0].Format))
	}
	q := e.quote()
	if q.Estimate || !covers(q.Format) {
		q = quote.Quote{}
	}
	if e.Cost.IsZero() && args.Cost == "" && !q.Amount.IsZero() {
		e.Cost, e.Untaxed, e.assumed.cost = q.NetCost(), q.Untaxed(), text.P("deals.as_quoted")
	}
	if !e.Price.IsZero() || args.ClientPrice != "" {
		return
	}
	round, pick, _ := campaign.LatestPick(e.book.DB.Shortlists(e.Project), e.Number)
	marked := terms.Price(quote.Quote{Amount: e.Cost}, e.book.Now).Client
	switch shown := pick.Price; {
	case !shown.Client.IsZero() && !shown.Estimate && covers(shown.Format):
		e.Price, e.PriceTax, e.assumed.price = shown.Client, shown.Tax, text.P("deals.price_of_round", round.Round)
	case !q.ClientPrice.IsZero():
		e.Price, e.PriceTax, e.assumed.price = q.ClientPrice, terms.Price(q, e.book.Now).Tax, text.P("deals.as_quoted")
	case !marked.IsZero():
		e.Price, e.PriceTax, e.assumed.price = marked, deal.NetCost(e.Deal).Tax, text.P("deals.price_of_markup", terms.Markup)
	}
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
