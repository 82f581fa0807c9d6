package report

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// A ledger is one call's changes to a project's deals.
type ledger struct {
	*tools.Env
	project campaign.Project
	brief   campaign.BriefVersion
	stored  []deal.Deal
	entries []*entry
	skipped []string // rows of a sheet
	notes   []string
	moved   bool // what is committed of the budget
}

func newLedger(env *tools.Env, p campaign.Project) *ledger {
	return &ledger{Env: env, project: p, brief: env.DB.Brief(p.ID), stored: env.DB.Deals(p.ID)}
}

func (b *ledger) stamp() deal.Stamp { return deal.Stamp{By: b.Caller.Member, At: b.Now} }

// open returns the entry of a creator, who must be a candidate.
func (b *ledger) open(c creator.Creator) (*entry, error) {
	candidate, found := b.DB.CandidateOf(b.project.ID, c)
	if !found {
		return nil, fault.New(fault.NotFound, "deals.not_a_candidate", c.Name)
	}
	id := candidate.Creator
	if at := slices.IndexFunc(b.entries, func(e *entry) bool { return e.Creator == id }); at >= 0 {
		return b.entries[at], nil
	}
	d, found := b.DB.Deal(b.project.ID, id)
	if !found {
		d = deal.Deal{Project: b.project.ID, Creator: id, Number: candidate.Number, Name: c.Name, Platform: c.Platform, Posts: []deal.Post{{}}}
	}
	e := &entry{Deal: d, book: b, candidate: candidate, account: c, before: d}
	b.entries = append(b.entries, e)
	return e, nil
}

// edit changes an entry, or on an error leaves it as it was.
func (b *ledger) edit(e *entry, change func(*entry) error) error {
	edited := *e
	edited.Posts = slices.Clone(e.Posts)
	if err := change(&edited); err != nil {
		return err
	}
	// A post that is already out is a fact, whatever has been decided about its author since.
	if edited.Stage.Agreed() && !e.Stage.Agreed() && edited.Out() == 0 {
		if e.candidate.Selection.Out() {
			return fault.New(fault.Conflict, "deals.turned_down", e.Name, e.candidate.Selection)
		}
		if err := b.DB.CheckBlocks(b.project.Customer, e.account); err != nil {
			return err
		}
	}
	*e = edited
	return nil
}

// postAt returns the deal that has a link, as the call has left it so far.
func (b *ledger) postAt(link string) (deal.Deal, bool) {
	has := func(d deal.Deal) bool {
		return slices.ContainsFunc(d.Posts, func(p deal.Post) bool { return sameLink(p.Link, link) })
	}
	opened := map[creator.ID]bool{}
	for _, e := range b.entries {
		if opened[e.Creator] = true; has(e.Deal) {
			return e.Deal, true
		}
	}
	for _, d := range b.stored {
		if !opened[d.Creator] && has(d) {
			return d, true
		}
	}
	return deal.Deal{}, false
}

// commit saves the deals that have changed in any way that a card can show, and previews that.
func (a *area) commit(b *ledger) (tools.Result, error) {
	l := b.Lang
	result := tools.Result{View: b.Card(l.T("deals.record"), b.project), Confirm: l.T("card.save")}
	data := dealsData{Project: b.project.Name, Deals: []deal.Deal{}, Skipped: b.skipped}
	slices.SortStableFunc(b.entries, func(x, y *entry) int { return x.Number - y.Number })
	for _, e := range b.entries {
		changes := e.changes()
		if len(changes) == 0 {
			continue
		}
		b.save(e)
		// A card cuts a long row short, and all that is written must be shown.
		if brief := text.Dots(changes...); len(b.entries) > 1 && text.Clip(brief, maxTextRunes) == brief {
			result.View.Rows = append(result.View.Rows, dealRow(e.Deal, "", brief))
		} else {
			result.View.Lines = slices.Concat(result.View.Lines, []string{view.Section + l.T("deals.heading", e.Number, e.Name)}, changes)
		}
		data.Deals, result.Part = append(data.Deals, e.Deal), e.post
		result.Touches = append(result.Touches, "deal/"+string(e.Project)+"/"+string(e.Creator))
	}
	if len(b.skipped) > 0 && len(b.entries) == 0 {
		return result, fault.New(fault.Invalid, "deals.all_skipped", len(b.skipped), b.skipped[0])
	}
	result.Creators, result.Data = len(data.Deals), tools.JSON(data)
	result.View.Totals = b.budget()
	result.View.Notes = slices.Concat(b.notes, skippedNotes(l, b.skipped), result.View.Totals)
	if len(b.skipped) > 0 {
		result.Status, result.Reason = tools.Partial, l.T("deals.skipped", len(b.skipped))
	}
	result.ReadBack = func() view.View {
		receipt := a.board(b.Env, l.T("deals.recorded"), b.project, nil)
		for _, e := range b.entries {
			if slices.ContainsFunc(data.Deals, func(saved deal.Deal) bool { return saved.Creator == e.Creator }) {
				receipt.Rows = append(receipt.Rows, e.readBack())
			}
		}
		receipt.Notes = append(skippedNotes(l, b.skipped), b.budget()...)
		return receipt
	}
	return result, nil
}

// readBack returns the deal as it was stored, in the currencies that were agreed, with its terms if they are news.
func (e *entry) readBack() view.Row {
	l := e.book.Lang
	d, _ := e.book.DB.Deal(e.Project, e.Creator)
	detail := d.Say(l)
	if d.Terms != e.before.Terms {
		detail = text.Dots(detail, d.Terms)
	}
	return dealRow(d, d.Stage.Say(l), detail)
}

// dearer reports whether the cost has just risen above what was agreed, or else what was quoted for a single post.
func (e *entry) dearer() bool {
	was := e.before.Cost
	if was.IsZero() && len(e.Posts) == 1 {
		was = e.quote().NetCost()
	}
	order, err := e.Cost.Cmp(was)
	return err == nil && order > 0
}

// untaxed reports whether a client price that the call is about is before tax.
func (b *ledger) untaxed() bool {
	return slices.ContainsFunc(b.entries, func(e *entry) bool { return deal.Tally{e.Deal}.Total(deal.ClientPrice).Untaxed > 0 })
}

// budget returns the note on what is left, if the call changes that.
func (b *ledger) budget() []string {
	if !b.moved {
		return nil
	}
	return []string{budgetNote(b.Env, b.project)}
}

func skippedNotes(l text.Lang, skipped []string) []string {
	const named = 3
	if len(skipped) == 0 {
		return nil
	}
	return append([]string{l.T("deals.skipped", len(skipped))}, skipped[:min(len(skipped), named)]...)
}

func (b *ledger) save(e *entry) {
	if !e.Cost.Equal(e.before.Cost) || !e.Price.Equal(e.before.Price) || e.Terms != e.before.Terms {
		e.Noted = b.stamp()
	}
	b.DB.PutDeal(e.Deal)
	note := func(said string) {
		if !slices.Contains(b.notes, said) {
			b.notes = append(b.notes, said)
		}
	}
	b.moved = b.moved || e.Stage.Agreed() != e.before.Stage.Agreed() || !e.Price.Equal(e.before.Price) ||
		deal.ClientPrice(e.Deal).Tax != deal.ClientPrice(e.before).Tax
	cost, _ := b.project.Convert(e.Cost, e.Price.Currency())
	switch margin := (deal.Deal{Price: e.Price, Cost: cost}).Margin().Round(); {
	case margin.Sign() < 0:
		note(e.Name + " " + b.Lang.T("price.below_cost"))
	case !margin.IsZero() && e.dearer():
		note(b.Lang.T("deals.dearer", e.Name, deal.Sum{Amount: margin, Tax: deal.NetCost(e.Deal).Tax}))
	}
	// Calling off an agreed deal counts too: an answer that confirms it may still be waiting.
	if was := e.before.Stage; !e.Stage.Settled() || e.Stage.Agreed() && was.Agreed() || e.Stage.Off() && was.Off() {
		return
	}
	if t, _ := b.DB.Thread(e.Project, e.Creator); t.Live() && (t.Next() == nil || t.Next().Grant != b.Caller.Grant) { // an answer on this card still goes
		note(b.Lang.T("deals.stops_outreach"))
	}
	b.DB.StopOutreach(e.Project, e.Creator, b.Now)
}
