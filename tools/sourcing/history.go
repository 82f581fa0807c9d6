package sourcing

import (
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/tools"
)

// A pastProject is what one project made of a creator.
type pastProject struct {
	Project   string             `json:"project"`
	Selection campaign.Selection `json:"selection"`
	Reason    string             `json:"reason,omitempty"`
	Round     int                `json:"round,omitempty"`
	Quotes    []quote.Quote      `json:"quotes,omitempty"`
	Stage     deal.Stage         `json:"deal,omitempty"`
	Price     money.Amount       `json:"client_price,omitzero"`
	Cost      money.Amount       `json:"cost,omitzero"`
	Results   []postResult       `json:"results,omitempty"`
}

type postResult struct {
	Format  string       `json:"format,omitempty"`
	Link    string       `json:"link"`
	Figures deal.Figures `json:"figures,omitempty"`
}

// recallBlocks returns a line for each list that keeps c out, or keeps mail from them.
func (p *profile) recallBlocks(env *tools.Env, c creator.Creator) (lines []string) {
	for _, b := range env.DB.BlocksOf(c) {
		p.Blocks, lines = append(p.Blocks, newBlockRow(env, b, c)), append(lines, "⚠ "+sayBlock(env, b))
	}
	if p.OptedOut = env.DB.OptedOut(c); p.OptedOut {
		lines = append(lines, "⚠ "+env.Lang.T("search.opted_out"))
	}
	return lines
}

// recallProjects returns a line for each project that has considered c, the latest first.
func (p *profile) recallProjects(env *tools.Env, c creator.Creator) (lines []string) {
	l, places := env.Lang, env.DB.Places(c)
	for _, candidate := range places {
		project, _ := env.DB.Project(candidate.Project)
		d, dealt := env.DB.Deal(project.ID, candidate.Creator)
		past := pastProject{
			Project: env.DB.Label(project), Selection: candidate.Selection, Reason: text.Mask(candidate.Reason), Round: candidate.Round,
			Quotes: candidate.Quotes, Stage: d.Stage, Price: d.Price, Cost: d.Cost,
		}
		for _, post := range d.Posts {
			if post.Out() {
				past.Results = append(past.Results, postResult{post.Format, post.Link, post.Figures})
			}
		}
		said := []string{candidate.Say(l)}
		if dealt {
			said = []string{d.Stage.Say(l), d.Say(l)}
		}
		if d.Stage.Off() && !d.Cost.IsZero() { // it still says what they cost
			said = append(said, l.T("deals.at_cost", deal.NetCost(d)))
		}
		for _, q := range candidate.Quotes {
			said = append(said, l.T("search.past_quote", q))
		}
		p.Projects, lines = append(p.Projects, past), append(lines, l.T("card.field", past.Project, text.Mask(text.Dots(said...))))
	}
	if len(places) == 0 {
		return []string{l.T("search.no_projects")}
	}
	return lines
}
