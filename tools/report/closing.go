package report

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/campaign"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

const (
	clientCopy   = "client"
	internalCopy = "internal"
)

type reportArgs struct {
	Project  string    `json:"project,omitempty"`
	Copy     string    `json:"copy,omitempty" enum:"internal,client"`
	Language text.Lang `json:"language,omitempty" enum:"zh,en" rare:"true"`
}

// A closing is one copy of a report. It knows only what its reader gave it, and
// the client's reader holds no cost, so no layout can let one slip.
type closing struct {
	l        text.Lang
	now      time.Time
	internal bool
	label    string
	budget   money.Amount
	asked    string // the brief's KPIs, as written
	kpis     deal.KPIs
	deals    deal.Tally // the agreed ones
	partial  bool       // there are others, which this copy may not show
}

func newClosing(db *records.Reader, p campaign.Project, internal bool, l text.Lang, now time.Time) closing {
	brief := db.Brief(p.ID)
	c := closing{l: l, now: now, internal: internal, label: text.Mask(db.Label(p)), budget: brief.Budget, asked: brief.KPIs}
	c.deals = slices.DeleteFunc(db.Deals(p.ID), func(d deal.Deal) bool { return !d.Stage.Agreed() })
	c.partial = !internal && db.DealsToCome(p.ID)
	c.kpis = deal.ParseKPIs(brief.KPIs, c.currency())
	return c
}

// currency returns the one that the report is in: the budget's, or else the first price's.
func (c closing) currency() string {
	if prices := c.deals.Total(deal.ClientPrice).Known; c.budget.IsZero() && len(prices) > 0 {
		return prices[0].Currency()
	}
	return c.budget.Currency()
}

// unpublished returns how many posts are still to come.
func (c closing) unpublished() (n int) {
	for _, d := range c.deals {
		n += len(d.Posts) - d.Out()
	}
	return n
}

type reportData struct {
	Name     string       `json:"name"`
	Copy     string       `json:"copy"`
	Creators int          `json:"creators"`
	Spend    quote.Total  `json:"client_price"`
	Cost     *quote.Total `json:"net_cost,omitempty"`
	Measures []measure    `json:"measures"`
}

func closingReport(env *tools.Env, args reportArgs, _ tools.None) (tools.Result, error) {
	p, err := env.Project(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	staff, l := env.Caller.Scope.Staff, cmp.Or(args.Language, env.Lang)
	data, db := reportData{Copy: internalCopy}, env.DB.Reader
	switch {
	case !staff && args.Copy == internalCopy:
		return tools.Result{}, fault.New(fault.Forbidden, "export.staff_only")
	case !staff || args.Copy == clientCopy:
		data.Copy, db = clientCopy, db.AsClient(p.Customer)
	}
	c := newClosing(db, p, data.Copy == internalCopy, l, env.Now)
	if c.deals.Out() == 0 {
		return tools.Result{}, fault.New(fault.NotFound, "report.nothing_out")
	}
	card := env.Card(c.title(), p)
	card.Lines, card.Notes = c.headlines(), c.caveats()
	if card.Document, err = c.document(); err != nil {
		return tools.Result{}, err
	}
	data.Name, data.Creators, data.Spend, data.Measures = card.Document.Name, len(c.deals), c.deals.Total(deal.ClientPrice), c.measures()
	if c.internal {
		data.Cost = new(c.deals.Total(deal.NetCost))
		card.Offers = []view.Offer{
			tools.Button(l.T("button.export_client"), reportTool, reportArgs{string(p.ID), clientCopy, args.Language}),
			tools.Button(l.T("button.deals"), listTool, tools.InProject{Project: p.ID}),
		}
	} else if staff {
		card.Notes = append(card.Notes, l.T("report.not_sent"))
	}
	if staff && len(env.ClientRooms(p)) > 0 {
		card.Offers = slices.Insert(card.Offers, 0, tools.Button(l.T("send.confirm"), sendTool, sendArgs{string(p.ID), args.Language}))
	}
	gist := "The user sees this card, and its xlsx is posted in this chat only. If the client has a room, a button on the card sends them their copy.\n" + card.String()
	return tools.Result{View: card, Data: tools.JSON(data), Gist: gist}, nil
}

func (c closing) title() string {
	if c.internal {
		return c.l.T("report.internal_title")
	}
	return c.l.T("report.title")
}

func (c closing) size() string {
	return text.Dots(c.l.T("shortlist.size", len(c.deals)), c.l.T("report.posts", c.deals.Out()))
}

func (c closing) headlines() []string {
	lines := []string{c.size(), c.deals.Total(deal.ClientPrice).Against(c.budget, c.l)}
	for _, m := range c.measures() {
		lines = append(lines, m.Say(c.l))
	}
	if c.internal {
		lines = append(append(lines, c.takings()), c.rebooking()...)
	}
	return lines
}

func (c closing) takings() string {
	say := func(basis deal.Basis) string {
		total := c.deals.Total(basis)
		if total.Unknown > 0 && len(total.Known) > 0 {
			return c.l.T("export.some_unknown", total.Known, total.Unknown)
		}
		return total.Known.Say(c.l)
	}
	said := c.l.T("report.takings", say(deal.NetCost), say(deal.Margin))
	if n := c.deals.Total(deal.NetCost).Untaxed; n > 0 {
		return text.Dots(said, c.l.T("quote.count_untaxed", n))
	}
	return said
}

// caveats say what the totals leave out.
func (c closing) caveats() (notes []string) {
	if n := c.unpublished(); n > 0 {
		notes = append(notes, c.l.T("report.unpublished", n))
	}
	if c.partial {
		notes = append(notes, c.l.T("report.more_to_come"))
	}
	if c.deals.Total(deal.ClientPrice).Untaxed > 0 {
		notes = append(notes, c.l.T("report.before_tax"))
	}
	if len(c.kpis.Unread) > 0 {
		notes = append(notes, c.l.T("report.unread_kpis", c.l.List(c.kpis.Unread)))
	}
	if c.asked == "" && c.internal {
		notes = append(notes, c.l.T("report.no_kpis"))
	}
	return notes
}

// rebooking returns a line that names those whose CPM was within the KPI or,
// with none, no worse than the campaign's, if there are any.
func (c closing) rebooking() []string {
	var names []string
	bar := c.kpis.MaxCPM
	if bar.IsZero() {
		bar = c.deals.CPM(deal.ClientPrice).Amount
	}
	for _, d := range c.deals {
		if order, err := (deal.Tally{d}).CPM(deal.ClientPrice).Amount.Cmp(bar); err == nil && order <= 0 {
			names = append(names, d.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{c.l.T("report.rebook", c.l.List(names))}
}
