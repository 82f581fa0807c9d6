package records

import (
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/text"
	"daren/store"
)

//	("reveal", tenant, member, creator) → when they last confirmed it

func (r *Reader) revealKey(member access.MemberID, id creator.ID) store.Key {
	return r.key("reveal", string(member), string(id))
}

// PutReveal records that the caller has asked to see a creator's contacts.
func (w *Writer) PutReveal(id creator.ID, at time.Time) {
	save(w, w.revealKey(w.caller.Member, id), at)
}

// Revealed returns the contacts that a post may show unmasked: none, unless it
// is in the DM of a manager who has lately confirmed that they want them. The
// lines are for the platform alone, and must not be stored.
func (r *Reader) Revealed(p Post) (lines []string) {
	if p.View.Reveals == "" {
		return nil
	}
	member, _ := r.Member(p.For)
	user, linked := member.On(p.Surface)
	asked, found := load(r, r.revealKey(p.For, p.View.Reveals), staffOnly[time.Time](r))
	// The time is that of the preview, which may have waited for its click.
	if !linked || p.To.User != user || !member.Role.AtLeast(access.Manager) || !found || p.Changed.Sub(asked) > 2*ProposalLife {
		return nil
	}
	c, _ := r.Creator(p.View.Reveals)
	for _, contact := range c.Contacts {
		lines = append(lines, text.Clean(contact.Value))
	}
	return lines
}
