package shortlist

import (
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/view"
	"daren/tools"
)

// A desk is a call's environment with one project laid out on it, as the agency's staff see it.
type desk struct {
	*tools.Env
	project  campaign.Project
	brief    campaign.BriefVersion
	rounds   []campaign.Shortlist
	customer campaign.Customer
	budget   money.Amount
	kpis     deal.KPIs
	// creators are those read so far. No tool of this area changes one.
	creators map[creator.ID]creator.Creator
}

func newDesk(env *tools.Env, p campaign.Project) *desk {
	customer, _ := env.DB.Customer(p.Customer)
	brief := env.DB.Brief(p.ID)
	return &desk{env, p, brief, env.DB.Shortlists(p.ID), customer, brief.Budget, deal.ParseKPIs(brief.KPIs, brief.Budget.Currency()), map[creator.ID]creator.Creator{}}
}

// openDesk resolves a project that may still be changed. If none is named, some of its candidates may say which.
func openDesk(env *tools.Env, project string, candidates ...string) (*desk, error) {
	p, err := env.OpenProjectInView(project, candidates...)
	return newDesk(env, p), err
}

// afresh returns the desk as the store has it now, for a read-back.
func (d *desk) afresh() *desk {
	fresh := newDesk(d.Env, d.project)
	fresh.creators = d.creators
	return fresh
}

func (d *desk) card(title string) view.View { return d.Card(title, d.project) }

// An entry is a candidate with their creator.
type entry struct {
	campaign.Candidate
	creator creator.Creator
}

// entries returns the candidates for whom keep is true.
func (d *desk) entries(keep func(campaign.Candidate) bool) []entry {
	var list []entry
	for _, candidate := range d.DB.Candidates(d.project.ID) {
		if keep(candidate) {
			list = append(list, d.entry(candidate))
		}
	}
	return list
}

func (d *desk) entry(candidate campaign.Candidate) entry {
	c, found := d.creators[candidate.Creator]
	if !found {
		if c, found = d.DB.Creator(candidate.Creator); !found {
			c = creator.Creator{ID: candidate.Creator, Name: candidate.Name}
		}
		d.creators[candidate.Creator] = c
	}
	return entry{candidate, c}
}

func everyone(campaign.Candidate) bool { return true }

func (d *desk) row(e entry, detail string) view.Row {
	row := d.Row(d.project.ID, e.Number, e.creator, detail)
	if e.Creator != e.creator.ID { // the library has merged their records since
		row.Basis = append(row.Basis, d.DB.SeenCandidate(d.project.ID, e.Creator))
	}
	return row
}

// edit saves a candidate so that the receipt can undo it, and shows them on the preview.
func (d *desk) edit(result *tools.Result, e entry, detail string) {
	d.DB.EditCandidate(e.Candidate)
	d.list(result, e, detail)
}

func (d *desk) list(result *tools.Result, e entry, detail string) {
	result.View.Rows = append(result.View.Rows, d.row(e, detail))
	result.Touches = append(result.Touches, "candidate/"+string(e.Project)+"/"+string(e.Creator))
}
