package sourcing

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/internal/view"
	"daren/store/index"
	"daren/tools"
)

// listBought lists a provider's rows as the store knows them now: a masked row
// that has since been read is its creator, and is left out like any other.
func (a *area) listBought(env *tools.Env, p purchase, project campaign.Project, title string) tools.Result {
	l := env.Lang
	rows, leftOut, unlisted := boughtRows(env, p, project)
	list := newListing(env, project, title, searchData{
		Total: len(rows), Source: p.Have.Provider, Filters: p.Filters, LeftOut: leftOut,
		Credits: &p.Spend.Charged.Credits, Searches: p.Spend.Charged.Searches, AsOf: p.Have.At,
	})
	fit := []index.Reason{{Match: index.CategoryHas}, {Match: index.BioHas}}
	for _, row := range rows {
		list.add(row.Creator, why(l, search{Query: index.Query{Criteria: p.Filters}}, row.Creator, fit))
	}
	source := a.providers[env.Caller.Tenant].Label(p.Have.Provider, l)
	list.card.Notes = []string{l.T("search.from_provider", source, env.Day(p.Have.At))}
	if len(p.Have.Rows) == 0 {
		list.card.Lines = append(list.card.Lines, l.T("search.provider_found_none"))
	}
	masked := slices.ContainsFunc(rows, provider.Subject.Masked)
	if masked {
		unlock := tools.Button(l.T("search.unlock_ticked"), "unlock_creators", tools.InProject{Project: project.ID})
		unlock.Call.Ticks = "creators"
		list.card.Offers, list.card.Lines = []view.Offer{unlock}, append(list.card.Lines, p.sayMasked(l))
	}
	if p.Limit < mostRows && (unlisted || p.Have.Next != nil) {
		more := p.Args
		more.Limit = min(p.Limit+min(p.Limit, defaultLimit), mostRows)
		list.card.Offers = append(list.card.Offers, tools.Button(l.T("search.more_rows", more.Limit-p.Limit), searchTool, more))
	}
	result := list.result()
	if masked {
		result.Gist += "\nRows with masked names are not in the library: unlock_creators or vet_creators reads them, for credits."
	}
	return result
}

// boughtRows returns up to the limit, and whether more have been bought.
func boughtRows(env *tools.Env, p purchase, project campaign.Project) (rows []provider.Subject, leftOut map[index.Cause]int, unlisted bool) {
	excluded, listed := exclusions(env, project), map[creator.ID]bool{}
	leftOut = map[index.Cause]int{}
	for _, id := range p.Have.Rows {
		if len(rows) == p.Limit {
			return rows, leftOut, true
		}
		row, found := env.DB.Subject(id)
		if !found || listed[row.ID] {
			continue
		}
		listed[row.ID] = true
		ids := row.IDs()
		if at := slices.IndexFunc(ids, func(id creator.ID) bool { return excluded[id] != "" }); at >= 0 {
			leftOut[excluded[ids[at]]]++
		} else {
			rows = append(rows, row)
		}
	}
	return rows, leftOut, false
}
