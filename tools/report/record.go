package report

import (
	"slices"
	"strings"

	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/quote"
	"daren/tools"
)

// The values of the argument "figures" that name a source.
const (
	fromYouTube = string(deal.FromYouTube)
	fromSheet   = string(deal.FromSheet)
)

// These keep a preview whole on its card.
const (
	maxPosts       = 10
	maxFormatRunes = 30
	maxTextRunes   = 200
)

type dealArgs struct {
	Project      string     `json:"project,omitempty"`
	Creators     []string   `json:"creators,omitempty"`
	Stage        deal.Stage `json:"stage,omitempty" enum:"negotiating,confirmed,in_production,completed,declined,cancelled,published"`
	Cost         string     `json:"cost,omitempty" jsonschema:"paid to the creator"`
	ClientPrice  string     `json:"client_price,omitempty"`
	Terms        string     `json:"terms,omitempty"`
	Deliverables []string   `json:"deliverables,omitempty"`
	Post         string     `json:"post,omitempty" jsonschema:"which deliverable"`
	DraftDue     string     `json:"draft_due,omitempty"`
	PublishDue   string     `json:"publish_due,omitempty"`
	Draft        string     `json:"draft,omitempty"`
	Link         string     `json:"link,omitempty"`
	Published    string     `json:"published,omitempty"`
	Figures      string     `json:"figures,omitempty" jsonschema:"as typed, youtube or sheet"`
}

// source returns where the call's figures come from, if it has any.
func (args dealArgs) source() deal.Source {
	switch figures := strings.ToLower(strings.TrimSpace(args.Figures)); figures {
	case "", fromYouTube, fromSheet:
		return deal.Source(figures)
	default:
		return deal.FromChat
	}
}

func (args dealArgs) aboutOnePost() bool {
	return args.Draft+args.Link+args.Published != "" || args.source() == deal.FromChat
}

func (args dealArgs) edits() bool {
	return args.aboutOnePost() || len(args.Deliverables) > 0 ||
		string(args.Stage)+args.Cost+args.ClientPrice+args.Terms+args.DraftDue+args.PublishDue != ""
}

// amendDeal lets a correction take the place of what it corrects. Dates of different posts stay
// apart, and so do figures that add to others. Which post a link or a draft is for, the result's Part says.
func amendDeal(older, newer dealArgs) (dealArgs, bool) {
	sameDeals := slices.Equal(older.Creators, newer.Creators) || len(older.Creators) == 1 && len(newer.Creators) == 1
	dated := older.DraftDue+older.PublishDue+newer.DraftDue+newer.PublishDue != ""
	twoPosts := older.Post != newer.Post && (dated || !older.aboutOnePost() || !newer.aboutOnePost())
	if !sameDeals || twoPosts || !restates(older.Figures, newer.Figures) {
		return newer, false
	}
	newer.Project, newer.Creators = "", nil // row numbers may have moved since
	newer.Cost, newer.ClientPrice = onTermsOf(older.Cost, newer.Cost), onTermsOf(older.ClientPrice, newer.ClientPrice)
	return newer, true
}

// restates reports whether newer figures, if there are any, give each of the older ones again.
func restates(older, newer string) bool {
	if older == "" || newer == "" {
		return true
	}
	was, err := deal.ParseCounts(older)
	now, _ := deal.ParseCounts(newer)
	for metric := range was {
		if _, again := now[metric]; !again {
			return false
		}
	}
	return err == nil
}

// onTermsOf keeps "3500" in euros and before tax when it corrects "3000 EUR +VAT", and keeps the sum when "incl. tax" does.
func onTermsOf(older, newer string) string {
	if newer == "" || newer == tools.Clear {
		return newer
	}
	was, _ := quote.CutTax(older)
	now, tax := quote.CutTax(newer)
	switch {
	case tax == "":
		return tools.InCurrencyOf(was, now) + older[len(was):]
	case now == "":
		return strings.TrimSpace(was + " " + newer)
	default:
		return tools.InCurrencyOf(was, now) + newer[len(now):]
	}
}

func (a *area) recordDeal(env *tools.Env, args dealArgs, attached *figureSheet) (tools.Result, error) {
	p, err := env.OpenProjectOf(args.Project, args.Creators...)
	if err != nil {
		return tools.Result{}, err
	}
	switch n := len(args.Creators); {
	case n == 0 && (args.edits() || args.Figures == ""):
		return tools.Result{}, fault.New(fault.Invalid, "deals.whose")
	case n > 1 && args.aboutOnePost():
		return tools.Result{}, fault.New(fault.Invalid, "deals.one_creator")
	}
	creators, err := env.Creators(p.ID, args.Creators)
	if err != nil {
		return tools.Result{}, err
	}
	book := newLedger(env, p)
	for _, c := range creators {
		e, err := book.open(c)
		if err == nil && (args.edits() || args.Figures == "") {
			err = book.edit(e, func(e *entry) error { return e.apply(args) })
		}
		if err != nil {
			return tools.Result{}, err
		}
	}
	if _, tax := quote.CutTax(args.ClientPrice); args.ClientPrice != "" && tax == "" && book.untaxed() {
		book.notes = append(book.notes, env.Lang.T("deals.still_untaxed"))
	}
	if attached != nil {
		book.take(attached)
	}
	result, err := a.commit(book)
	if err == nil && args.source() == deal.FromYouTube {
		err = a.startFetch(book, &result)
	}
	return result, err
}
