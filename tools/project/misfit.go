package project

import (
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/text"
	"daren/tools"
)

// A misfit is a candidate whom a change to the brief leaves outside it.
type misfit struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Round  int    `json:"round,omitempty"`
	Why    string `json:"why"`
}

func misfits(env *tools.Env, p campaign.Project, before, after campaign.Brief) []misfit {
	customer, _ := env.DB.Customer(p.Customer)
	terms := p.Terms(customer, after.MaxPrice.Currency())
	rounds := env.DB.Shortlists(p.ID)
	var found []misfit
	for _, candidate := range env.DB.Candidates(p.ID) {
		if candidate.Selection.Out() {
			continue
		}
		c, _ := env.DB.Creator(candidate.Creator) // of one that is gone, nothing is known
		// The cap is on what the client pays. Until that is known, they will pay at least the cost.
		price := terms.Price(candidate.QuoteOrRateCard(after.Formats, c), env.Now)
		if _, frozen, found := campaign.LatestPick(rounds, candidate.Number); found && !frozen.Price.Client.IsZero() {
			price = frozen.Price
		}
		c.Price = &creator.Price{Amount: price.Client}
		if price.Client.IsZero() {
			c.Price.Amount = price.NetCost
		}
		var reasons []string
		for _, m := range campaign.NewMisfits(before, after, c, p) {
			reasons = append(reasons, m.Why.Say(env.Lang))
		}
		if len(reasons) > 0 {
			found = append(found, misfit{candidate.Number, candidate.Name, candidate.Round, text.Dots(reasons...)})
		}
	}
	return found
}

func misfitLines(l text.Lang, misfits []misfit) []string {
	if len(misfits) == 0 {
		return nil
	}
	lines := []string{l.T("brief.misfits", len(misfits))}
	for _, m := range misfits[:min(len(misfits), maxListed)] {
		line := l.T("brief.misfit", m.Number, m.Name, m.Why)
		if m.Round > 0 {
			line = text.Dots(line, l.T("brief.misfit.in_round", m.Round))
		}
		lines = append(lines, line)
	}
	if more := len(misfits) - maxListed; more > 0 {
		lines = append(lines, l.T("brief.misfits_more", more))
	}
	return lines
}
