package vetting

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/records"
	"daren/tools"
)

type row = records.Numbered

// A read is one call that a job may make.
type read struct {
	About creator.ID       `json:"about"` // as its row has it
	Item  provider.Item    `json:"item"`
	Price provider.Credits `json:"price"`
}

func costOf(reads []read) (cost provider.Cost) {
	for _, r := range reads {
		cost.Credits += r.Price
	}
	return cost
}

// propose reserves the cost of the reads that are missing, and starts them.
// With none to make, it answers from the store.
func (a *area) propose(env *tools.Env, why purpose, p campaign.Project, refs []string, quotes []tools.Quoted) (tools.Result, error) {
	rows, err := rowsOf(env, p, refs)
	if err != nil {
		return tools.Result{}, err
	}
	j := job{For: why, Project: p.ID, Rows: rows}
	for _, from := range quotes {
		wanted := j.wanted(env, from.Provider)
		if len(wanted) > 0 && from.Err != nil {
			return tools.Result{}, from.Err
		}
		if j.Left = priced(env, wanted, from.Quote); len(j.Left) > 0 {
			return a.start(env, j, p, from)
		}
	}
	result := a.report(env, j)
	result.Answered = true
	return result, nil
}

// wanted returns the reads that would tell something new, if a provider sells them.
func (j job) wanted(env *tools.Env, from provider.Provider) (reads []read) {
	for _, r := range j.Rows {
		s, _ := env.DB.Subject(r.Creator)
		if lead, _ := env.DB.Lead(s.ID); lead.Provider != from.Name() && !from.Knows(s.Creator) {
			continue
		}
		for _, item := range j.For.items() {
			if j.lacks(env, s, item, from.Name()) {
				reads = append(reads, read{About: r.Creator, Item: item})
			}
		}
	}
	return reads
}

// lacks reports whether a read is worth paying a provider for.
func (j job) lacks(env *tools.Env, s provider.Subject, item provider.Item, source string) bool {
	if item == provider.Profile || s.Masked() {
		return s.Masked()
	}
	if j.blocked(env, s.Creator) != nil || item == provider.Contacts && hasEmail(s.Creator) {
		return false
	}
	have, found := env.DB.BoughtRead(s.Creator, item, env.Now)
	// One provider's posts may lack the dates that another's have.
	return !found || item == provider.Content && have.Posts == nil && have.Provider != source
}

func hasEmail(c creator.Creator) bool {
	return slices.ContainsFunc(c.Contacts, func(contact creator.Contact) bool { return contact.Kind == creator.Email })
}

// priced keeps the reads that have a price. Nothing is read about a masked row before its profile.
func priced(env *tools.Env, wanted []read, quote provider.Quote) (reads []read) {
	_, unmasks := quote.Prices[provider.Profile]
	for _, r := range wanted {
		var sold bool
		s, _ := env.DB.Subject(r.About)
		if r.Price, sold = quote.Prices[r.Item]; sold && (unmasks || !s.Masked()) {
			reads = append(reads, r)
		}
	}
	return reads
}

func (a *area) start(env *tools.Env, j job, p campaign.Project, from tools.Quoted) (tools.Result, error) {
	l, most := env.Lang, costOf(j.Left)
	buying := make([]string, len(j.Left))
	for i, r := range j.Left {
		buying[i] = string(r.About) + " " + string(r.Item)
	}
	spend, funds, err := env.Reserve(from, p, most, buying...)
	if err != nil {
		return tools.Result{}, err
	}
	j.Spend = spend
	a.reads().Start(env, j)

	preview := j.card(env, j.For.Say(l))
	preview.Lines = []string{text.Dots(from.Provider.Say(l), l.T("vet.count", len(j.Rows))), j.sayPrices(l)}
	confirm := l.T("vet.confirm_free")
	if !most.IsZero() {
		preview.Lines, confirm = append(preview.Lines, l.T("vet.cost", most), funds.Say(l)), l.T("vet.confirm", j.For, most)
	}
	for _, r := range j.Rows {
		s, _ := env.DB.Subject(r.Creator)
		preview.Rows = append(preview.Rows, env.Row(p.ID, r.Number, s.Creator, j.sayPlan(env, r, s, from)))
	}
	if unsold := slices.DeleteFunc(j.For.items()[1:], func(item provider.Item) bool { _, sold := from.Prices[item]; return sold }); len(unsold) > 0 {
		preview.Notes = []string{l.T("vet.unsold", from.Provider, sayEach(l, unsold))}
	}
	type costData struct {
		Source      string           `json:"source"`
		Reads       int              `json:"reads"`
		MostCredits provider.Credits `json:"most_credits"`
		tools.Funds
	}
	return tools.Result{
		View: preview, Confirm: confirm, Credits: most.Credits.Ceil(), Touches: buying,
		Data:     tools.JSON(costData{spend.Provider, len(j.Left), most.Credits, funds}),
		ReadBack: func() view.View { return j.progress(env) },
	}, nil
}

// sayPrices returns each item's unit price and how many are needed: 受众 1 点 ×3.
func (j job) sayPrices(l text.Lang) string {
	var parts []string
	for _, item := range j.For.items() {
		if reads := slices.DeleteFunc(slices.Clone(j.Left), func(r read) bool { return r.Item != item }); len(reads) > 0 {
			parts = append(parts, l.T("vet.price", item, reads[0].Price, len(reads)))
		}
	}
	return text.Dots(parts...)
}

// sayPlan says why nothing will be bought about a row, if that is so.
func (j job) sayPlan(env *tools.Env, r row, s provider.Subject, from tools.Quoted) string {
	switch list := j.blocked(env, s.Creator); {
	case j.awaits(r):
		return ""
	case list != nil:
		return env.Lang.T("vet.skip_blocked", list)
	case !from.Provider.Knows(s.Creator):
		return env.Lang.T("vet.skip_unknown", from.Provider)
	}
	return env.Lang.T("vet.skip_stored")
}

func sayEach[T text.Sayer](l text.Lang, items []T) string {
	said := make([]string, len(items))
	for i, item := range items {
		said[i] = item.Say(l)
	}
	return l.List(said)
}
