package deal

import (
	"slices"

	"daren/internal/text"
)

// A Stage is how far a deal has come. The zero value is no deal.
type Stage string

// The stages: the track in order, and then the two ways off it.
const (
	Negotiating Stage = "negotiating"
	Confirmed   Stage = "confirmed"
	Producing   Stage = "in_production"
	Published   Stage = "published"
	Completed   Stage = "completed"

	Declined  Stage = "declined"  // before anything was agreed
	Cancelled Stage = "cancelled" // at any time before a post is out
)

// Reached reports whether s is on the track, at least as far as other.
func (s Stage) Reached(other Stage) bool {
	track := []Stage{Negotiating, Confirmed, Producing, Published, Completed}
	return slices.Index(track, s) >= slices.Index(track, other)
}

// Agreed reports whether the deal commits money.
func (s Stage) Agreed() bool { return s.Reached(Confirmed) }

// Off reports whether the deal was declined or cancelled.
func (s Stage) Off() bool { return s == Declined || s == Cancelled }

// Settled reports whether the deal is agreed or off, which overtakes selection and outreach.
func (s Stage) Settled() bool { return s.Agreed() || s.Off() }

// next returns where a deal may go. It may skip stages, because people record things late.
func (s Stage) next() []Stage {
	switch s {
	case Confirmed:
		return []Stage{Negotiating, Producing, Published, Completed, Cancelled}
	case Producing:
		return []Stage{Confirmed, Published, Completed, Cancelled}
	case Published:
		return []Stage{Producing, Completed}
	case Completed:
		return []Stage{Published}
	case Declined, Cancelled:
		return []Stage{Negotiating, Confirmed}
	default:
		return []Stage{Negotiating, Confirmed, Producing, Published, Completed, Declined, Cancelled}
	}
}

// Say implements [text.Sayer].
func (s Stage) Say(l text.Lang) string {
	switch s {
	case Negotiating:
		return l.T("deal.negotiating")
	case Confirmed:
		return l.T("deal.confirmed")
	case Producing:
		return l.T("deal.in_production")
	case Published:
		return l.T("deal.published")
	case Completed:
		return l.T("deal.completed")
	case Declined:
		return l.T("deal.declined")
	case Cancelled:
		return l.T("deal.cancelled")
	default:
		return ""
	}
}
