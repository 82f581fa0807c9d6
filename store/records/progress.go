package records

import (
	"time"

	"daren/internal/campaign"
	"daren/internal/progress"
)

// Progress returns where a project stands, going by what the caller may see of it.
func (r *Reader) Progress(p campaign.Project, now time.Time) progress.Progress {
	books := progress.Books{
		Project: p, Brief: r.Brief(p.ID).Brief, Candidates: r.Candidates(p.ID), Rounds: r.Shortlists(p.ID),
		Threads: r.Threads(p.ID), Deals: r.Deals(p.ID), Spend: progress.Spend{Cap: p.Credits}, NameOf: r.MemberName,
	}
	for _, s := range r.SpendsWhere(func(s *Spend) bool { return s.Project == p.ID }) {
		if books.Spend.Cost = books.Spend.Plus(s.Counted()); s.Counted() != s.Charged {
			books.Spend.Unsure++
		}
	}
	return books.At(now)
}
