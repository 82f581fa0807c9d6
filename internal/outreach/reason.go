package outreach

import "daren/internal/text"

// A Reason says why a creator is not written to, or no longer is.
type Reason string

// The reasons.
const (
	AskedToStop    Reason = "opted_out"
	Undeliverable  Reason = "bounced"
	Blocked        Reason = "blocked"
	NoAddress      Reason = "no_address"
	AddressChanged Reason = "address_changed"
	NotCandidate   Reason = "not_candidate"
	TurnedDown     Reason = "rejected"
	Underway       Reason = "underway"
	DealSettled    Reason = "deal_settled"
	ProjectClosed  Reason = "project_closed"
	Expired        Reason = "expired"
	ApproverGone   Reason = "approver_gone"
)

// Say implements [text.Sayer].
func (r Reason) Say(l text.Lang) string {
	switch r {
	case AskedToStop:
		return l.T("reason.opted_out")
	case Undeliverable:
		return l.T("reason.bounced")
	case Blocked:
		return l.T("reason.blocked")
	case NoAddress:
		return l.T("reason.no_address")
	case AddressChanged:
		return l.T("reason.address_changed")
	case NotCandidate:
		return l.T("reason.not_candidate")
	case TurnedDown:
		return l.T("reason.rejected")
	case Underway:
		return l.T("reason.underway")
	case DealSettled:
		return l.T("reason.deal_settled")
	case ProjectClosed:
		return l.T("reason.project_closed")
	case Expired:
		return l.T("reason.expired")
	case ApproverGone:
		return l.T("reason.approver_gone")
	default:
		return ""
	}
}
