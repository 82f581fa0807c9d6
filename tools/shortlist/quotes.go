package shortlist

import (
	"cmp"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type quotesArgs struct {
	Project string      `json:"project,omitempty"`
	Quotes  []quoteItem `json:"quotes"`
}

type quoteItem struct {
	Creator string `json:"creator"`
	Format  string `json:"format,omitempty"`
	quote.Typed
	Dates string `json:"available,omitempty" jsonschema:"档期"`
	Why   string `json:"pitch,omitempty" jsonschema:"推荐理由, for the client"`
}

const (
	maxQuotes      = 300 // in one call
	maxFormats     = 6   // for one candidate
	maxFormatRunes = 24
	maxDatesRunes  = 40
	maxWhyRunes    = 100
)

func quotesTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[quotesArgs, tools.None]{
		Name: "record_quotes", Line: "Record quotes, client prices, dates or pitches, as typed; an item per format.",
		Help: `An item has creator and any of format, price ("2w", "大概3000刀"), rebate ("20", "8折"), platform_fee, tax ("含税", "未税+6%"), ` +
			`valid_until ("3月15日", "7天"), client_price, available and pitch. "none" takes a value back. ` +
			`A format alone makes it the one to go by.`,
		Effect: tools.Write, Role: access.Manager,
		Run: runRecordQuotes,
	}.Tool()}
}

// A batch is the quotes of one call, gathered by candidate.
type batch struct {
	*desk
	order   []*entry
	said    map[*entry][]quoteChange
	pitched map[*entry]bool
	notes   []string
}

type quoteChange struct{ before, after quote.Quote }

func runRecordQuotes(env *tools.Env, args quotesArgs, _ tools.None) (tools.Result, error) {
	var refs []string
	for _, item := range args.Quotes {
		refs = append(refs, item.Creator)
	}
	d, err := openDesk(env, args.Project, slices.Compact(refs)...)
	if err != nil {
		return tools.Result{}, err
	}
	if len(args.Quotes) > maxQuotes {
		return tools.Result{}, fault.New(fault.Limit, "quotes.too_many", len(args.Quotes), maxQuotes)
	}
	b, candidates := &batch{desk: d, said: map[*entry][]quoteChange{}, pitched: map[*entry]bool{}}, d.roll()
	for _, item := range args.Quotes {
		named, err := candidates.named(item.Creator)
		if err != nil {
			return tools.Result{}, err
		}
		for _, e := range named {
			if err := b.record(e, item); err != nil {
				return tools.Result{}, fault.New(fault.CodeOf(err), "quotes.refused", e.Name, fault.Say(err, env.Lang))
			}
		}
	}

	l, quoted := env.Lang, make([]entry, len(b.order))
	result := tools.Result{View: d.card(l.T("quotes.record")), Confirm: l.T("card.save"), Creators: len(quoted)}
	for i, e := range b.order {
		quoted[i] = *e
		toGoBy, others := b.describe(e)
		// A reason may be long enough to be cut short, so it gets a row of its own.
		ownRow := b.pitched[e] && (e.Pitch.Why != "" || e.Pitch.Dates == "")
		if b.pitched[e] && !ownRow {
			toGoBy = text.Dots(toGoBy, e.Pitch.Say(l))
		}
		d.edit(&result, *e, toGoBy)
		also := func(what, detail string) {
			result.View.Rows = append(result.View.Rows, view.Row{Row: chat.Row{Number: e.Number, Title: e.Name, Facts: what, Detail: detail}})
		}
		for _, other := range others {
			also(l.T("quotes.other_format"), other)
		}
		if ownRow {
			also(l.T("pitch.client_sees"), cmp.Or(e.Pitch.Say(l), l.T("pitch.none")))
		}
	}
	result.View.Notes = b.notes
	result.Data, result.ReadBack = tools.JSON(d.data(quoted)), d.receipt(l.T("quotes.recorded"), quoted)
	return result, nil
}

func (b *batch) record(e *entry, item quoteItem) error {
	format, err := words(item.Format, maxFormatRunes)
	if err != nil {
		return err
	}
	if !slices.Contains(b.order, e) {
		b.order = append(b.order, e)
	}
	if item.Dates+item.Why != "" {
		if err := b.pitch(e, item); err != nil || item.Typed == (quote.Typed{}) {
			return err
		}
	}
	if item.Typed == (quote.Typed{}) {
		return e.Choose(format)
	}
	before, after, err := e.EditQuote(format, b.brief.Formats, func(q quote.Quote) (quote.Quote, error) {
		theirs, ours := b.currencies(*e, q)
		return item.Apply(q, theirs, ours, b.Now)
	})
	switch {
	case err != nil:
		return err
	case len(e.Quotes) > maxFormats:
		return fault.New(fault.Limit, "quotes.too_many_formats", maxFormats)
	case item.OmitsCurrency():
		b.note(b.Lang.T("quotes.currency_assumed"))
	}
	b.said[e] = append(b.said[e], quoteChange{before, after})
	return nil
}

// pitch sets what the client will read about a candidate.
func (b *batch) pitch(e *entry, item quoteItem) error {
	set := func(field *string, typed string, mostRunes int) (err error) {
		if typed == tools.Clear {
			*field = ""
		} else if typed != "" {
			*field, err = words(typed, mostRunes)
		}
		return err
	}
	b.pitched[e] = true
	if e.Round > 0 {
		b.note(b.Lang.T("pitch.round_keeps_its_own", e.Round))
	}
	return cmp.Or(set(&e.Pitch.Dates, item.Dates, maxDatesRunes), set(&e.Pitch.Why, item.Why, maxWhyRunes))
}

// currencies returns what a bare number most likely is, in a creator's quote and in a client price.
func (b *batch) currencies(e entry, q quote.Quote) (theirs, ours string) {
	ours = cmp.Or(b.budget.Currency(), b.brief.MaxPrice.Currency())
	if e.creator.Platform.Mainland() {
		theirs = "CNY"
	}
	theirs = cmp.Or(q.Amount.Currency(), theirs, e.Quote(nil).Amount.Currency(), ours)
	return theirs, cmp.Or(q.ClientPrice.Currency(), ours, theirs)
}

func (b *batch) note(words string) {
	if !slices.Contains(b.notes, words) {
		b.notes = append(b.notes, words)
	}
}

// describe says a candidate's quotes as they were read, and what follows from
// each. Other formats get rows of their own, since a long row is cut short.
func (b *batch) describe(e *entry) (toGoBy string, others []string) {
	l, pick := b.Lang, b.fresh(*e)
	if b.pitched[e] && len(b.said[e]) == 0 {
		return e.Say(l), nil
	}
	var parts []string
	for _, change := range b.said[e] {
		if change.after.Format == pick.Quote.Format {
			parts = []string{b.worked(change, true)} // a later item includes an earlier one
		} else {
			others = append(others, b.worked(change, false))
		}
	}
	if len(parts) > 0 && parts[0] != "" {
		pick.Price.Format = "" // the quote has just named it
	}
	parts = append(parts, b.priced(pick))
	for _, basis := range cpmNote(l, pick) {
		b.note(basis)
	}
	if cpe := pick.CPE(); !cpe.IsZero() {
		parts = append(parts, l.T("price.cpe", cpe))
	}
	if _, frozen, found := campaign.LatestPick(b.rounds, e.Number); found && frozen.Repriced(b.fresh(*e).Price) {
		b.note(l.T("quotes.round_keeps_price", e.Round))
	}
	if b.customer.Markup == "" && pick.Price.Client.IsZero() {
		b.note(l.T("quotes.no_markup"))
	}
	return text.Dots(parts...), others
}

// worked says one quote with its cost and margin, and its client price unless that follows anyway.
func (b *batch) worked(change quoteChange, toGoBy bool) string {
	l, price := b.Lang, b.terms().Price(change.after, b.Now)
	if change.before.Amount.IsZero() && change.after == (quote.Quote{Format: change.after.Format, ClientPrice: price.Client, ClientEstimate: price.Estimate}) && toGoBy {
		return ""
	}
	known := func(a money.Amount, said text.Phrase) string {
		if a.IsZero() {
			return ""
		}
		return said.Say(l)
	}
	terms := change.after
	terms.Format = ""
	asked := terms.Say(l)
	if !terms.Amount.IsZero() {
		asked = l.T("quotes.asked", asked)
	}
	if old := change.before.Amount; !old.Equal(terms.Amount) {
		asked = quote.Clauses(l, asked, known(old, text.P("quotes.was", old)))
	}
	var cost string
	if terms.Untaxed() && !price.NetCost.IsZero() {
		b.note(l.T("quotes.no_tax_rate"))
	}
	if !price.NetCost.Equal(terms.Amount) {
		cost = known(price.NetCost, text.P("price.net_cost", price.NetCost))
	}
	parts := []string{change.after.Format, asked, quote.Clauses(l, cost, known(price.Margin, text.P("price.margin", price.Margin)))}
	if given := change.after.ClientPrice; toGoBy && !given.Equal(price.Client) {
		parts = append(parts, known(given, text.P("quotes.client_price_as_given", given)))
	} else if !toGoBy {
		parts = append(parts, known(price.Client, text.P("price.for_client", sayAmount(l, price))))
	}
	return text.Dots(parts...)
}
