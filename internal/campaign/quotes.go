package campaign

import (
	"slices"
	"strings"

	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/quote"
)

// Terms returns what turns the project's quotes into prices in a currency, which may be empty.
func (p Project) Terms(c Customer, currency string) quote.Terms {
	return quote.Terms{Markup: quote.Percent(c.Markup), Currency: currency, Convert: p.Convert}
}

// QuoteOrRateCard is [Candidate.Quote], but with no price of either kind the
// creator's rate card stands in as an estimate.
func (c Candidate) QuoteOrRateCard(wanted []string, account creator.Creator) quote.Quote {
	q := c.Quote(wanted)
	if q.Amount.IsZero() && q.ClientPrice.IsZero() && account.Price != nil {
		q.Amount, q.Estimate = account.Price.Amount, true
	}
	return q
}

// Quote returns the quote to go by: the one that a person chose, or else the
// first in a format that the brief wants, or else the first.
func (c Candidate) Quote(wanted []string) quote.Quote {
	if at := c.quoteOf(c.Format); at >= 0 {
		return c.Quotes[at]
	}
	for _, q := range c.Quotes {
		if q.Format != "" && slices.ContainsFunc(wanted, func(w string) bool { return strings.Contains(creator.Loose(w), creator.Loose(q.Format)) }) {
			return q
		}
	}
	if len(c.Quotes) == 0 {
		return quote.Quote{}
	}
	return c.Quotes[0]
}

func (c Candidate) quoteOf(format string) int {
	return slices.IndexFunc(c.Quotes, func(q quote.Quote) bool { return creator.Loose(q.Format) == creator.Loose(format) })
}

// EditQuote changes the quote for a format, or adds it, and returns it as it
// was and as it is. No format means the quote to go by, and the first format
// that is named belongs to a quote that had none.
func (c *Candidate) EditQuote(format string, wanted []string, edit func(quote.Quote) (quote.Quote, error)) (before, after quote.Quote, err error) {
	if format == "" {
		format = c.Quote(wanted).Format
	}
	quotes, at := slices.Clone(c.Quotes), c.quoteOf(format)
	if at < 0 {
		at = c.quoteOf("")
	}
	if at < 0 {
		at, quotes = len(quotes), append(quotes, quote.Quote{})
	}
	before = quotes[at]
	if after, err = edit(before); err != nil {
		return before, after, err
	}
	if after.Format == "" {
		after.Format = format
	}
	if quotes[at] = after; after == (quote.Quote{Format: after.Format}) {
		quotes = slices.Delete(quotes, at, at+1) // all of it was taken back
	}
	c.Quotes = quotes
	return before, after, nil
}

// Choose makes a format's quote the one to go by.
func (c *Candidate) Choose(format string) error {
	at := c.quoteOf(format)
	if at < 0 || format == "" {
		return fault.New(fault.Invalid, "candidate.no_such_quote", c.Name)
	}
	c.Format = c.Quotes[at].Format
	return nil
}
