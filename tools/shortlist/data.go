package shortlist

import (
	"slices"
	"strings"

	"daren/internal/campaign"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// A pricedRow is a pick as a script reads it. An amount that is absent is unknown.
type pricedRow struct {
	tools.CreatorRow
	Selection campaign.Selection `json:"selection"`
	quote.Price
	CPM     money.Amount     `json:"cpm,omitzero"`
	CPE     money.Amount     `json:"cpe,omitzero"`
	Pitch   campaign.Pitch   `json:"pitch,omitzero"`
	Verdict campaign.Verdict `json:"verdict,omitzero"`

	Reason string        `json:"reason,omitempty"`
	Round  int           `json:"round,omitempty"`
	Quotes []quote.Quote `json:"quotes,omitempty"`
}

func newPricedRow(p campaign.Pick, s campaign.Selection) pricedRow {
	return pricedRow{
		CreatorRow: tools.NewCreatorRow(p.Number, p.Account), Selection: s, Price: p.Price,
		CPM: p.CPM().Round(), CPE: p.CPE().Round(), Pitch: p.Pitch, Verdict: p.Verdict,
	}
}

type listData struct {
	Project string       `json:"project"`
	Round   int          `json:"round,omitempty"`
	Rows    []pricedRow  `json:"rows"`
	Total   quote.Total  `json:"total"` // of the round, or else of all who are chosen
	Budget  money.Amount `json:"budget,omitzero"`
}

func (d *desk) data(list []entry) listData {
	data := listData{Project: d.project.Name, Rows: make([]pricedRow, len(list)), Total: d.committed(), Budget: d.budget}
	for i, e := range list {
		row := newPricedRow(d.pick(e), e.Selection)
		row.Reason, row.Round, row.Quotes = e.Reason, e.Round, e.Quotes
		data.Rows[i] = row
	}
	return data
}

// gist returns the model's copy of a card that shows the same rows.
func (data listData) gist(card view.View) string {
	const mostRows = 60 // a longer list would fill the model's context; the card has them all
	lines := slices.Concat([]string{card.Title}, card.Lines, card.Notes)
	if len(data.Rows) > 0 {
		lines = append(lines, tools.RowsHeader+"|state|more")
	}
	for i, row := range data.Rows[:min(len(data.Rows), mostRows)] {
		more := func(label string, a money.Amount) string {
			if a.IsZero() {
				return ""
			}
			return label + " " + a.String()
		}
		lines = append(lines, row.Gist(card.Rows[i].Detail, text.Dots(more("net cost", row.NetCost), more("margin", row.Margin), more("CPE", row.CPE))))
	}
	if len(data.Rows) > mostRows {
		lines = append(lines, "(more rows on the card)")
	}
	return strings.Join(lines, "\n")
}

func (d *desk) roundData(round campaign.Shortlist) listData {
	round.Creators = slices.Clone(round.Creators)
	for i, pick := range round.Creators {
		round.Creators[i] = d.today(pick)
	}
	return newRoundData(d.project, round)
}

func newRoundData(p campaign.Project, round campaign.Shortlist) listData {
	data := listData{Project: p.Name, Round: round.Round, Total: total(inPlay(round)), Budget: round.Budget}
	for _, pick := range round.Creators {
		row := newPricedRow(pick, round.SelectionOf(pick))
		row.Round = round.Round
		data.Rows = append(data.Rows, row)
	}
	return data
}
